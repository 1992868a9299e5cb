// A review's values and grades in words.

import { costOf } from "../../game/review.js";
import { rulesOf } from "../../game/rules.js";
import { counted, scoreText } from "../../ui/wording.js";

/** @import { judgeTry, Review, ReviewedMove } from "../../game/review.js" */
/** @import { Direction } from "../../net/protocol.js" */
/** @import { ReviewUnit } from "../../net/review-api.js" */

export const GRADE_NAMES = { best: "Best", sound: "Sound", mistake: "Mistake", blunder: "Blunder" };

/** @param {Direction} direction Such as "left". */
export const wayOf = (direction) => direction.replace("DIRECTION_", "").toLowerCase();

/** @param {Direction} direction Such as "Left". */
export const wayName = (direction) =>
  wayOf(direction).replace(/^./, (first) => first.toUpperCase());

/** @param {Review} review What the value of a move is. */
export function valueName({ game: { info }, unit }) {
  if (!info) return unit === "REVIEW_UNIT_PERCENT" ? "The board's safety" : "Points to come";
  const rules = rulesOf(info);
  return rules.mode === "MODE_RACE" ? `Chance to reach ${rules.targetTile}` : "Chance to win";
}

/** @type {(value: number, unit: ReviewUnit) => string} Such as "52.1%" or "310,400". */
export function figure(value, unit) {
  if (unit !== "REVIEW_UNIT_PERCENT") return scoreText(Math.round(value));
  if (value >= 999.95) return `${scoreText(Math.round(value))}%`;
  return `${value.toFixed(value > 0 && value < 0.995 ? 2 : 1)}%`;
}

/** @type {(value: number, unit: ReviewUnit) => string} Such as "52.1%" or "310,400 points". */
export const amount = (value, unit) =>
  unit === "REVIEW_UNIT_PERCENT" ? figure(value, unit) : counted(Math.round(value), "point");

/** @type {(value: number, unit: ReviewUnit) => string} */
export function signed(value, unit) {
  const text = figure(Math.abs(value), unit);
  return /[1-9]/.test(text) ? (value < 0 ? "−" : "+") + text : text;
}

/** @type {(move: ReviewedMove, unit: ReviewUnit) => string} */
export function commentOn({ played, best, grade, loss, values }, unit) {
  if (values.size === 1) return `${wayName(played)} was the only move.`;
  if (grade === "best") return `${wayName(played)} was the best move.`;
  const gap = amount(loss, unit);
  if (grade === "sound") return `${wayName(played)} was sound, within ${gap} of ${wayOf(best)}.`;
  return `${wayName(played)} was a ${grade} that cost ${gap}. ${wayName(best)} was better.`;
}

/** @type {(review: Review, seat: number) => string} */
export function commentOnNoMistake({ seats, unit }, seat) {
  const loss = amount(seats[seat].loss, unit);
  if (!/[1-9]/.test(loss)) return "The review found no mistake.";
  return `No single move was a clear mistake. Smaller losses added up to ${loss}.`;
}

/**
 * No answer but the last two gives the best move away.
 * @param {ReviewedMove} move
 * @param {Direction} direction
 * @param {ReturnType<typeof judgeTry>} judgement
 * @param {ReviewUnit} unit
 */
export function answerToTry(move, direction, judgement, unit) {
  const [way, played] = [wayName(direction), wayOf(move.played)];
  const [cost, loss] = [costOf(move, direction), move.loss].map((value) => amount(value, unit));
  return {
    "no move": `${way} changes nothing.`,
    same: `${way} is the move that was played. It costs ${cost}.`,
    "no better": `${way} is no better than ${played}. It costs ${cost}.`,
    better: `${way} is better than ${played}, but still costs ${cost}.`,
    close: `Good: ${wayOf(direction)} is within ${cost} of the best move, ${wayOf(move.best)}.`,
    best: `Yes: ${wayOf(direction)} is the best move. It saves ${loss}.`,
  }[judgement];
}
