// Fields for the settings of a mode.

import { modeOf, RANGES, SETTINGS } from "../game/rules.js";
import { h } from "./dom.js";

/** @import { Setting } from "../game/rules.js" */
/** @import { AskedRules, Mode } from "../net/protocol.js" */

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {(setting: Setting, standard: number) => HTMLInputElement | HTMLSelectElement} control
 * @property {number} unit What one of the control's is worth in the rules.
 */

/**
 * @param {(value: number) => number} next
 * @param {(value: number) => string} text
 * @returns {Field["control"]}
 */
const choice = (next, text) => (setting, standard) => {
  const select = h("select");
  const [low, high] = RANGES[setting];
  for (let value = low; value <= high; value = next(value)) {
    select.append(h("option", { value, selected: value === standard }, text(value)));
  }
  return select;
};

/** @type {Field["control"]} */
const seconds = (setting, standard) => {
  const [min, max, value] = [...RANGES[setting], standard].map((ms) => ms / 1000);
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

export class RulesForm {
  #mode;
  #controls;

  /** @param {Mode} mode */
  constructor(mode) {
    this.#mode = mode;
    this.#controls = SETTINGS.flatMap((setting) => {
      const standard = modeOf({ mode }).standard[setting];
      if (standard === undefined) return [];
      return { setting, control: FIELDS[setting].control(setting, standard) };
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
      rules[setting] = Math.round(Number(control.value) * FIELDS[setting].unit);
    }
    return rules;
  }
}
