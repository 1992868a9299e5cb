// Notes what a page asks of the real Web Audio, since a test cannot listen.

import { eventually } from "./browser.js";

function spyOnAudio() {
  const audio = (window.audio = { contexts: [], notes: [], loudest: 0 });
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      audio.contexts.push(this);
    }
  };
  const { start, stop } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) {
    this.note = { wave: this.type, hertz: Math.round(this.frequency.value), start: at };
    audio.notes.push(this.note);
    start.call(this, at);
  };
  OscillatorNode.prototype.stop = function (at) {
    this.note.stop = at;
    stop.call(this, at);
  };
  const { linearRampToValueAtTime } = AudioParam.prototype;
  AudioParam.prototype.linearRampToValueAtTime = function (value, at) {
    audio.loudest = Math.max(audio.loudest, value);
    return linearRampToValueAtTime.call(this, value, at);
  };
}

export async function listenedTo(profile) {
  await profile.addInitScript(spyOnAudio);
  return profile;
}

/** Each sound's notes, as `notesOn` gives them. */
export const NOTES = {
  found: "triangle 392, triangle 659, triangle 784",
  challenged: "triangle 587, triangle 440, triangle 587, triangle 880",
  countdown: "sine 523",
  go: "sine 1047",
  lowTime: "triangle 1397",
  fired: "sawtooth 262",
  incoming: "square 784",
  landed: "triangle 196",
  won: "triangle 523, triangle 659, triangle 784, triangle 1047",
  lost: "triangle 392, triangle 311, triangle 262",
  drawn: "triangle 392, triangle 392",
};

/** All that the page has played. */
export const notesOn = (page) =>
  page.evaluate(() => window.audio.notes.map(({ wave, hertz }) => `${wave} ${hertz}`).join(", "));

export const plays = (page, notes) =>
  eventually(() => notesOn(page).then((all) => (all.includes(notes) ? notes : all)), notes);

export const contextsOn = (page) =>
  page.evaluate(() => window.audio.contexts.map(({ state }) => state));

/** After a tap or a key. */
export const isAudible = (page) =>
  eventually(async () => (await contextsOn(page)).at(-1), "running");
