// All that a player or an onlooker needs is in view on the smallest phones, either way up.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  ARROWS,
  eventually,
  hears,
  inPlay,
  liveMatchId,
  newProfile,
  openTab,
  PHONE,
  playHouseMeanwhile,
  playPeer,
  press,
  sees,
} from "./support/browser.js";
import { LONG_BATTLE } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import { arenaReplays, openReplay } from "./support/replays.js";

const SCREENS = [
  [320, 520],
  [375, 553],
  [568, 280],
  [640, 280],
  [960, 600],
];

const SMALLEST_DIGITS_PX = 8;

const MATCH = [".bar h1", ".board", ".name", ".score", ".gauge"];
const SEATED = [...MATCH, ".tools .button", ".help", ".hints .button", ".mute"];

/** Runs in the page. Each selector must find something, which is whole and covers no other part. */
function faultsAmong(selectors) {
  const faults = selectors
    .filter((each) => !document.querySelector(each))
    .map((each) => `no ${each}`);
  const parts = [...document.querySelectorAll(selectors.join())].map((element) => ({
    name: `${element.className} "${element.textContent.slice(0, 20)}"`,
    box: element.getBoundingClientRect(),
  }));
  const { clientWidth, clientHeight } = document.documentElement;
  for (const [index, { name, box }] of parts.entries()) {
    if (box.width === 0) faults.push(`${name} is hidden`);
    if (box.left < 0 || box.top < 0 || box.right > clientWidth || box.bottom > clientHeight) {
      faults.push(`${name} is out of view`);
    }
    for (const other of parts.slice(0, index)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (across > 1 && down > 1) faults.push(`${name} covers ${other.name}`);
    }
  }
  for (const each of document.querySelectorAll(".tray, .loader:not(.loaded), .track, .time")) {
    if (each.scrollWidth > each.clientWidth + 1 || each.offsetHeight > 40) {
      faults.push(`"${each.textContent}" does not fit`);
    }
  }
  return faults;
}

/** Runs in the page. The size of the smallest digits of a tile up to 65536, on any of its boards. */
async function smallestDigits() {
  const { Board } = await import("./ui/board.js");
  const { Layout } = await import("./ui/layout.js");
  const sizes = [...document.querySelectorAll(".table")].flatMap((table) => {
    const cells = [...table.querySelectorAll(".socket")].map((_, cell) => 2 ** (1 + (cell % 16)));
    const board = new Board(Math.sqrt(cells.length));
    board.draw(new Layout().matching(cells, "dealt"));
    table.append(board.element);
    const found = [...board.element.querySelectorAll(".tile")].map((tile) => {
      const part = tile.firstChild.checkVisibility() ? null : "::after";
      const { display, fontSize } = getComputedStyle(tile, part);
      return display === "none" ? 0 : parseFloat(fontSize);
    });
    board.element.remove();
    return found;
  });
  return Math.min(...sizes);
}

async function fitsEveryScreen(page, ...groups) {
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    const screen = `${width}x${height}`;
    for (const selectors of groups) {
      const faults = async () => ({ [screen]: await page.evaluate(faultsAmong, selectors) });
      await eventually(faults, { [screen]: [] });
    }
    const digits = await page.evaluate(smallestDigits);
    assert(digits >= SMALLEST_DIGITS_PX, `${digits} px digits at ${screen}`);
  }
}

async function onPhone(t, server, rules) {
  const profile = await newProfile(t, {
    ...PHONE,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const hello = { name: "W".repeat(20), rulesVersion: 2 };
  return playPeer(t, server, { profile, hello, rules, firstTo: 2 });
}

test("a battle on 8x8 fits, and so does the view that its spectator link leads to", async (t) => {
  const server = await startServer(t);
  const [page] = await onPhone(t, server, { ...LONG_BATTLE, boardSize: 8 });
  await fitsEveryScreen(page, [...SEATED, ".bar .clock"]);

  await page.setViewportSize({ width: 320, height: 520 });
  await sees(page, /^Swipe$/);
  await press(page, "Copy spectator link");
  await hears(page, "Copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, `${server.url}#/watch/${await liveMatchId(server)}`);
  const spectator = await openTab(page.context(), link);
  await inPlay(spectator);
  await fitsEveryScreen(spectator, [...MATCH, ".bar .clock", ".hints .button"]);
});

test("a duel fits, and so does its result", async (t) => {
  const rules = { mode: "MODE_DUEL", timeLimitMs: 3_600_000 };
  const [page, peer] = await onPhone(t, await startServer(t), rules);
  await fitsEveryScreen(page, [...SEATED, ".status"]);
  peer.send({ cancel: { only: "ACTIVITY_SERIES" } });
  await sees(page, "You win the series");
  await fitsEveryScreen(page, [".verdict", ".ways-on .button"]);
});

test("the masthead fits, and a countdown fits and leaves the rules within reach", async (t) => {
  const server = await startServer(t, { "countdown-ms": 60_000 });
  const page = await openTab(await newProfile(t, PHONE), server.url);
  await sees(page, "Quick match");
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    const isCut = (link) => link.scrollWidth > link.clientWidth;
    assert(!(await page.locator("#account").evaluate(isCut)), `"Take a name" at ${width}`);
  }
  await press(page, "Play the bot");
  await page.locator(".curtain .count").waitFor();
  await fitsEveryScreen(page, SEATED, [".curtain .card", ".hints .button"]);
});

test("a match against the house fits beneath the queue's banner", async (t) => {
  const page = await openTab(await newProfile(t, PHONE), (await startServer(t)).url);
  await press(page, "Quick match");
  await playHouseMeanwhile(page);
  await fitsEveryScreen(page, SEATED, ["#leave-queue"]);
});

test("a locked racer is told what they wait for, on every screen", async (t) => {
  const server = await startServer(t, { "move-interval-ms": 0, "message-rate": 0 });
  const [page] = await onPhone(t, server, { ...LONG_BATTLE, mode: "MODE_RACE", boardSize: 3 });
  await eventually(async () => {
    for (const key of ARROWS) await page.keyboard.press(key);
    return page.locator(".near.locked").count();
  }, 1);
  const score = await page.locator(".near .score output").textContent();
  const wait = `plays on until out of moves or time, and wins with over ${score} more points or a 2048.`;
  await sees(page, wait);
  await hears(page, wait);
  await fitsEveryScreen(page, SEATED, [".near .note", ".near .warning", ".far .board"]);
});

test("a replay opens with all of its match and its controls in view", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t, PHONE);
  for (const rules of ["--size 8 --time 20", "--mode duel"]) {
    const [replay] = await arenaReplays(t, `steady greedy --matches 2 --pace 200,200 ${rules}`);
    const page = await profile.newPage();
    await openReplay(page, server, replay);
    await page.keyboard.press("End");
    await fitsEveryScreen(page, [...MATCH, ".scrubber > *", ".tools .button"]);
  }
});
