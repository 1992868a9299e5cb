// Plain 2048 with undo. A practice is a value, and small enough to be stored after every move.

import { afterMove, startRun } from "./run.js";

/** @import { Direction } from "../net/protocol.js" */
/** @import { RunBoard, Spawner } from "./run.js" */

/**
 * @typedef {{ cells: number[], score: number }} Step
 * @typedef {Step & { earlier: Step[], best: number }} Practice `earlier` has the oldest step first.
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
  return { cells: startRun(kind, randomSpawner).cells, score: 0, earlier: [], best };
}

/**
 * @param {RunBoard} kind
 * @param {Practice} practice
 * @param {Direction} direction
 * @returns Null if the slide changes nothing.
 */
export function practiceMove(kind, { cells, score, earlier, best }, direction) {
  const before = { kind, cells, score, moves: 0, atMs: 0, splits: [] };
  const after = afterMove(before, randomSpawner, direction, 0);
  if (!after) return null;
  /** @type {Practice} */
  const practice = {
    cells: after.cells,
    score: after.score,
    earlier: [...earlier, { cells, score }].slice(-MAX_UNDOS),
    best: Math.max(best, after.score),
  };
  return { practice, cause: after.cause };
}

/**
 * @param {Practice} practice
 * @returns {Practice}
 */
export const undone = (practice) => ({
  ...practice,
  ...practice.earlier.at(-1),
  earlier: practice.earlier.slice(0, -1),
});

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
  const { best, earlier } = stored ?? {};
  return isStep(stored) && isScore(best) && Array.isArray(earlier) && earlier.every(isStep);
}

/** @param {any} stored A damaged practice may still have its best score. */
export const bestIn = (stored) => (isScore(stored?.best) ? Number(stored.best) : 0);
