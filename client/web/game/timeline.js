// Every position of a finished match, kept as its deltas and one position in every few hundred.

import { afterDelta } from "./position.js";
import { verify } from "./verify.js";

/** @import { Delta, Direction, Replay } from "../net/protocol.js" */
/** @import { Position } from "./position.js" */

const EVENTS_BETWEEN_KEPT_POSITIONS = 256;

export class Timeline {
  /** @type {Delta[]} */
  #deltas = [];
  /** @type {Position[]} */
  #kept = [];

  /** @param {Position} position The next one. */
  add(position) {
    if (position.cause) this.#deltas.push(position.cause);
    if (position.seq % EVENTS_BETWEEN_KEPT_POSITIONS === 0) this.#kept.push(position);
  }

  get isEmpty() {
    return this.#kept.length === 0;
  }

  get lastSeq() {
    return this.#deltas.length;
  }

  /** The events that are moves, and not stones falling. */
  get moves() {
    const moves = this.#deltas.filter(({ direction }) => direction !== "DIRECTION_UNSPECIFIED");
    return /** @type {(Delta & { direction: Direction })[]} */ (moves);
  }

  /** @param {number} seq From 0 to `lastSeq`. */
  positionAt(seq) {
    const kept = this.#kept[Math.floor(seq / EVENTS_BETWEEN_KEPT_POSITIONS)];
    return this.#deltas.slice(kept.seq, seq).reduce(afterDelta, kept);
  }

  /**
   * The match time of an event. One past the last never comes.
   * @param {number} seq
   */
  timeOf(seq) {
    return seq === 0 ? 0 : (this.#deltas[seq - 1]?.atMs ?? Infinity);
  }
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
export async function checkMatch(replay, signal) {
  const timeline = new Timeline();
  const difference = await verify(replay, (position) => timeline.add(position), signal);
  signal.throwIfAborted();
  return { difference, timeline };
}
