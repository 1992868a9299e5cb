// How a tournament ended, for the projector: the podium, or why it was cancelled.

import { h } from "../ui/dom.js";
import { achievementOf, formatOf } from "../ui/formats.js";
import { message, nameOf } from "./projector-panel.js";

/** @import { Standing, Tournament, TournamentEnd } from "../net/tournament-types.js" */
/** @import { TournamentFormat } from "../net/tournament-types.js" */

const PODIUM_RANKS = 3;
const MAX_NAMES = 5;

/** @type {Partial<Record<TournamentEnd, string>>} */
const WHY_CANCELLED = {
  TOURNAMENT_END_HOST: "The host has cancelled this tournament.",
  TOURNAMENT_END_OPERATOR: "The server's operator has cancelled this tournament.",
  TOURNAMENT_END_TOO_FEW: "Too few had entered by the start.",
  TOURNAMENT_END_EXPIRED: "The host did not start it in time.",
};

/** @type {Partial<Record<TournamentEnd, string>>} */
const WHY_EARLY = {
  TOURNAMENT_END_HOST: "The host finished it early.",
  TOURNAMENT_END_NO_PAIRING: "No more pairings could be made.",
  TOURNAMENT_END_LIMIT: "It reached the limit on pairings.",
};

/** @param {Tournament} tournament */
export const cancellation = ({ end }) => message("Cancelled", WHY_CANCELLED[end]);

/**
 * @param {Standing[]} sharers Of one rank.
 * @param {boolean} mayBeMore Whether the standings end with them, and are not whole.
 * @param {boolean} hasPoints
 */
function stepOf(sharers, mayBeMore, hasPoints) {
  const { rank } = sharers[0];
  const named = sharers.length > MAX_NAMES ? sharers.slice(0, MAX_NAMES - 1) : sharers;
  const more = sharers.length - named.length;
  const rest = mayBeMore ? "and others" : more > 0 && `and ${more} more`;
  const score = achievementOf(sharers[0]);
  const note = [sharers.length > 1 && "Shared", hasPoints && score].filter(Boolean).join(" · ");
  return h(
    "li",
    { "data-medal": rank, "data-sharers": sharers.length },
    ...named.map(({ player }) => nameOf(player)),
    rest && h("span", "screen-more", rest),
    h("div", "screen-step", h("b", {}, String(rank)), h("span", {}, note)),
  );
}

/**
 * Empty unless a tie-break decided a place on the podium.
 * @type {(format: TournamentFormat, standings: Standing[]) => string}
 */
function tieBreakText(format, standings) {
  const wasNeeded = standings.some(({ rank, points }, index) => {
    const next = standings[index + 1];
    return rank <= PODIUM_RANKS && next?.points === points && next.rank !== rank;
  });
  // A term ends in the abbreviation that heads its column in the page's standings.
  const terms = formatOf(format)?.tieBreaks.map(([term]) => term.replace(/ \(.*/, "")) ?? [];
  return wasNeeded && terms.length > 0 ? `Tie-break: ${terms.join(", then ")}.` : "";
}

/**
 * @param {Tournament} tournament
 * @param {Standing[]} standings Best first, and perhaps only the first of them.
 */
export function winners({ entrants, settings, end }, standings) {
  const scorers = standings.filter(({ points }) => points > 0);
  if (scorers.length === 0) return message("No winner", "It ended before anybody had scored.");

  const isKnockout = settings.format === "TOURNAMENT_FORMAT_KNOCKOUT";
  const last = standings.length < entrants ? standings.at(-1) : undefined;
  const steps = Array.from({ length: PODIUM_RANKS }, (_, index) =>
    standings.filter(({ rank }) => rank === index + 1),
  ).filter((sharers) => sharers.length > 0);
  const [first] = steps;
  const headline = first.length > 1 ? "First place is shared" : `${first[0].player.name} wins`;
  return [
    h("h2", "screen-winner one-line", headline),
    h("p", "screen-part", `${WHY_EARLY[end] ?? ""} ${tieBreakText(settings.format, standings)}`),
    h(
      "ol",
      "screen-podium",
      ...steps.map((sharers) => stepOf(sharers, sharers.at(-1) === last, !isKnockout)),
    ),
  ];
}
