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
  newProfile,
  PHONE,
  playPeer,
  playRound,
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
  return { page, moves, answered };
}

test("a slide shows before the server answers, and the next slide and the spawn only after", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const { page, answered } = await recordedPlayer(t, { server, url: proxy.url }, WIDE_RACE);
  const opening = await boardOn(page, "near");
  const pieces = () =>
    page
      .locator(".near .piece")
      .evaluateAll((all) =>
        all.map(({ dataset }) => ({ column: dataset.cell % 8, value: Number(dataset.value) })),
      );
  const isAtLeft = (await pieces()).every(({ column }) => column <= 1);

  proxy.holdAnswers();
  await page.keyboard.press(isAtLeft ? "ArrowRight" : "ArrowLeft");
  const slid = await pieces();
  assert(slid.every(({ column }) => (isAtLeft ? column >= 6 : column <= 1)));
  assert.deepEqual(slid.map(({ value }) => value).sort(), opening.filter(Boolean).sort());
  await page.keyboard.press(isAtLeft ? "ArrowLeft" : "ArrowRight");
  assert.deepEqual(await pieces(), slid);
  assert.equal(answered(), 0);

  proxy.release();
  await eventually(answered, 2);
  await eventually(async () => sumOf(await boardOn(page, "near")) >= sumOf(opening) + 4, true);
});

test("keys past eight unanswered moves are refused, and a held key counts once", async (t) => {
  const server = await startServer(t, { "move-interval-ms": 0 });
  const proxy = await startProxy(t, server);
  const { page, moves, answered } = await recordedPlayer(t, { server, url: proxy.url }, WIDE_RACE);
  proxy.holdAnswers();
  for (let repeat = 0; repeat < 10; repeat++) await page.keyboard.down("ArrowUp");
  await page.keyboard.up("ArrowUp");
  const keys = [...ARROWS, ...ARROWS, ...ARROWS];
  const refusals = await page.evaluate(
    (keys) =>
      keys.map((key) => {
        dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
        return document.querySelector(".near .refusal").textContent;
      }),
    keys,
  );
  assert.deepEqual(refusals, [...Array(7).fill(""), ...Array(5).fill("Waiting for the server")]);

  proxy.release();
  await eventually(answered, 8);
  assert.deepEqual(
    moves.map(({ direction }) => direction),
    ["ArrowUp", ...keys.slice(0, 7)].map(directionOf),
  );
});

test("letters work on a Cyrillic layout, and the hint names an AZERTY keyboard's own", async (t) => {
  const server = await startServer(t, { "move-interval-ms": 0 });
  const { page, moves } = await recordedPlayer(t, { server }, WIDE_RACE);
  const typed = { KeyA: "ф", KeyS: "ы", KeyD: "в", KeyW: "ц", KeyB: "и" };
  await page.evaluate((typed) => {
    for (const code in typed)
      dispatchEvent(new KeyboardEvent("keydown", { code, key: typed[code] }));
  }, typed);
  await eventually(() => moves.map(({ direction }) => direction), ARROWS.map(directionOf));
  await hears(page, /^Your board: /);

  await page.addInitScript(() => {
    const azerty = new Map(Object.entries({ KeyW: "z", KeyA: "q", KeyS: "s", KeyD: "d" }));
    const value = sessionStorage.tells ? { getLayoutMap: async () => azerty } : undefined;
    Object.defineProperty(navigator, "keyboard", { value });
    sessionStorage.tells = "next time";
  });
  for (const hint of ["Arrow keys", "Arrows or ZQSD"]) {
    await page.reload();
    await inPlay(page);
    await sees(page, hint);
  }
});

test("WASD and swipes move, a browser's shortcut does not, and B reads the board", async (t) => {
  const server = await startServer(t, { "move-interval-ms": 0 });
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
