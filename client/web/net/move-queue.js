// A player's moves from the key press until the server's answer.

/** @import { ClientMessage, Direction } from "./protocol.js" */

/** The server lets this many wait for the pace, and would reject one more. The rest wait here. */
const MAX_IN_FLIGHT = 8;

/** Past this a move is refused. At a battle's pace it is nearly ten seconds' worth. */
const MAX_UNANSWERED = 64;

export class MoveQueue {
  /** @type {{ id: number, direction: Direction, sent: boolean }[]} */
  #moves = [];
  #lastId = 0;
  #send;

  /** @param {(message: ClientMessage) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** Of the unanswered moves, oldest first. */
  get directions() {
    return this.#moves.map((move) => move.direction);
  }

  /**
   * @param {Direction} direction
   * @returns {boolean} Whether there was room for it.
   */
  add(direction) {
    if (this.#moves.length >= MAX_UNANSWERED) return false;
    this.#moves.push({ id: ++this.#lastId, direction, sent: false });
    this.#sendWhatFits();
    return true;
  }

  /** @param {number} id */
  answered(id) {
    this.#moves = this.#moves.filter((move) => move.id !== id);
    this.#sendWhatFits();
  }

  /** @param {number} id The last that a snapshot includes. */
  appliedUpTo(id) {
    this.#lastId = Math.max(this.#lastId, id);
    this.#moves = this.#moves.filter((move) => move.id > id);
    this.#sendWhatFits();
  }

  clear() {
    this.#moves = [];
  }

  #sendWhatFits() {
    for (const move of this.#moves.slice(0, MAX_IN_FLIGHT)) {
      if (!move.sent) this.#send({ move: { id: move.id, direction: move.direction } });
      move.sent = true;
    }
  }
}
