// A tournament in a few words, and as a row of a list.

import { h } from "./dom.js";
import { attackGoalOf, formatOf, isTimeAttack } from "./formats.js";
import { tournamentRoute } from "./places.js";
import { counted, dateText, ordinal, titleOf } from "./wording.js";

/** @import { Tournament, TournamentState } from "../net/tournament-types.js" */

/** @type {Record<TournamentState, [word: string, tone: string]>} */
const STATES = {
  TOURNAMENT_STATE_OPEN: ["Open", "near"],
  TOURNAMENT_STATE_RUNNING: ["Live", "alarm"],
  TOURNAMENT_STATE_FINISHED: ["Over", "plain"],
  TOURNAMENT_STATE_CANCELLED: ["Off", "plain"],
};

/** @param {TournamentState} state */
export function stateTag(state) {
  const [word, tone] = STATES[state] ?? ["?", "plain"];
  return h("span", `tag ${tone}`, word);
}

/** @param {Tournament} tournament */
export function kindOf({ settings, entrants }) {
  const { format, rules, firstTo, rated, eligibility } = settings;
  return [
    formatOf(format)?.name ?? "Unknown format",
    isTimeAttack(format) ? attackGoalOf(settings) : rules && titleOf(rules),
    firstTo > 1 && `First to ${firstTo}`,
    rated && "Rated",
    counted(entrants, eligibility === "ELIGIBILITY_BOTS" ? "bot" : "player"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {string} timestamp */
export const timeText = (timestamp) =>
  new Date(timestamp).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {{ id: string, title: string, state: TournamentState }} tournament
 * @param {...string} lines
 */
export const tournamentRow = ({ id, title, state }, ...lines) =>
  h(
    "li",
    {},
    h(
      "a",
      { class: "row tournament-row", href: tournamentRoute(id) },
      stateTag(state),
      h(
        "span",
        "stack",
        h("bdi", "name", title),
        ...lines.map((line) => line && h("small", "aside", line)),
      ),
    ),
  );

/** @param {Tournament} tournament */
function stageOf({ state, settings, host, round, rounds, standings, endedAt = "" }) {
  if (state === "TOURNAMENT_STATE_OPEN") {
    return settings.startsAt ? `Starts ${timeText(settings.startsAt)}` : `Hosted by ${host.name}`;
  }
  if (state === "TOURNAMENT_STATE_RUNNING") return rounds ? `Round ${round} of ${rounds}` : "";
  const winners = standings.filter(({ rank }) => rank === 1).map(({ player }) => player.name);
  const outcome = winners.length > 1 ? "First place is shared" : winners[0] && `${winners[0]} won`;
  return [outcome, endedAt && dateText(endedAt)].filter(Boolean).join(" · ");
}

/** @param {Tournament} tournament As the server lists it. */
export const listedRow = (tournament) =>
  tournamentRow(
    { ...tournament, title: tournament.settings.title },
    kindOf(tournament),
    stageOf(tournament),
  );

/** @param {Tournament} tournament As it is listed for one player, whose row is its only standing. */
export function playedRow(tournament) {
  const { standings, entrants, settings } = tournament;
  const place = standings[0]?.rank ? `${ordinal(standings[0].rank)} of ${entrants}` : "";
  return tournamentRow(
    { ...tournament, title: settings.title },
    kindOf(tournament),
    [place, stageOf({ ...tournament, standings: [] })].filter(Boolean).join(" · "),
  );
}
