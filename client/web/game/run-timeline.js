// Every position of a run, kept as two numbers for each move and one position in every few hundred.

import { afterMove } from "./run.js";
import { DIRECTIONS } from "./slide.js";

/** @import { RunPosition } from "./run.js" */

const MOVES_BETWEEN_KEPT_POSITIONS = 128;

/**
 * How many of the numbers are at most `limit`.
 * @param {ArrayLike<number>} rising
 * @param {number} limit
 */
export function countUpTo(rising, limit) {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class RunTimeline {
  /** @type {number[]} From the lowest bit: two of the direction, one for a 4, and the spawn's cell. */
  #moves = [];
  /** @type {number[]} */
  #times = [];
  #kept;

  /** @param {RunPosition} start */
  constructor(start) {
    this.#kept = [start];
    this.last = start;
  }

  /** @param {RunPosition} position After the next move. */
  add(position) {
    const { direction, spawn } = /** @type {Required<RunPosition>} */ (position).cause;
    this.#moves.push(DIRECTIONS.indexOf(direction) | (spawn.value & 4) | (spawn.cell << 3));
    this.#times.push(position.atMs);
    if (position.moves % MOVES_BETWEEN_KEPT_POSITIONS === 0) this.#kept.push(position);
    this.last = position;
  }

  /** @param {number} moves From 0 to `last.moves`. */
  positionAt(moves) {
    let run = this.#kept[Math.floor(moves / MOVES_BETWEEN_KEPT_POSITIONS)];
    while (run.moves < moves) {
      const bits = this.#moves[run.moves];
      const spawner = () => ({ cell: bits >> 3, value: bits & 4 || 2 });
      const next = afterMove(run, spawner, DIRECTIONS[bits & 3], this.#times[run.moves]);
      run = /** @type {RunPosition} */ (next);
    }
    return run;
  }

  /**
   * When that many moves had been made. One past the last never comes.
   * @param {number} moves
   */
  timeOf(moves) {
    return moves === 0 ? 0 : (this.#times[moves - 1] ?? Infinity);
  }

  /**
   * How many moves had been made by then. The first is at 0 ms.
   * @param {number} atMs
   */
  movesBy(atMs) {
    return countUpTo(this.#times, atMs);
  }
}
