// When a replay shows each move of a run: as it was played, but with the long pauses cut short.

import { countUpTo } from "./run-timeline.js";

/** @import { RunTimeline } from "./run-timeline.js" */

export const LONGEST_PAUSE_MS = 2000;

/** For a move that took no time, as the first does, or whose time is not known. */
const UNTIMED_MOVE_MS = 250;

export class RunPacing {
  #timeline;
  /** By the number of moves made. */
  #shownAt;
  hasCuts = false;

  /** @param {RunTimeline} timeline */
  constructor(timeline) {
    this.#timeline = timeline;
    this.#shownAt = new Float64Array(timeline.last.moves + 1);
    for (let moves = 1; moves < this.#shownAt.length; moves++) {
      const tookMs = timeline.timeOf(moves) - timeline.timeOf(moves - 1);
      const shownMs = Math.min(tookMs || UNTIMED_MOVE_MS, LONGEST_PAUSE_MS);
      this.#shownAt[moves] = this.#shownAt[moves - 1] + shownMs;
      this.hasCuts ||= tookMs > LONGEST_PAUSE_MS;
    }
  }

  /** @param {number} moves One past the last never comes. */
  timeOf(moves) {
    return this.#shownAt[moves] ?? Infinity;
  }

  /**
   * The run's own time at a moment of the replay. It races through a pause that is cut short.
   * @param {number} shownMs
   */
  runTimeAt(shownMs) {
    const moves = countUpTo(this.#shownAt, shownMs) - 1;
    const fromMs = this.#timeline.timeOf(moves);
    if (moves === this.#timeline.last.moves) return fromMs;
    const share = (shownMs - this.timeOf(moves)) / (this.timeOf(moves + 1) - this.timeOf(moves));
    return fromMs + share * (this.#timeline.timeOf(moves + 1) - fromMs);
  }
}
