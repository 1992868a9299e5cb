// What the projector says of the pairings that have no match on: who plays next, who is awaited, and
// that the host holds the round.

import { isUnfinished } from "../net/tournament-feed.js";
import { knockoutRoundName } from "../ui/bracket.js";
import { h, styled } from "../ui/dom.js";
import { counted, pointsText } from "../ui/wording.js";
import { MAX_MATCHES } from "./projector-matches.js";
import { message, nameOf, pageNow } from "./projector-panel.js";

/** @import { TournamentFeed } from "../net/tournament-feed.js" */
/** @import { Pairing, Tournament } from "../net/tournament-types.js" */
/** @import { Panel } from "./projector-panel.js" */

const MAX_ROWS = 10;
const MIN_ROWS = 6;
/** Of a list in one line. A longer one would be too small to read. */
const MAX_LETTERS = 70;

const HELD = "The host is holding the next round";

/** @param {Pairing} pairing */
const isWaiting = ({ state }) => state === "PAIRING_STATE_WAITING";

/**
 * A knockout's tie starts once both are known, so several rounds may be under way.
 * @type {(tournament: Tournament, pairings: Pairing[]) => number}
 */
export const earliestRound = ({ round }, pairings) =>
  Math.max(Math.min(round, ...pairings.filter(isUnfinished).map((pairing) => pairing.round)), 1);

/** @param {string[]} items */
function listText(items) {
  const named = items.filter(
    (_, at) => at === 0 || items.slice(0, at + 1).join().length <= MAX_LETTERS,
  );
  return named.join(", ") + (named.length < items.length ? " and others" : "");
}

/** @type {(pairings: Pairing[], toldAt: number) => string} Empty if nobody is awaited. */
function awaitedText(pairings, toldAt) {
  const late = pairings.filter((pairing) => isWaiting(pairing) && pairing.awaited.length > 0);
  const names = late.flatMap(({ players, awaited }) => awaited.map((at) => players[at].name));
  if (names.length === 0) return "";
  const leftMs = Math.min(...late.map(({ inMs = 0 }) => inMs)) - (performance.now() - toldAt);
  const left = leftMs > 0 ? `: ${Math.ceil(leftMs / 1000)} s left` : "";
  return `Waiting for ${listText(names)}${left}`;
}

/** @type {(pairings: Pairing[], toldAt: number) => string} Empty once the first match is due. */
function startText(pairings, toldAt) {
  const waits = pairings.flatMap(({ inMs }) => inMs ?? []);
  const leftMs = Math.min(...waits) - (performance.now() - toldAt);
  return waits.length > 0 && leftMs > 0 ? `Starting in ${Math.ceil(leftMs / 1000)} s` : "";
}

/**
 * The pairings of a round, with those that have ended where the feed has them.
 * @type {(tournament: Tournament, feed: TournamentFeed) => Pairing[]}
 */
function roundOf({ settings, round, current }, { pairings, keepsListsFresh }) {
  if (settings.format === "TOURNAMENT_FORMAT_ARENA" || !keepsListsFresh) return current;
  const all = pairings ?? current;
  if (settings.format === "TOURNAMENT_FORMAT_KNOCKOUT" && current.length > 0) {
    return all.filter(isUnfinished);
  }
  return all.filter((each) => each.round === round && each.state !== "PAIRING_STATE_LATE_ENTRY");
}

/** @type {(pairing: Pairing, side: number) => HTMLElement} */
function sideOf({ players, state, winner, awaited }, side) {
  if (!players[side]) return h("span", "screen-rival absent", "No opponent");
  const element = h("span", "screen-rival", nameOf(players[side]));
  const isLate = state === "PAIRING_STATE_WAITING" && awaited.includes(side);
  const hasForfeited = state === "PAIRING_STATE_FORFEIT" && side !== winner;
  if (isLate) element.append(h("span", "screen-tag late", "Awaited"));
  if (hasForfeited) element.append(h("span", "screen-tag", "Forfeit"));
  element.classList.toggle("absent", hasForfeited || winner === 1 - side);
  return element;
}

