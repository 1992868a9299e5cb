// All that can be seen of a match at one instant. A position is never changed once it is shared.

import { crushedBy, isLocked, slide } from "./slide.js";

/** @import { Delta, Direction, Rules, Snapshot } from "../net/protocol.js" */

/**
 * What must be known of a mode to follow its deltas.
 * @typedef {object} Traits
 * @property {boolean} takesTurns On one board, with a chess clock each.
 * @property {number} [flightMs] From a throw until its stones are due.
 * @property {number} [reloadMs] From a throw until the seat can throw again.
 */

/** @typedef {{ atMs: number, cancelled: number, sent: number }} Throw */

/**
 * @typedef {object} Position
 * @property {Rules} rules
 * @property {Traits} traits
 * @property {number} seq How many events there have been.
 * @property {number} atMs
 * @property {number[][]} boards By seat; one in a duel.
 * @property {number[]} scores
 * @property {number[][]} incoming By seat: when each stone is due, oldest first.
 * @property {number[]} loadedAtMs By seat: from when its tiles throw.
 * @property {(Throw | null)[]} throws By seat: its latest, if that is known.
 * @property {number[]} clocksMs In a duel, by seat, as of the start of this turn.
 * @property {number} turn
 * @property {(number | null)[]} movedAtMs
 * @property {Delta} [cause] The event that led here, if it is known.
 */

export const SEATS = [0, 1];

/** @param {number} seat */
export const other = (seat) => 1 - seat;

/** @type {(position: Position, seat: number) => number} */
export const boardIndex = ({ traits }, seat) => (traits.takesTurns ? 0 : seat);

/** @type {(position: Position, seat: number) => number[]} */
export const boardOf = (position, seat) => position.boards[boardIndex(position, seat)];

/**
 * The seat with the higher score, if there is one.
 * @param {Position} position
 */
export function leader({ scores }) {
  if (scores[0] === scores[1]) return undefined;
  return scores[0] > scores[1] ? 0 : 1;
}

/** @type {(position: Position, seat: number) => number} */
export const waitingSince = ({ traits, movedAtMs }, seat) =>
  movedAtMs[traits.takesTurns ? other(seat) : seat] ?? 0;

/**
 * When the seat loses for not having moved: never, if it cannot move.
 * @param {Position} position
 * @param {number} seat
 */
export function moveDeadline(position, seat) {
  const { rules, traits, turn, clocksMs } = position;
  if ((traits.takesTurns && seat !== turn) || isLocked(boardOf(position, seat))) return Infinity;
  return waitingSince(position, seat) + (rules.idleLimitMs ?? clocksMs[seat]);
}

/**
 * What a seat's chess clock shows.
 * @param {Position} position
 * @param {number} seat
 * @param {number} nowMs
 */
export function clockAt(position, seat, nowMs) {
  const spent = seat === position.turn ? nowMs - waitingSince(position, seat) : 0;
  return Math.max(position.clocksMs[seat] - spent, 0);
}

/**
 * The position before any tile is dealt.
 * @param {Rules} rules
 * @param {Traits} traits
 * @returns {Position}
 */
export function blankPosition(rules, traits) {
  const { takesTurns } = traits;
  return {
    rules,
    traits,
    seq: 0,
    atMs: 0,
    boards: (takesTurns ? [0] : SEATS).map(() => Array(rules.boardSize ** 2).fill(0)),
    scores: [0, 0],
    incoming: [[], []],
    loadedAtMs: [0, 0],
    throws: [null, null],
    clocksMs: takesTurns ? [rules.timeLimitMs, rules.timeLimitMs] : [],
    turn: 0,
    movedAtMs: [null, null],
  };
}

/**
 * @param {Snapshot} snapshot One that has boards.
 * @param {Position} earlier Any position of the same match.
 * @returns {Position}
 */
export function positionOf(snapshot, { rules, traits }) {
  const { seq, atMs, scores, turn, stones } = snapshot;
  /** @type {Position} */
  const position = {
    rules,
    traits,
    seq,
    atMs,
    boards: snapshot.boards.map((board) => board.cells),
    scores,
    incoming: SEATS.map((seat) => stones.filter((s) => s.seat === seat).map((s) => s.dueAtMs)),
    loadedAtMs: SEATS.map((seat) => snapshot.loadedAtMs?.[seat] ?? 0),
    throws: [null, null],
    clocksMs: [...snapshot.clocksMs],
    turn,
    movedAtMs: snapshot.lastMoveAtMs.map((ms, seat) => (snapshot.lastMoveIds[seat] ? ms : null)),
  };
  if (traits.takesTurns) position.clocksMs[turn] += atMs - waitingSince(position, turn);
  return position;
}

/**
 * @param {Position} position
 * @param {Delta} delta
 * @returns {Position}
 */
export function afterDelta(position, delta) {
  const { seq, atMs, seat, clocksMs, turn } = delta;
  const { rules, traits, loadedAtMs, throws } = position;
  const { flightMs = 0, reloadMs = 0 } = traits;
  const board = [...boardOf(position, seat)];
  delta.cells.forEach((cell, i) => (board[cell] = delta.values[i]));

  // Stones leave a queue at the front and join it at the back, and never both in one event.
  const incoming = position.incoming.map((stones, whose) => {
    const more = (delta.incoming[whose] ?? 0) - stones.length;
    return more < 0 ? stones.slice(-more) : [...stones, ...Array(more).fill(atMs + flightMs)];
  });
  const moved = delta.direction !== "DIRECTION_UNSPECIFIED";
  // A move has thrown exactly if it has changed a queue.
  const cancelled = position.incoming[seat].length - incoming[seat].length;
  const sent = incoming[other(seat)].length - position.incoming[other(seat)].length;
  const threw = moved && cancelled + sent > 0;
  return {
    rules,
    traits,
    seq,
    atMs,
    boards: position.boards.with(boardIndex(position, seat), board),
    scores: position.scores.with(seat, delta.score),
    incoming,
    loadedAtMs: threw ? loadedAtMs.with(seat, atMs + reloadMs) : loadedAtMs,
    throws: threw ? throws.with(seat, { atMs, cancelled, sent }) : throws,
    clocksMs,
    turn,
    movedAtMs: moved ? position.movedAtMs.with(seat, atMs) : position.movedAtMs,
    cause: delta,
  };
}

/**
 * What one confirmed event did, for the parts of the page that show it or tell of it.
 * @typedef {object} MatchEvent
 * @property {number} seat Who moved, or on whose board a stone fell.
 * @property {Direction | null} direction Null when a stone fell.
 * @property {number[]} merged The tiles that the move made.
 * @property {number} crushed Stones on the seat's board.
 * @property {number} cancelled Stones that were on their way to the seat.
 * @property {number} sent Stones that are now on their way to the opponent.
 */

/**
 * @param {Position} before
 * @param {Position} after
 * @returns {MatchEvent | null} Null unless exactly one known event lies between the two.
 */
export function eventBetween(before, after) {
  if (!after.cause || after.seq !== before.seq + 1) return null;
  const { seat, direction } = after.cause;
  if (direction === "DIRECTION_UNSPECIFIED") {
    return { seat, direction: null, merged: [], crushed: 0, cancelled: 0, sent: 0 };
  }
  const slid = slide(boardOf(before, seat), direction);
  const thrown = after.throws[seat] === before.throws[seat] ? null : after.throws[seat];
  return {
    seat,
    direction,
    merged: slid.merged.map((cell) => slid.cells[cell]),
    crushed: crushedBy(slid).length,
    cancelled: thrown?.cancelled ?? 0,
    sent: thrown?.sent ?? 0,
  };
}
