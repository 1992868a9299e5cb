// A run's moves from the key press until the server's answer.
//
// Nobody else moves in a run, so a key that comes early is as good later. Unlike a match's, it waits
// here when the server has as many as it takes.

/** @import { Direction } from "./protocol.js" */
/** @import { RunRequest } from "./run-types.js" */

/** The server lets this many wait for the pace, and would reject one more. */
const MAX_UNANSWERED = 8;
/** With these, the board is at most a second behind the keys at the server's pace. */
const MAX_UNSENT = 32;

/** For the whole page, so that a late answer to an earlier screen matches no move of this one. */
let lastId = 0;

export class RunMoves {
  /** @type {{ id: number, direction: Direction }[]} */
  #unanswered = [];
  /** @type {Direction[]} */
  #unsent = [];
  #send;

  /** @param {(request: RunRequest) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** Those that the board does not show yet, oldest first. */
  get waiting() {
    return [...this.#unanswered.map(({ direction }) => direction), ...this.#unsent];
  }

  /**
   * @param {Direction} direction
   * @returns {boolean} False if too many wait already.
   */
  add(direction) {
    if (this.#unsent.length >= MAX_UNSENT) return false;
    this.#unsent.push(direction);
    return true;
  }

  sendWhatFits() {
    for (const direction of this.#unsent.splice(0, MAX_UNANSWERED - this.#unanswered.length)) {
      const runMove = { id: ++lastId, direction };
      this.#unanswered.push(runMove);
      this.#send({ runMove });
    }
  }

  /** @param {number} id */
  answered(id) {
    this.#unanswered = this.#unanswered.filter((move) => move.id !== id);
  }

  dropUnsent() {
    this.#unsent = [];
  }

  clear() {
    this.#unanswered = [];
    this.dropUnsent();
  }
}
