// What a mode consists of, and what the files in modes/ share. rules.js has the list of them.

import { leader, moveDeadline } from "./position.js";

/** @import { AskedRules, EndReason, Mode, Outcome, Rules } from "../net/protocol.js" */
/** @import { GAUGES } from "../ui/gauges.js" */
/** @import { SIGNS } from "../ui/board.js" */
/** @import { LessonScript } from "./lesson.js" */
/** @import { Position, Traits } from "./position.js" */
/** @import { Setting } from "./rules.js" */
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

/** @typedef {{ winner: string, loser: string, rules: Rules, atMs: number }} Win */
/** @typedef {{ opponent: string, lead: number, rules: Rules }} Wait */

/**
 * @typedef {object} Words
 * @property {(rules: AskedRules) => string} goal Is given every setting of the mode.
 * @property {(rules: AskedRules) => string[]} explanation The rest of the rules, a point each.
 * @property {(win: Win) => Partial<Record<EndReason, string>>} whyWon For the ends that it has,
 *   other than resigning and idling.
 * @property {(wait: Wait) => string} [whenLocked] For a player who has no move while the match
 *   goes on.
 */

/**
 * @typedef {object} ModeDefinition
 * @property {Mode} id
 * @property {string} name In lower case it also names the ladder.
 * @property {number} version Of the rules. A match keeps its own for ever.
 * @property {ModeDefinition} [earlier] The version before this one.
 * @property {Partial<Record<Setting, number>>} standard It has these settings, and no others.
 * @property {Traits} traits
 * @property {Referee} referee
 * @property {Words} words
 * @property {keyof typeof GAUGES} gauge What is drawn under each player's name.
 * @property {(keyof typeof SIGNS | { near: number[] } | { far: number[] } | { both: number[] })[]}
 *   picture Signs and 3x3 boards, from left to right.
 * @property {LessonScript} [lesson] A mode without one offers none.
 */

/** @type {(winner: number | undefined, reason: EndReason, atMs: number) => Outcome} */
export const outcome = (winner, reason, atMs) => ({ winner, reason, atMs });

/**
 * The end that the time limit or the idle limit brings, if nobody moves again.
 * @param {Position} position
 */
export function outcomeByClock(position) {
  const limit = position.rules.timeLimitMs;
  const [first, second] = [moveDeadline(position, 0), moveDeadline(position, 1)];
  const idle = Math.min(first, second);
  if (limit <= idle) return outcome(leader(position), "END_REASON_TIME", limit);
  return outcome(first === second ? undefined : Number(first < second), "END_REASON_IDLE", idle);
}

/** @param {string} winner */
export const aheadOnTime = (winner) => `${winner} had more points when time ran out.`;
