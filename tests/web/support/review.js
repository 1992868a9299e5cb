// Opens the review screen and reads what it shows.

import assert from "node:assert/strict";

import { boardOn, follow } from "./browser.js";
import { chooseFile } from "./run-files.js";

export const studiedBoard = (page) => boardOn(page, "studied");

/** As the server writes them: -1 for no move, and percentages in hundredths. */
export async function valuesOn(page) {
  const texts = await page.locator(".choice b").allTextContents();
  return texts.map((text) =>
    text === "–" ? -1 : parseFloat(text.replaceAll(",", "")) * (text.endsWith("%") ? 100 : 1),
  );
}

export const valuesOf = ({ values }, move) => values.slice(4 * (move - 1), 4 * move);

/** The page writes tenths of a percent. */
export async function assertChances(page, expected) {
  const shown = await valuesOn(page);
  assert(
    shown.every((value, index) => Math.abs(value - expected[index]) < 5.1),
    `${shown} for ${expected}`,
  );
}

export async function reviewFile(page, content) {
  await chooseFile(page, content);
  await follow(page, "Review");
}

/** The text of each part that is cut short, or that sticks out of its box or of the window. */
export const misfitsOn = (page) =>
  page
    .locator(".comment-head > *, .mistakes li, .mistakes li button > *, .choice, .balance b")
    .evaluateAll((parts) =>
      parts
        .filter(
          (part) =>
            part.scrollWidth > part.clientWidth + 1 ||
            part.getBoundingClientRect().right > innerWidth,
        )
        .map((part) => part.textContent),
    );
