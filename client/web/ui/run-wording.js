// Runs, their boards and their times in words.

import { clockText } from "./wording.js";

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

/** @param {string} id */
export const runRoute = (id) => `#/run/${encodeURIComponent(id)}`;

/** @param {string} id Of the run to race. */
export const ghostRoute = (id) => `#/ghost/${encodeURIComponent(id)}`;
