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

/**
 * From the lowest bit: two of the direction, one for a 4, and the spawn's cell.
 * @param {Required<RunPosition>["cause"]} move
 */
export const packedMove = ({ direction, spawn }) =>
  DIRECTIONS.indexOf(direction) | (spawn.value & 4) | (spawn.cell << 3);

/** @type {(run: RunPosition, bits: number, atMs: number) => RunPosition | null} */
export const afterPacked = (run, bits, atMs) =>
  afterMove(run, () => ({ cell: bits >> 3, value: bits & 4 || 2 }), DIRECTIONS[bits & 3], atMs);

export class RunTimeline {
  /** @type {number[]} Packed. */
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
    this.#moves.push(packedMove(/** @type {Required<RunPosition>} */ (position).cause));
    this.#times.push(position.atMs);
    if (position.moves % MOVES_BETWEEN_KEPT_POSITIONS === 0) this.#kept.push(position);
    this.last = position;
  }

  /** @param {number} moves From 0 to `last.moves`. */
  positionAt(moves) {
    const [position] = this.positionsFrom(moves);
    return position;
  }

  /** @param {number} moves From 0 to `last.moves`. It goes on to the end. */
  *positionsFrom(moves) {
    let run = this.#kept[Math.floor(moves / MOVES_BETWEEN_KEPT_POSITIONS)];
    while (run.moves < this.last.moves) {
      if (run.moves >= moves) yield run;
      const next = afterPacked(run, this.#moves[run.moves], this.#times[run.moves]);
      run = /** @type {RunPosition} */ (next);
    }
    yield run;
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
