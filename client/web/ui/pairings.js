// A tournament's pairings as rows, each with the way to its live match or its replays.

import { fetchPairings } from "../net/api.js";
import { knockoutRoundName } from "./bracket.js";
import { h, setText } from "./dom.js";
import { PagedList } from "./listing.js";
import { causeOf } from "./notice.js";
import { pointsText } from "./wording.js";

/** @import { Pairing, Tournament } from "../net/tournament-types.js" */

/** @type {(tournament: Tournament, round: number) => string} An arena's rounds have no name. */
export function roundName({ settings: { format }, rounds }, round) {
  if (format === "TOURNAMENT_FORMAT_ARENA") return "";
  return format === "TOURNAMENT_FORMAT_KNOCKOUT"
    ? knockoutRoundName(round, rounds)
    : `Round ${round}`;
}

/** @type {(pairing: Pairing, index?: number) => string | undefined} Of its last match, unless told. */
export function matchRoute({ state, matchIds }, index = matchIds.length - 1) {
  const isLive = state === "PAIRING_STATE_PLAYING" && index === matchIds.length - 1;
  const id = matchIds[index];
  return id && `#/${isLive ? "watch" : "replay"}/${encodeURIComponent(id)}`;
}

/** @type {(pairing: Pairing, tournament: Tournament) => string} */
function outcomeOf({ state, players, winner, wins, points, awaited = [] }, { settings }) {
  const isSeries = settings.firstTo > 1;
  const isArena = settings.format === "TOURNAMENT_FORMAT_ARENA";
  const first = winner ?? 0;
  const score = isSeries && wins.length > 1 ? `${wins[first]}–${wins[1 - first]}` : "";
  switch (state) {
    case "PAIRING_STATE_WAITING":
      if (awaited.length > 1) return "Waiting for both to come";
      if (awaited.length > 0) return `Waiting for ${players[awaited[0]].name} to come`;
      return wins.some(Boolean) ? `${score}, between two matches` : "Not begun";
    case "PAIRING_STATE_PLAYING":
      return score;
    case "PAIRING_STATE_PLAYED": {
      if (winner === undefined) return `A draw ${score}`;
      const worth = isArena ? `(+${pointsText(points[winner])})` : score;
      return `${players[winner].name} won ${worth}`;
    }
    case "PAIRING_STATE_FORFEIT":
      return winner === undefined ? "Both forfeited" : `${players[winner].name} won by forfeit`;
    case "PAIRING_STATE_BYE":
      return settings.format === "TOURNAMENT_FORMAT_ROUND_ROBIN" ? "Sat out" : "A bye";
    case "PAIRING_STATE_LATE_ENTRY":
      return "½ point for entering late";
    default:
      return "Does not count";
  }
}

/** @param {Pairing} pairing */
function matchLinks(pairing) {
  const { state, matchIds, players } = pairing;
  const names = players.map(({ name }) => name).join(" against ");
  return matchIds.map((_, index) => {
    const isLive = state === "PAIRING_STATE_PLAYING" && index === matchIds.length - 1;
    const replay = matchIds.length > 1 ? `Replay ${index + 1}` : "Replay";
    const [text, kind] = isLive ? ["Watch", "primary"] : [replay, "quiet"];
    const href = matchRoute(pairing, index);
    return h("a", { class: `button ${kind}`, href, "aria-label": `${text}: ${names}` }, text);
  });
}

/**
 * @param {Pairing} pairing
 * @param {Tournament} tournament
 * @param {boolean} namesRound
 */
export function pairingRow(pairing, tournament, namesRound) {
  const [first, second] = pairing.players.map(({ name }) => h("span", "name", name));
  const round = namesRound && roundName(tournament, pairing.round);
  const details = [round, outcomeOf(pairing, tournament).trim()].filter(Boolean).join(" · ");
  return h(
    "li",
    "pairing",
    h(
      "span",
      "stack",
      h("span", "pair", first, second && h("span", "aside", " against "), second),
      details && h("small", "aside", details),
    ),
    h("span", "actions", ...matchLinks(pairing)),
  );
}

/**
 * Some of the pairings, oldest first, which are fetched in pages and only when asked for.
 * @param {Tournament} tournament
 * @param {{ entrant?: number, round?: number }} which
 * @param {AbortSignal} signal
 */
export function fetchedPairings(tournament, which, signal) {
  const rows = h("ul", { class: "card rows", hidden: true });
  const note = h("p", { class: "aside", role: "status" }, "Loading…");
  const list = new PagedList(
    rows,
    {
      async fetchPage(paging) {
        const { pairings, nextPage } = await fetchPairings(tournament.id, which, paging, signal);
        return { items: pairings, nextPage };
      },
      keyOf: ({ number }) => String(number),
      rowOf: (pairing) => pairingRow(pairing, tournament, which.round === undefined),
      onShown(pairings) {
        rows.hidden = pairings.length === 0;
        setText(note, rows.hidden ? "No matches yet." : "");
      },
    },
    {},
  );
  const refresh = () => list.refresh().catch((failure) => setText(note, causeOf(failure)));
  refresh();
  return { element: h("div", {}, note, rows, list.more), refresh };
}
