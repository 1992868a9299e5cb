// Fast keys: how far the board may trail them, and that nothing shown is taken back.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  ANIMATED,
  ARROWS,
  eventually,
  liveMatchId,
  newProfile,
  playPeer,
  resign,
  sees,
  visit,
} from "./support/browser.js";
import { LONG_BATTLE } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import { startProxy } from "./support/proxy.js";

/** Keeps what the page sends and is answered, where the page's own scripts can read it at once. */
function recordMoves() {
  const { send } = WebSocket.prototype;
  Object.assign(window, { sent: [], answers: [] });
  WebSocket.prototype.send = function (frame) {
    const { hello, move } = JSON.parse(frame);
    if (move) window.sent.push(move);
    const note = ({ data }) => {
      for (const { delta, moveRejected } of JSON.parse(data).messages) {
        if (delta?.moveId || moveRejected) window.answers.push(delta ?? moveRejected);
      }
    };
    if (hello) this.addEventListener("message", note);
    send.call(this, frame);
  };
}

async function recordedPlayer(t, server, url) {
  const profile = await newProfile(t, ANIMATED);
  await profile.addInitScript(recordMoves);
  const rules = { ...LONG_BATTLE, boardSize: 5 };
  return (await playPeer(t, server, { url, profile, rules, hello: { rulesVersion: 2 } }))[0];
}

const unansweredOn = (page) => page.evaluate(() => window.sent.length - window.answers.length);

test("at any pace, lag and speed of keys, no move waits over 200 ms and no key is refused needlessly", async (t) => {
  const page = await visit(t, (await startServer(t)).url);
  const runs = await page.evaluate(async () => {
    const { MoveQueue } = await import("./net/move-queue.js");
    // The server plays each move when it has arrived and the pace allows. Time is only a number here.
    const run = (paceMs, lagMs, gapMs) => {
      const queue = new MoveQueue(() => {});
      const deltas = [];
      let [lastAtMs, movedAtMs, longestWaitMs, moves] = [-Infinity, null, 0, 0];
      for (let nowMs = 0; nowMs < 30_000; nowMs += gapMs) {
        while (deltas[0]?.atMs <= nowMs) {
          movedAtMs = deltas[0].atMs;
          queue.played(deltas.shift());
        }
        if (queue.add("DIRECTION_LEFT", false, { nowMs, paceMs, movedAtMs })) continue;
        lastAtMs = Math.max(nowMs + lagMs, lastAtMs + paceMs);
        deltas.push({ moveId: ++moves, atMs: lastAtMs });
        longestWaitMs = Math.max(longestWaitMs, lastAtMs - nowMs - lagMs);
      }
      return { paceMs, lagMs, gapMs, longestWaitMs, moves };
    };
    return [0, 50, 150, 1000].flatMap((paceMs) =>
      [0, 40, 150].flatMap((lagMs) => [25, 66, 100].map((gapMs) => run(paceMs, lagMs, gapMs))),
    );
  });
  assert.equal(runs.length, 36);
  for (const run of runs) {
    assert(run.longestWaitMs <= 200, JSON.stringify(run));
    assert(run.moves >= 30_000 / Math.max(run.paceMs, run.gapMs), JSON.stringify(run));
  }
});

