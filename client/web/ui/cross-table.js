// Who did what against whom. A Swiss has a column for each round, since few of its entrants meet, and
// any other format a column for each opponent.

import { h } from "./dom.js";
import { matchRoute } from "./pairings.js";
import { entrantButton } from "./standings.js";
import { pointsText } from "./wording.js";

/** @import { Pairing, Standing, Tournament } from "../net/tournament-types.js" */

/** @typedef {{ pairing: Pairing, side: number }} Part One entrant's part in a pairing. */

/** @param {Part} part */
const opponentIn = ({ pairing, side }) => pairing.entrants[1 - side];

/**
 * @param {Part | undefined} part
 * @param {number} [opponentRow] To name beside the result.
 */
function resultCell(part, opponentRow) {
  if (!part || part.pairing.state === "PAIRING_STATE_VOID") return h("td");
  const { pairing, side } = part;
  const { state, points, winner, players } = pairing;
  let [text, tone] = state === "PAIRING_STATE_PLAYING" ? ["Live", "live"] : ["…", ""];
  if (points.length > 0) {
    const isForfeit = state === "PAIRING_STATE_FORFEIT";
    text = pointsText(points[side]) + (isForfeit ? "F" : "");
    tone = winner === side ? "won" : winner !== undefined || isForfeit ? "lost" : "";
  }
  const alone = state === "PAIRING_STATE_BYE" ? "bye" : "late";
  const against = players.length === 1 ? alone : opponentRow && `v ${opponentRow}`;
  const href = matchRoute(pairing);
  const title = players.map(({ name }) => name).join(" against ");
  return h(
    "td",
    tone,
    h(href ? "a" : "span", { href, title }, text, against ? h("small", {}, against) : null),
  );
}

/** @param {Part[]} parts Of one entrant against one other, in an arena. */
function tallyCell(parts) {
  const winners = parts.filter(({ pairing }) => pairing.winner !== undefined);
  if (!parts.some(({ pairing }) => pairing.points.length > 0)) return h("td");
  const wins = winners.filter(({ pairing, side }) => pairing.winner === side).length;
  const losses = winners.length - wins;
  return h("td", wins === losses ? "" : wins > losses ? "won" : "lost", `${wins}–${losses}`);
}

/**
 * @param {Tournament} tournament
 * @param {Standing[]} standings
 * @param {Pairing[]} pairings
 * @param {number | undefined} you An entrant.
 */
export function crossTable({ settings: { format }, round: lastRound }, standings, pairings, you) {
  const byRound = format === "TOURNAMENT_FORMAT_SWISS";
  const isArena = format === "TOURNAMENT_FORMAT_ARENA";
  const rowOf = new Map(standings.map(({ entrant }, index) => [entrant, index + 1]));
  const columns = Array.from({ length: byRound ? lastRound : standings.length }, (_, at) => at + 1);

  /** @param {number} entrant */
  const cellsOf = (entrant) => {
    const parts = pairings
      .map((pairing) => ({ pairing, side: pairing.entrants.indexOf(entrant) }))
      .filter(({ side }) => side >= 0);
    return columns.map((column) => {
      if (byRound) {
        const part = parts.findLast(({ pairing }) => pairing.round === column);
        return resultCell(part, part && rowOf.get(opponentIn(part)));
      }
      if (column === rowOf.get(entrant)) return h("td", "self");
      const meetings = parts.filter((part) => rowOf.get(opponentIn(part)) === column);
      return isArena ? tallyCell(meetings) : resultCell(meetings.at(-1));
    });
  };
  const rows = standings.map((standing, index) =>
    h(
      "tr",
      { class: standing.entrant === you ? "you" : undefined },
      h(
        "th",
        { scope: "row" },
        h("span", "who", h("span", "rating", String(index + 1)), entrantButton(standing)),
      ),
      ...cellsOf(standing.entrant),
      h("td", "points", pointsText(standing.points)),
    ),
  );
  const labels = ["Player", ...columns.map((each) => `${byRound ? "R" : ""}${each}`), "Pts"];
  const head = h("tr", {}, ...labels.map((label) => h("th", { scope: "col" }, label)));
  const table = h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows));

  const what = byRound
    ? "A cell has that round's points and the opponent's row"
    : "A cell has the row's points against the player of that number";
  const key = isArena
    ? "A cell has the row's wins and losses against the player of that number."
    : `${what}, and leads to the match. F is a forfeit.`;
  const region = {
    class: "card cross-table",
    role: "region",
    "aria-label": "Cross-table",
    tabindex: 0,
  };
  return [h("div", region, table), h("p", "aside", key)];
}
