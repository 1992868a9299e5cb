// Solo runs, played by a bare WebSocket or on a page.

import { DIRECTIONS, isLocked, slide } from "../../../client/web/game/slide.js";
import { ARROWS, boardOn, eventually, newProfile, openTab, pasteToken, sees } from "./browser.js";
import { sumOf } from "./browser.js";

/** So that a test can play many moves in little time. */
export const AT_ANY_PACE = { "move-interval-ms": 0, "message-rate": 0 };

/**
 * Starts runs in the slot until one is `enough` before it locks, and leaves that one open.
 * `enough` is given each RunDelta. Gives the run's id with the last of them.
 */
export async function peerPlays(peer, slot, enough) {
  peer.send({ openRun: { slot } });
  for (let state = await peer.next("runState"); ;) {
    peer.send({ startRun: { commitment: state.nextCommitment } });
    state = await peer.next("runState");
    const columns = Number(state.board.at(-1));
    for (let { cells } = state.cells; !isLocked(cells, columns);) {
      const direction = DIRECTIONS.find((way) => slide(cells, way, columns).changed);
      peer.send({ runMove: { id: 1, direction } });
      const delta = await peer.next("runDelta");
      cells = delta.cells.cells;
      if (enough(delta) && !isLocked(cells, columns)) return { id: state.run.run.id, ...delta };
    }
    await peer.next("runEnded");
  }
}

/** As `peerPlays`, but the run is then given up. */
export async function peerFinishes(peer, slot, enough) {
  const run = await peerPlays(peer, slot, enough);
  peer.send({ giveUpRun: {} });
  await peer.next("runEnded");
  return run;
}

export const inRun = (page) => page.locator(".solo.in-play").waitFor();

export const ownBoard = (page) => boardOn(page, "near");

/** Presses the keys all at once, and gives the cells in which the pieces are drawn right after. */
export const pressAtOnce = (page, keys) =>
  page.evaluate((keys) => {
    for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
    const pieces = document.querySelectorAll(".table.near .piece:not(.leaving)");
    return [...pieces].map(({ dataset }) => Number(dataset.cell));
  }, keys);

/** Makes exactly one move, and gives the board after it. */
export async function playMove(page, columns = 4) {
  await inRun(page);
  const before = await ownBoard(page);
  const key = ARROWS.find(
    (arrow) => slide(before, `DIRECTION_${arrow.slice(5).toUpperCase()}`, columns).changed,
  );
  await page.keyboard.press(key);
  await eventually(async () => sumOf(await ownBoard(page)) > sumOf(before), true);
  return ownBoard(page);
}

/** Plays until the board locks. */
export async function playOut(page) {
  await inRun(page);
  await eventually(async () => {
    await pressAtOnce(page, [...ARROWS, ...ARROWS]);
    return page.locator(".run-result").count();
  }, 1);
}

/** The id of the run whose end the page shows. */
export const endedRunId = async (page) =>
  (await page.getByRole("link", { name: "Replay" }).getAttribute("href")).split("/")[2];

/** A new browser that has the peer's name. */
export async function visitAs(t, server, peer, route, options) {
  const page = await openTab(await newProfile(t, options), `${server.url}#/account`);
  await pasteToken(page, peer.token);
  await sees(page, `You are ${peer.name}`);
  await page.goto(server.url + route);
  return page;
}
