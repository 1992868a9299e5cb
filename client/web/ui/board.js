// Draws a board, and animates the way from each layout to the next. A mode's picture is made of boards.

import { STONE } from "../game/slide.js";
import { animate, flash, h, styled, svg } from "./dom.js";
import { Layout } from "./layout.js";

/** @import { ModeDefinition } from "../game/mode.js" */
/** @import { Direction } from "../net/protocol.js" */
/** @import { Exit, Piece } from "./layout.js" */

const SLIDE_MS = 100;
const FALL_MS = 170;
const SHARDS = 8;
const HIGHEST_COLOURED_RANK = 17;

/** @type {Record<Direction, string>} */
const NUDGES = {
  DIRECTION_LEFT: "-5px 0",
  DIRECTION_RIGHT: "5px 0",
  DIRECTION_UP: "0 -5px",
  DIRECTION_DOWN: "0 5px",
};

/** @param {number} value */
function faceOf(value) {
  if (value === STONE) return h("div", "stone");
  const text = String(value);
  const rank = Math.min(Math.log2(value), HIGHEST_COLOURED_RANK);
  // For a cell that is too small for all the digits: 2048 is 2k.
  const short = value < 1024 ? text : `${value / 1024}k`;
  const attributes = { class: "tile", "data-rank": rank, "data-short": short };
  const face = h("div", { ...attributes, "data-digits": text.length }, h("span", {}, text));
  return styled(face, { digits: text.length, signs: short.length });
}

export class Board {
  /** @type {Map<string, HTMLElement>} */
  #drawn = new Map();
  #columns;
  #field = h("div", { class: "field", "aria-hidden": "true" });
  /** When the pieces that are sliding will have arrived. */
  #arrival = 0;

  /** @param {number} columns */
  constructor(columns, rows = columns) {
    this.#columns = columns;
    for (let cell = 0; cell < rows * columns; cell++) {
      this.#field.append(this.#place(h("div", "socket"), cell));
    }
    this.element = styled(h("div", { class: "board", role: "img" }, this.#field), {
      size: columns,
      rows,
      slide: `${SLIDE_MS}ms`,
    });
  }

  /** @param {Layout} layout */
  draw({ pieces, exits }) {
    const before = this.#drawn;
    this.#drawn = new Map();
    pieces.forEach((piece, cell) => {
      const element = piece && before.get(piece.id);
      if (!element) return;
      before.delete(piece.id);
      this.#drawn.set(piece.id, this.#slide(element, cell));
    });
    for (const [id, element] of before) this.#remove(element, exits.get(id));
    pieces.forEach((piece, cell) => {
      if (piece && !this.#drawn.has(piece.id)) this.#add(piece, cell);
    });
  }

  /**
   * Slides the pieces and no more: two that are to merge lie on one cell until the next `draw`.
   * @param {Layout} layout The one that was drawn last.
   * @param {number[]} destinations By cell.
   */
  slideAhead({ pieces }, destinations) {
    // A piece that has only just been added slides from its cell only if it was laid out there.
    this.#field.getBoundingClientRect();
    pieces.forEach((piece, from) => {
      const element = piece && this.#drawn.get(piece.id);
      if (element) this.#slide(element, destinations[from]);
    });
  }

  /**
   * Shows that a slide had nowhere to go.
   * @param {Direction} direction
   */
  nudge(direction) {
    animate(this.element, { translate: ["0 0", NUDGES[direction], "0 0"] }, 140);
  }

  /**
   * @param {HTMLElement} element
   * @param {number} cell
   */
  #place(element, cell) {
    element.dataset.cell = String(cell);
    return styled(element, { x: cell % this.#columns, y: Math.floor(cell / this.#columns) });
  }

  /**
   * @param {HTMLElement} element
   * @param {number} cell
   */
  #slide(element, cell) {
    if (element.dataset.cell === String(cell)) return element;
    this.#arrival = performance.now() + SLIDE_MS;
    return this.#place(element, cell);
  }

  /**
   * @param {Piece} piece
   * @param {number} cell
   */
  #add({ id, value, origin }, cell) {
    const face = faceOf(value);
    const element = this.#place(h("div", { class: "piece", "data-value": value }, face), cell);
    this.#drawn.set(id, element);
    this.#field.append(element);
    if (origin === "dealt") return;

    const wait = Math.max(this.#arrival - performance.now(), 0);
    if (origin === "merged") {
      animate(face, { scale: [0, 1.2, 1], offset: [0, 0.4] }, 190, 0.6 * wait);
    } else if (value === STONE) {
      animate(
        face,
        { translate: ["0 -140%", "0 0"], scale: [1.7, 1], opacity: [0, 1, 1] },
        FALL_MS,
      );
      animate(this.element, { translate: ["0 0", "0 7px", "0 -2px", "0 0"] }, 220, 0.8 * FALL_MS);
      const ring = this.#place(h("div", "impact"), cell);
      flash(this.#field, ring, { opacity: [1, 0], outlineOffset: ["0px", "22px"] }, 500, FALL_MS);
    } else {
      animate(face, { scale: [0, 1] }, 150, 0.8 * wait);
    }
  }

  /**
   * @param {HTMLElement} element
   * @param {Exit | undefined} exit
   */
  #remove(element, exit) {
    if (!exit) {
      element.remove();
      return;
    }
    this.#slide(element, exit.cell).classList.add("leaving");
    setTimeout(() => element.remove(), 1.3 * SLIDE_MS);
    if (exit.crushed) this.#shatter(exit.cell);
  }

  /** @param {number} cell */
  #shatter(cell) {
    for (let shard = 0; shard < SHARDS; shard++) {
      const turn = `rotate(${shard / SHARDS + 0.05}turn)`;
      const transform = [`${turn} translate(15%) scale(.5)`, `${turn} translate(95%) scale(.15)`];
      const element = this.#place(h("div", "shard", faceOf(STONE)), cell);
      flash(this.#field, element, { transform, opacity: [1, 1, 0] }, 480, SLIDE_MS);
    }
  }
}

/**
 * @param {string} corner
 * @param {number[]} cells
 */
function smallBoard(corner, cells) {
  const drawn = new Board(3);
  drawn.draw(new Layout().matching(cells, "dealt"));
  drawn.element.classList.add(corner);
  return drawn.element;
}

/** @type {(kind: string, path: string) => SVGElement} */
const sign = (kind, path) =>
  svg("svg", { class: `sign ${kind}`, viewBox: "0 0 24 24" }, svg("path", { d: path }));

/** What a picture can have beside its boards. */
export const SIGNS = {
  throw: () => h("div", "throw", h("div", "stone"), sign("near", "M2 17Q11 3 22 15m-7-1 7 1 0-7")),
  flag: () => sign("flag", "M5 22V3m0 1h15l-4 5 4 5H5"),
  nearMoves: () => sign("near", "M3 12h18m-7-7 7 7-7 7"),
  farMoves: () => sign("far", "M21 12H3m7-7-7 7 7 7"),
};

/** @param {ModeDefinition} mode At a glance, drawn with real boards. */
export function pictureOf({ picture }) {
  const parts = picture.map((part) =>
    typeof part === "string" ? SIGNS[part]() : smallBoard(...Object.entries(part)[0]),
  );
  return h("div", { class: "picture", "aria-hidden": "true" }, ...parts);
}