/** @param {Pairing} pairing */
function rowOf(pairing) {
  const { state, wins, points } = pairing;
  let score = "vs";
  if (state === "PAIRING_STATE_BYE") score = "Bye";
  else if (wins.some((count) => count > 0)) score = wins.join("–");
  else if (points.length > 0) score = points.map(pointsText).join("–");
  return h("li", {}, sideOf(pairing, 0), h("b", {}, score), sideOf(pairing, 1));
}

/** @type {(tournament: Tournament, pairings: Pairing[]) => string} */
function titleOf({ settings, rounds }, pairings) {
  const { round } = pairings[0];
  const isComing = pairings.some(isUnfinished);
  if (settings.format === "TOURNAMENT_FORMAT_ARENA") return "Coming up";
  if (pairings.some((pairing) => pairing.round !== round)) return "Coming up";
  const isKnockout = settings.format === "TOURNAMENT_FORMAT_KNOCKOUT";
  const name = isKnockout ? knockoutRoundName(round, rounds) : `Round ${round}`;
  return `${isComing ? "Coming up" : "Results"}: ${name}`;
}

/** @type {(tournament: Tournament) => [title: string, text?: string]} With no pairing to show. */
function pauseOf({ held, settings, entrants, end }) {
  if (end !== "TOURNAMENT_END_UNSPECIFIED") return ["Counting the last results"];
  if (held) return [HELD];
  if (settings.format !== "TOURNAMENT_FORMAT_ARENA") return ["Pairing the next round"];
  const title = entrants < 2 ? "Waiting for players" : "More matches soon";
  return [title, "A match begins as soon as two players are free."];
}

/**
 * In place of the boards, while no match is on.
 * @type {(panel: Panel, tournament: Tournament, feed: TournamentFeed) => void}
 */
export function showRound(panel, tournament, feed) {
  const pairings = roundOf(tournament, feed);
  if (pairings.length === 0) {
    const pause = pauseOf(tournament);
    panel.show(pause, () => message(...pause));
    return;
  }
  const pages = Math.ceil(pairings.length / MAX_ROWS);
  const length = Math.ceil(pairings.length / pages);
  const rows = pairings.slice(pageNow(pages) * length).slice(0, length);
  const more = tournament.unfinished - pairings.length;
  const title = titleOf(tournament, pairings);
  const { held, current } = tournament;
  const note = held ? HELD : awaitedText(current, feed.toldAt) || startText(current, feed.toldAt);
  panel.show([title, rows, more, note], () => [
    h("h2", "screen-round", title),
    styled(h("ol", "screen-pairings", ...rows.map(rowOf)), { rows: Math.max(length, MIN_ROWS) }),
    h("p", "screen-part", more > 0 && `and ${counted(more, "more pairing")}`),
    h("p", "screen-note one-line", note),
  ]);
}

/**
 * One line for under the boards.
 * @type {(tournament: Tournament, feed: TournamentFeed) => string}
 */
export function newsOf(tournament, feed) {
  const { current, held, unfinished } = tournament;
  const coming = current.filter(isWaiting);
  const bye = roundOf(tournament, feed).find(({ state }) => state === "PAIRING_STATE_BYE");
  const isKnockout = tournament.settings.format === "TOURNAMENT_FORMAT_KNOCKOUT";
  const next = coming.map(({ players }) => players.map(({ name }) => name).join(" vs "));
  const awaited = held ? HELD : awaitedText(current, feed.toldAt);
  const items = [
    awaited || (next.length > 0 && `Next: ${listText(next)}`),
    bye && !isKnockout && `${bye.players[0].name} has a bye`,
    unfinished > MAX_MATCHES &&
      coming.length === 0 &&
      `${counted(unfinished, "pairing")} to finish`,
  ];
  return items.filter(Boolean).join("  ·  ");
}
