// Each player's accuracy and, for the one who is followed, the verdict and skill beside luck.

import { h, setChildren, setText, styled } from "../../ui/dom.js";
import { counted } from "../../ui/wording.js";
import { amount, signed } from "./wording.js";

/** @import { Review } from "../../game/review.js" */

/** Percent. Less than this fills less than the bar, so that a quiet match looks quiet. */
const SMALLEST_FULL_BAR = 50;

/** @type {(review: Review, seat: number) => HTMLElement[]} */
function cardOf({ game, seats, mistakes }, seat) {
  const { accuracy, moves } = seats[seat];
  const blunders = mistakes[seat].filter(({ grade }) => grade === "blunder").length;
  const counts = [
    counted(mistakes[seat].length - blunders, "mistake"),
    counted(blunders, "blunder"),
  ];
  // Rounded down, so that only flawless play shows 100.
  const share = moves > 0 ? `${(Math.floor(10 * accuracy) / 10).toFixed(1)}%` : "–";
  return [
    h("span", "name", game.names[seat]),
    h("span", "accuracy", h("b", {}, share), " accuracy"),
    h("small", {}, ...(moves > 0 ? counts : ["No moves"]).map((text) => h("span", {}, `${text} `))),
  ];
}

export class Summary {
  #review;
  /** @type {Map<number, HTMLElement>} By seat, in a match. */
  #buttons = new Map();
  #verdict = h("p", { class: "review-verdict", "aria-live": "polite" });
  #balance = h("dl", "balance");

  /**
   * @param {Review} review
   * @param {number} near The seat to put first.
   * @param {string | undefined} caveat
   * @param {(seat: number) => void} choose
   */
  constructor(review, near, caveat, choose) {
    this.#review = review;
    for (const seat of review.seats.length > 1 ? [near, 1 - near] : []) {
      const corner = seat === near ? "near" : "far";
      const attributes = { type: "button", class: `reviewed ${corner}`, click: () => choose(seat) };
      this.#buttons.set(seat, h("button", attributes, ...cardOf(review, seat)));
    }
    const cards = [...this.#buttons.values()];
    if (cards.length === 0) cards.push(h("div", "reviewed near", ...cardOf(review, 0)));
    const unmeasured = [review.notMeasured, caveat].filter(Boolean).join(" ");
    this.element = h(
      "section",
      { class: "card review-summary", "aria-label": "Summary" },
      h("div", "reviewed-players", ...cards),
      this.#verdict,
      this.#balance,
      unmeasured && h("p", "aside", unmeasured),
    );
  }

  /** @param {number} seat */
  follow(seat) {
    const { seats, unit, standing } = this.#review;
    const [own, other] = [seats[seat], seats[1 - seat]];
    for (const [each, button] of this.#buttons) button.ariaPressed = String(each === seat);
    setText(this.#verdict, own.verdict);

    const { skill, luck } = this.#review.balanceOf(seat);
    const full = Math.max(
      Math.abs(skill),
      Math.abs(luck),
      other ? SMALLEST_FULL_BAR : standing[0],
      1,
    );
    /** @type {(term: string, value: number, detail: string) => HTMLElement} */
    const row = (term, value, detail) => {
      const bar = styled(h("i", value < 0 ? "against" : ""), { share: Math.abs(value) / full });
      const parts = [h("span", "bar-track", bar), h("b", {}, signed(value, unit))];
      return h("div", {}, h("dt", {}, term), h("dd", {}, ...parts, h("small", {}, detail)));
    };
    const what = unit === "REVIEW_UNIT_POINTS" ? "Points" : "Safety";
    const details = other
      ? [
          `Your moves gave away ${amount(own.loss, unit)} in all, and theirs ${amount(other.loss, unit)}.`,
          `Chance gave you ${signed(own.luck, unit)}, and them ${signed(other.luck, unit)}.`,
        ]
      : [
          `${what} that your moves gave away, in all.`,
          `${what} that the tiles gave or took, in all.`,
        ];
    setChildren(this.#balance, row("Skill", skill, details[0]), row("Luck", luck, details[1]));
  }
}
