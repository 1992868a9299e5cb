// The top of the projector's screen: the title, what is played, and the round or the time.

import { server } from "../net/server-info.js";
import { knockoutRoundName } from "../ui/bracket.js";
import { h, heading } from "../ui/dom.js";
import { isTimeAttack, isTimed } from "../ui/formats.js";
import { kindOf, timeText } from "../ui/tournament-summary.js";
import { clockText } from "../ui/wording.js";
import { Panel } from "./projector-panel.js";
import { earliestRound } from "./projector-round.js";

/** @import { TournamentFeed } from "../net/tournament-feed.js" */
/** @import { Tournament } from "../net/tournament-types.js" */

const HOUR_MS = 3_600_000;

/** @param {number} ms Is rounded up, so that 0:00 shows only when the time is over. */
function countdownText(ms) {
  const whole = Math.ceil(Math.max(ms, 0) / 1000) * 1000;
  if (whole < HOUR_MS) return clockText(whole);
  return `${Math.floor(whole / HOUR_MS)}:${clockText(whole % HOUR_MS).padStart(5, "0")}`;
}

/**
 * @param {Tournament} tournament
 * @param {TournamentFeed} feed
 * @returns {[label: string, value: string]}
 */
function progressOf(tournament, { toldAt, pairings }) {
  const ageMs = performance.now() - toldAt;
  const { state, settings, round, rounds, current, startsInMs, endsInMs, end, held } = tournament;
  if (state === "TOURNAMENT_STATE_CANCELLED") return ["", ""];
  if (state === "TOURNAMENT_STATE_FINISHED") return ["", "Finished"];
  if (state === "TOURNAMENT_STATE_OPEN") {
    if (startsInMs === undefined) return ["Starts", "when the host says"];
    if (startsInMs < 24 * HOUR_MS) return ["Starts in", countdownText(startsInMs - ageMs)];
    return ["Starts", timeText(settings.startsAt ?? "")];
  }
  if (isTimed(settings.format)) {
    const leftMs = end === "TOURNAMENT_END_UNSPECIFIED" ? (endsInMs ?? 0) - ageMs : 0;
    if (leftMs > 0) return ["Time left", countdownText(leftMs)];
    return ["", isTimeAttack(settings.format) ? "Time is up" : "Last matches"];
  }
  if (settings.format === "TOURNAMENT_FORMAT_KNOCKOUT") {
    return [
      held ? "On hold" : "",
      knockoutRoundName(earliestRound(tournament, pairings ?? current), rounds),
    ];
  }
  return [held ? "On hold" : "", `Round ${Math.max(round, 1)} of ${rounds}`];
}

export class Header {
  #title = new Panel("screen-title");
  #progress = new Panel("screen-progress");
  element = h(
    "header",
    "screen-header",
    h("img", { src: "icon.svg", alt: "Tilebout" }),
    this.#title.element,
    this.#progress.element,
  );

  /**
   * @param {Tournament | null} tournament
   * @param {TournamentFeed} feed
   */
  show(tournament, feed) {
    const [label, value] = tournament ? progressOf(tournament, feed) : [];
    this.#progress.show([label, value], () => [h("small", {}, label), h("b", "one-line", value)]);

    const title = tournament?.settings.title ?? "Tournament";
    const summary = [server.words.name, tournament && kindOf(tournament)]
      .filter(Boolean)
      .join(" · ");
    this.#title.show([title, summary], () => {
      const element = heading(title);
      element.dir = "auto";
      return [h("div", "wrapping", element), h("p", "one-line", summary)];
    });
  }
}
