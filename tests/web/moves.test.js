// From a key or a swipe to the board, with and without lag.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  accept,
  ANIMATED,
  ARROWS,
  boardOn,
  challengeLink,
  eventually,
  hears,
  inPlay,
  liveMatchId,
  newProfile,
  PHONE,
  playPeer,
  playRound,
  resign,
  sees,
  startMatch,
  sumOf,
  visit,
} from "./support/browser.js";
import { LONG_BATTLE, peerInvites } from "./support/peer.js";
import { startProxy } from "./support/proxy.js";
import { startServer } from "./support/programs.js";

const WIDE_RACE = { mode: "MODE_RACE", boardSize: 8 };

const directionOf = (arrow) => arrow.replace("Arrow", "DIRECTION_").toUpperCase();

/** A player in a match, with a record of its moves and of the answers to them. */
async function recordedPlayer(t, { server, url }, rules, options) {
  const page = await (await newProfile(t, options)).newPage();
  const [moves, heard] = [[], []];
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => moves.push(...[JSON.parse(payload).move ?? []].flat()));
    socket.on("framereceived", ({ payload }) => heard.push(...JSON.parse(payload).messages));
  });
  // No heartbeat, so answers can be held back for however long a slow machine takes.
  await page.addInitScript(() => (window.setInterval = () => 0));
  const { route } = await peerInvites(t, server, { rules: { ...LONG_BATTLE, ...rules } });
  await page.goto((url ?? server.url) + route);
  await accept(page);
  await inPlay(page);
  const rejections = () => heard.flatMap(({ moveRejected }) => moveRejected ?? []);
  const answered = () => rejections().length + heard.filter(({ delta }) => delta?.moveId).length;
  return { page, moves, rejections, answered };
}

test("forty fast keys through 150 ms of lag each way are all played, in order", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server, { lagMs: 150 });
  const { page, moves, rejections, answered } = await recordedPlayer(
    t,
    { server, url: proxy.url },
    { boardSize: 6 },
    ANIMATED,
  );
  const id = await liveMatchId(server);
  const keys = Array.from({ length: 40 }, (_, i) => ARROWS[(i + (i >> 3)) % 4]);
  for (const key of keys) await page.keyboard.press(key);
  await eventually(answered, keys.length);

  assert.deepEqual(
    moves.map(({ direction }) => direction),
    keys.map(directionOf),
  );
  assert.deepEqual(
    rejections().filter(({ reason }) => reason !== "REJECTION_NO_CHANGE"),
    [],
  );
  await resign(page);
  await sees(page, "Verified: every tile");
  const replay = await server.get(`matches/${id}`);
  const applied = moves.filter(
    (move) => !rejections().some((rejection) => rejection.id === move.id),
  );
  assert.deepEqual(
    replay.moves.map(({ direction }) => direction),
    applied.map(({ direction }) => direction),
  );
  assert.deepEqual(await boardOn(page, "near"), replay.boards[replay.moves[0].seat].cells);
});

test("a slide shows before the server answers, and its spawn only after", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const { page, answered } = await recordedPlayer(t, { server, url: proxy.url }, WIDE_RACE);
  const opening = await boardOn(page, "near");
  const columns = async () =>
    (await boardOn(page, "near")).flatMap((value, cell) => (value ? cell % 8 : []));

  proxy.holdAnswers();
  await page.keyboard.press("ArrowLeft");
  assert(Math.max(...(await columns())) <= 1);
  await page.keyboard.press("ArrowRight");
  assert(Math.min(...(await columns())) >= 6);
  assert.equal(sumOf(await boardOn(page, "near")), sumOf(opening));
  assert.equal(answered(), 0);

  proxy.release();
  await eventually(async () => sumOf(await boardOn(page, "near")) > sumOf(opening), true);
});

test("keys past the queue's limit are refused, and a held key does not fill it", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const { page, moves, answered } = await recordedPlayer(t, { server, url: proxy.url }, WIDE_RACE);
  proxy.holdAnswers();
  for (let repeat = 0; repeat < 10; repeat++) await page.keyboard.down("ArrowUp");
  await page.keyboard.up("ArrowUp");
  for (let i = 0; i < 5; i++) await page.keyboard.press(ARROWS[i % 4]);
  await sees(page, /^6 moves queued$/);
  for (let i = 0; i < 70; i++) await page.keyboard.press(ARROWS[i % 4]);
  await sees(page, /^64 moves queued$/);
  await eventually(() => moves.length, 8);

  proxy.release();
  await eventually(answered, 64);
});

test("WASD and swipes move, a browser's shortcut does not, and B reads the board", async (t) => {
  const server = await startServer(t);
  const { page, moves } = await recordedPlayer(t, { server }, { boardSize: 8 }, PHONE);
  for (const key of ["Control+a", "a", "s", "Shift+D", "w"]) await page.keyboard.press(key);

  const touch = await page.context().newCDPSession(page);
  const { x, y, width, height } = await page.locator(".table.near").boundingBox();
  assert(x >= 0 && x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height);
  for (const [right, down] of [
    [-1, 0],
    [0, 1],
    [1, 0],
    [0, -1],
  ]) {
    for (const far of [0, 20, 50, 90]) {
      const touchPoints = [{ x: x + width / 2 + right * far, y: y + height / 2 + down * far }];
      await touch.send("Input.dispatchTouchEvent", {
        type: far ? "touchMove" : "touchStart",
        touchPoints,
      });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await eventually(
    () => moves.map(({ direction }) => direction),
    [...ARROWS, ...ARROWS].map(directionOf),
  );

  await page.keyboard.press("b");
  await hears(page, /^Your board: ((\w+ ){7}\w+[;.] ){8}Score: \d+ to 0\.$/);
});

test("tiles are animated, unless the user asks for less motion", async (t) => {
  const server = await startServer(t);
  const [lively, calm] = await startMatch(t, server.url, {}, ANIMATED);
  const motionOn = async (page) => {
    await page.evaluate(() => {
      window.motion = new Set();
      const note = () =>
        document.getAnimations().forEach((each) => window.motion.add(each.constructor.name));
      new MutationObserver(note).observe(document.querySelector(".table.near"), {
        subtree: true,
        childList: true,
        attributes: true,
      });
    });
    await playRound(page);
    return page.evaluate(() => [...window.motion].sort());
  };
  assert.deepEqual(await motionOn(calm), []);
  assert.deepEqual(await motionOn(lively), ["Animation", "CSSTransition"]);
});

test("an idle player is warned, and told why the match ended", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t);
  await profile.clock.install();
  const [page] = await playPeer(t, server, { profile });
  await profile.clock.fastForward(595_000);
  await sees(page, /^Move, or lose in \d s$/);
  await hears(page, "Move now, or you lose.");

  const friend = await visit(t, server.url);
  server.bot("--join", (await challengeLink(friend, { mode: "Race", idle: 2 })).slice(-6));
  await sees(friend, /You did not move in time\.|Both stopped moving\./);
  await sees(friend, "Verified: every tile");
});
