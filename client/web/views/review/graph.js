// How the game stood after each move. It is also the slider that goes there.

import { outlineOf } from "../../ui/chart.js";
import { h, setChildren, styled, svg } from "../../ui/dom.js";
import { scoreText } from "../../ui/wording.js";
import { figure } from "./wording.js";

/** @import { Review, ReviewedMove } from "../../game/review.js" */

/** Of a seat's mistakes, the costliest get a dot. */
const MAX_DOTS = 40;

/** A press this near to a turning point means that one, of the many moves that a pixel can hold. */
const SNAP_PIXELS = 10;

/** @param {number} most The top of a graph that holds this, at a round number. */
function roundTop(most) {
  const step = 10 ** Math.floor(Math.log10(Math.max(most, 10))) / 5;
  return (Math.floor(most / step) + 1) * step;
}

export class Graph {
  #review;
  /** Of the player whose chance goes up, in a match. */
  #name;
  #values;
  #top;
  /** @type {ReviewedMove[]} */
  #turningPoints = [];
  #reading = h("b");
  #dots = h("div", "dots");
  #cursor = h("i", "cursor");
  #plot;

  /**
   * @param {Review} review
   * @param {number} near The seat whose chance goes up.
   * @param {(ply: number) => void} seek
   */
  constructor(review, near, seek) {
    const { standing, scores, lastPly } = review;
    this.#review = review;
    this.#name = review.seats.length > 1 ? review.game.names[near] : null;
    this.#values = near === 0 ? standing : standing.map((chance) => 100 - chance);
    this.#top = scores ? roundTop(standing.reduce((a, b) => Math.max(a, b))) : 100;
    const { title, kind, layers, labels } = this.#partsFor(near);
    this.#plot = h(
      "div",
      {
        class: `graph-plot ${kind}`,
        role: "slider",
        tabindex: 0,
        "aria-label": "How the game stood",
        "aria-valuemin": 0,
        "aria-valuemax": lastPly,
      },
      ...layers,
      ...labels.map((text) => h("span", "edge-label", text)),
      this.#dots,
      this.#cursor,
    );
    const caption = h("div", "graph-caption", h("h2", {}, title), this.#reading);
    this.element = h("section", "card graph", caption, this.#plot);
    this.#listen(seek);
  }

  /** @param {number} seat */
  follow(seat) {
    this.#turningPoints = this.#review.turningPointsOf(seat);
    const costliest = this.#review.mistakes[seat]
      .filter((move) => !move.isTurningPoint)
      .sort((a, b) => b.loss - a.loss);
    /** @type {(move: ReviewedMove, text: string) => HTMLElement} */
    const dot = ({ ply, grade }, text) => this.#put(h("i", { "data-grade": grade }, text), ply);
    setChildren(
      this.#dots,
      ...costliest.slice(0, MAX_DOTS).map((move) => dot(move, "")),
      ...this.#turningPoints.map((move, index) => dot(move, String(index + 1))),
    );
  }

  /**
   * @param {number} ply
   * @param {ReviewedMove | null} move The next one.
   */
  show(ply, move) {
    const name = this.#name;
    const value = figure(this.#values[ply], this.#review.unit);
    const reading = name === null ? value : `${name} ${value}`;
    setChildren(this.#reading, name !== null && h("span", "name", name), ` ${value}`);
    this.#put(this.#cursor, ply);
    this.#plot.ariaValueNow = String(ply);
    this.#plot.ariaValueText = `${move ? `Before move ${move.number}` : "At the end"}: ${reading}`;
  }

  /** @param {number} near */
  #partsFor(near) {
    const { game, seats, scores } = this.#review;
    if (seats.length > 1) {
      return {
        title: "Chance to win",
        kind: "of-chances",
        layers: ["near", "far"].map((corner) => this.#area(corner, this.#values, 50)),
        labels: [game.names[near], game.names[1 - near]],
      };
    }
    const hope = this.#area("hope", this.#values, 0);
    return {
      title: scores ? "Final score with best play" : "The board's safety",
      kind: scores ? "of-points" : "of-safety",
      layers: scores ? [hope, this.#area("scored", scores, 0)] : [hope],
      labels: scores ? [scoreText(this.#top), "Score so far"] : ["Safe", "Locked"],
    };
  }

  /** @param {number} ply From 0 to 1. */
  #xOf(ply) {
    return ply / Math.max(this.#review.lastPly, 1);
  }

  /** @param {number} value From 0 at the top to 1. */
  #yOf(value) {
    return 1 - value / this.#top;
  }

  /** @type {(element: HTMLElement, ply: number) => HTMLElement} */
  #put = (element, ply) => styled(element, { x: this.#xOf(ply), y: this.#yOf(this.#values[ply]) });

  /**
   * @param {string} kind
   * @param {number[]} values By ply.
   * @param {number} base From which it is filled.
   */
  #area(kind, values, base) {
    const points = outlineOf(values)
      .map(
        (ply) =>
          `${(1000 * this.#xOf(ply)).toFixed(2)},${(100 * this.#yOf(values[ply])).toFixed(2)}`,
      )
      .join(" ");
    const floor = 100 * this.#yOf(base);
    const end = 1000 * this.#xOf(this.#review.lastPly);
    return svg(
      "svg",
      { class: kind, viewBox: "0 0 1000 100", preserveAspectRatio: "none" },
      svg("polygon", { points: `0,${floor} ${points} ${end},${floor}` }),
      svg("polyline", { points }),
    );
  }

  /** @param {(ply: number) => void} seek */
  #listen(seek) {
    /** @type {PointerEvent | null} The press, until it has become a drag. */
    let press = null;
    /** @type {(event: PointerEvent, snaps: boolean) => void} */
    const go = ({ clientX }, snaps) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      const x = Math.min(Math.max((clientX - left) / width, 0), 1);
      /** @param {ReviewedMove} move */
      const pixelsTo = ({ ply }) => Math.abs(this.#xOf(ply) - x) * width;
      const [nearest] = this.#turningPoints.toSorted((a, b) => pixelsTo(a) - pixelsTo(b));
      const isNear = snaps && nearest && pixelsTo(nearest) <= SNAP_PIXELS;
      seek(isNear ? nearest.ply : Math.round(x * this.#review.lastPly));
    };
    this.#plot.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      press = event;
      this.#plot.setPointerCapture(event.pointerId);
      // A finger may be about to scroll the page.
      if (event.pointerType === "mouse") go(event, true);
    });
    this.#plot.addEventListener("pointermove", (event) => {
      if (!this.#plot.hasPointerCapture(event.pointerId)) return;
      if (press && Math.abs(event.clientX - press.clientX) < SNAP_PIXELS) return;
      press = null;
      go(event, false);
    });
    this.#plot.addEventListener("pointerup", () => {
      if (press) go(press, true);
      press = null;
    });
  }
}
