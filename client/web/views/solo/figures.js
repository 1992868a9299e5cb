// The three figures above a run: its score, what it is up against, and its time.

import { flash, h, setText } from "../../ui/dom.js";
import { runTimeText } from "../../ui/run-wording.js";
import { scoreText } from "../../ui/wording.js";

/** @type {(label: string, value: HTMLElement) => HTMLElement} */
const figure = (label, value) => h("div", {}, h("dt", {}, label), value);

export class Figures {
  #points = h("span", "run-score", "0");
  #score = h("dd", {}, this.#points);
  #mark = h("dd", "run-mark");
  #time = h("span", { role: "timer" });

  /** @param {string} markLabel */
  constructor(markLabel) {
    this.element = h(
      "dl",
      "run-figures",
      figure("Score", this.#score),
      figure(markLabel, this.#mark),
      figure("Time", h("dd", "run-time", this.#time)),
    );
  }

  /** @type {(score: number, mark: string, nowMs: number) => void} */
  show(score, mark, nowMs) {
    setText(this.#points, scoreText(score));
    setText(this.#mark, mark);
    setText(this.#time, runTimeText(nowMs, 1));
  }

  /** @param {number} gain Of one move. */
  celebrate(gain) {
    this.#score.querySelector(".gain")?.remove();
    const rising = h("span", { class: "gain", "aria-hidden": "true" }, `+${gain}`);
    flash(this.#score, rising, { translate: ["0 0", "0 -1.1em"], opacity: [1, 1, 0] }, 600);
  }
}
