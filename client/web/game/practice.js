// Plain 2048 with undo. A practice is a value, and small enough to be stored after every move.

import { afterPacked, packedMove, RunTimeline } from "./run-timeline.js";
import { afterMove, isRunLocked, startRun } from "./run.js";

/** @import { Direction } from "../net/protocol.js" */
/** @import { RunBoard, RunPosition, Spawner } from "./run.js" */

/**
 * @typedef {{ cells: number[], score: number }} Step
 * @typedef {{ start: number[], moves: number[] }} Played The whole game, with its moves packed.
 * @typedef {Step & { earlier: Step[], best: number, played?: Played }} Practice `earlier` has the
 *   oldest step first. A game that an earlier version of the page began has no `played`.
 */

export const MAX_UNDOS = 200;

/** @type {Spawner} */
function randomSpawner(cells) {
  const empty = [...cells.keys()].filter((cell) => cells[cell] === 0);
  const cell = empty[Math.floor(Math.random() * empty.length)];
  return { cell, value: Math.random() < 0.1 ? 4 : 2 };
}

/**
 * @param {RunBoard} kind
 * @param {number} best
 * @returns {Practice}
 */
export function newPractice(kind, best) {
  const { cells } = startRun(kind, randomSpawner);
  return { cells, score: 0, earlier: [], best, played: { start: cells, moves: [] } };
}

/**
 * @param {RunBoard} kind
 * @param {Practice} practice
 * @param {Direction} direction
 * @returns Null if the slide changes nothing.
 */
export function practiceMove(kind, { cells, score, earlier, best, played }, direction) {
  const before = { kind, cells, score, moves: 0, atMs: 0, splits: [] };
  const after = afterMove(before, randomSpawner, direction, 0);
  if (!after?.cause) return null;
  /** @type {Practice} */
  const practice = {
    cells: after.cells,
    score: after.score,
    earlier: [...earlier, { cells, score }].slice(-MAX_UNDOS),
    best: Math.max(best, after.score),
    played: played && { ...played, moves: [...played.moves, packedMove(after.cause)] },
  };
  return { practice, cause: after.cause };
}

/**
 * @param {Practice} practice
 * @returns {Practice}
 */
export function undone(practice) {
  const { earlier, played } = practice;
  if (earlier.length === 0) return practice;
  return {
    ...practice,
    ...earlier.at(-1),
    earlier: earlier.slice(0, -1),
    played: played && { ...played, moves: played.moves.slice(0, -1) },
  };
}

/** @type {(value: any) => boolean} */
const isScore = (value) => Number.isSafeInteger(value) && value >= 0;

/** @type {(value: any) => boolean} */
const isTile = (value) => isScore(value) && value > 1 && Number.isInteger(Math.log2(value));

/**
 * @param {RunBoard} kind
 * @param {any} stored
 * @returns {stored is Practice}
 */
export function isPractice({ rows, columns }, stored) {
  /** @param {any} step */
  const isStep = (step) =>
    isScore(step?.score) &&
    Array.isArray(step.cells) &&
    step.cells.length === rows * columns &&
    step.cells.some(isTile) &&
    step.cells.every((/** @type {unknown} */ value) => value === 0 || isTile(value));
  const { best, earlier, played } = stored ?? {};
  const isPlayed =
    !played || (isStep({ cells: played.start, score: 0 }) && Array.isArray(played.moves));
  return (
    isStep(stored) && isScore(best) && Array.isArray(earlier) && earlier.every(isStep) && isPlayed
  );
}

/**
 * @param {RunBoard} kind
 * @param {unknown} stored
 * @returns {RunTimeline | null} Null unless it is a practice whose board is locked, and whose moves
 *   are all known.
 */
export function finishedGameIn(kind, stored) {
  if (!isPractice(kind, stored) || !stored.played) return null;
  const { cells, played } = stored;
  /** @type {RunPosition} */
  const start = { kind, cells: played.start, score: 0, moves: 0, atMs: 0, splits: [] };
  const timeline = new RunTimeline(start);
  for (const bits of played.moves) {
    const next = afterPacked(timeline.last, bits, 0);
    if (!next) return null;
    timeline.add(next);
  }
  return String(timeline.last.cells) === String(cells) && isRunLocked(timeline.last)
    ? timeline
    : null;
}

/** @param {any} stored A damaged practice may still have its best score. */
export const bestIn = (stored) => (isScore(stored?.best) ? Number(stored.best) : 0);
