// Rules, results, names and times in words.

import { other } from "../game/position.js";
import {
  completed,
  isKnownMode,
  modeOf,
  SETTINGS,
  takesTurns,
  wasSetAside,
} from "../game/rules.js";

/** @import { Setting } from "../game/rules.js" */
/** @import { AskedRules, MatchInfo, Mode, Rating, RatingChange } from "../net/protocol.js" */
/** @import { CrowdInMode, EndReason, Result, Rules } from "../net/protocol.js" */

/** @param {Mode} mode */
export const modeName = (mode) => (isKnownMode(mode) ? modeOf({ mode }).name : "Unknown mode");

/** @type {Record<"dead" | "banned", (name: string) => { title: string, text: string }>} */
export const REFUSAL_WORDS = {
  dead: (name) => ({
    title: `The token of ${name} is dead`,
    text: "It has been replaced, on another device or by the operator, or the player no longer exists.",
  }),
  banned: (name) => ({
    title: `${name} is banned`,
    text: "Only the server's operator can lift a ban.",
  }),
};

/** @param {string} text */
const withFullStop = (text) => text + (/[.!?…]$/.test(text) ? "" : ".");

/** @param {string} text A cause as the server words it. */
export const sentence = (text) => withFullStop(text.charAt(0).toUpperCase() + text.slice(1));

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @param {number} score */
export const scoreText = (score) => score.toLocaleString("en");

/** @param {CrowdInMode} crowd */
export function crowdText({ playing, waiting, botsPlaying }) {
  const bots = botsPlaying > 0 ? ` · ${counted(botsPlaying, "bot")}` : "";
  return `${scoreText(playing)} playing · ${scoreText(waiting)} waiting${bots}`;
}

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

/** @param {number} ms Such as "1 min 30 s". */
export function durationText(ms) {
  const [minutes, seconds] = [Math.floor(ms / 60_000), (ms % 60_000) / 1000];
  const parts = [minutes > 0 && `${minutes} min`, (seconds > 0 || ms === 0) && `${seconds} s`];
  return parts.filter(Boolean).join(" ");
}

