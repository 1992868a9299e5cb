// What comes next for the player in a tournament, and where they stand, in words. It is loaded only
// for a player who has entered one.

import { announce, everyTick, h, setText } from "./dom.js";
import { counted, countedPoints, ordinal, waitText } from "./wording.js";

/** @import { Participant } from "../net/participant.js" */
/** @import { Status } from "../net/protocol.js" */
/** @import { Entry } from "../net/tournament-types.js" */

/** @typedef {[headline: string, why?: string]} Words */

/** @type {(entry: Entry) => Words} */
function betweenRounds({ format, round, rounds, unfinished, bye }) {
  const matches = counted(unfinished, "other match", "other matches");
  const sitsOut = format === "TOURNAMENT_FORMAT_ROUND_ROBIN" ? "You sit this round out." : "";
  const why = bye ? sitsOut || "You have a bye." : "";
  if (format === "TOURNAMENT_FORMAT_KNOCKOUT") {
    return ["You are through to the next round", `${why} Your opponent is not known yet.`];
  }
  if (unfinished === 0) return ["The next round is being paired", why];
  return [`${round === rounds ? "The last round" : `Round ${round}`} waits for ${matches}`, why];
}

/** @type {(entry: Entry) => Words} */
function withdrawn({ format, standing }) {
  const why = "You are not paired until you return.";
  if (standing.state === "ENTRANT_STATE_NO_SHOW") return ["You missed your match", why];
  return [format === "TOURNAMENT_FORMAT_ARENA" ? "You have paused" : "You have left", why];
}

/** @type {(entry: Entry) => Words} */
function atEnd({ state, standing }) {
  if (state === "TOURNAMENT_STATE_CANCELLED") return ["The tournament is cancelled"];
  if (standing.state === "ENTRANT_STATE_REMOVED") return ["You were removed from the tournament"];
  if (state === "TOURNAMENT_STATE_FINISHED") return ["The tournament is over"];
  if (standing.state === "ENTRANT_STATE_ELIMINATED") return ["You are knocked out"];
  if (standing.state === "ENTRANT_STATE_NO_SHOW") return ["You missed your match, and are out"];
  if (standing.state === "ENTRANT_STATE_WITHDRAWN") return ["You have left"];
  return ["You have played your last match", "Others are still playing."];
}

/**
 * @param {Entry} entry
 * @param {Status} status
 * @param {number} [leftMs] Of `entry.inMs`, for words that count down.
 * @returns {Words}
 */
export function nextOf(entry, { matchId, series }, leftMs) {
  const opponent = entry.opponent?.name;
  const soon =
    leftMs !== undefined && leftMs > 0
      ? `in ${waitText(leftMs).replace(/(\d) /g, "$1\u00a0")}`
      : "soon";
  switch (entry.next) {
    case "NEXT_START": {
      const when = entry.inMs === undefined ? "when the host says" : leftMs ? soon : "at its time";
      return [
        "You are in",
        `It starts ${when}. Keep this site open, and your match opens by itself.`,
      ];
    }
    case "NEXT_MATCH":
      return [`Next you play ${opponent}`, `The match opens by itself ${soon}.`];
    case "NEXT_ARRIVAL": {
      const isOtherSeries =
        series?.finished === false && series.players.every(({ name }) => name !== opponent);
      if (matchId || isOtherSeries) {
        return [`${opponent} is waiting for you`, `End your other match, or you forfeit ${soon}.`];
      }
      return [`Waiting for ${opponent}`, `They are away or playing, and forfeit ${soon}.`];
    }
    case "NEXT_RESULT":
      return [`You are playing ${opponent}`];
    case "NEXT_ROUND":
      return betweenRounds(entry);
    case "NEXT_OPPONENT":
      return ["Waiting for an opponent", "You are paired as soon as somebody is free."];
    case "NEXT_HOST":
      return ["The host holds the next round"];
    case "NEXT_RETURN":
      return withdrawn(entry);
    case "NEXT_NOTHING":
      return atEnd(entry);
    default:
      return ["You are in"];
  }
}

/** @param {Entry} entry Gives "" while a place means nothing. */
export function placeOf({ state, format, entrants, bye, standing }) {
  const { rank, points, wins, draws, losses, streak = 0 } = standing;
  const isKnockout = format === "TOURNAMENT_FORMAT_KNOCKOUT";
  const place = `${ordinal(rank)} of ${entrants.toLocaleString("en")}`;
  const score = isKnockout ? "" : ` with ${countedPoints(points)}`;
  if (state === "TOURNAMENT_STATE_FINISHED") return `You came ${place}${score}.`;
  const hasResult = bye || points + wins + draws + losses > 0;
  if (state !== "TOURNAMENT_STATE_RUNNING" || isKnockout || !hasResult) return "";
  return `You are ${place}${score}.${streak >= 2 ? " Your next match counts double." : ""}`;
}

/** Says what comes next and where the player stands, and counts down. */
export class EntryLine {
  #headline = h("b");
  #why = h("span", { role: "timer" });
  #place = h("span");
  element;

  #participant;
  /** @type {Entry | undefined} */
  #entry;

  /**
   * @param {Participant} participant
   * @param {AbortSignal} signal
   * @param {HTMLElement} element For it to fill.
   */
  constructor(participant, signal, element = h("p", { hidden: true })) {
    this.element = element;
    element.className = "entry-line";
    element.append(this.#headline, this.#why, this.#place);
    this.#participant = participant;
    everyTick(() => this.#entry?.inMs && this.show(this.#entry), signal);
  }

  /** @param {Entry | undefined} entry Of the participant's status. None hides the line. */
  show(entry) {
    this.#entry = entry;
    this.element.hidden = !entry;
    if (!entry) return;
    const { status, toldAt, connection } = this.#participant;
    // Another tab's status does not say when it was told.
    const leftMs =
      connection.caughtUp && entry.inMs ? toldAt + entry.inMs - performance.now() : undefined;
    const [headline, why = ""] = nextOf(entry, status, leftMs);
    if (headline !== this.#headline.textContent) announce(`${headline}. ${why} ${placeOf(entry)}`);
    setText(this.#headline, headline);
    setText(this.#why, why.trim());
    setText(this.#place, placeOf(entry));
  }
}
