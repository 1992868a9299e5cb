// The fields of a new tournament. All of them start with a value that will do.

import { MODES } from "../../game/rules.js";
import { RUN_BOARDS } from "../../game/run.js";
import { h, setChildren, setText } from "../../ui/dom.js";
import { estimate, FORMATS, isTimeAttack, isTimed } from "../../ui/formats.js";
import { changesTo, lengthField, RulesForm } from "../../ui/rules-form.js";
import { boardName } from "../../ui/run-wording.js";
import { counted, goalOf, waitText } from "../../ui/wording.js";

/** @import { AskedSettings, Eligibility } from "../../net/tournament-types.js" */
/** @import { Changes } from "../../ui/rules-form.js" */

const LONGEST_TITLE = 80;
const MOST_ROUNDS = 20;
const LONGEST_ARENA_MINUTES = 720;
const FURTHEST_START_MS = 30 * 24 * 3_600_000;
const MINUTE_MS = 60_000;

/** @type {[Eligibility, string][]} */
const ELIGIBILITIES = [
  ["ELIGIBILITY_ALL", "People and bots"],
  ["ELIGIBILITY_PEOPLE", "People"],
  ["ELIGIBILITY_BOTS", "Bots"],
];

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => h("label", "labelled", h("span", {}, label), control);

/** @param {string[]} texts */
const choiceOf = (texts) => h("select", {}, ...texts.map((text) => h("option", {}, text)));

/** @param {number} ms Rounded as befits a guess. */
function roughly(ms) {
  const stepMs = ms > 30 * MINUTE_MS ? 5 * MINUTE_MS : MINUTE_MS;
  return waitText(Math.max(Math.round(ms / stepMs), 1) * stepMs);
}

export class SettingsForm {
  #format = FORMATS[0];
  /** @type {Changes} */
  #changes = {};
  /** @type {number | undefined} */
  #firstTo;

