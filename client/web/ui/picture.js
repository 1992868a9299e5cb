// Each mode at a glance, drawn with real boards.

import { Board } from "./board.js";
import { h, svg } from "./dom.js";
import { Layout } from "./layout.js";

/** @import { ModeDefinition } from "../game/mode.js" */

/**
 * @param {string} corner
 * @param {number[]} cells
 */
function board(corner, cells) {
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

/** @param {ModeDefinition} mode */
export function pictureOf({ picture }) {
  const parts = picture.map((part) =>
    typeof part === "string" ? SIGNS[part]() : board(...Object.entries(part)[0]),
  );
  return h("div", { class: "picture", "aria-hidden": "true" }, ...parts);
}
