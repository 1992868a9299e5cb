// What comes next for the player in a tournament, and where they stand, in words. It is loaded only
// for a player who has entered one.

import { saved } from "../net/saved.js";
import { announce, everyTick, h, setText } from "./dom.js";
import { achievementOf, isTimeAttack, isTimed } from "./formats.js";
import { currentPath, tournamentRoute } from "./places.js";
import { counted, ordinal, waitText } from "./wording.js";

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
  const why = isTimeAttack(format)
    ? "Your best run still counts, and you can return."
    : "You are not paired until you return.";
  if (standing.state === "ENTRANT_STATE_NO_SHOW") return ["You missed your match", why];
  return [isTimed(format) ? "You have paused" : "You have left", why];
}

/** @type {(entry: Entry) => Words} */
function atEnd({ state, format, standing }) {
  if (state === "TOURNAMENT_STATE_CANCELLED") return ["The tournament is cancelled"];
  if (standing.state === "ENTRANT_STATE_REMOVED") return ["You were removed from the tournament"];
  if (state === "TOURNAMENT_STATE_FINISHED") return ["The tournament is over"];
  if (standing.state === "ENTRANT_STATE_ELIMINATED") return ["You are knocked out"];
  if (standing.state === "ENTRANT_STATE_NO_SHOW") return ["You missed your match, and are out"];
  if (standing.state === "ENTRANT_STATE_WITHDRAWN") return ["You have left"];
  if (isTimeAttack(format)) return ["Time is up", "The last runs are being counted."];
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
      const first = isTimeAttack(entry.format) ? "first run" : "match";
      return [
        "You are in",
        `It starts ${when}. Keep this site open, and your ${first} opens by itself.`,
      ];
    }
    case "NEXT_RUNS":
      return ["Play your runs", `The best one counts.${leftMs ? ` It ends ${soon}.` : ""}`];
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
  const score = isKnockout ? "" : ` with ${achievementOf(standing)}`;
  if (state === "TOURNAMENT_STATE_FINISHED") return `You came ${place}${score}.`;
  const hasResult = bye || points + wins + draws + losses > 0;
  if (state !== "TOURNAMENT_STATE_RUNNING" || isKnockout || !hasResult) return "";
  return `You are ${place}${score}.${streak >= 2 ? " Your next match counts double." : ""}`;
}

/** @param {string} id Of a time attack. */
export const runsRoute = (id) => `${tournamentRoute(id)}/runs`;

/**
 * Takes the player to a time attack's runs when it starts, or once their match has ended. It does so
 * once, so that they are free to look at the standings.
 * @param {Participant} participant
 */
export function goToRunsWhenDue(participant) {
  const look = () => {
    const { status, isConnecting, isUpToDate, isPlaying } = participant;
    const due = status.entries?.filter(({ next }) => next === "NEXT_RUNS") ?? [];
    if (due.length === 0 || !isConnecting || !isUpToDate || isPlaying) return;
    const begun = saved.attacksBegun.get() ?? [];
    const id = due.find(({ tournamentId }) => !begun.includes(tournamentId))?.tournamentId;
    if (!id) return;
    saved.attacksBegun.set(due.map(({ tournamentId }) => tournamentId));
    if (`#/${currentPath()}` === runsRoute(id)) return;
    import("./sound.js").then(
      ({ playSound }) => playSound("found"),
      () => {},
    );
    location.assign(runsRoute(id));
  };
  participant.addEventListener("change", look);
  look();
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
