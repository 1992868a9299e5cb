// The seed check of a run: the same that `tilebout verify` makes.

import { base64Of, bytesOf } from "./chance.js";
import { RunTimeline } from "./run-timeline.js";
import { afterMove, isRunLocked, NO_SUCH_RUN_BOARD, runBoardNamed } from "./run.js";
import { arenaBoardNamed, NO_SUCH_ARENA_BOARD, seededSpawner, startRun } from "./run.js";
import { sha256 } from "./sha256.js";
import { DIRECTIONS } from "./slide.js";
import { breathe, MOVES_BETWEEN_PAUSES, same } from "./verify.js";

/** @import { RunReplay } from "../net/run-types.js" */
/** @import { RunPosition } from "./run.js" */

/**
 * @typedef {object} RunCheck
 * @property {string | null} difference The first one, or null if there is none.
 * @property {RunTimeline | null} timeline Up to any difference. Null if the run cannot be begun.
 */

const ENDS = [
  "RUN_END_LOCKED",
  "RUN_END_GIVEN_UP",
  "RUN_END_TIME",
  "RUN_END_DAMAGED",
  "RUN_END_FORFEIT",
  "RUN_END_CUT_OFF",
];

/** @param {{ tile: number, atMs: number | string, moves: number }[]} splits */
const numbersOf = (splits) => splits.map(({ tile, atMs, moves }) => [tile, Number(atMs), moves]);

/**
 * @param {RunPosition} run
 * @param {number} atMs Of its next move.
 * @param {number} intervalMs
 */
function faultInTime(run, atMs, intervalMs) {
  if (run.moves === 0) {
    return atMs === 0 ? null : "is not at 0 ms, though a run's time begins with it";
  }
  if (atMs - run.atMs >= intervalMs) return null;
  return `is less than the pace of ${intervalMs} ms after the last`;
}

/**
 * @param {RunPosition} run After the last move.
 * @param {RunReplay} claim
 */
function faultInEnd(run, { score, end, splits, board }) {
  if (run.score !== score) return `the moves score ${run.score}, not ${score}`;
  if (isRunLocked(run) !== (end === "RUN_END_LOCKED")) {
    return isRunLocked(run)
      ? "the last board is locked, though the file gives another end"
      : "the last board is not locked, though the file says so";
  }
  if (!same(numbersOf(run.splits), numbersOf(splits))) {
    return "the times to the milestones are not those of the moves";
  }
  return board && !same(board.cells, run.cells) ? "the moves lead to another last board" : null;
}

/**
 * Plays the run again from its seed, with pauses that keep the page alive during a long one.
 * @param {RunReplay} replay
 * @param {AbortSignal} [signal] Stops the work, and the promise is then rejected.
 * @param {(position: RunPosition) => void} observe Is given each position, up to any difference.
 * @returns {Promise<RunCheck>}
 */
export async function verifyRun(replay, signal, observe = () => {}) {
  /** @type {(difference: string) => RunCheck} */
  const notBegun = (difference) => ({ difference, timeline: null });
  const kind = (replay.arena ? arenaBoardNamed : runBoardNamed)(replay.run.board);
  if (!kind) return notBegun(replay.arena ? NO_SUCH_ARENA_BOARD : NO_SUCH_RUN_BOARD);
  if (!ENDS.includes(replay.end)) return notBegun("the file does not say how the run ended");
  if (base64Of(sha256(bytesOf(replay.seed))) !== replay.run.seedCommitment) {
    return notBegun("the seed is not the one that the server committed to");
  }

  const spawner = seededSpawner(replay.seed, replay.entropy);
  const timeline = new RunTimeline(startRun(kind, spawner));
  observe(timeline.last);
  for (const { direction, atMs } of replay.moves) {
    const run = timeline.last;
    const fault = DIRECTIONS.includes(direction)
      ? faultInTime(run, Number(atMs), replay.run.moveIntervalMs)
      : "has no direction";
    const next = fault ? null : afterMove(run, spawner, direction, Number(atMs));
    if (!next)
      return { difference: `move ${run.moves + 1} ${fault ?? "changes nothing"}`, timeline };
    timeline.add(next);
    observe(next);
    if (next.moves % MOVES_BETWEEN_PAUSES === 0) await breathe(signal);
  }
  return { difference: faultInEnd(timeline.last, replay), timeline };
}
