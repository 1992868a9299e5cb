// A rating over a player's matches.

import { h, styled, svg } from "./dom.js";
import { counted } from "./wording.js";

const GRID_STEPS = [10, 25, 50, 100, 250, 500, 1000];
const MAX_GRID_GAPS = 4;

/** More than the chart is wide in pixels. */
const COLUMNS = 800;

/**
 * The indices to draw: the first, the last, and each column's lowest and highest, so that a long
 * history keeps its peaks.
 * @param {number[]} values
 */
export function outlineOf(values) {
  const drawn = new Set([0, values.length - 1]);
  const width = Math.ceil(values.length / COLUMNS);
  for (let start = 0; start < values.length; start += width) {
    const column = values.slice(start, start + width);
    drawn.add(start + column.indexOf(Math.min(...column)));
    drawn.add(start + column.indexOf(Math.max(...column)));
  }
  return [...drawn].sort((a, b) => a - b);
}

/** @param {number[]} ratings Before the first match and after each, so two at least. */
export function ratingChart(ratings) {
  const outline = outlineOf(ratings);
  const drawn = outline.map((index) => ratings[index]);
  const [least, most] = [Math.min(...drawn), Math.max(...drawn)];
  const step = GRID_STEPS.find((size) => most - least <= size * MAX_GRID_GAPS) ?? most - least;
  const low = Math.floor(least / step) * step;
  const high = (Math.floor(most / step) + 1) * step;
  /** @param {number} rating */
  const yOf = (rating) => (100 * (high - rating)) / (high - low);

  const last = ratings.length - 1;
  const points = outline.map((index) => `${(100 * index) / last},${yOf(ratings[index])}`).join(" ");
  const lines = Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step);
  const [from, to] = [ratings[0], ratings[last]].map(Math.round);
  const summary = `From ${from} to ${to} in ${counted(last, "rated match", "rated matches")}`;
  return h(
    "figure",
    "chart",
    h(
      "div",
      { class: "plot", "aria-hidden": "true" },
      ...lines.map((rating) => styled(h("span", "rule", String(rating)), { y: yOf(rating) })),
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("polygon", { points: `0,100 ${points} 100,100` }),
        svg("polyline", { points }),
      ),
      styled(h("i", "dot"), { y: yOf(ratings[last]) }),
    ),
    h("figcaption", {}, summary),
  );
}
