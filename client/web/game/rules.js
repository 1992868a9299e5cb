// The list of modes, what their settings may be, and which matches this page can follow and check.

import { battle } from "./modes/battle.js";
import { duel } from "./modes/duel.js";
import { race } from "./modes/race.js";

/** @import { AskedRules, EndReason, MatchInfo, Mode, Rules } from "../net/protocol.js" */
/** @import { Player, Result } from "../net/protocol.js" */
/** @import { ModeDefinition } from "./mode.js" */
/** @import { Traits } from "./position.js" */

/** The newest version of each, in the order in which the page offers them. */
export const MODES = [battle, race, duel];

/** @typedef {"boardSize" | "targetTile" | "timeLimitMs" | "incrementMs" | "idleLimitMs"} Setting */

export const RULES_VERSION = Math.max(...MODES.map(({ version }) => version));

/** @type {readonly EndReason[]} */
export const END_REASONS = [
  "END_REASON_TARGET",
  "END_REASON_LOCKED",
  "END_REASON_TIME",
  "END_REASON_IDLE",
  "END_REASON_RESIGNED",
  "END_REASON_ABORTED",
  "END_REASON_FORFEIT",
];

/**
 * A page that stays open through an upgrade can be sent a mode that is newer than it is.
 * @param {Mode} mode
 */
export const isKnownMode = (mode) => MODES.some(({ id }) => id === mode);

/** @param {Pick<Rules, "mode" | "version">} rules Of a known mode. With no version, the newest. */
export function modeOf({ mode, version = RULES_VERSION }) {
  let definition = /** @type {ModeDefinition} */ (MODES.find(({ id }) => id === mode));
  while (definition.earlier && definition.version > version) definition = definition.earlier;
  return definition;
}

/**
 * A match's rules with their version, which the protocol keeps beside them.
 * @type {(info: Pick<MatchInfo, "rules" | "rulesVersion">) => Rules}
 */
export const rulesOf = ({ rules, rulesVersion }) => ({ ...rules, version: rulesVersion });

/**
 * Whether this page knows both the mode of a match and that version of it.
 * @param {MatchInfo} info
 */
export const canFollow = (info) =>
  isKnownMode(info.rules.mode) && modeOf(rulesOf(info)).version === info.rulesVersion;

/** @type {(rules: AskedRules) => AskedRules} Of a known mode, with what they leave out filled in. */
export const completed = (rules) => ({ ...modeOf(rules).standard, ...rules });

/** @type {Record<Setting, [low: number, high: number]>} */
export const RANGES = {
  boardSize: [3, 8],
  targetTile: [8, 131_072],
  timeLimitMs: [1000, 3_600_000],
  incrementMs: [0, 60_000],
  idleLimitMs: [500, 600_000],
};

export const SETTINGS = /** @type {Setting[]} */ (Object.keys(RANGES));

/** @type {(rules: Pick<Rules, "mode" | "version">) => Traits} */
export const traitsOf = (rules) =>
  isKnownMode(rules.mode) ? modeOf(rules).traits : { takesTurns: false };

/** @param {Pick<Rules, "mode">} rules */
export const takesTurns = (rules) => traitsOf(rules).takesTurns;

/**
 * @param {Setting} setting
 * @param {number} value
 */
export function isAllowed(setting, value) {
  const [low, high] = RANGES[setting];
  const isWhole = Number.isInteger(setting === "targetTile" ? Math.log2(value) : value);
  return isWhole && value >= low && value <= high;
}

/** @param {Rules} rules */
export function areAllowed(rules) {
  /** @param {Setting} setting */
  const fits = (setting) => {
    const value = rules[setting];
    if (value === undefined) return !(setting in modeOf(rules).standard);
    return setting in modeOf(rules).standard && isAllowed(setting, value);
  };
  return isKnownMode(rules.mode) && SETTINGS.every(fits);
}

/**
 * From 1 to 6 for a house bot, and otherwise 0. No name that can be registered has a space.
 * @param {Player} player
 */
export const houseLevelOf = (player) => Number(/^House bot (\d)$/.exec(player.name)?.[1] ?? 0);

/**
 * Whether the server gave the match up, as it does when its record is damaged.
 * @param {Result} result
 */
export const wasSetAside = ({ reason, seed, winner, ratingChanges }) =>
  reason === "END_REASON_ABORTED" && !seed && winner === undefined && ratingChanges.length === 0;

/**
 * @param {MatchInfo} match
 * @param {Result} result
 * @returns {string | null} Why the check can show neither honesty nor cheating, if that is so.
 */
export function whyUncheckable(match, result) {
  if (wasSetAside(result)) return "the server gave no seed for this match";
  if (!canFollow(match)) return "this page does not know the match's rules";
  return END_REASONS.includes(result.reason) ? null : "this page does not know how the match ended";
}
