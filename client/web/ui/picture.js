// Each mode at a glance, drawn with real boards.

import { STONE } from "../game/slide.js";
import { Board } from "./board.js";
import { h, svg } from "./dom.js";
import { Layout } from "./layout.js";

/** @import { Mode } from "../net/protocol.js" */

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

/** @type {Record<Mode, () => Element[]>} */
const SCENES = {
  MODE_BATTLE: () => [
    board("near", [0, 0, 2, 4, 0, 0, 32, 8, 2]),
    h("div", "throw", h("div", "stone"), sign("near", "M2 17Q11 3 22 15m-7-1 7 1 0-7")),
    board("far", [STONE, 2, 0, 4, STONE, 8, 16, 4, STONE]),
  ],
  MODE_RACE: () => [
    board("near", [0, 2, 0, 8, 0, 0, 2048, 64, 4]),
    sign("flag", "M5 22V3m0 1h15l-4 5 4 5H5"),
    board("far", [2, 0, 0, 16, 4, 0, 512, 256, 32]),
  ],
  MODE_DUEL: () => [
    sign("near", "M3 12h18m-7-7 7 7-7 7"),
    board("both", [0, 4, 2, 16, 16, 0, 2, 128, 8]),
    sign("far", "M21 12H3m7-7-7 7 7 7"),
  ],
};

/** @param {Mode} mode */
export const pictureOf = (mode) =>
  h("div", { class: "picture", "aria-hidden": "true" }, ...SCENES[mode]());
