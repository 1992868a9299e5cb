// The times to a board's milestones, beside those that are to be beaten.

import { h } from "../../ui/dom.js";
import { gapText, runTimeText } from "../../ui/run-wording.js";

/** @import { RunBoard } from "../../game/run.js" */
/** @import { RunMirror } from "../../net/run-mirror.js" */

/**
 * @typedef {object} Pace
 * @property {number} tile
 * @property {number} atMs
 * @property {boolean} [isThisRun] A best that the run itself has set, so the one before is not known.
 */

/** @type {(paces: Pace[], tile: number) => Pace | undefined} */
const paceTo = (paces, tile) => paces.find((pace) => pace.tile === tile);

/** @type {(run: RunMirror) => Pace[]} */
export const ownPaces = ({ earlierBests, info }) =>
  earlierBests.map(({ tile, timeMs, runId }) => ({
    tile,
    atMs: Number(timeMs),
    isThisRun: runId === info.id,
  }));

/** @param {number} tile */
export const tileChip = (tile) =>
  h("b", { class: "tile-chip", "data-rank": Math.log2(tile) }, String(tile));

/**
 * For a screen reader.
 * @type {(split: Pace, paces: Pace[]) => string}
 */
export function splitText({ tile, atMs }, paces) {
  const gapMs = atMs - (paceTo(paces, tile)?.atMs ?? atMs);
  const gap = gapMs && `, ${runTimeText(Math.abs(gapMs))} ${gapMs < 0 ? "ahead" : "behind"}`;
  return `${tile} in ${runTimeText(atMs)}${gap || ""}.`;
}

/**
 * A milestone that is still to come shows the time to beat.
 * @param {RunBoard} kind
 * @param {Pace[]} splits
 * @param {Pace[]} paces
 * @param {string} whose What the paces are, such as "best".
 */
export function splitList({ milestones }, splits, paces = [], whose = "") {
  const items = milestones.map((tile) => {
    const [own, pace] = [paceTo(splits, tile), paceTo(paces, tile)];
    const atMs = (own ?? pace)?.atMs;
    let gap = h("small", {}, pace && whose);
    if (own && pace) {
      const isAhead = pace.isThisRun || own.atMs < pace.atMs;
      const text = pace.isThisRun ? whose : gapText(own.atMs - pace.atMs);
      gap = h("small", isAhead ? "ahead" : "behind", text);
    }
    const time = h("span", {}, atMs === undefined ? "–" : runTimeText(atMs));
    return h("li", { class: own && "reached" }, tileChip(tile), time, gap);
  });
  return h("ol", { class: "splits", "aria-label": "Times to the milestones" }, ...items);
}
