// Who is waiting, a search in several modes, and playing while in the queue.

import assert from "node:assert/strict";
import { test } from "node:test";

import { isAudible, listenedTo, NOTES, plays } from "./support/audio.js";
import {
  boardOn,
  eventually,
  follow,
  inPlay,
  isReminded,
  newProfile,
  openTab,
  playHouseMeanwhile,
  playRound,
  press,
  resign,
  sees,
  setHidden,
  SMALL_PHONE,
  sumOf,
  visit,
} from "./support/browser.js";
import { connectPeer } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import { startProxy } from "./support/proxy.js";

async function peerSeeks(t, server, name, mode) {
  const peer = await connectPeer(t, server, { name, rulesVersion: 2 });
  peer.send({ seek: { rules: { mode } } });
  return peer;
}

/** Waits until the server counts these many in the queue for a battle, a race and a duel. */
const areWaiting = (server, counts) =>
  eventually(async () => {
    const { modes } = await server.get("activity");
    const waitingIn = (name) => modes.find(({ mode }) => mode === name).waiting;
    return ["MODE_BATTLE", "MODE_RACE", "MODE_DUEL"].map(waitingIn);
  }, counts);

/** Of the solo board, which has no corner. */
const tilesOn = async (page) => sumOf(await boardOn(page));

test("whoever waits in another mode is shown, and one tap adds that mode to the search", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, SMALL_PHONE);
  const raceCard = page.locator(".mode", { hasText: "Race" });
  await raceCard.getByText("0 playing · 0 waiting").waitFor();
  await peerSeeks(t, server, "ada", "MODE_RACE");
  await raceCard.getByText("0 playing · 1 waiting").waitFor();

  await press(page, "Quick match");
  await press(page, "Add Duel");
  await areWaiting(server, [1, 1, 1]);
  await press(page, "Remove Battle");
  await page.reload();
  await areWaiting(server, [0, 1, 1]);
  await page.locator(".queue-modes li", { hasText: "Race" }).getByText("1 waiting").waitFor();
  await press(page, "Add Race");
  await inPlay(page);
  await sees(page, /^Race/);
  await sees(page, "ada");
});

test("a run is played in the queue, waits through the match that calls, and goes on", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const page = await openTab(await listenedTo(await newProfile(t)), proxy.url);
  await press(page, "Quick match");
  await page.locator("main").getByRole("link", { name: "Solo" }).click();
  await isReminded(page, "In the queue: Battle");
  await page.reload();
  await isReminded(page, "In the queue: Battle");
  await eventually(async () => (await tilesOn(page)) > 0, true);
  const atFirst = await tilesOn(page);
  await eventually(async () => {
    for (const key of ["ArrowLeft", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
    return (await tilesOn(page)) > atFirst;
  }, true);
  await isAudible(page);

  proxy.goSilent();
  await isReminded(page, "Reconnecting to the queue");
  proxy.comeBack();
  await isReminded(page, "In the queue: Battle");
  const left = await tilesOn(page);
  await setHidden(page, true);
  const ada = await peerSeeks(t, server, "ada", "MODE_BATTLE");
  await inPlay(page);
  await plays(page, NOTES.found);
  assert.match(await page.title(), /^▶ Match begun/);
  await setHidden(page, false);

  // These are the repeats of keys that went down on the run's board.
  await page.evaluate(() => {
    for (const code of ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"]) {
      dispatchEvent(new KeyboardEvent("keydown", { code, repeat: true }));
    }
  });
  await resign(page);
  const { matchId } = await ada.next("matchEnded");
  assert.deepEqual((await server.get(`matches/${matchId}`)).moves, []);
  await follow(page, "Back to your run");
  await eventually(async () => (await tilesOn(page)) >= left, true);
  await isReminded(page, "");
});

test("the house is played in the queue, through a reload, and gives way to an opponent", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, SMALL_PHONE);
  await press(page, "Quick match");
  await press(page, "The bot");
  await inPlay(page);
  await isReminded(page, "In the queue: Battle");
  await resign(page);
  await sees(page, "You are still in the queue.");
  await press(page, "Back to the queue");
  await sees(page, "Looking for an opponent");
  await playHouseMeanwhile(page);

  await page.reload();
  await inPlay(page);
  await playRound(page);
  await isReminded(page, "In the queue: Battle");
  await peerSeeks(t, server, "ada", "MODE_BATTLE");
  await sees(page, "ada");
  await inPlay(page);
  await isReminded(page, "");
});

test("the banner leaves the queue, and the match against the house goes on", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await press(page, "Quick match");
  await follow(page, "Practice");
  await isReminded(page, "In the queue: Battle");
  await areWaiting(server, [1, 0, 0]);
  await page.locator("#reminder").click();
  await press(page, "The bot");
  await inPlay(page);
  await press(page, "Leave the queue");
  await isReminded(page, "");
  await areWaiting(server, [0, 0, 0]);
  await playRound(page);
  await resign(page);
  await page.getByRole("link", { name: "Back to practice" }).waitFor();
});
