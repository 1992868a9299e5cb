// The projector's standings, or a knockout's bracket. What does not fit takes turns, a page at a time.

import { bracket } from "../ui/bracket.js";
import { h, styled } from "../ui/dom.js";
import { bestRunText, isTimeAttack } from "../ui/formats.js";
import { remarkOn } from "../ui/standings.js";
import { counted, pointsText } from "../ui/wording.js";
import { nameOf, pageNow } from "./projector-panel.js";
import { earliestRound } from "./projector-round.js";

/** @import { TournamentFeed } from "../net/tournament-feed.js" */
/** @import { Pairing, Standing, Tournament } from "../net/tournament-types.js" */
/** @import { Panel } from "./projector-panel.js" */

const MEDALS = 3;
const MAX_ROWS = 16;
/** Fewer rows than this do not grow to fill the space. */
const MIN_ROWS = 8;

const BRACKET_COLUMNS = 3;
/** A page of the bracket has the ties that lead to one tie this many rounds later. */
const PAGE_DEPTH = 3;

/**
 * The two columns beside a name.
 * @typedef {{ labels: [string, string], texts: (standing: Standing) => [string, string] }} Columns
 */

/** @type {Columns} */
const OF_MATCHES = {
  labels: ["W–D–L", "Pts"],
  texts: ({ wins, draws, losses, points }) => [`${wins}–${draws}–${losses}`, pointsText(points)],
};

/** @type {Columns} */
const OF_RUNS = {
  labels: ["", "Best run"],
  texts: (standing) => [counted(standing.runs ?? 0, "run"), bestRunText(standing)],
};

/** @param {Tournament} tournament */
const columnsOf = ({ settings }) => (isTimeAttack(settings.format) ? OF_RUNS : OF_MATCHES);

/** @type {(standing: Standing, tournament: Tournament) => HTMLElement} */
function rowOf(standing, tournament) {
  const { rank, player, points, state } = standing;
  const [record, result] = columnsOf(tournament).texts(standing);
  const remark = remarkOn(standing, tournament);
  const isAbsent = remark && state !== "ENTRANT_STATE_ACTIVE";
  const medal = points > 0 && rank <= MEDALS ? rank : undefined;
  return h(
    "li",
    { class: isAbsent ? "absent" : undefined, "data-medal": medal },
    h("span", "screen-rank", String(rank)),
    nameOf(player),
    remark && h("span", isAbsent ? "screen-tag" : "screen-tag streak", remark),
    h("span", "screen-record", record),
    h("b", "screen-points", result),
  );
}

/** @type {(panel: Panel, tournament: Tournament, standings: Standing[]) => void} */
function showTable(panel, tournament, standings) {
  const { entrants, state } = tournament;
  const pages = Math.max(Math.ceil(standings.length / MAX_ROWS), 1);
  const length = Math.ceil(standings.length / pages);
  const first = pageNow(pages) * length;
  const rows = standings.slice(first, first + length);
  panel.show([rows, entrants, length, state], () => {
    const part = `${first + 1}–${first + rows.length} of ${entrants.toLocaleString("en")}`;
    const { labels } = columnsOf(tournament);
    const head = h(
      "div",
      "screen-columns",
      h("h2", {}, rows.length < entrants ? part : "Standings"),
      h("span", "screen-record", labels[0]),
      h("span", "screen-points", labels[1]),
    );
    const list = h("ol", "screen-table", ...rows.map((row) => rowOf(row, tournament)));
    return [head, styled(list, { rows: Math.max(length, MIN_ROWS) })];
  });
}

/**
 * From the earliest round that is under way, and never less than the last three.
 * @type {(panel: Panel, tournament: Tournament, pairings: Pairing[], standings: Standing[]) => void}
 */
function showBracket(panel, tournament, pairings, standings) {
  const { rounds } = tournament;
  const earliest = earliestRound(tournament, pairings);
  const firstRound = Math.max(Math.min(earliest, rounds - BRACKET_COLUMNS + 1), 1);
  const lastRound = Math.min(firstRound + PAGE_DEPTH, rounds);
  const pages = 2 ** (rounds - lastRound);
  const lastTie = { round: lastRound, slot: pageNow(pages) };
  const ties = pairings.map(({ number, state, wins }) => [number, state, wins]);
  const states = standings.map(({ state }) => state);
  panel.show([firstRound, lastTie, ties, states], () => {
    const drawn = bracket(tournament, pairings, { standings, firstRound, lastTie });
    drawn.tabIndex = -1;
    const part = pages > 1 ? `Part ${lastTie.slot + 1} of ${pages}` : "";
    return [drawn, h("p", "screen-part", part)];
  });
}

/** @type {(panel: Panel, feed: TournamentFeed) => void} */
export function showStandings(panel, { tournament, standings, pairings }) {
  if (tournament?.settings.format === "TOURNAMENT_FORMAT_KNOCKOUT") {
    showBracket(panel, tournament, pairings ?? tournament.current, standings);
  } else if (tournament) showTable(panel, tournament, standings);
}
