// A review on the screen. It follows one seat, stands at one ply, and keeps its parts in step.

import { countUpTo } from "../../game/run-timeline.js";
import { isLetter, isPlainKey, listenToSwipes } from "../../ui/controls.js";
import { announce, h } from "../../ui/dom.js";
import { Choices } from "./choices.js";
import { Graph } from "./graph.js";
import { MistakeList } from "./mistake-list.js";
import { PositionView } from "./position-view.js";
import { Retry } from "./retry.js";
import { Stepper } from "./stepper.js";
import { Summary } from "./summary.js";

/** @import { Review, ReviewedMove } from "../../game/review.js" */
/** @import { Direction } from "../../net/protocol.js" */

/** How many moves an arrow key passes with Shift. */
const LEAP = 100;

const KEYS =
  "Left and right step, N and P go to the next and the previous mistake, and T tries it again.";

export class ReviewScreen {
  #review;
  #onMove;
  #signal;
  #seat = 0;
  #ply = 0;
  /** @type {number[]} */
  #stops = [];
  /** @type {Retry | null} */
  #retry = null;
  #summary;
  #graph;
  #position;
  #choices;
  #stepper;
  #list;
  #study;

  /**
   * @param {Review} review
   * @param {{ seat: number, ply?: number }} start With no ply, it shows the seat's worst move.
   * @param {string | undefined} caveat To add to what is not measured.
   * @param {(seat: number, ply: number) => void} onMove
   * @param {AbortSignal} signal
   */
  constructor(review, { seat, ply }, caveat, onMove, signal) {
    this.#review = review;
    this.#onMove = onMove;
    this.#signal = signal;
    this.#summary = new Summary(review, seat, caveat, (chosen) => this.#follow(chosen));
    this.#graph = new Graph(review, seat, (wanted) => this.#seek(wanted));
    this.#position = new PositionView(review.game, seat);
    this.#choices = new Choices(review, (direction) => this.#choose(direction));
    this.#stepper = new Stepper(review, {
      step: (by) => this.#step(by),
      leap: (by) => this.#leapToMistake(by),
      retry: () => this.#retryShown(),
    });
    this.#list = new MistakeList(review, {
      show: (move) => {
        this.#seek(move.ply);
        this.#study.scrollIntoView({ block: "nearest" });
      },
      retry: (moves) => this.#startRetry(moves),
    });
    const study = [this.#position, this.#choices, this.#stepper].map(({ element }) => element);
    this.#study = h("section", { class: "study", "aria-label": "Position" }, ...study);
    this.#list.element.append(h("p", "aside keys", KEYS));
    const parts = [this.#summary.element, this.#graph.element, this.#study, this.#list.element];
    this.element = h("div", "review-body", ...parts);

    listenToSwipes(this.#position.element, (direction) => this.#retry?.choose(direction));
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.#follow(seat, ply);
  }

  /**
   * @param {number} seat
   * @param {number} [ply]
   */
  #follow(seat, ply) {
    this.#endRetry();
    this.#seat = seat;
    this.#stops = this.#review.stopsOf(seat);
    for (const part of [this.#summary, this.#graph, this.#list]) part.follow(seat);
    this.#seek(ply ?? this.#review.costliestMoveOf(seat)?.ply ?? 0);
  }

  /** @param {number} ply It goes to the first stop from there on. */
  #seek(ply) {
    this.#endRetry();
    this.#show(this.#stops[countUpTo(this.#stops, ply - 1)] ?? this.#review.lastPly);
  }

  /** @param {number} by Stops. */
  #step(by) {
    const index = countUpTo(this.#stops, this.#ply - 1) + by;
    const ply = this.#stops[Math.min(Math.max(index, 0), this.#stops.length - 1)];
    if (ply === this.#ply) return;
    this.#show(ply, by === 1 ? this.#review.game.moves[this.#ply].direction : undefined);
  }

  /** @param {number} by 1 or -1. */
  #mistakeBeside(by) {
    const mistakes = this.#review.mistakes[this.#seat];
    if (by > 0) return mistakes.find(({ ply }) => ply > this.#ply);
    return mistakes.findLast(({ ply }) => ply < this.#ply);
  }

  /** @param {number} by 1 or -1. */
  #leapToMistake(by) {
    const mistake = this.#mistakeBeside(by);
    if (mistake) this.#show(mistake.ply);
    else announce(`There is no ${by > 0 ? "later" : "earlier"} mistake.`);
  }

  /**
   * @param {number} ply
   * @param {Direction} [cause] The slide that leads there, to animate.
   */
  #show(ply, cause) {
    this.#ply = ply;
    const move = this.#review.moveAt(ply);
    const isSecret = this.#retry !== null;
    this.#position.show(ply, this.#seat, cause);
    this.#position.mark(move, isSecret);
    this.#choices.show(move, isSecret);
    this.#stepper.show(move, {
      earlier: !!this.#mistakeBeside(-1),
      later: !!this.#mistakeBeside(1),
      back: ply > this.#stops[0],
    });
    this.#graph.show(ply, move);
    this.#list.show(ply);
    this.#onMove(this.#seat, ply);
  }

  /** @param {Direction} direction Of one of the four buttons. */
  #choose(direction) {
    if (this.#retry) this.#retry.choose(direction);
    else if (this.#review.moveAt(this.#ply)?.values.has(direction)) {
      this.#preview(direction === this.#position.previewed ? null : direction);
    }
  }

  /** @param {Direction | null} direction */
  #preview(direction) {
    this.#position.preview(direction);
    this.#choices.press(direction);
  }

  #retryShown() {
    const mistakes = this.#review.mistakes[this.#review.moveAt(this.#ply)?.seat ?? this.#seat];
    const move = mistakes.find(({ ply }) => ply === this.#ply);
    if (move) this.#startRetry([move]);
  }

  /** @param {ReviewedMove[]} moves */
  #startRetry(moves) {
    this.#endRetry();
    const stage = {
      /** @param {ReviewedMove} move */
      pose: (move) => this.#show(move.ply),
      /** @param {ReviewedMove} move */
      reveal: (move) => {
        this.#position.mark(move, false);
        this.#choices.show(move, false);
      },
      /** @param {Direction | null} direction */
      preview: (direction) => this.#preview(direction),
      /** @param {Direction} direction */
      nudge: (direction) => this.#position.nudge(direction),
      leave: () => {
        this.#seek(this.#ply);
        this.#stepper.focus();
      },
    };
    this.#retry = new Retry(moves, this.#review.unit, stage, this.#signal);
    this.#stepper.element.replaceWith(this.#retry.element);
    this.element.classList.add("trying");
    this.#retry.begin();
    this.#study.scrollIntoView({ block: "nearest" });
  }

  #endRetry() {
    this.#retry?.end();
    this.#retry?.element.replaceWith(this.#stepper.element);
    this.#retry = null;
    this.element.classList.remove("trying");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!isPlainKey(event)) return;
    const by = event.shiftKey ? LEAP : 1;
    const onSlider = this.#graph.element.contains(document.activeElement)
      ? { ArrowDown: -by, ArrowUp: by, PageDown: -LEAP, PageUp: LEAP }
      : {};
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowLeft: -by, ArrowRight: by, Home: -Infinity, End: Infinity, ...onSlider };
    const step = steps[event.key];
    if (isLetter(event, "B")) announce(this.#position.description);
    else if (this.#retry) return;
    else if (step) this.#step(step);
    else if (isLetter(event, "N")) this.#leapToMistake(1);
    else if (isLetter(event, "P")) this.#leapToMistake(-1);
    else if (isLetter(event, "T")) this.#retryShown();
    else return;
    event.preventDefault();
  }
}
