// A seat's turning points, or all its mistakes: the move played, the better one, and the cost.

import { h, setChildren, setText } from "../../ui/dom.js";
import { button } from "../../ui/notice.js";
import { counted, scoreText } from "../../ui/wording.js";
import { arrow } from "./arrow.js";
import { amount, commentOnNoMistake, GRADE_NAMES, signed, wayOf } from "./wording.js";

/** @import { Review, ReviewedMove } from "../../game/review.js" */
/** @import { Direction } from "../../net/protocol.js" */

const ROWS_A_PAGE = 50;

/** @type {(kind: string, words: string, direction: Direction) => HTMLElement} */
const way = (kind, words, direction) =>
  h("span", `way ${kind}`, h("small", {}, `${words} `), arrow(direction), `${wayOf(direction)} `);

export class MistakeList {
  #review;
  #show;
  #seat = 0;
  #ply = 0;
  /** How many rows of all the mistakes are listed. With 0 the turning points are. */
  #rows = 0;
  /** @type {Map<number, HTMLElement>} By ply. */
  #buttons = new Map();
  #title = h("h2");
  #list = h("ol");
  #none = h("p", "aside");
  #retry;
  #toggle = button("", () => this.#fill(this.#rows > 0 ? 0 : ROWS_A_PAGE));
  #more = button("Show more", () => this.#showMore());

  /**
   * @param {Review} review
   * @param {{ show: (move: ReviewedMove) => void, retry: (moves: ReviewedMove[]) => void }} on
   */
  constructor(review, { show, retry }) {
    this.#review = review;
    this.#show = show;
    this.#retry = button("Try them again", () => retry(this.#listed), "primary");
    for (const each of [this.#toggle, this.#more]) each.classList.add("quiet");
    const head = h("div", "heading-row", this.#title, this.#retry);
    const foot = h("div", "actions", this.#more, this.#toggle);
    this.element = h("section", "card mistakes", head, this.#none, this.#list, foot);
  }

  /** @param {number} seat */
  follow(seat) {
    this.#seat = seat;
    this.#fill(0);
  }

  /** @param {number} ply */
  show(ply) {
    this.#buttons.get(this.#ply)?.removeAttribute("aria-current");
    this.#buttons.get((this.#ply = ply))?.setAttribute("aria-current", "true");
  }

  get #listed() {
    const review = this.#review;
    return this.#rows > 0 ? review.mistakes[this.#seat] : review.turningPointsOf(this.#seat);
  }

  #showMore() {
    const next = this.#listed[this.#rows];
    this.#fill(this.#rows + ROWS_A_PAGE);
    this.#buttons.get(next.ply)?.focus();
  }

  /** @param {number} rows */
  #fill(rows) {
    this.#rows = rows;
    const { length: mistakes } = this.#review.mistakes[this.#seat];
    const turningPoints = this.#review.turningPointsOf(this.#seat);
    const moves = this.#listed.slice(0, rows || Infinity);
    this.#buttons = new Map(moves.map((move) => [move.ply, this.#row(move, turningPoints)]));
    setChildren(this.#list, ...[...this.#buttons.values()].map((row) => h("li", {}, row)));
    setText(this.#title, rows > 0 ? "All mistakes" : "Turning points");
    setText(
      this.#none,
      mistakes > 0 ? "No one move turned the game." : commentOnNoMistake(this.#review, this.#seat),
    );
    setText(
      this.#toggle,
      rows > 0
        ? "Only the turning points"
        : `All ${counted(mistakes, "mistake and blunder", "mistakes and blunders")}`,
    );
    this.#none.hidden = moves.length > 0;
    this.#retry.hidden = moves.length === 0;
    this.#toggle.hidden = mistakes === turningPoints.length;
    this.#more.hidden = rows === 0 || rows >= mistakes;
    this.show(this.#ply);
  }

  /**
   * @param {ReviewedMove} move
   * @param {ReviewedMove[]} turningPoints They are numbered as in the graph.
   */
  #row(move, turningPoints) {
    const { unit } = this.#review;
    const number = move.isTurningPoint ? String(turningPoints.indexOf(move) + 1) : "";
    return h(
      "button",
      { type: "button", click: () => this.#show(move) },
      h("i", { "data-grade": move.grade, "aria-hidden": "true" }, number),
      h(
        "span",
        "which",
        h("b", {}, `Move ${scoreText(move.number)} `),
        h("small", {}, `${GRADE_NAMES[move.grade]} `),
      ),
      way("taken", "Played", move.played),
      way("better", "Better", move.best),
      h(
        "b",
        { class: "cost", title: `It cost ${amount(move.loss, unit)}` },
        signed(-move.loss, unit),
      ),
    );
  }
}
