// What the page tells a player of the rules, and the rules that the player chooses.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  chooseRules,
  eventually,
  follow,
  hears,
  playPeer,
  press,
  resign,
  sees,
  SMALL_PHONE,
  newProfile,
  visit,
} from "./support/browser.js";
import { startServer } from "./support/programs.js";

const sheetOn = (page) => page.getByRole("dialog", { name: "Rules" });

test("the rules are one tap away, and the countdown names the limits", async (t) => {
  const server = await startServer(t, { "countdown-ms": 60_000 });
  const page = await visit(t, server.url, SMALL_PHONE);
  const modes = [
    [
      "Battle",
      /never merges.*3 min.*20 s with no move loses/,
      "3 min on the clock. 20 s with no move loses.",
    ],
    [
      "Duel",
      /clock runs during your turn.*1 min each.*Added a move1 s/,
      "1 min each on the clock, and 1 s more a move.",
    ],
  ];
  for (const [mode, rules, limits] of modes) {
    const read = async () => {
      await press(page, "Rules");
      assert.match(await sheetOn(page).textContent(), rules);
      await press(page, "Close");
      await sheetOn(page).waitFor({ state: "detached" });
    };
    await page.goto(`${server.url}#/`);
    await page.getByRole("radio", { name: mode }).check();
    await read();
    await press(page, "Play the bot");
    await page.locator(".curtain .count").waitFor();
    await sees(page, limits);
    await read();
    await resign(page);
    await page.locator(".result").waitFor();
  }
});

test("keys do not move a board under the rules, which close when the player must move", async (t) => {
  const profile = await newProfile(t);
  await profile.clock.install();
  await profile.addInitScript(() => {
    const { send } = WebSocket.prototype;
    window.moves = 0;
    WebSocket.prototype.send = function (frame) {
      if (JSON.parse(frame).move) window.moves++;
      send.call(this, frame);
    };
  });
  const [page] = await playPeer(t, await startServer(t), { profile });
  await press(page, "Rules");
  await sees(page, "The clocks run on.");
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.evaluate(() => window.moves), 0);
  await profile.clock.fastForward(595_000);
  await hears(page, "Move now, or you lose.");
  await sheetOn(page).waitFor({ state: "detached" });
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.evaluate(() => window.moves), 1);
});

test("other rules outlast a change of mode, a return home and a reload, and the cards show them", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  const cards = () => page.locator(".mode .changes").allTextContents();
  await chooseRules(page, { mode: "Race", size: 6, target: 512, time: 180, idle: 600 });
  const chosen = ["6×6 · idle 10 min", "6×6 · to 512 · 3 min · idle 10 min", "6×6 · 3 min"];
  assert.deepEqual(await cards(), chosen);
  await sees(page, "the first to make 512 wins");
  await sees(page, "It has the standard rules.");
  await page.getByLabel("Time, in seconds").fill("99999");
  await page.getByRole("radio", { name: "Duel" }).check();
  assert.equal(await page.getByLabel("Board").inputValue(), "6");

  await follow(page, "Leaders");
  await follow(page, "Play");
  await eventually(cards, chosen);
  await page.reload();
  await eventually(cards, chosen);
  await page.getByRole("radio", { name: "Race" }).check();
  await press(page, "Get a challenge link");
  await sees(page, "Race to 512 on 6×6");
  await sees(page, "10 min with no move loses");

  await press(page, "Cancel");
  await page.getByText("Other rules").click();
  await press(page, "Back to the standard rules");
  assert.deepEqual(await cards(), ["", "", ""]);
  assert.equal(await page.getByLabel("Board").inputValue(), "4");
});
