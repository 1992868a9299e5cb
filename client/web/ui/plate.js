// A seat's name and score, and its mode's gauge.

import { flash, h, setText } from "./dom.js";
import { ratingText, scoreText } from "./wording.js";

/** @import { Player } from "../net/protocol.js" */
/** @import { Gauge } from "./gauges.js" */

/** Guests, house bots and deleted players have a space in their name, and no page. */
const REGISTERED_NAME = /^[\w-]+$/;

const MAX_MISSILES = 6;

/** @param {Player} player */
export const playerName = ({ name, fromFile }) =>
  REGISTERED_NAME.test(name) && !fromFile
    ? h("a", { class: "name", href: `#/player/${name}` }, name)
    : h("span", "name", name);

export class Plate {
  #score = h("output", { "aria-live": "off", "aria-label": "Score" }, "0");
  #points = h("div", "score", this.#score);
  #shownScore = 0;
  #name;
  #away = h("span", { class: "tag alarm", hidden: true }, "Away");

  /**
   * @param {Player} player
   * @param {Gauge} gauge
   * @param {boolean} isYou
   */
  constructor(player, gauge, isYou) {
    this.gauge = gauge;
    const rating = player.rating && h("span", "rating", ratingText(player.rating));
    const you = isYou && h("span", "tag", "You");
    this.#name = playerName(player);
    const who = h("div", "who", this.#name, rating, you, this.#away);
    this.element = h("div", "plate", who, this.#points, this.gauge.element);
  }

  /** @param {Player} player */
  showName(player) {
    const name = playerName(player);
    this.#name.replaceWith(name);
    this.#name = name;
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
   * Sends stones flying from a board to this plate's tray.
   * @param {Element} board
   * @param {number} count
   */
  catchStones(board, count) {
    const from = board.getBoundingClientRect();
    const to = this.gauge.element.getBoundingClientRect();
    const [x, y] = [from.x + from.width / 2 - to.x, from.y + from.height / 2 - to.y];
    for (let stone = 0; stone < Math.min(count, MAX_MISSILES); stone++) {
      const arc = Math.min(y, 0) / 2 - 30 + 14 * stone;
      const translate = [`${x}px ${y}px`, `${x / 2}px ${arc}px`, `${16 * stone}px 0`];
      const frames = {
        translate,
        scale: [2.6, 2.2, 1],
        rotate: ["0turn", "1turn"],
        opacity: [1, 1],
      };
      flash(this.gauge.element, h("div", "missile", h("div", "stone")), frames, 420, 50 * stone);
    }
  }
}
