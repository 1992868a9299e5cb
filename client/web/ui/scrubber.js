// Plays a match or a run, with controls to pause, step, scrub and change the speed.

import { isPlainKey } from "./controls.js";
import { everyTick, h, setText, styled } from "./dom.js";
import { button } from "./notice.js";

/**
 * What is played. Its events are numbered from 1, and its times are those of the playing.
 * @typedef {object} Show
 * @property {string} eventName Such as "Move".
 * @property {number} lastSeq
 * @property {number} endMs
 * @property {(seq: number) => number} timeOf It is 0 for 0, and Infinity past the last event.
 * @property {(seq: number) => void} showAfter Draws how things stand after that event.
 * @property {(nowMs: number) => string} tick Draws what changes with time, and gives the time in words.
 * @property {number[]} [marks] The events to mark on the slider.
 */

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 64, 256];

/** How many events an arrow key passes with Shift. */
const LEAP = 100;

/** More events than this in one tick are jumped over, not animated. */
const MAX_STEPS_A_TICK = 4;

export class Scrubber {
  #played;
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
   * @param {Show} played
   * @param {AbortSignal} signal
   */
  constructor(played, signal) {
    this.#played = played;
    this.#slider = h("input", {
      type: "range",
      "aria-label": "Position",
      max: played.lastSeq,
      input: () => this.seek(this.#slider.valueAsNumber),
    });
    /** @type {(sign: string, label: string, by: number) => HTMLElement} */
    const step = (sign, label, by) =>
      Object.assign(
        button(sign, () => this.seek(this.#seq + by)),
        { ariaLabel: label },
      );
    const steps = [step("‹", "Step back", -1), step("›", "Step forward", 1)];
    const marks = (played.marks ?? []).map((seq) => styled(h("i"), { at: seq / played.lastSeq }));
    this.element = h(
      "div",
      "scrubber",
      marks.length > 0 ? h("div", "marked", this.#slider, ...marks) : this.#slider,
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
    const by = event.shiftKey ? LEAP : 1;
    const seq = { ArrowLeft: this.#seq - by, ArrowRight: this.#seq + by, Home: 0, End: Infinity }[
      key
    ];
    if (key === " ") this.#playOrPause();
    else if (seq !== undefined) this.seek(seq);
    else return;
    event.preventDefault();
  }

  #playOrPause() {
    if (!this.#playing && this.#nowMs >= this.#played.endMs) this.seek(0);
    this.#playing = !this.#playing;
  }

  /** @param {number} wanted An event to pause after. */
  seek(wanted) {
    const { lastSeq } = this.#played;
    const seq = Math.min(Math.max(wanted, 0), lastSeq);
    this.#playing = false;
    this.#nowMs = wanted > 0 && seq === lastSeq ? this.#played.endMs : this.#played.timeOf(seq);
    this.#show(seq);
  }

  /** @param {number} seq */
  #show(seq) {
    this.#seq = seq;
    this.#slider.valueAsNumber = seq;
    this.#slider.ariaValueText = `${this.#played.eventName} ${seq} of ${this.#played.lastSeq}`;
    this.#played.showAfter(seq);
  }

  #tick() {
    const now = performance.now();
    if (this.#playing && !document.hidden) this.#advance(now - this.#lastTick);
    this.#lastTick = now;
    setText(this.#toggle, this.#playing ? "Pause" : "Play");
    setText(this.#time, this.#played.tick(this.#nowMs));
  }

  /** @param {number} elapsedMs */
  #advance(elapsedMs) {
    this.#nowMs = Math.min(this.#nowMs + elapsedMs * Number(this.#speed.value), this.#played.endMs);
    this.#playing = this.#nowMs < this.#played.endMs;
    let due = this.#seq;
    while (this.#played.timeOf(due + 1) <= this.#nowMs) due++;
    if (due - this.#seq > MAX_STEPS_A_TICK) this.#show(due);
    while (this.#seq < due) this.#show(this.#seq + 1);
  }
}
