// The list of modes, and what their settings may be.

import { battle } from "./modes/battle.js";
import { duel } from "./modes/duel.js";
import { race } from "./modes/race.js";

/** @import { AskedRules, EndReason, Mode, Rules } from "../net/protocol.js" */
/** @import { ModeDefinition } from "./mode.js" */

/** In the order in which the page offers them. */
export const MODES = [battle, race, duel];

/** @typedef {"boardSize" | "targetTile" | "timeLimitMs" | "incrementMs" | "idleLimitMs"} Setting */

export const RULES_VERSION = 1;

/** @type {readonly EndReason[]} */
export const END_REASONS = [
  "END_REASON_TARGET",
  "END_REASON_LOCKED",
  "END_REASON_TIME",
  "END_REASON_IDLE",
  "END_REASON_RESIGNED",
  "END_REASON_ABORTED",
];

/**
 * A page that stays open through an upgrade can be sent a mode that is newer than it is.
 * @param {Mode} mode
 */
export const isKnownMode = (mode) => MODES.some(({ id }) => id === mode);

/** @param {{ mode: Mode }} rules Of a known mode. */
export const modeOf = ({ mode }) =>
  /** @type {ModeDefinition} */ (MODES.find(({ id }) => id === mode));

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

/** @param {Pick<Rules, "mode">} rules */
export const takesTurns = (rules) => isKnownMode(rules.mode) && modeOf(rules).takesTurns;

/** @param {Rules} rules */
export function areAllowed(rules) {
  /** @param {Setting} setting */
  const fits = (setting) => {
    const value = rules[setting];
    if (value === undefined) return !(setting in modeOf(rules).standard);
    const [low, high] = RANGES[setting];
    return setting in modeOf(rules).standard && value >= low && value <= high;
  };
  return (
    isKnownMode(rules.mode) &&
    SETTINGS.every(fits) &&
    Number.isInteger(Math.log2(rules.targetTile ?? 1))
  );
}
