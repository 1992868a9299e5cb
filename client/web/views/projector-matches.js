// Chooses the matches that the projector shows, and keeps each in its place until it is over.

import { h } from "../ui/dom.js";
import { LiveMatch } from "./projector-match.js";
import { fitText } from "./projector-panel.js";

/** @import { Pairing, Tournament } from "../net/tournament-types.js" */

/** More boards would be too small for the back of a room. Each match takes a connection. */
export const MAX_MATCHES = 4;

/** How long a result stays before another match may take its place. */
const RESULT_MS = 4000;
/** With no match for its place it stays longer, so that the boards beside it move less often. */
const UNCONTESTED_RESULT_MS = 12_000;
/** A round's matches are told one by one. An empty grid waits up to this long for the rest of them. */
const OPENING_MS = 1500;

/** @param {Pairing} pairing */
const isOpening = ({ state, awaited, inMs = 0 }) =>
  state === "PAIRING_STATE_WAITING" && awaited.length === 0 && inMs < OPENING_MS;

/** @param {Pairing} pairing */
const matchIdOf = ({ matchIds }) => matchIds.at(-1) ?? "";

export class MatchGrid {
  element = h("div", "screen-matches");

  /** @type {LiveMatch[]} */
  #shown = [];
  /** The matches that were seen to end, for as long as the tournament still says that they are on. */
  #ended = new Set(/** @type {string[]} */ ([]));

  get isEmpty() {
    return this.#shown.length === 0;
  }

  /**
   * @param {Tournament} tournament Its `current` has the best placed first.
   * @param {number} toldAt When it came, by `performance.now()`.
   */
  follow({ current }, toldAt) {
    const now = performance.now();
    if (this.isEmpty && current.some(isOpening) && now < toldAt + OPENING_MS) return;

    const playing = current.filter(({ state }) => state === "PAIRING_STATE_PLAYING");
    for (const match of this.#shown) if (match.endedAt !== null) this.#ended.add(match.id);
    this.#ended = new Set(playing.map(matchIdOf).filter((id) => this.#ended.has(id)));
    const live = playing.filter((pairing) => !this.#ended.has(matchIdOf(pairing)));

    /** @type {(match: LiveMatch, ms: number) => boolean} */
    const isOverFor = ({ endedAt }, ms) => endedAt !== null && now - endedAt >= ms;
    /** @param {LiveMatch} match */
    const goesOn = (match) => current.some(({ number }) => number === match.pairing);

    // The next match of a series takes the place of the last.
    for (const pairing of live) {
      const last = this.#shown.find((match) => match.pairing === pairing.number);
      if (last && last.id !== matchIdOf(pairing)) this.#put(pairing, last);
    }
    for (const pairing of live) {
      if (this.#shown.some(({ id }) => id === matchIdOf(pairing))) continue;
      const over = this.#shown.filter((match) => isOverFor(match, RESULT_MS));
      const isFull = this.#shown.length === MAX_MATCHES;
      const old = over.find((match) => !goesOn(match)) ?? (isFull ? over[0] : undefined);
      if (old || !isFull) this.#put(pairing, old);
    }

    const isAnyOn = this.#shown.some((match) => !isOverFor(match, RESULT_MS));
    /** @param {LiveMatch} match */
    const staysMs = (match) => (isAnyOn || goesOn(match) ? UNCONTESTED_RESULT_MS : RESULT_MS);
    this.#remove(this.#shown.filter((match) => isOverFor(match, staysMs(match))));
  }

  clear() {
    this.#remove(this.#shown);
  }

  /**
   * @param {Pairing} pairing
   * @param {LiveMatch} [old] Whose place it takes.
   */
  #put(pairing, old) {
    const match = new LiveMatch(matchIdOf(pairing), pairing);
    this.element.insertBefore(match.element, old?.element ?? null);
    this.#shown.push(match);
    if (old) this.#remove([old]);
    else this.#resize();
  }

  /** @param {LiveMatch[]} matches */
  #remove(matches) {
    if (matches.length === 0) return;
    this.#shown = this.#shown.filter((match) => !matches.includes(match));
    for (const match of matches) {
      match.close();
      match.element.remove();
    }
    this.#resize();
  }

  #resize() {
    this.element.dataset.count = String(this.#shown.length);
    fitText(this.element);
  }
}
