// The page's sounds, which it makes from oscillators, and the button that mutes them.
//
// A sound is played at once or not at all. None is kept for a context that is not running, and none
// starts again while it is still sounding. So at most one of each plays, however fast a match goes.

import { saved, SCOPE } from "../net/saved.js";
import { h, svg } from "./dom.js";

/** @import { MatchEvent } from "../game/position.js" */

/**
 * Pitches are in semitones from middle C. With `to`, the pitch glides there.
 * @typedef {{ pitch: number, to?: number, ms: number, afterMs?: number, wave?: OscillatorType,
 *   loudness?: number }} Note
 */

/** @type {(stepMs: number, lastMs: number, ...pitches: number[]) => Note[]} */
const tune = (stepMs, lastMs, ...pitches) =>
  pitches.map((pitch, index) => ({
    pitch,
    afterMs: index * stepMs,
    ms: index === pitches.length - 1 ? lastMs : 1.5 * stepMs,
    wave: "triangle",
  }));

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  merge: [{ pitch: 0, ms: 90, wave: "triangle", loudness: 0.7 }],
  fired: [{ pitch: 0, to: 24, ms: 220, wave: "sawtooth", loudness: 0.3 }],
  incoming: [{ pitch: 19, to: 2, ms: 380, wave: "square", loudness: 0.25 }],
  landed: [{ pitch: -5, to: -22, ms: 160, wave: "triangle" }],
  countdown: [{ pitch: 12, ms: 120 }],
  go: [{ pitch: 24, ms: 320 }],
  lowTime: [{ pitch: 29, ms: 60, wave: "triangle", loudness: 0.7 }],
  found: tune(110, 320, 7, 16, 19),
  challenged: tune(140, 260, 14, 9, 14, 21),
  won: tune(110, 520, 12, 16, 19, 24),
  lost: tune(170, 520, 7, 3, 0),
  drawn: tune(190, 380, 7, 7),
};

/** @typedef {keyof typeof SOUNDS} SoundName */

const MIDDLE_C_HZ = 261.63;
/** Of one note, where 1 is full scale. */
const PEAK = 0.08;
/** What is left of its peak when a note ends. */
const FADED = 0.02;
/** A note that started at its peak would click. */
const ATTACK_S = 0.006;

/** A larger tile sounds higher, up a pentatonic scale from the 4. */
const MERGE_PITCHES = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24];

/** Browsers let sound begin only in one of these, and differ in which. */
const GESTURES = ["keydown", "pointerup", "touchend", "click"];

/** Asks the other tabs for a choice that they could not store. */
const WHAT_IS_CHOSEN = "what is chosen";

/** @type {AudioContext | null} */
let context = null;
/**
 * When each sound will have ended, by the context's clock.
 * @type {Map<SoundName, number>}
 */
const endsAt = new Map();
let hasHadGesture = navigator.userActivation?.hasBeenActive ?? false;
/** @type {BroadcastChannel | null} */
let channel = null;

const isMuted = () => saved.muted.get() === true;

/** Brings the context and the buttons in line with the choice. */
function applyChoice() {
  const muted = isMuted();
  for (const button of document.querySelectorAll(".mute")) button.ariaPressed = String(muted);
  if (muted) {
    // A context that was only suspended would later play the rest of its notes.
    context?.close().catch(() => {});
    context = null;
    endsAt.clear();
  } else if (hasHadGesture && context?.state !== "running") {
    try {
      (context ??= new AudioContext()).resume().catch(() => {});
    } catch {
      // A browser with no audio plays in silence.
    }
  }
}

function toggleMute() {
  saved.muted.set(!isMuted());
  if (!saved.muted.isStored) channel?.postMessage(isMuted());
  applyChoice();
}

/** @param {MessageEvent<boolean | string>} message */
function hearOtherTab({ data }) {
  if (typeof data === "boolean") {
    saved.muted.set(data);
    applyChoice();
  } else if (!saved.muted.isStored) {
    channel?.postMessage(isMuted());
  }
}

/** Sound begins with the visitor's first tap or key, unless it is muted in this tab or another. */
function prepareSound() {
  const wake = () => {
    hasHadGesture = true;
    if (context?.state !== "running") applyChoice();
  };
  for (const gesture of GESTURES) addEventListener(gesture, wake, { capture: true });
  addEventListener("storage", applyChoice);
  addEventListener("pageshow", applyChoice);
  try {
    channel = new BroadcastChannel(`${SCOPE}:muted`);
    channel.addEventListener("message", hearOtherTab);
    channel.postMessage(WHAT_IS_CHOSEN);
  } catch {
    // Some browsers refuse this along with storage.
  }
  applyChoice();
}

/**
 * @param {AudioContext} output
 * @param {Note} note
 * @param {number} raised By this many semitones.
 * @returns {number} When it ends.
 */
function playNote(output, { pitch, to, ms, afterMs = 0, wave = "sine", loudness = 1 }, raised) {
  /** @param {number} semitones */
  const hertz = (semitones) => MIDDLE_C_HZ * 2 ** ((semitones + raised) / 12);
  const start = output.currentTime + afterMs / 1000;
  const end = start + ms / 1000;
  const oscillator = new OscillatorNode(output, { type: wave, frequency: hertz(pitch) });
  if (to !== undefined) {
    oscillator.frequency.setValueAtTime(hertz(pitch), start);
    oscillator.frequency.exponentialRampToValueAtTime(hertz(to), end);
  }
  const envelope = new GainNode(output, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(PEAK * loudness, start + ATTACK_S);
  envelope.gain.exponentialRampToValueAtTime(PEAK * loudness * FADED, end);
  oscillator.connect(envelope).connect(output.destination);
  oscillator.addEventListener("ended", () => envelope.disconnect());
  oscillator.start(start);
  oscillator.stop(end);
  return end;
}

/**
 * @param {SoundName} name
 * @param {number} raised By this many semitones.
 */
export function playSound(name, raised = 0) {
  const output = context;
  if (output?.state !== "running" || output.currentTime < (endsAt.get(name) ?? 0)) return;
  endsAt.set(name, Math.max(...SOUNDS[name].map((note) => playNote(output, note, raised))));
}

/**
 * The opponent's own merges are silent.
 * @param {MatchEvent} event
 * @param {number} listener The player's seat.
 */
export function playEvent({ seat, direction, merged, cancelled, sent }, listener) {
  if (seat !== listener) {
    if (sent > 0) playSound("incoming");
    return;
  }
  if (!direction) playSound("landed");
  if (cancelled + sent > 0) playSound("fired");
  if (merged.length === 0) return;
  const rank = Math.log2(Math.max(...merged)) - 2;
  playSound("merge", MERGE_PITCHES[Math.min(rank, MERGE_PITCHES.length - 1)]);
}

export function muteButton() {
  const icon = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: "M3 9.5v5h3.5L11 19V5L6.5 9.5z", fill: "currentColor" }),
    svg("path", { class: "when-on", d: "M15 9a4 4 0 0 1 0 6M18 6a8.2 8.2 0 0 1 0 12" }),
    svg("path", { class: "when-off", d: "M15.5 9l6 6m0-6l-6 6" }),
  );
  const attributes = { "aria-label": "Mute", title: "Mute", "aria-pressed": String(isMuted()) };
  return h("button", { type: "button", class: "mute", ...attributes, click: toggleMute }, icon);
}

prepareSound();
