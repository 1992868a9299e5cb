// A series in words, and its line on a match's result.

import { other } from "../game/position.js";
import { announce, everyTick, h, setChildren, setText } from "./dom.js";

/** @import { Series, SeriesScore } from "../net/protocol.js" */

/** @type {(wins: number[], first: number) => string} */
const winsText = (wins, first) => `${wins[first]}–${wins[other(first)]}`;

/** @type {(score: SeriesScore, near: number) => string} The wins of seat `near` come first. */
export const seriesScoreText = ({ wins, firstTo }, near) =>
  `${winsText(wins, near)}, first to ${firstTo}`;

/**
 * @param {Series} series
 * @param {number | null} you The reader's side.
 * @returns {{ headline: string, why: string }}
 */
export function standingOf({ players, wins, firstTo, finished, end, winner, matches }, you) {
  /** @type {(side: number, verb: string) => string} */
  const does = (side, verb) => (side === you ? `You ${verb}` : `${players[side].name} ${verb}s`);
  if (!finished) {
    const ahead = wins[0] > wins[1] ? 0 : 1;
    const who =
      wins[0] === wins[1] ? "The series is level at" : `${does(ahead, "lead")} the series`;
    return { headline: `${who} ${winsText(wins, ahead)}`, why: `First to ${firstTo}.` };
  }
  const limit = `It stops after ${matches.length} matches.`;
  if (winner === undefined) {
    if (end === "SERIES_END_MATCH_LIMIT") {
      return { headline: `The series is drawn ${winsText(wins, 0)}`, why: limit };
    }
    const neither = end === "SERIES_END_NO_SHOW" ? "Neither player came within a minute." : "";
    return { headline: "The series is called off", why: neither };
  }
  const loser = other(winner) === you ? "You" : players[other(winner)].name;
  const reasons = new Map([
    ["SERIES_END_MATCH_LIMIT", limit],
    ["SERIES_END_LEFT", `${loser} left it.`],
    ["SERIES_END_NO_SHOW", `${loser} did not come within a minute.`],
  ]);
  const first = you ?? winner;
  const verb = first === winner ? "win" : "lose";
  const headline = `${does(first, verb)} the series ${winsText(wins, first)}`;
  return { headline, why: reasons.get(end) ?? "" };
}

export class SeriesLine {
  #headline = h("b");
  #why = h("span");
  #next = h("span", { role: "timer" });
  element = h("p", { class: "series-line", hidden: true }, this.#headline, this.#why, this.#next);

  /**
   * When the next match is due by `performance.now()`; null if none is.
   * @type {number | null}
   */
  #dueAt = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    everyTick(() => this.#tick(), signal);
  }

  /**
   * @param {Series} series
   * @param {number | null} you The reader's side.
   * @param {number} toldAt When its status came, by `performance.now()`.
   */
  show(series, you, toldAt) {
    const { headline, why } = standingOf(series, you);
    if (headline !== this.#headline.textContent) announce(`${headline}. ${why}`);
    const [, words, score] = headline.match(/^(.*?)(\d+–\d+)?$/) ?? [];
    setChildren(this.#headline, words, h("span", "wins", score ?? ""));
    setText(this.#why, why);
    this.#dueAt = series.finished ? null : toldAt + (series.nextMatchInMs ?? 0);
    this.element.hidden = false;
    this.#tick();
  }

  #tick() {
    const seconds = Math.ceil(((this.#dueAt ?? 0) - performance.now()) / 1000);
    const text = seconds > 0 ? `Next match in ${seconds} s.` : "The next match is coming.";
    setText(this.#next, this.#dueAt === null ? "" : text);
  }
}

/** @type {(series: Series, matchId: string) => boolean} Whether its score includes that match. */
export const hasCounted = ({ matches }, matchId) =>
  matches.some(({ id, reason }) => id === matchId && reason !== "END_REASON_UNSPECIFIED");
