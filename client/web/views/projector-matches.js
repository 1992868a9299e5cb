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
/** A round's matches are told one by one, so the first that were chosen may give way to better ones. */
const CHOICE_OPEN_MS = 1000;

/** @param {Pairing} pairing */
const matchIdOf = ({ matchIds }) => matchIds.at(-1) ?? "";

export class MatchGrid {
  element = h("div", "screen-matches");

  /** @type {LiveMatch[]} */
  #shown = [];
  /** The matches that were seen to end, for as long as the tournament still says that they are on. */
  #ended = new Set([""]);

  get isEmpty() {
    return this.#shown.length === 0;
  }

  /** @param {Tournament} tournament Its `current` has the best placed first. */
  follow({ current }) {
    const playing = current.filter(({ state }) => state === "PAIRING_STATE_PLAYING");
    for (const match of this.#shown) if (match.endedAt !== null) this.#ended.add(match.id);
    this.#ended = new Set(playing.map(matchIdOf).filter((id) => this.#ended.has(id)));
    const live = playing.filter((pairing) => !this.#ended.has(matchIdOf(pairing)));

    const now = performance.now();
    /** @type {(match: LiveMatch, ms: number) => boolean} */
    const isOverFor = ({ endedAt }, ms) => endedAt !== null && now - endedAt >= ms;
    /** @param {LiveMatch} match */
    const goesOn = (match) => current.some(({ number }) => number === match.pairing);
    const best = live.slice(0, MAX_MATCHES).map(matchIdOf);
    /** @param {LiveMatch} match */
    const givesWay = (match) =>
      match.endedAt === null
        ? now - match.chosenAt < CHOICE_OPEN_MS && !best.includes(match.id)
        : isOverFor(match, RESULT_MS);

    // The next match of a series takes the place of the last.
    for (const pairing of live) {
      const last = this.#shown.find((match) => match.pairing === pairing.number);
      if (last && last.id !== matchIdOf(pairing)) this.#put(pairing, last);
    }
    for (const pairing of live) {
      if (this.#shown.some(({ id }) => id === matchIdOf(pairing))) continue;
      const isAmongBest = best.includes(matchIdOf(pairing));
      const old = this.#shown.find((match) => givesWay(match) && (isAmongBest || match.endedAt));
      const isSpare = old && (!goesOn(old) || this.#shown.length === MAX_MATCHES);
      if (isSpare) this.#put(pairing, old);
      else if (this.#shown.length < MAX_MATCHES) this.#put(pairing);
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
