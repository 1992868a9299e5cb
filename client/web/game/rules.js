// The settings of each mode, and what they may be.

/** @import { EndReason, Mode, Rules } from "../net/protocol.js" */

/** @typedef {"boardSize" | "targetTile" | "timeLimitMs" | "incrementMs" | "idleLimitMs"} Setting */

export const RULES_VERSION = 1;

/** @type {readonly Mode[]} */
export const MODES = ["MODE_BATTLE", "MODE_RACE", "MODE_DUEL"];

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
export const isKnownMode = (mode) => MODES.includes(mode);

/**
 * A mode has the settings that are listed here, and no others.
 * @type {Record<Mode, Partial<Record<Setting, number>>>}
 */
export const STANDARD = {
  MODE_BATTLE: { boardSize: 4, timeLimitMs: 180_000, idleLimitMs: 20_000 },
  MODE_RACE: { boardSize: 4, targetTile: 2048, timeLimitMs: 600_000, idleLimitMs: 20_000 },
  MODE_DUEL: { boardSize: 4, timeLimitMs: 60_000, incrementMs: 1000 },
};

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
export const takesTurns = (rules) => rules.mode === "MODE_DUEL";

/** @param {Rules} rules */
export function areAllowed(rules) {
  /** @param {Setting} setting */
  const fits = (setting) => {
    const value = rules[setting];
    if (value === undefined) return !(setting in STANDARD[rules.mode]);
    const [low, high] = RANGES[setting];
    return setting in STANDARD[rules.mode] && value >= low && value <= high;
  };
  return (
    isKnownMode(rules.mode) &&
    SETTINGS.every(fits) &&
    Number.isInteger(Math.log2(rules.targetTile ?? 1))
  );
}
