// One board of a match: what the server has confirmed, with the player's unanswered slides on top.

import { isLocked, sizeOf, STONE } from "../game/slide.js";
import { Board } from "./board.js";
import { h, setText } from "./dom.js";
import { Layout } from "./layout.js";

/** @import { Delta, Direction } from "../net/protocol.js" */

/**
 * Each foreseen slide lacks one more spawn, so further ones would mostly be taken back. They show
 * as the earlier ones are answered.
 */
export const MAX_FORESEEN = 4;

export class Table {
  locked = false;
  #confirmed = new Layout();
  #label;
  #warning = h("div", "warning");

  /**
   * @param {number} size
   * @param {string} label Whose board it is.
   */
  constructor(size, label) {
    this.#label = label;
    this.board = new Board(size);
    this.element = h("div", "table", this.board.element, this.#warning);
  }

  /** The board in words, row by row. */
  get description() {
    const words = this.#confirmed.cells.map((value) =>
      value === STONE ? "stone" : value || "blank",
    );
    const size = sizeOf(words);
    const rows = Array.from({ length: size }, (_, y) => words.slice(y * size, (y + 1) * size));
    return `${this.#label}: ${rows.map((row) => row.join(" ")).join("; ")}.`;
  }

  /**
   * @param {number[]} cells
   * @param {Delta} [cause] The one event since the last call, if that is all that happened.
   */
  confirm(cells, cause) {
    const slides = cause && cause.direction !== "DIRECTION_UNSPECIFIED" && cause.direction;
    const moved = slides ? this.#confirmed.slid(slides) : this.#confirmed;
    const isFirstDeal = moved.pieces.every((piece) => !piece);
    this.#confirmed = moved.matching(cells, cause || isFirstDeal ? "placed" : "dealt");
    this.locked = cells.some(Boolean) && isLocked(cells);
    this.element.classList.toggle("locked", this.locked);
    this.board.element.ariaLabel = this.description;
  }

  /**
   * @param {Direction[]} unanswered
   * @returns {number} The points that they are expected to gain.
   */
  draw(unanswered) {
    const foreseen = unanswered
      .slice(0, MAX_FORESEEN)
      .reduce((layout, direction) => layout.slid(direction), this.#confirmed);
    this.board.draw(foreseen);
    this.#confirmed = this.#confirmed.settled();
    return foreseen.gained;
  }

  /** @param {string} text Empty for none. */
  warn(text) {
    setText(this.#warning, text || (this.locked ? "No moves left" : ""));
    this.element.classList.toggle("warned", text !== "");
  }
}
