// Fields for the settings of a mode. A setting that the player changes holds for every mode that has it.

import { isAllowed, modeOf, RANGES, SETTINGS } from "../game/rules.js";
import { h } from "./dom.js";

/** @import { Setting } from "../game/rules.js" */
/** @import { AskedRules, Mode } from "../net/protocol.js" */

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {(setting: Setting, chosen: number) => HTMLInputElement | HTMLSelectElement} control
 * @property {number} unit What one of the control's is worth in the rules.
 */

/**
 * @param {(value: number) => number} next
 * @param {(value: number) => string} text
 * @returns {Field["control"]}
 */
const choice = (next, text) => (setting, chosen) => {
  const select = h("select");
  const [low, high] = RANGES[setting];
  for (let value = low; value <= high; value = next(value)) {
    select.append(h("option", { value, selected: value === chosen }, text(value)));
  }
  return select;
};

/** @type {Field["control"]} */
const seconds = (setting, chosen) => {
  const [min, max, value] = [...RANGES[setting], chosen].map((ms) => ms / 1000);
  return h("input", { type: "number", required: true, step: "any", min, max, value });
};

/** @type {Record<Setting, Field>} */
const FIELDS = {
  boardSize: {
    label: "Board",
    unit: 1,
    control: choice(
      (n) => n + 1,
      (n) => `${n}×${n}`,
    ),
  },
  targetTile: { label: "Target tile", unit: 1, control: choice((n) => 2 * n, String) },
  timeLimitMs: { label: "Time, in seconds", unit: 1000, control: seconds },
  incrementMs: { label: "Seconds added a move", unit: 1000, control: seconds },
  idleLimitMs: { label: "Idle limit, in seconds", unit: 1000, control: seconds },
};

/** @type {(setting: Setting, control: { value: string }) => number} */
const valueOf = (setting, { value }) => Math.round(Number(value) * FIELDS[setting].unit);

/** @typedef {Partial<Record<Setting, number>>} Changes */

/**
 * Those of the changes that are allowed and make a difference to this mode.
 * @param {Mode} mode
 * @param {Changes} changes
 * @returns {Changes}
 */
export function changesTo(mode, changes) {
  const { standard } = modeOf({ mode });
  const entries = SETTINGS.flatMap((setting) => {
    const value = changes[setting];
    const differs = setting in standard && value !== undefined && value !== standard[setting];
    return differs && isAllowed(setting, value) ? [[setting, value]] : [];
  });
  return Object.fromEntries(entries);
}

const LONGEST_SERIES = 7;

/**
 * @param {string} label
 * @param {number | undefined} chosen Undefined for one match.
 * @param {(firstTo: number | undefined) => void} choose
 */
export function lengthField(label, chosen, choose) {
  const lengths = Array.from({ length: LONGEST_SERIES + 1 }, (_, value) =>
    h("option", { value, selected: value === chosen }, value ? `First to ${value}` : "One match"),
  );
  const change = () => choose(Number(select.value) || undefined);
  const select = h("select", { "aria-label": label, change }, ...lengths);
  return select;
}

export class RulesForm {
  #mode;
  #controls;

  /**
   * @param {Mode} mode
   * @param {Changes} changes
   * @param {(setting: Setting, value: number | undefined) => void} change Is given undefined for the
   *   standard value.
   */
  constructor(mode, changes, change) {
    this.#mode = mode;
    this.#controls = SETTINGS.flatMap((setting) => {
      const standard = modeOf({ mode }).standard[setting];
      if (standard === undefined) return [];
      const control = FIELDS[setting].control(
        setting,
        changesTo(mode, changes)[setting] ?? standard,
      );
      control.addEventListener("input", () => {
        const value = valueOf(setting, control);
        if (control.checkValidity()) change(setting, value === standard ? undefined : value);
      });
      return { setting, control };
    });
    this.element = h(
      "div",
      "settings",
      ...this.#controls.map(({ setting, control }) =>
        h("label", {}, h("span", {}, FIELDS[setting].label), control),
      ),
    );
  }

  /** @returns {AskedRules | null} Null after pointing the user to a field that is wrong. */
  read() {
    /** @type {AskedRules} */
    const rules = { mode: this.#mode };
    for (const { setting, control } of this.#controls) {
      if (!control.checkValidity()) {
        this.element.closest("details")?.setAttribute("open", "");
        control.reportValidity();
        return null;
      }
      rules[setting] = valueOf(setting, control);
    }
    return rules;
  }
}
