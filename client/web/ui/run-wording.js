// Runs, their boards and their times in words.

import { clockText, counted, forfeitText } from "./wording.js";

/** @import { RecordTable } from "../net/run-api.js" */
/** @import { RunEnd, RunReplay } from "../net/run-types.js" */

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** @param {string} board Such as "3x4". */
export const boardName = (board) => board.replace("x", "×");

/**
 * Such as "1:23.45", "2:01:23" or "3 d 4 h". Like a stopwatch, it never rounds up.
 * @param {number | string} time In milliseconds.
 * @param {number} decimals Of a second, in a time of under an hour.
 */
export function runTimeText(time, decimals = 2) {
  const ms = Math.max(Math.floor(Number(time)), 0);
  const hours = Math.floor((ms % DAY_MS) / HOUR_MS);
  if (ms >= DAY_MS) return `${Math.floor(ms / DAY_MS)} d ${hours} h`;
  if (hours > 0) return `${hours}:${clockText(ms % HOUR_MS).padStart(5, "0")}`;
  const fraction = String(ms % 1000).padStart(3, "0");
  return clockText(ms) + (decimals > 0 ? `.${fraction.slice(0, decimals)}` : "");
}

/** @param {number} ms How much later than another time, such as "+3.20" or "−1:02.50". */
export const gapText = (ms) =>
  (ms < 0 ? "−" : "+") + runTimeText(Math.abs(ms)).replace(/^0:0?/, "");

/** @type {(score: number, moves: number, timeMs: number | string) => string} */
export const figuresText = (score, moves, timeMs) =>
  `${counted(score, "point")} from ${counted(moves, "move")} in ${runTimeText(timeMs, 0)}`;

/** @type {Record<RunEnd, string>} */
const ENDS = {
  RUN_END_UNSPECIFIED: "Still open",
  RUN_END_LOCKED: "No moves left",
  RUN_END_GIVEN_UP: "Given up",
  RUN_END_TIME: "Time is up",
  RUN_END_DAMAGED: "Lost by the server",
  RUN_END_FORFEIT: "Forfeited",
  RUN_END_CUT_OFF: "Cut off",
};

/** @param {RunEnd} end Which may be newer than the page. */
export const endText = (end) => ENDS[end] ?? "Over";

/** @param {RunReplay} replay Why the arena stopped it before its board locked. Empty if it did not. */
export function earlyEndText({ run, end, forfeitCause }) {
  if (end === "RUN_END_FORFEIT") return forfeitText(run.player.name, forfeitCause);
  return end === "RUN_END_CUT_OFF" ? "The game was cut off at the arena's limit of moves." : "";
}

/** @param {RecordTable} table */
export const recordsRoute = ({ board, measure, period, bots }) =>
  `#/records/${board}/${measure}${period === "all" ? "" : `/${period}`}${bots ? "/bots" : ""}`;

/** @param {string} id */
export const runRoute = (id) => `#/run/${encodeURIComponent(id)}`;

/** @param {string} id Of the run to race. */
export const ghostRoute = (id) => `#/ghost/${encodeURIComponent(id)}`;
