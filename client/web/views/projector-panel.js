// What the parts of the projector's screen share: drawing only after a change, and fitting text.

import { h, setChildren } from "../ui/dom.js";
import { shrinkToFit } from "../ui/fit.js";

/** @import { Player } from "../net/protocol.js" */

/** How long each page of a list stays. */
const PAGE_MS = 8000;

const FITTED = ".one-line, .wrapping, .name, .tie-name, .bracket h3";

/** @param {HTMLElement} root */
export function fitText(root) {
  const boxes = root.matches(FITTED) ? [root] : [...root.querySelectorAll(FITTED)];
  shrinkToFit(boxes.filter((box) => box instanceof HTMLElement));
}

/** @param {number} count Of pages that take turns. Gives the one whose turn it is, from 0. */
export const pageNow = (count) => Math.floor(performance.now() / PAGE_MS) % Math.max(count, 1);

/** @param {Player} player */
export const nameOf = ({ name }) => h("span", "name", name);

/** @type {(title: string, text?: string) => HTMLElement} */
export const message = (title, text) =>
  h("div", "screen-message", h("h2", {}, title), text && h("p", {}, text));

export class Panel {
  #shown = "";

  /** @param {string} className */
  constructor(className) {
    this.element = h("div", className);
  }

  /**
   * @param {unknown} facts All that the content depends on. It is built only if they have changed.
   * @param {() => HTMLElement | HTMLElement[]} build
   */
  show(facts, build) {
    const key = JSON.stringify(facts);
    if (key === this.#shown) return;
    this.#shown = key;
    setChildren(this.element, ...[build()].flat());
    fitText(this.element);
  }
}
