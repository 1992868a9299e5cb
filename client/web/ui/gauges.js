// What a mode can draw under a player's name: stones and reloading, the way to the target, or a chess clock.

import { boardOf, clockAt } from "../game/position.js";
import { h, setText, styled } from "./dom.js";
import { clockText } from "./wording.js";

/** @import { Position } from "../game/position.js" */

/** @typedef {{ element: HTMLElement, draw: (position: Position, nowMs: number) => void }} Gauge */

const MAX_STONES_DRAWN = 6;
const BLOCK_SHOWN_MS = 1800;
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

/** @param {number} ms Is rounded up, so that 0.0 never shows. */
const tenths = (ms) => (Math.ceil(ms / 100) / 10).toFixed(1);

/**
 * The stones on their way to a seat, and what its last throw cancelled. Both follow from the position
 * and the time, so a paused replay shows them too.
 * @type {(seat: number) => Gauge}
 */
function tray(seat) {
  const slots = Array.from({ length: MAX_STONES_DRAWN }, () => h("i", {}, h("div", "stone")));
  const blocked = h("b", "blocked");
  const label = h("span", "incoming");
  const element = h("div", "tray", blocked, h("div", "volley", ...slots), label);
  return {
    element,
    draw({ incoming, throws, traits: { flightMs = 1 } }, nowMs) {
      const { length: count, 0: dueMs = nowMs } = incoming[seat];
      slots.forEach((slot, index) => (slot.hidden = index >= count));
      // A stone that is overdue has found no empty cell, or is about to be reported.
      const when = dueMs > nowMs ? `in ${tenths(dueMs - nowMs)} s` : "due now";
      setText(label, count > 0 ? `${count} ${when}` : "None incoming");
      styled(element, { left: Math.max((dueMs - nowMs) / flightMs, 0) });
      element.classList.toggle("threat", count > 0);

      const last = throws[seat];
      const cancelled = last && nowMs < last.atMs + BLOCK_SHOWN_MS ? last.cancelled : 0;
      blocked.hidden = cancelled === 0;
      setText(blocked, cancelled > 0 ? `Blocked ${cancelled}` : "");
    },
  };
}

/** @type {(seat: number) => Gauge} Whether the seat is loaded, in rules that have reloading. */
function loader(seat) {
  const label = h("span");
  const element = h("div", "loader", h("i", {}, h("div", "stone")), label);
  return {
    element,
    draw({ loadedAtMs, traits: { reloadMs } }, nowMs) {
      element.hidden = !reloadMs;
      if (!reloadMs) return;
      const leftMs = Math.max(loadedAtMs[seat] - nowMs, 0);
      setText(label, leftMs > 0 ? `Reload ${tenths(leftMs)}` : "Loaded");
      styled(element, { progress: 1 - leftMs / reloadMs });
      element.classList.toggle("loaded", leftMs === 0);
    },
  };
}

/** @satisfies {Record<string, (seat: number) => Gauge>} */
export const GAUGES = {
  stones(seat) {
    const parts = [tray(seat), loader(seat)];
    return {
      element: h("div", "gauge stones", ...parts.map(({ element }) => element)),
      draw: (position, nowMs) => parts.forEach((part) => part.draw(position, nowMs)),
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
