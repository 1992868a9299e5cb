// The sheet that explains a mode and lists its settings. It is loaded when first asked for.

import { completed, modeOf } from "../game/rules.js";
import { definitions, h } from "./dom.js";
import { actions, button } from "./notice.js";
import { termsOf, titleOf } from "./wording.js";

/** @import { AskedRules } from "../net/protocol.js" */

const HOW_TO_MOVE = "An arrow key or a swipe slides all tiles, and two equal ones merge and score.";

/**
 * @param {AskedRules} rules Of a known mode.
 * @param {string} warning To put first, if it is not empty.
 */
export function rulesSheet(rules, warning) {
  const points = [HOW_TO_MOVE, ...modeOf(rules).words.explanation(completed(rules))];
  // Keys and swipes scroll the sheet, and must not move a board that it covers.
  /** @param {Event} event */
  const keep = (event) => event.stopPropagation();
  /** @type {HTMLDialogElement} */
  const sheet = h(
    "dialog",
    {
      class: "card sheet rules-sheet",
      "aria-label": "Rules",
      keydown: keep,
      pointerdown: keep,
      pointermove: keep,
      click: ({ target }) => target === sheet && sheet.close(),
      close: () => sheet.remove(),
    },
    h(
      "header",
      {},
      h("h2", {}, titleOf(rules)),
      actions(button("Close", () => sheet.close(), "primary")),
    ),
    h(
      "div",
      {},
      warning && h("p", "problem", warning),
      h("ul", {}, ...points.map((point) => h("li", {}, point))),
      definitions(termsOf(rules)),
    ),
  );
  return sheet;
}
