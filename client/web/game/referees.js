// What each mode does differently. match.js has what they share.

import { boardOf, clockAt, leader, moveDeadline, other, waitingSince } from "./position.js";
import { isLocked, sizeOf, STONE } from "./slide.js";

/** @import { EndReason, Mode, Outcome } from "../net/protocol.js" */
/** @import { Position } from "./position.js" */
/** @import { Slide } from "./slide.js" */

/** @typedef {{ stoneFor: number, atMs: number }} StoneFall */

/**
 * What a move does besides sliding and spawning.
 * @typedef {{ crushed?: number[], incoming?: number[], clocksMs?: number[], turn?: number }} Effects
 */

/**
 * @typedef {object} Referee
 * @property {(position: Position, seat: number, slid: Slide, nowMs: number) => Effects} settle
 * @property {(position: Position, seat: number) => Outcome | null} judge After the seat's event.
 * @property {(position: Position) => Outcome | StoneFall} nextDue What the clock brings next.
 */

export const LONGEST_DUEL_MS = 3_600_000;

const SMALLEST_CRUSHING_TILE = 8;
const SMALLEST_THROWING_TILE = 32;

/** @type {(winner: number | undefined, reason: EndReason, atMs: number) => Outcome} */
const outcome = (winner, reason, atMs) => ({ winner, reason, atMs });

/** @param {Position} position */
function outcomeByClock(position) {
  const limit = position.rules.timeLimitMs;
  const [first, second] = [moveDeadline(position, 0), moveDeadline(position, 1)];
  const idle = Math.min(first, second);
  if (limit <= idle) return outcome(leader(position), "END_REASON_TIME", limit);
  return outcome(first === second ? undefined : Number(first < second), "END_REASON_IDLE", idle);
}

/**
 * The cells of the stones that a slide's merges crush.
 * @param {Slide} slid
 */
export function crushedBy({ cells, merged }) {
  const size = sizeOf(cells);
  const crushers = merged.filter((cell) => cells[cell] >= SMALLEST_CRUSHING_TILE);
  /** @type {(a: number, b: number) => boolean} */
  const touch = (a, b) =>
    Math.abs(a - b) === size || (Math.abs(a - b) === 1 && Math.max(a, b) % size !== 0);
  return [...cells.keys()].filter(
    (cell) => cells[cell] === STONE && crushers.some((crusher) => touch(cell, crusher)),
  );
}

/** @type {Referee} */
const race = {
  settle: () => ({}),

  judge(position, seat) {
    const { boards, rules, atMs } = position;
    if (Math.max(...boards[seat]) >= (rules.targetTile ?? Infinity)) {
      return outcome(seat, "END_REASON_TARGET", atMs);
    }
    const ahead = leader(position);
    const over = ahead === undefined ? boards.every(isLocked) : isLocked(boards[other(ahead)]);
    return over ? outcome(ahead, "END_REASON_LOCKED", atMs) : null;
  },

  nextDue: outcomeByClock,
};

/** @type {Referee} */
const battle = {
  settle(position, seat, slid) {
    const thrown = slid.merged.filter((cell) => slid.cells[cell] >= SMALLEST_THROWING_TILE).length;
    const incoming = position.incoming.map((stones) => stones.length);
    const cancelled = Math.min(thrown, incoming[seat]);
    incoming[seat] -= cancelled;
    incoming[other(seat)] += thrown - cancelled;
    return { crushed: crushedBy(slid), incoming };
  },

  judge: ({ boards, atMs }, seat) =>
    isLocked(boards[seat]) ? outcome(other(seat), "END_REASON_LOCKED", atMs) : null,

  // Goes from the last in precedence to the first, so that the later candidate takes a tie.
  nextDue(position) {
    /** @type {Outcome | StoneFall} */
    let due = outcomeByClock(position);
    for (const seat of [1, 0]) {
      if (position.incoming[seat].length === 0 || !position.boards[seat].includes(0)) continue;
      // A stone that found no room falls with the move that made some.
      const atMs = Math.max(position.incoming[seat][0], waitingSince(position, seat));
      if (atMs <= due.atMs) due = { stoneFor: seat, atMs };
    }
    return due;
  },
};

/** @type {Referee} */
const duel = {
  settle(position, seat, _slid, nowMs) {
    const clock = clockAt(position, seat, nowMs) + (position.rules.incrementMs ?? 0);
    return { clocksMs: position.clocksMs.with(seat, clock), turn: other(seat) };
  },

  judge: (position, seat) =>
    isLocked(boardOf(position, seat))
      ? outcome(leader(position), "END_REASON_LOCKED", position.atMs)
      : null,

  nextDue(position) {
    const flag = moveDeadline(position, position.turn);
    return flag <= LONGEST_DUEL_MS
      ? outcome(other(position.turn), "END_REASON_TIME", flag)
      : outcome(leader(position), "END_REASON_TIME", LONGEST_DUEL_MS);
  },
};

/** @type {Record<Mode, Referee>} */
export const REFEREES = { MODE_RACE: race, MODE_BATTLE: battle, MODE_DUEL: duel };
