// Plays a timeline in an arena, with controls to pause, step, scrub and change the speed.

import { isPlainKey } from "./controls.js";
import { everyTick, h, setText } from "./dom.js";
import { button } from "./notice.js";
import { clockText } from "./wording.js";

/** @import { Timeline } from "../game/timeline.js" */
/** @import { Arena } from "./arena.js" */

const SPEEDS = [0.5, 1, 2, 4, 8, 16];

/** More events than this in one tick are jumped over, not animated. */
const MAX_STEPS_A_TICK = 4;

export class Scrubber {
  #timeline;
  #arena;
  #endMs;
  #seq = 0;
  #nowMs = 0;
  #playing = false;
  #lastTick = 0;
  #slider;
  #time = h("span", "time");
  #toggle = button("Play", () => this.#playOrPause(), "primary");
  #speed = h(
    "select",
    { "aria-label": "Speed" },
    ...SPEEDS.map((value) => h("option", { value, selected: value === 2 }, `${value}×`)),
  );

  /**
   * @param {Timeline} timeline
   * @param {number} endMs
   * @param {Arena} arena
   * @param {AbortSignal} signal
   */
  constructor(timeline, endMs, arena, signal) {
    this.#timeline = timeline;
    this.#endMs = endMs;
    this.#arena = arena;
    this.#slider = h("input", {
      type: "range",
      "aria-label": "Position",
      max: timeline.lastSeq,
      input: () => this.#seek(this.#slider.valueAsNumber),
    });
    /** @type {(sign: string, label: string, by: number) => HTMLElement} */
    const step = (sign, label, by) =>
      Object.assign(
        button(sign, () => this.#seek(this.#seq + by)),
        { ariaLabel: label },
      );
    const steps = [step("‹", "Step back", -1), step("›", "Step forward", 1)];
    this.element = h(
      "div",
      "scrubber",
      this.#slider,
      this.#toggle,
      ...steps,
      this.#time,
      this.#speed,
    );

    this.#show(0);
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    everyTick(() => this.#tick(), signal);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    const isControl = target instanceof Element && target.closest("button, a, select, summary");
    if (!isPlainKey(event) || target === this.#speed || (key === " " && isControl)) return;
    const seq = { ArrowLeft: this.#seq - 1, ArrowRight: this.#seq + 1, Home: 0, End: Infinity }[
      key
    ];
    if (key === " ") this.#playOrPause();
    else if (seq !== undefined) this.#seek(seq);
    else return;
    event.preventDefault();
  }

  #playOrPause() {
    if (!this.#playing && this.#nowMs >= this.#endMs) this.#seek(0);
    this.#playing = !this.#playing;
  }

  /** @param {number} wanted */
  #seek(wanted) {
    const { lastSeq } = this.#timeline;
    const seq = Math.min(Math.max(wanted, 0), lastSeq);
    this.#playing = false;
    this.#nowMs = wanted > 0 && seq === lastSeq ? this.#endMs : this.#timeline.timeOf(seq);
    this.#show(seq);
  }

  /** @param {number} seq */
  #show(seq) {
    this.#seq = seq;
    this.#slider.valueAsNumber = seq;
    this.#slider.ariaValueText = `Event ${seq} of ${this.#timeline.lastSeq}`;
    this.#arena.show(this.#timeline.positionAt(seq));
  }

  #tick() {
    const now = performance.now();
    if (this.#playing && !document.hidden) this.#advance(now - this.#lastTick);
    this.#lastTick = now;
    this.#arena.tick(this.#nowMs, this.#nowMs < this.#endMs);
    setText(this.#toggle, this.#playing ? "Pause" : "Play");
    setText(this.#time, `${clockText(this.#nowMs)} / ${clockText(this.#endMs)}`);
  }

  /** @param {number} elapsedMs */
  #advance(elapsedMs) {
    this.#nowMs = Math.min(this.#nowMs + elapsedMs * Number(this.#speed.value), this.#endMs);
    this.#playing = this.#nowMs < this.#endMs;
    let due = this.#seq;
    while (this.#timeline.timeOf(due + 1) <= this.#nowMs) due++;
    if (due - this.#seq > MAX_STEPS_A_TICK) this.#show(due);
    while (this.#seq < due) this.#show(this.#seq + 1);
  }
}