test("at 15 keys a second through lag, each is played in order or refused, and nothing is taken back", async (t) => {
  const server = await startServer(t);
  const page = await recordedPlayer(t, server, (await startProxy(t, server, { lagMs: 60 })).url);
  const id = await liveMatchId(server);
  const keys = Array.from({ length: 75 }, (_, i) => ARROWS[[0, 1, 2, 1][i % 4]]);
  const presses = await page.evaluate(async (keys) => {
    const table = document.querySelector(".table.near");
    const score = document.querySelector(".near .score output");
    const shown = () => ({
      score: Number(score.textContent.replaceAll(",", "")),
      tiles: [...table.querySelectorAll(".piece:not(.leaving)")]
        .map(({ dataset }) => Number(dataset.value))
        .sort((a, b) => b - a),
    });
    window.drawn = [shown()];
    const everything = { subtree: true, childList: true, attributes: true };
    new MutationObserver(() => window.drawn.push(shown())).observe(table.parentNode, everything);
    const presses = [];
    for (const key of keys) {
      const [before, unanswered] = [window.sent.length, window.sent.length - window.answers.length];
      dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
      const refusal = table.querySelector(".refusal").textContent;
      presses.push({ key, unanswered, refusal, wasSent: window.sent.length > before });
      await new Promise((go) => setTimeout(go, 1000 / 15));
    }
    return presses;
  }, keys);

  // A loaded machine may hold answers up, and only then is a key refused.
  for (const press of presses) {
    assert.equal(press.wasSent, press.refusal === "", JSON.stringify(press));
    assert(press.wasSent ? press.unanswered < 8 : press.unanswered >= 2, JSON.stringify(press));
  }
  await eventually(() => unansweredOn(page), 0);
  const { sent, answers, frames } = await page.evaluate(() => ({
    sent: window.sent,
    answers: window.answers,
    frames: window.drawn,
  }));
  assert.deepEqual(
    sent.map(({ direction }) => direction),
    presses
      .filter(({ wasSent }) => wasSent)
      .map(({ key }) => key.replace("Arrow", "DIRECTION_").toUpperCase()),
  );
  assert.deepEqual(
    answers.filter(({ reason }) => reason && reason !== "REJECTION_NO_CHANGE"),
    [],
  );

  // Merges and spawns can only make the tiles, listed from the largest, compare higher.
  frames.slice(1).forEach((frame, i) => {
    const { score, tiles } = frames[i];
    const differs = tiles.findIndex((tile, place) => tile !== frame.tiles[place]);
    const hasGrown = differs < 0 || frame.tiles[differs] > tiles[differs];
    assert(frame.score >= score && hasGrown, JSON.stringify([frames[i], frame]));
  });
  await resign(page);
  await sees(page, "Verified: every tile");
  const { moves, result } = await server.get(`matches/${id}`);
  const played = sent.filter((move) => answers.some(({ moveId }) => moveId === move.id));
  assert.deepEqual(
    moves.map(({ direction }) => direction),
    played.map(({ direction }) => direction),
  );
  assert.equal(frames.at(-1).score, result.scores[moves[0].seat]);
  assert(frames.at(-1).score > 0);
});

test("a key that the pace would hold back is refused on the board, and is never sent", async (t) => {
  const page = await recordedPlayer(t, await startServer(t, { "move-interval-ms": 10_000 }));
  const { refusal, sent } = await page.evaluate(
    (keys) => {
      for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
      const pill = document.querySelector(".table.near .refusal");
      return { refusal: pill.checkVisibility() && pill.textContent, sent: window.sent.length };
    },
    [...ARROWS, ...ARROWS],
  );
  assert.equal(refusal, "Too fast");
  await eventually(() => unansweredOn(page), 0);
  const played = await page.evaluate(() => window.answers.map(({ moveId }) => moveId ?? 0));
  assert.deepEqual(played, [...Array(sent - 1).fill(0), sent]);
  await page.locator(".table.near .refusal").waitFor({ state: "hidden" });
});

test("a slide is not shown early when a stone may fall before it", async (t) => {
  const page = await visit(t, (await startServer(t)).url);
  const slides = await page.evaluate(async () => {
    const { MoveQueue } = await import("./net/move-queue.js");
    const queue = new MoveQueue(() => {});
    const timing = { nowMs: 1000, paceMs: 50, movedAtMs: null };
    for (const way of ["UP", "LEFT", "DOWN"]) queue.add(`DIRECTION_${way}`, way === "UP", timing);
    const cells = [16, 0, 16, 0, 0, 0, 0, 0, 0];
    return [undefined, 4000, 1100].map((dueMs) => queue.certainSlide(cells, dueMs) ?? null);
  });
  assert.deepEqual(slides, ["DIRECTION_LEFT", "DIRECTION_LEFT", null]);
});
