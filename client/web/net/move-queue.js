// A player's moves from the key press until the server's answer.
//
// Each move is sent at once or refused: none waits in the page. The server makes moves wait for the
// pace, so this class works out how long a new one would wait there. All times are match time.

import { slide } from "../game/slide.js";

/** @import { ClientMessage, Delta, Direction } from "./protocol.js" */

/** The server lets this many wait for the pace, and would reject one more. */
const MAX_UNANSWERED = 8;

/** With the 100 ms that a slide takes to draw, the board stops within 300 ms of the last key. */
const LONGEST_WAIT_MS = 200;

/** How much slower than the last one a move's trip may be, without upsetting `latestMs`. */
const JITTER_MS = 150;

/**
 * @typedef {object} Move
 * @property {number} id
 * @property {Direction} direction
 * @property {boolean} isFutile Whether it is known to change nothing, and so takes no time.
 * @property {number} pressedAtMs
 * @property {number} latestMs By when the server will have played it, unless the line stalls.
 */

/** @typedef {{ nowMs: number, paceMs: number, movedAtMs: number | null }} Timing */

export class MoveQueue {
  /**
   * Oldest first.
   * @type {readonly Move[]}
   */
  unanswered = [];

  #lastId = 0;
  #send;
  /**
   * The shortest time yet from a key to its move. All beyond that counts as waiting.
   * @type {number | null}
   */
  #lagMs = null;
  #lastDelayMs = 0;

  /** @param {(message: ClientMessage) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {Direction} direction
   * @param {boolean} isFutile
   * @param {Timing} timing `movedAtMs` is that of the player's last confirmed move.
   * @returns {"pace" | "lag" | null} Why it is refused, if it is.
   */
  add(direction, isFutile, { nowMs, paceMs, movedAtMs }) {
    if (this.unanswered.length >= MAX_UNANSWERED) return "lag";
    const lagMs = this.#lagMs ?? 0;
    let freeAtMs = (movedAtMs ?? -Infinity) + paceMs;
    for (const move of this.unanswered) {
      if (!move.isFutile) freeAtMs = Math.max(freeAtMs, move.pressedAtMs + lagMs) + paceMs;
    }
    const waitMs = Math.max(freeAtMs - (nowMs + lagMs), 0);
    if (waitMs > LONGEST_WAIT_MS) return "pace";

    const id = ++this.#lastId;
    const latestMs = nowMs + waitMs + this.#lastDelayMs + JITTER_MS;
    this.unanswered = [
      ...this.unanswered,
      { id, direction, isFutile, pressedAtMs: nowMs, latestMs },
    ];
    this.#send({ move: { id, direction } });
    return null;
  }

  /**
   * The first unanswered move that changes the board, unless a stone may fall before it. What any
   * later move does depends on a spawn that is not known yet.
   * @param {readonly number[]} cells The player's confirmed board.
   * @param {number} stoneDueMs When the next stone is due on it.
   */
  certainSlide(cells, stoneDueMs = Infinity) {
    const move = this.unanswered.find(({ direction }) => slide(cells, direction).changed);
    const mayBeHit = move && move.latestMs >= stoneDueMs && cells.includes(0);
    return mayBeHit ? undefined : move?.direction;
  }

  /** @param {Pick<Delta, "moveId" | "atMs">} delta Of the player's seat. */
  played({ moveId, atMs }) {
    const move = this.unanswered.find(({ id }) => id === moveId);
    if (!move) return;
    this.#lastDelayMs = atMs - move.pressedAtMs;
    this.#lagMs = Math.min(this.#lagMs ?? Infinity, this.#lastDelayMs);
    this.drop(moveId);
  }

  /** @param {number} id */
  drop(id) {
    this.unanswered = this.unanswered.filter((move) => move.id !== id);
  }

  /** @param {number} id The last that a snapshot includes. */
  appliedUpTo(id) {
    this.#lastId = Math.max(this.#lastId, id);
    this.unanswered = this.unanswered.filter((move) => move.id > id);
  }

  /** After a hold or a lost connection the lag is measured afresh. */
  clear() {
    this.unanswered = [];
    this.#lagMs = null;
  }
}
