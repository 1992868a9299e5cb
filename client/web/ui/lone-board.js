// A screen with one board, its title and its counters, for practice and for the replay of a run.

import { h, setText, styled } from "./dom.js";
import { loadStylesheet } from "./stylesheet.js";
import { Table } from "./table.js";

/** @import { RunBoard, RunPosition } from "../game/run.js" */
/** @import { Child } from "./dom.js" */

await loadStylesheet("lone-board");

/** A number under its name. */
export class Counter {
  #value;

  /** @param {string} label */
  constructor(label) {
    this.#value = h("output", { "aria-live": "off", "aria-label": label });
    const caption = h("span", { "aria-hidden": "true" }, label);
    this.element = h("div", "lone-counter", caption, this.#value);
  }

  /** @param {number} value */
  show(value) {
    const text = value.toLocaleString("en");
    setText(styled(this.#value, { signs: text.length }), text);
  }
}

export class LoneBoard {
  #score = new Counter("Score");
  /** For what goes under the board, or beside it in a wide window. */
  controls = h("div", "lone-controls");

  /**
   * @param {RunBoard} kind
   * @param {{ title: string, subtitle: Child[], counter: Counter }} head The counter follows the score.
   */
  constructor({ rows, columns }, { title, subtitle, counter }) {
    this.table = new Table(columns, "The board", rows);
    const words = h("div", {}, h("h1", {}, title), h("p", "aside", ...subtitle));
    const head = h("div", "lone-head", words, this.#score.element, counter.element);
    this.element = h("section", "lone-board", head, this.table.element, this.controls);
    styled(this.element, { shape: columns / rows });
  }

  /**
   * @param {Pick<RunPosition, "cells" | "score">} position
   * @param {RunPosition["cause"]} [cause] The one move since the last call, to animate.
   */
  show({ cells, score }, cause) {
    this.table.confirm(cells, cause);
    this.table.draw();
    this.table.warn("");
    this.#score.show(score);
  }
}