  #title = h("input", { dir: "auto", autocomplete: "off" });
  #mode = choiceOf(MODES.map(({ name }) => name));
  #board = choiceOf(RUN_BOARDS.map(({ name }) => boardName(name)));
  #measure = h("select");
  #rounds = choiceOf([
    "Automatic",
    ...Array.from({ length: MOST_ROUNDS }, (_, index) => String(index + 1)),
  ]);
  #minutes = h("input", {
    type: "number",
    required: true,
    step: "any",
    min: 0.1,
    max: LONGEST_ARENA_MINUTES,
    value: 30,
  });
  #length = lengthField("Each pairing", undefined, (firstTo) => (this.#firstTo = firstTo));
  #expected = h("input", { type: "number", min: 1, value: 8 });
  #eligibility = choiceOf(ELIGIBILITIES.map(([, text]) => text));
  #startsAt = h("input", { type: "datetime-local" });
  #unlisted = h("input", { type: "checkbox" });
  #rated = h("input", { type: "checkbox" });
  #rules = h("fieldset", "bare");
  #goal = h("p", "aside");
  #estimate = h("p", { class: "estimate", role: "status" });

  constructor() {
    const cards = FORMATS.map((format) => {
      const { id, name, idea } = format;
      const input = h("input", {
        type: "radio",
        name: "format",
        "aria-label": name,
        "aria-describedby": id,
        checked: format === this.#format,
        change: () => (this.#format = format),
      });
      return h(
        "label",
        "card format",
        input,
        h("b", {}, name),
        h("span", { class: "goal", id }, idea),
      );
    });
    this.#mode.addEventListener("change", () => this.#showRules());
    this.#board.addEventListener("change", () => this.#showMeasures());
    this.element = h(
      "div",
      { class: "tournament-settings", input: () => this.#update(), change: () => this.#update() },
      field("Title", this.#title),
      h("div", { class: "formats", role: "radiogroup", "aria-label": "Format" }, ...cards),
      h(
        "div",
        "settings",
        field("Game", this.#mode),
        field("Played on", this.#board),
        field("What counts", this.#measure),
        field("Rounds", this.#rounds),
        field("Minutes", this.#minutes),
        field("Each pairing", this.#length),
        field("Players you expect", this.#expected),
      ),
      this.#goal,
      h(
        "details",
        {},
        h("summary", {}, "More settings"),
        h(
          "div",
          "tournament-settings",
          this.#rules,
          h(
            "div",
            "settings",
            field("Who may enter", this.#eligibility),
            field("Start by itself at", this.#startsAt),
          ),
          h("label", "check", this.#unlisted, "Unlisted: only its link or code leads to it"),
          h(
            "label",
            "check",
            this.#rated,
            "Rated: needs the standard rules, and people or bots only",
          ),
        ),
      ),
      this.#estimate,
    );
    // A field that is wrong cannot be pointed to while it is folded away.
    const unfold = (/** @type {Event} */ { target }) =>
      target instanceof Element && target.closest("details")?.setAttribute("open", "");
    this.element.addEventListener("invalid", unfold, { capture: true });
    this.#showRules();
    this.#showMeasures();
    this.#update();
  }

  /** @param {string} title For a host who types none. */
  set defaultTitle(title) {
    this.#title.placeholder = title;
  }

  /** @returns {AskedSettings} With only what the format uses. */
  read() {
    const startsAt = new Date(this.#startsAt.value);
    return {
      title: this.#title.value.trim() || this.#title.placeholder,
      format: this.#format.id,
      ...(isTimeAttack(this.#format.id) ? this.#askedGoal : { rules: this.#askedRules }),
      eligibility: ELIGIBILITIES[this.#eligibility.selectedIndex][0],
      unlisted: this.#unlisted.checked,
      rated: this.#rated.checked,
      durationMs: this.#minutes.disabled
        ? undefined
        : Math.round(this.#minutes.valueAsNumber * MINUTE_MS),
      rounds: this.#rounds.disabled ? undefined : this.#rounds.selectedIndex,
      firstTo: this.#length.disabled ? undefined : this.#firstTo,
      startsAt: Number.isNaN(startsAt.getTime()) ? undefined : startsAt.toISOString(),
    };
  }

  get #askedRules() {
    const mode = MODES[this.#mode.selectedIndex].id;
    return { mode, ...changesTo(mode, this.#changes) };
  }

  get #askedGoal() {
    const { name, milestones } = RUN_BOARDS[this.#board.selectedIndex];
    return { board: name, targetTile: milestones[this.#measure.selectedIndex - 1] };
  }

  #showMeasures() {
    const { milestones } = RUN_BOARDS[this.#board.selectedIndex];
    const chosen = Math.max(this.#measure.selectedIndex, 0);
    const texts = ["Best score", ...milestones.map((tile) => `Fastest ${tile}`)];
    setChildren(this.#measure, ...texts.map((text) => h("option", {}, text)));
    this.#measure.selectedIndex = chosen;
  }

  #showRules() {
    const form = new RulesForm(this.#askedRules.mode, this.#changes, (setting, value) => {
      this.#changes[setting] = value;
    });
    setChildren(this.#rules, form.element);
  }

  #update() {
    const [hasRuns, hasRounds] = [isTimeAttack(this.#format.id), !isTimed(this.#format.id)];
    /** @type {[HTMLInputElement | HTMLSelectElement, boolean][]} */
    const uses = [
      [this.#rounds, this.#format.id === "TOURNAMENT_FORMAT_SWISS"],
      [this.#mode, !hasRuns],
      [this.#board, hasRuns],
      [this.#measure, hasRuns],
      [this.#minutes, !hasRounds],
      [this.#length, hasRounds],
      [this.#expected, hasRounds],
      [this.#rated, !hasRuns],
    ];
    for (const [control, isUsed] of uses) {
      control.disabled = !isUsed;
      control.closest("label")?.toggleAttribute("hidden", !isUsed);
    }
    const { mode, ...changes } = this.#askedRules;
    this.#rules.disabled = this.#rules.hidden = this.#goal.hidden = hasRuns;
    this.#rated.disabled ||=
      Object.keys(changes).length > 0 || this.#eligibility.selectedIndex === 0;
    this.#rated.checked &&= !this.#rated.disabled;

    const isLong = [...this.#title.value.trim()].length > LONGEST_TITLE;
    this.#title.setCustomValidity(isLong ? `A title has at most ${LONGEST_TITLE} characters.` : "");
    const aheadMs = new Date(this.#startsAt.value).getTime() - Date.now();
    const isOutOfRange = aheadMs <= 0 || aheadMs > FURTHEST_START_MS;
    this.#startsAt.setCustomValidity(isOutOfRange ? "Pick a time in the next 30 days." : "");
    setText(this.#goal, goalOf({ mode, ...changes }));
    setText(this.#estimate, this.#estimateText());
  }

  #estimateText() {
    const { name, field, roundsFor } = this.#format;
    const [least, most] = field;
    const entrants = Math.round(this.#expected.valueAsNumber);
    if (roundsFor && !(entrants >= least && entrants <= most)) {
      return `${name} takes ${least} to ${counted(most, "player")}.`;
    }
    const { rounds, ms } = estimate(this.read(), entrants);
    if (!(ms > 0)) return "";
    if (isTimeAttack(this.#format.id)) return `It takes ${waitText(ms)}.`;
    if (!roundsFor) return `It takes up to ${roughly(ms)}, with its last matches.`;
    const size = `${counted(rounds, "round")} for ${counted(entrants, "player")}`;
    return `It takes about ${roughly(ms)}: ${size}.`;
  }
}
