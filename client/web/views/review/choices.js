// The four moves of a position with their values. Each is a button.

import { costOf } from "../../game/review.js";
import { DIRECTIONS } from "../../game/slide.js";
import { h, setText, styled } from "../../ui/dom.js";
import { arrow } from "./arrow.js";
import { amount, figure, signed, valueName, wayName } from "./wording.js";

/** @import { Review, ReviewedMove } from "../../game/review.js" */
/** @import { Direction } from "../../net/protocol.js" */
/** @import { ReviewUnit } from "../../net/review-api.js" */

/**
 * @param {ReviewedMove} move
 * @param {Direction} direction
 * @param {ReviewUnit} unit
 * @returns {{ value: string, note: string, label: string, grade: string }}
 */
function faceOf(move, direction, unit) {
  const value = move.values.get(direction);
  if (value === undefined) return { value: "–", note: "No move", label: "no move", grade: "none" };
  const [isBest, isPlayed] = [direction === move.best, direction === move.played];
  const cost = costOf(move, direction);
  const standing = isBest ? "the best" : `${amount(cost, unit)} less than the best`;
  return {
    value: figure(value, unit),
    note: isBest ? "Best" : signed(-cost, unit),
    label: `${amount(value, unit)}, ${standing}${isPlayed ? ", played" : ""}`,
    grade: isBest ? "best" : isPlayed ? move.grade : "",
  };
}

export class Choices {
  #unit;
  #buttons;

  /**
   * @param {Review} review
   * @param {(direction: Direction) => void} choose
   */
  constructor(review, choose) {
    this.#unit = review.unit;
    this.#buttons = DIRECTIONS.map((direction) => {
      const [value, note, played] = [h("b"), h("small"), h("span", "played", "Played")];
      const attributes = { type: "button", class: "choice", click: () => choose(direction) };
      const element = h("button", attributes, played, arrow(direction), value, note);
      return { direction, element, value, note, played };
    });
    const caption = h("small", { id: "choices-caption" }, `${valueName(review)} with each move`);
    const group = { class: "choices", role: "group", "aria-labelledby": caption.id };
    this.element = h("div", group, ...this.#buttons.map(({ element }) => element), caption);
  }

  /**
   * @param {ReviewedMove | null} move Null at the end of the game.
   * @param {boolean} isSecret Whether to show the directions alone.
   */
  show(move, isSecret) {
    for (const { direction, element, value, note, played } of this.#buttons) {
      const isOpen = move && (!isSecret || !move.values.has(direction));
      const blank = { value: move ? "?" : "–", note: "", label: "", grade: move ? "" : "none" };
      const face = isOpen ? faceOf(move, direction, this.#unit) : blank;
      setText(styled(value, { signs: face.value.length }), face.value);
      setText(note, face.note || wayName(direction));
      played.hidden = direction !== move?.played;
      element.dataset.grade = face.grade;
      element.ariaLabel = wayName(direction) + (face.label && `: ${face.label}`);
      // Not `disabled`, which would take the focus from the button.
      element.ariaDisabled = String(face.grade === "none");
    }
    this.press(null);
  }

  /** @param {Direction | null} pressed The one whose outcome the board shows. */
  press(pressed) {
    for (const { direction, element } of this.#buttons) {
      element.ariaPressed = String(direction === pressed);
    }
  }
}
