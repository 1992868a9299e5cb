// "Try it again": poses mistakes one after another, and judges each slide that the player tries.

import { judgeTry } from "../../game/review.js";
import { listenToKeys } from "../../ui/controls.js";
import { announce, h, setChildren, showChildren } from "../../ui/dom.js";
import { actions, button } from "../../ui/notice.js";
import { scoreText } from "../../ui/wording.js";
import { amount, answerToTry, wayName, wayOf } from "./wording.js";

/** @import { ReviewedMove } from "../../game/review.js" */
/** @import { Direction } from "../../net/protocol.js" */
/** @import { ReviewUnit } from "../../net/review-api.js" */

/**
 * What it needs of the screen.
 * @typedef {object} Stage
 * @property {(move: ReviewedMove) => void} pose Shows the position without its values.
 * @property {(move: ReviewedMove) => void} reveal
 * @property {(direction: Direction | null) => void} preview
 * @property {(direction: Direction) => void} nudge
 * @property {() => void} leave
 */

/** How long the board shows a try that was not good enough. */
const TAKE_BACK_MS = 900;

export class Retry {
  #moves;
  #unit;
  #stage;
  #life = new AbortController();
  #index = 0;
  #isAnswered = false;
  #hasMissed = false;
  #foundAtOnce = 0;
  #timer = 0;
  #comment = h("p", "comment");
  #buttons = actions();
  #answer = button("Show the answer", () => this.#giveAnswer());
  #next = button("Next", () => this.#pose(this.#index + 1), "primary");
  #stop = button("Stop", () => this.#stage.leave());
  #done = button("Back to the review", () => this.#stage.leave(), "primary");
  element = h("div", { class: "stepper retry", tabindex: -1 }, this.#comment, this.#buttons);

  /**
   * @param {ReviewedMove[]} moves At least one.
   * @param {ReviewUnit} unit
   * @param {Stage} stage
   * @param {AbortSignal} signal
   */
  constructor(moves, unit, stage, signal) {
    this.#moves = moves;
    this.#unit = unit;
    this.#stage = stage;
    const life = this.#life.signal;
    signal.addEventListener("abort", () => this.end(), { signal: life });
    listenToKeys((direction, held) => held || this.choose(direction), life);
    addEventListener("keydown", ({ key }) => key === "Escape" && stage.leave(), { signal: life });
  }

  /** Once its element is on the screen. */
  begin() {
    this.#pose(0);
  }

  end() {
    this.#life.abort();
    clearTimeout(this.#timer);
  }

  /** @param {Direction} direction */
  choose(direction) {
    const move = this.#moves[this.#index];
    const judgement = judgeTry(move, direction);
    const text = answerToTry(move, direction, judgement, this.#unit);
    const isGood = judgement === "best" || judgement === "close";
    if (judgement === "no move") {
      this.#stage.nudge(direction);
      this.#say(text, "");
      return;
    }
    clearTimeout(this.#timer);
    if (!this.#isAnswered && isGood) {
      if (!this.#hasMissed) this.#foundAtOnce++;
      this.#reveal();
    }
    this.#stage.preview(direction);
    if (!this.#isAnswered) {
      this.#hasMissed = true;
      this.#timer = setTimeout(() => this.#stage.preview(null), TAKE_BACK_MS);
    }
    this.#say(this.#isAnswered ? text : `${text} Try another.`, isGood ? "right" : "wrong");
  }

  /** @param {number} index */
  #pose(index) {
    const move = this.#moves[(this.#index = index)];
    this.#isAnswered = this.#hasMissed = false;
    this.#stage.pose(move);
    showChildren(this.#buttons, [this.#answer, this.#stop]);
    // On a button, a second Enter after "Next" would give the answer away.
    this.element.focus({ preventScroll: true });
    const cost = amount(move.loss, this.#unit);
    this.#say(`${wayName(move.played)} cost ${cost}. Find a better move, by a key or a swipe.`, "");
  }

  #giveAnswer() {
    const { best, loss } = this.#moves[this.#index];
    clearTimeout(this.#timer);
    this.#reveal();
    this.#stage.preview(null);
    this.#say(`The best move is ${wayOf(best)}. It saves ${amount(loss, this.#unit)}.`, "");
  }

  #reveal() {
    this.#isAnswered = true;
    this.#stage.reveal(this.#moves[this.#index]);
    const buttons = this.#index + 1 < this.#moves.length ? [this.#next, this.#stop] : [this.#done];
    showChildren(this.#buttons, buttons);
    buttons[0].focus({ preventScroll: true });
  }

  /**
   * @param {string} text
   * @param {"right" | "wrong" | ""} outcome
   */
  #say(text, outcome) {
    const { length } = this.#moves;
    const isOver = this.#isAnswered && this.#index + 1 === length;
    const count = isOver
      ? `${scoreText(this.#foundAtOnce)} of ${scoreText(length)} at the first try`
      : `${scoreText(this.#index + 1)} of ${scoreText(length)}`;
    const title = `Move ${scoreText(this.#moves[this.#index].number)} again`;
    const head = h("span", "comment-head", h("b", {}, title), length > 1 && h("small", {}, count));
    setChildren(this.#comment, head, text);
    this.element.dataset.outcome = outcome;
    announce(`${title}. ${text}${isOver && length > 1 ? ` ${count}.` : ""}`);
  }
}
