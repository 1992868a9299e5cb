// A seat's name and score, and what its mode adds: incoming stones, the way to the target, or a
// chess clock.

import { boardOf, clockAt, STONE_FLIGHT_MS } from "../game/position.js";
import { animate, flash, h, setText, styled } from "./dom.js";
import { playerName } from "./listing.js";
import { clockText, ratingText, scoreText } from "./wording.js";

/** @import { Position } from "../game/position.js" */
/** @import { Mode, Player } from "../net/protocol.js" */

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

/** @type {Record<Mode, (seat: number) => Gauge>} */
const GAUGES = {
  MODE_BATTLE(seat) {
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

  MODE_RACE(seat) {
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

  MODE_DUEL(seat) {
    const element = h("div", { class: "gauge clock", role: "timer" });
    return { element, draw: (position, now) => showClock(element, clockAt(position, seat, now)) };
  },
};

export class Plate {
  #score = h("output", { "aria-live": "off", "aria-label": "Score" }, "0");
  #points = h("div", "score", this.#score);
  #shownScore = 0;
  #away = h("span", { class: "tag alarm", hidden: true }, "Away");

  /**
   * @param {Player} player
   * @param {number} seat
   * @param {Mode} mode
   * @param {boolean} isYou
   */
  constructor(player, seat, mode, isYou) {
    this.gauge = GAUGES[mode](seat);
    const rating = player.rating && h("span", "rating", ratingText(player.rating));
    const you = isYou && h("span", "tag", "You");
    const who = h("div", "who", playerName(player), rating, you, this.#away);
    this.element = h("div", "plate", who, this.#points, this.gauge.element);
  }

  /** @param {boolean} away */
  set away(away) {
    this.#away.hidden = !away;
  }

  /**
   * @param {number} score
   * @param {boolean} celebrate Whether a rise is news.
   */
  showScore(score, celebrate) {
    const gain = score - this.#shownScore;
    this.#shownScore = score;
    setText(this.#score, scoreText(score));
    if (gain <= 0 || !celebrate) return;
    this.#points.querySelector(".gain")?.remove();
    const rising = h("span", { class: "gain", "aria-hidden": "true" }, `+${gain}`);
    flash(this.#points, rising, { translate: ["0 0", "0 -1.1em"], opacity: [1, 1, 0] }, 600);
  }

  /**
   * Sends a stone flying from a board to this plate's tray.
   * @param {Element} board
   */
  catchStone(board) {
    const from = board.getBoundingClientRect();
    const to = this.gauge.element.getBoundingClientRect();
    const [x, y] = [from.x + from.width / 2 - to.x, from.y + from.height / 2 - to.y];
    const translate = [`${x}px ${y}px`, `${x / 2}px ${Math.min(y, 0) / 2 - 30}px`, "0 0"];
    const frames = { translate, scale: [2.6, 2.2, 1], rotate: ["0turn", "1turn"], opacity: [1, 1] };
    flash(this.gauge.element, h("div", "missile", h("div", "stone")), frames, 420);
  }

  /** Shows that a throw cancelled an incoming stone. */
  blockStone() {
    flash(this.gauge.element, h("b", "blocked", "Blocked"), { opacity: [1, 1, 1, 0] }, 900);
    animate(this.gauge.element, { scale: [1, 1.05, 1] }, 200);
  }
}
