// Plain 2048 with undo, kept in the browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { newPractice, practiceMove, undone } from "../../client/web/game/practice.js";
import { RUN_BOARDS } from "../../client/web/game/run.js";
import { DIRECTIONS } from "../../client/web/game/slide.js";
import {
  ARROWS,
  boardOn,
  eventually,
  follow,
  inPlay,
  newProfile,
  openTab,
  press,
  profileWithoutStorage,
  sees,
  SMALL_PHONE,
  sumOf,
} from "./support/browser.js";
import { connectPeer } from "./support/peer.js";
import { startServer } from "./support/programs.js";

const counters = (page) => page.locator(".lone-counter output").allTextContents();

/** Opens practice on a board, with this stored for it. */
async function practiceWith(profile, server, board, stored) {
  const page = await openTab(profile, `${server.url}#/practice/${board}`);
  await sees(page, "Sets no record");
  const entry = [`tilebout:/:practice:${board}`, JSON.stringify(stored)];
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), entry);
  await page.reload();
  await sees(page, "Sets no record");
  return page;
}

test("undo reaches back 200 moves, and keeps the best score", () => {
  const kind = { name: "8x8", rows: 8, columns: 8, milestones: [] };
  const steps = [newPractice(kind, 0)];
  for (let turn = 0; steps.length <= 250; turn++) {
    const moved = practiceMove(kind, steps.at(-1), DIRECTIONS[turn % 4]);
    if (moved) steps.push(moved.practice);
  }
  const { cells, score, best } = steps.reduce(undone, steps[250]);
  assert.deepEqual([cells, score, best], [steps[50].cells, steps[50].score, steps[250].score]);
});

test("a game merges, undoes, outlives a reload, and is not thrown away unasked", async (t) => {
  const cells = [2, 2, 4, 0, 0, 0, 0, 0];
  const stored = { cells, score: 100, earlier: [], best: 100 };
  const page = await practiceWith(await newProfile(t), await startServer(t), "2x4", stored);
  await page.keyboard.press("ArrowLeft");
  const after = await boardOn(page);
  assert.deepEqual(after.slice(0, 2), [4, 4]);
  assert([10, 12].includes(sumOf(after)));

  await follow(page, "3×3");
  await eventually(async () => (await boardOn(page)).length, 9);
  assert.deepEqual(await counters(page), ["0", "0"]);
  await follow(page, "2×4");
  await page.reload();
  await eventually(() => boardOn(page), after);
  await press(page, "New game");
  await sees(page, "Throw away this game of 104 points?");
  await page.keyboard.press("Enter");
  await page.keyboard.press("u");
  assert.deepEqual([await boardOn(page), await counters(page)], [cells, ["100", "104"]]);

  for (const key of "rrr") await page.keyboard.press(key);
  assert.deepEqual(await boardOn(page), cells);
  await press(page, "Throw it away");
  assert.deepEqual(await counters(page), ["0", "104"]);
  assert.equal((await boardOn(page)).filter(Boolean).length, 2);
});

test("two tabs play one game, and a damaged one gives way but keeps its best score", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t);
  const first = await practiceWith(profile, server, "4x4", { cells: [3], best: 512 });
  assert.deepEqual(await counters(first), ["0", "512"]);
  const second = await openTab(profile, `${server.url}#/practice`);
  for (const [player, other] of [
    [first, second],
    [second, first],
  ]) {
    const before = sumOf(await boardOn(player));
    for (const key of ARROWS) await player.keyboard.press(key);
    assert(sumOf(await boardOn(player)) > before);
    await eventually(() => boardOn(other), await boardOn(player));
  }

  await press(first, "New game");
  await second.keyboard.press("u");
  await first.getByRole("button", { name: "Throw it away" }).waitFor({ state: "detached" });
});

test("every board fits a small phone and takes swipes, in a browser that stores nothing", async (t) => {
  const server = await startServer(t);
  const profile = await profileWithoutStorage(t, SMALL_PHONE);
  const page = await openTab(profile, `${server.url}#/practice`);
  await sees(page, "This browser does not store the game");
  const touch = await profile.newCDPSession(page);
  const start = await boardOn(page);
  for (const [x, y] of [
    [60, 250],
    [160, 350],
    [260, 250],
  ]) {
    for (const [type, touchPoints] of [
      ["touchStart", [{ x: 160, y: 250 }]],
      ["touchMove", [{ x, y }]],
      ["touchEnd", []],
    ]) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  }
  const played = await boardOn(page);
  assert(sumOf(played) > sumOf(start));

  for (const { name, rows, columns } of RUN_BOARDS.toReversed()) {
    await page.goto(`${server.url}#/practice/${name}`);
    await eventually(async () => (await boardOn(page)).length, rows * columns);
    const board = await page.locator(".board").boundingBox();
    const corner = await page.locator(".socket").last().boundingBox();
    const margins = [
      board.x + board.width - corner.x - corner.width,
      board.y + board.height - corner.y - corner.height,
    ];
    assert(Math.abs(margins[0] - margins[1]) < 1, `${name} has margins of ${margins}`);
    const { scrollWidth, scrollHeight } = await page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return { scrollWidth, scrollHeight };
    });
    assert.deepEqual([scrollWidth, scrollHeight], [320, 568], name);
  }
  assert.deepEqual(await boardOn(page), played);
});

test("practice fits under the queue's banner, and keeps its game when a match calls", async (t) => {
  const server = await startServer(t);
  const page = await openTab(await newProfile(t, SMALL_PHONE), server.url);
  await press(page, "Quick match");
  await sees(page, "Invite a friend");
  await page.goto(`${server.url}#/practice`);
  await page.getByRole("button", { name: "Leave the queue" }).waitFor();
  await sees(page, "Sets no record");
  for (const key of ARROWS) await page.keyboard.press(key);
  const played = await boardOn(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 568);

  const peer = await connectPeer(t, server, { rulesVersion: 2 });
  peer.send({ seek: { rules: { mode: "MODE_BATTLE" } } });
  await inPlay(page);
  await page.keyboard.press("u");
  await page.goto(`${server.url}#/practice`);
  await sees(page, "Sets no record");
  assert.deepEqual(await boardOn(page), played);
});
