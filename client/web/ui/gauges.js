// What a mode can draw under a player's name: incoming stones, the way to the target, or a chess clock.

import { boardOf, clockAt, STONE_FLIGHT_MS } from "../game/position.js";
import { h, setText, styled } from "./dom.js";
import { clockText } from "./wording.js";

/** @import { Position } from "../game/position.js" */

/** @typedef {{ element: HTMLElement, draw: (position: Position, nowMs: number) => void }} Gauge */

const MAX_STONES_DRAWN = 5;
const LOW_TIME_MS = 10_000;

/**
 * @param {HTMLElement} element
 * @param {number} leftMs
 */
export function showClock(element, leftMs) {
  const low = leftMs < LOW_TIME_MS;
  setText(element, low ? (Math.max(leftMs, 0) / 1000).toFixed(1) : clockText(leftMs + 999));
  element.classList.toggle("low", low);
}

/** @satisfies {Record<string, (seat: number) => Gauge>} */
export const GAUGES = {
  stones(seat) {
    const label = h("span");
    const slots = Array.from({ length: MAX_STONES_DRAWN }, () => h("i", {}, h("div", "stone")));
    const element = h("div", "gauge tray", ...slots, label);
    return {
      element,
      draw({ incoming }, nowMs) {
        const stones = incoming[seat];
        slots.forEach((slot, index) => {
          slot.hidden = index >= stones.length;
          if (!slot.hidden) styled(slot, { fuse: (stones[index] - nowMs) / STONE_FLIGHT_MS });
        });
        setText(label, `${stones.length || "No stones"} incoming`);
        element.classList.toggle("threat", stones.length > 0);
      },
    };
  },

  target(seat) {
    const label = h("span");
    const element = h("div", "gauge track", label);
    return {
      element,
      draw(position) {
        const best = Math.max(...boardOf(position, seat), 2);
        const target = position.rules.targetTile ?? best;
        styled(element, { progress: Math.log2(best) / Math.log2(target) });
        setText(label, `${best} of ${target}`);
      },
    };
  },

  clock(seat) {
    const element = h("div", { class: "gauge clock", role: "timer" });
    return { element, draw: (position, now) => showClock(element, clockAt(position, seat, now)) };
  },
};