/** @param {number} ms In its two largest units, such as "2 h 5 min". It counts down to "0 s". */
export function waitText(ms) {
  const seconds = Math.max(Math.ceil(ms / 1000), 0);
  if (seconds < 3600) return durationText(seconds * 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return counted(Math.round(hours / 24), "day");
  return minutes > 0 ? `${hours} h ${minutes} min` : `${hours} h`;
}

/** @param {number} points A multiple of a quarter, such as "2½". */
export function pointsText(points) {
  const part = ["", "¼", "½", "¾"][Math.round((points % 1) * 4)];
  return (points < 1 && part ? "" : scoreText(Math.floor(points))) + part;
}

/** @param {number} points */
export const countedPoints = (points) => `${pointsText(points)} point${points === 1 ? "" : "s"}`;

/** @param {number} rank */
export function ordinal(rank) {
  const isTeen = Math.floor(rank / 10) % 10 === 1;
  return scoreText(rank) + ((!isTeen && ["", "st", "nd", "rd"][rank % 10]) || "th");
}

/** @param {string} timestamp */
export const dateText = (timestamp) =>
  new Date(timestamp).toLocaleDateString("en", { dateStyle: "medium" });

/** @param {AskedRules} rules */
export function titleOf(rules) {
  if (!isKnownMode(rules.mode)) return modeName(rules.mode);
  const { name, standard } = modeOf(rules);
  const { targetTile, boardSize } = completed(rules);
  const target = targetTile ? ` to ${targetTile}` : "";
  const usualSize = boardSize === standard.boardSize;
  return name + target + (usualSize ? "" : ` on ${boardSize}×${boardSize}`);
}

/** @param {AskedRules} rules Of a known mode. */
export const goalOf = (rules) => modeOf(rules).words.goal(completed(rules));

/** @typedef {[term: string, text: string]} Term */

/** @type {Record<Setting, (value: number, rules: AskedRules) => Term>} */
const TERMS = {
  boardSize: (size) => ["Board", `${size}×${size}`],
  targetTile: (tile) => ["Target tile", String(tile)],
  timeLimitMs: (ms, rules) => ["Time", durationText(ms) + (takesTurns(rules) ? " each" : "")],
  incrementMs: (ms) => ["Added a move", durationText(ms)],
  idleLimitMs: (ms) => ["Idle limit", `${durationText(ms)} with no move loses`],
};

/** @param {AskedRules} rules Of a known mode. */
export function termsOf(rules) {
  const all = completed(rules);
  const terms = SETTINGS.flatMap((setting) => {
    const value = all[setting];
    return value === undefined ? [] : [TERMS[setting](value, all)];
  });
  if (all.moveIntervalMs) terms.push(["Fastest pace", `A move every ${all.moveIntervalMs} ms`]);
  return terms;
}

/**
 * The clocks of a match, in a line.
 * @param {AskedRules} rules Of a known mode.
 */
export function limitsText(rules) {
  const { timeLimitMs = 0, incrementMs, idleLimitMs } = completed(rules);
  const each = takesTurns(rules) ? " each" : "";
  const added = incrementMs ? `, and ${durationText(incrementMs)} more a move` : "";
  const idle = idleLimitMs ? ` ${durationText(idleLimitMs)} with no move loses.` : "";
  return `${durationText(timeLimitMs)}${each} on the clock${added}.${idle}`;
}

/** @type {(name: string, cause?: string) => string} The cause is as in "it exited with status 1". */
export const forfeitText = (name, cause) =>
  withFullStop(cause ? `${name} forfeited because ${cause}` : `${name} forfeited`);

const UNKNOWN_END = "It ended in a way that this page does not know. Reloading may help.";

/** @type {Map<EndReason, string>} */
const WHY_DRAWN = new Map([
  ["END_REASON_IDLE", "Both stopped moving."],
  ["END_REASON_TIME", "Equal scores when time ran out."],
  ["END_REASON_LOCKED", "Equal scores with no moves left."],
]);

/**
 * @param {Result} result
 * @param {Rules} rules
 * @param {string} winner
 * @param {string} loser
 * @returns {string | undefined} Undefined for an end that this page does not know.
 */
function whyWon({ reason, atMs, forfeitCause }, rules, winner, loser) {
  if (reason === "END_REASON_RESIGNED") return `${loser} resigned.`;
  if (reason === "END_REASON_FORFEIT") return forfeitText(loser, forfeitCause);
  if (reason === "END_REASON_IDLE") return `${loser} did not move in time.`;
  if (!isKnownMode(rules.mode)) return undefined;
  return modeOf(rules).words.whyWon({ winner, loser, rules, atMs })[reason];
}

/** @param {Result} result */
export const isDraw = ({ winner, reason }) => winner === undefined && WHY_DRAWN.has(reason);

/** @param {Result} result Of a match whose players and rules are not known, or that nobody won. */
export function plainVerdictOf(result) {
  if (result.reason === "END_REASON_ABORTED") {
    const why = wasSetAside(result)
      ? "The server could not go on with the match. It counts for nothing."
      : "A player left or never came.";
    return { headline: "Called off", why };
  }
  const drawn = isDraw(result) && WHY_DRAWN.get(result.reason);
  if (drawn) return { headline: "A draw", why: drawn };
  const why = result.winner === undefined ? UNKNOWN_END : "This page did not see it being played.";
  return { headline: "The match is over", why };
}

/**
 * @param {MatchInfo} info
 * @param {Result} result
 * @param {number | null} you The reader's seat.
 */
export function verdictOf({ players, rules, tournament }, result, you) {
  const { winner, noStart } = result;
  /** @param {number} seat */
  const called = (seat) => (seat === you ? "You" : players[seat].name);
  const stopped = "The tournament's host or the server stopped it.";
  if (noStart && result.reason === "END_REASON_ABORTED") {
    const { absent, withdrew } = noStart;
    let why = tournament ? stopped : "The server could not start the match.";
    if (absent.length > 0) why = `${called(absent[0])} did not get to the start in time.`;
    if (absent.length > 1) why = "Neither player got to the start in time.";
    if (withdrew.length > 0) why = `${called(withdrew[0])} withdrew before the start.`;
    return { headline: "Called off", why };
  }
  if (tournament && result.reason === "END_REASON_ABORTED") {
    return { headline: "Called off", why: stopped };
  }
  if (winner === undefined) return plainVerdictOf(result);
  const yours = winner === you ? "You win" : "You lose";
  return {
    headline: you === null ? `${called(winner)} wins` : yours,
    why: whyWon(result, rules, called(winner), called(other(winner))) ?? UNKNOWN_END,
  };
}
