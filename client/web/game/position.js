// All that can be seen of a match at one instant. A position is never changed once it is shared.

import { isLocked } from "./slide.js";

/** @import { Delta, Rules, Snapshot } from "../net/protocol.js" */

/**
 * @typedef {object} Position
 * @property {Rules} rules
 * @property {boolean} takesTurns On one board, with a chess clock each.
 * @property {number} seq How many events there have been.
 * @property {number} atMs
 * @property {number[][]} boards By seat; one in a duel.
 * @property {number[]} scores
 * @property {number[][]} incoming By seat: when each stone is due, oldest first.
 * @property {number[]} clocksMs In a duel, by seat, as of the start of this turn.
 * @property {number} turn
 * @property {(number | null)[]} movedAtMs
 * @property {Delta} [cause] The event that led here, if it is known.
 */

export const SEATS = [0, 1];
export const STONE_FLIGHT_MS = 1000;

/** @param {number} seat */
export const other = (seat) => 1 - seat;

/** @type {(position: Position, seat: number) => number} */
export const boardIndex = ({ takesTurns }, seat) => (takesTurns ? 0 : seat);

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
export const waitingSince = ({ takesTurns, movedAtMs }, seat) =>
  movedAtMs[takesTurns ? other(seat) : seat] ?? 0;

/**
 * When the seat loses for not having moved: never, if it cannot move.
 * @param {Position} position
 * @param {number} seat
 */
export function moveDeadline(position, seat) {
  const { rules, takesTurns, turn, clocksMs } = position;
  if ((takesTurns && seat !== turn) || isLocked(boardOf(position, seat))) return Infinity;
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
 * @param {boolean} takesTurns
 * @returns {Position}
 */
export function blankPosition(rules, takesTurns) {
  return {
    rules,
    takesTurns,
    seq: 0,
    atMs: 0,
    boards: (takesTurns ? [0] : SEATS).map(() => Array(rules.boardSize ** 2).fill(0)),
    scores: [0, 0],
    incoming: [[], []],
    clocksMs: takesTurns ? [rules.timeLimitMs, rules.timeLimitMs] : [],
    turn: 0,
    movedAtMs: [null, null],
  };
}

/**
 * @param {Snapshot} snapshot One that has boards.
 * @param {boolean} takesTurns
 * @returns {Position}
 */
export function positionOf(snapshot, takesTurns) {
  const { match, seq, atMs, scores, turn, stones } = snapshot;
  /** @type {Position} */
  const position = {
    rules: match.rules,
    takesTurns,
    seq,
    atMs,
    boards: snapshot.boards.map((board) => board.cells),
    scores,
    incoming: SEATS.map((seat) => stones.filter((s) => s.seat === seat).map((s) => s.dueAtMs)),
    clocksMs: [...snapshot.clocksMs],
    turn,
    movedAtMs: snapshot.lastMoveAtMs,
  };
  if (takesTurns) position.clocksMs[turn] += atMs - waitingSince(position, turn);
  return position;
}

/**
 * @param {Position} position
 * @param {Delta} delta
 * @returns {Position}
 */
export function afterDelta(position, delta) {
  const { seq, atMs, seat, clocksMs, turn } = delta;
  const board = [...boardOf(position, seat)];
  delta.cells.forEach((cell, i) => (board[cell] = delta.values[i]));

  // Stones leave a queue at the front and join it at the back, and never both in one event.
  const incoming = position.incoming.map((stones, whose) => {
    const more = (delta.incoming[whose] ?? 0) - stones.length;
    return more < 0
      ? stones.slice(-more)
      : [...stones, ...Array(more).fill(atMs + STONE_FLIGHT_MS)];
  });
  const moved = delta.direction !== "DIRECTION_UNSPECIFIED";
  return {
    rules: position.rules,
    takesTurns: position.takesTurns,
    seq,
    atMs,
    boards: position.boards.with(boardIndex(position, seat), board),
    scores: position.scores.with(seat, delta.score),
    incoming,
    clocksMs,
    turn,
    movedAtMs: moved ? position.movedAtMs.with(seat, atMs) : position.movedAtMs,
    cause: delta,
  };
}
