// What the review says of the move that is shown, and the buttons that go to another.

import { h, setChildren } from "../../ui/dom.js";
import { actions, button } from "../../ui/notice.js";
import { scoreText } from "../../ui/wording.js";
import { commentOn, signed } from "./wording.js";

/** @import { Review, ReviewedMove } from "../../game/review.js" */

/** @type {(sign: string, label: string, click: () => void) => HTMLElement} */
const signButton = (sign, label, click) =>
  Object.assign(button(sign, click), { ariaLabel: label, title: label });

export class Stepper {
  #review;
  #comment = h("p", { class: "comment", role: "status" });
  #buttons;

  /**
   * @param {Review} review
   * @param {{ step: (by: number) => void, leap: (by: number) => void, retry: () => void }} on
   */
  constructor(review, { step, leap, retry }) {
    this.#review = review;
    this.#buttons = {
      earlier: signButton("«", "Previous mistake", () => leap(-1)),
      back: signButton("‹", "Step back", () => step(-1)),
      retry: button("Try it again", retry, "primary"),
      forward: signButton("›", "Step forward", () => step(1)),
      later: signButton("»", "Next mistake", () => leap(1)),
    };
    this.element = h("div", "stepper", this.#comment, actions(...Object.values(this.#buttons)));
  }

  focus() {
    this.#buttons.retry.focus({ preventScroll: true });
  }

  /**
   * @param {ReviewedMove | null} move Null at the end.
   * @param {{ earlier: boolean, later: boolean, back: boolean }} ways Whether there is a mistake
   *   each way, and a move to step back to.
   */
  show(move, { earlier, later, back }) {
    const isMistake = move?.grade === "mistake" || move?.grade === "blunder";
    const usable = { earlier, back, retry: isMistake, forward: move !== null, later };
    for (const [name, element] of Object.entries(this.#buttons)) {
      // Not `disabled`, which would take the focus from the button.
      element.ariaDisabled = String(!usable[/** @type {keyof usable} */ (name)]);
    }
    setChildren(this.#comment, ...(move ? this.#wordsOn(move) : [h("b", {}, "The end.")]));
  }

  /** @param {ReviewedMove} move */
  #wordsOn(move) {
    const { game, seats, unit } = this.#review;
    const takesTurns = seats.length > 1 && !game.hasTwoBoards;
    const whose = takesTurns
      ? `by ${game.names[move.seat]}`
      : `of ${scoreText(seats[move.seat].moves)}`;
    const title = h("b", {}, `Move ${scoreText(move.number)} ${whose} `);
    const hint = { title: "What chance gave or took after this move" };
    const luck = h("small", hint, `Luck ${signed(move.luck, unit)} `);
    return [h("span", "comment-head", title, luck), commentOn(move, unit)];
  }
}
