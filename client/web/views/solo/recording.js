// A finished run that plays itself again beside the player's, by the player's clock.

import { countUpTo } from "../../game/run-timeline.js";
import { h, setText } from "../../ui/dom.js";
import { scoreText, waitText } from "../../ui/wording.js";
import { RunTable } from "./run-table.js";

/** @import { RunTimeline } from "../../game/run-timeline.js" */

/** A run can rest for days, and nobody would wait for its next move. */
export const LONGEST_PAUSE_MS = 30_000;
/** A recording that is further behind jumps, as it does when the player comes back to a race. */
const MOST_MOVES_ANIMATED = 4;

export class Recording {
  #score = h("b", "recording-score");
  #note = h("small");
  #timeline;
  #table;
  /** @type {number[]} When each move is shown. */
  #times = [];
  #shownMoves = -1;

  /**
   * @param {RunTimeline} timeline
   * @param {string} name Of its player.
   */
  constructor(timeline, name) {
    this.#timeline = timeline;
    for (let move = 1, atMs = 0; move <= timeline.last.moves; move++) {
      atMs += Math.min(this.#pauseBefore(move), LONGEST_PAUSE_MS);
      this.#times.push(atMs);
    }
    this.#table = new RunTable(timeline.last.kind, `The recording of ${name}`, "far");
    const who = h("span", "who", h("span", "tag", "Recording"), h("span", "name", name));
    const plate = h("div", "recording-plate", who, this.#score, this.#note);
    this.element = h("div", "recording far", plate, this.#table.element);
    this.show(null);
  }

  get hasCutPauses() {
    return (this.#times.at(-1) ?? 0) < this.#timeline.last.atMs;
  }

  /**
   * @param {number | null} nowMs The player's time. Null before their first move.
   * @returns {number} The recording's score by then.
   */
  show(nowMs) {
    const moves = nowMs === null ? 0 : countUpTo(this.#times, nowMs);
    if (moves !== this.#shownMoves) {
      const isNear = moves > this.#shownMoves && moves - this.#shownMoves <= MOST_MOVES_ANIMATED;
      for (let next = isNear ? this.#shownMoves + 1 : moves; next <= moves; next++) {
        this.position = this.#timeline.positionAt(next);
        this.#table.show(this.position);
      }
      this.#shownMoves = moves;
    }
    const score = this.position?.score ?? 0;
    setText(this.#score, scoreText(score));
    setText(this.#note, nowMs === null ? "It starts with your first move." : this.#noteAt(nowMs));
    return score;
  }

  /** @param {number} nowMs */
  #noteAt(nowMs) {
    const moves = this.#shownMoves;
    if (moves === this.#timeline.last.moves) return "It has ended. Take your time.";
    const pauseMs = this.#pauseBefore(moves + 1);
    if (pauseMs <= LONGEST_PAUSE_MS) return "";
    return `A pause of ${waitText(pauseMs)}. It goes on in ${waitText(this.#times[moves] - nowMs)}.`;
  }

  /** @param {number} move From 1. */
  #pauseBefore(move) {
    return this.#timeline.timeOf(move) - this.#timeline.timeOf(move - 1);
  }
}
