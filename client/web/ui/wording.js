// Rules, results, names and times in words.

import { other } from "../game/position.js";
import { LONGEST_DUEL_MS } from "../game/referees.js";
import { STANDARD, takesTurns } from "../game/rules.js";

/** @import { AskedRules, MatchInfo, Mode, Rating, RatingChange } from "../net/protocol.js" */
/** @import { Result, Rules } from "../net/protocol.js" */

/** @type {Record<Mode, string>} */
export const MODE_NAMES = { MODE_BATTLE: "Battle", MODE_RACE: "Race", MODE_DUEL: "Duel" };

/** @param {string} text A cause as the server words it. */
export const sentence = (text) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {number} score */
export const scoreText = (score) => score.toLocaleString("en");

/** @param {Rating} rating */
export const ratingText = ({ value, provisional }) => Math.round(value) + (provisional ? "?" : "");

/** @param {RatingChange} change */
export function ratingStep({ before, after }) {
  const step = Math.round(after) - Math.round(before);
  return (step < 0 ? "−" : "+") + Math.abs(step);
}

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.max(Math.floor(ms / 1000), 0);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string} timestamp */
export const dateText = (timestamp) =>
  new Date(timestamp).toLocaleDateString("en", { dateStyle: "medium" });

/** @param {AskedRules} rules */
export function titleOf({ mode, targetTile = STANDARD[mode].targetTile, boardSize }) {
  const target = targetTile ? ` to ${targetTile}` : "";
  const usualSize = !boardSize || boardSize === STANDARD[mode].boardSize;
  return MODE_NAMES[mode] + target + (usualSize ? "" : ` on ${boardSize}×${boardSize}`);
}

/** @param {AskedRules} rules */
export const goalOf = ({ mode, targetTile = STANDARD[mode].targetTile }) =>
  ({
    MODE_BATTLE:
      "Leave them no move: merge 32 or more to throw a stone, and 8 or more to crush stones beside it.",
    MODE_RACE: `A board each, and the first to make ${targetTile} wins; if nobody does, the higher score.`,
    MODE_DUEL:
      "Take turns on one board, keep the points of your own merges, and lead when it locks.",
  })[mode];

/** @param {Result} result */
function whyDrawn({ reason }) {
  if (reason === "END_REASON_IDLE") return "both stopped moving";
  return `equal scores ${reason === "END_REASON_TIME" ? "when time ran out" : "with no moves left"}`;
}

/**
 * @param {Result} result
 * @param {Rules} rules
 * @param {string} winner
 * @param {string} loser
 */
function whyWon({ reason, atMs }, rules, winner, loser) {
  switch (reason) {
    case "END_REASON_TARGET":
      return `${winner} reached ${rules.targetTile}`;
    case "END_REASON_LOCKED":
      if (takesTurns(rules)) return `${winner} had more points when the board locked`;
      return `${loser} ran out of moves${rules.targetTile ? " with fewer points" : ""}`;
    case "END_REASON_TIME":
      if (takesTurns(rules) && atMs < LONGEST_DUEL_MS) return `${loser} ran out of time`;
      return `${winner} had more points when time ran out`;
    case "END_REASON_IDLE":
      return `${loser} did not move in time`;
    default:
      return `${loser} resigned`;
  }
}

/**
 * @param {MatchInfo} info
 * @param {Result} result
 * @param {number | null} you The reader's seat.
 */
export function verdictOf({ players, rules }, result, you) {
  const { winner } = result;
  if (result.reason === "END_REASON_ABORTED") {
    return { headline: "Called off", why: "A player left or never came." };
  }
  if (winner === undefined) return { headline: "A draw", why: sentence(whyDrawn(result)) };
  /** @param {number} seat */
  const called = (seat) => (seat === you ? "You" : players[seat].name);
  const yours = winner === you ? "You win" : "You lose";
  return {
    headline: you === null ? `${called(winner)} wins` : yours,
    why: `${whyWon(result, rules, called(winner), called(other(winner)))}.`,
  };
}
