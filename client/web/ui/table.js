// One board of a match or a run: what the server has confirmed, and perhaps the start of the player's next slide.

import { isLocked, slide, STONE } from "../game/slide.js";
import { Board } from "./board.js";
import { h, setText } from "./dom.js";
import { Layout } from "./layout.js";

/** @import { Delta, Direction } from "../net/protocol.js" */

const REFUSAL_SHOWN_MS = 700;

export class Table {
  locked = false;
  #confirmed = new Layout();
  #label;
  #columns;
  #warning = h("div", "warning");
  #refusal = h("div", "refusal");
  #refusalTimer = 0;
  #note = h("p", "note");
  /**
   * What the board shows now.
   * @type {{ layout: Layout, ahead?: Direction } | null}
   */
  #drawn = null;

  /**
   * @param {number} columns
   * @param {string} label Whose board it is.
   */
  constructor(columns, label, rows = columns) {
    this.#label = label;
    this.#columns = columns;
    this.board = new Board(columns, rows);
    this.element = h("div", "table", this.board.element, this.#warning, this.#refusal, this.#note);
  }

  /** @param {string} label */
  relabel(label) {
    this.#label = label;
    this.board.element.ariaLabel = this.description;
  }

  /** The board in words, row by row. */
  get description() {
    const words = this.#confirmed.cells.map((value) =>
      value === STONE ? "stone" : value || "blank",
    );
    const rows = Array.from({ length: words.length / this.#columns }, (_, y) =>
      words.slice(y * this.#columns, (y + 1) * this.#columns),
    );
    return `${this.#label}: ${rows.map((row) => row.join(" ")).join("; ")}.`;
  }

  /**
   * @param {number[]} cells
   * @param {Pick<Delta, "direction">} [cause] The one event since the last call, if that is all that happened.
   */
  confirm(cells, cause) {
    const slides = cause && cause.direction !== "DIRECTION_UNSPECIFIED" && cause.direction;
    const moved = slides ? this.#confirmed.slid(slides, this.#columns) : this.#confirmed;
    const isFirstDeal = moved.pieces.every((piece) => !piece);
    this.#confirmed = moved.matching(cells, cause || isFirstDeal ? "placed" : "dealt");
    this.locked = cells.some(Boolean) && isLocked(cells, this.#columns);
    this.element.classList.toggle("locked", this.locked);
    this.board.element.ariaLabel = this.description;
  }

  /**
   * Merges, crushes and points show only once they are confirmed, so none is ever taken back.
   * @param {Direction} [ahead] A slide that the server has yet to answer.
   */
  draw(ahead) {
    if (this.#drawn?.layout === this.#confirmed && this.#drawn.ahead === ahead) return;
    this.board.draw(this.#confirmed);
    const layout = this.#confirmed.settled();
    if (ahead) {
      this.board.slideAhead(layout, slide(layout.cells, ahead, this.#columns).destinations);
    }
    this.#confirmed = layout;
    this.#drawn = { layout, ahead };
  }

  /** @param {string} text Why a key did nothing, to show for a moment. Empty once one has worked. */
  showRefusal(text) {
    setText(this.#refusal, text);
    clearTimeout(this.#refusalTimer);
    if (text) this.#refusalTimer = setTimeout(() => this.showRefusal(""), REFUSAL_SHOWN_MS);
  }

  /** @param {string} text To lay over the board. Empty for none. */
  showNote(text) {
    setText(this.#note, text);
  }

  /** @param {string} text Empty for none. */
  warn(text) {
    setText(this.#warning, text || (this.locked ? "No moves left" : ""));
    this.element.classList.toggle("warned", text !== "");
  }
}
