// A knockout's bracket: a column of ties for each round, with lines from each tie to the next.

import { h, styled } from "./dom.js";
import { loadStylesheet } from "./stylesheet.js";

/** @import { Player } from "../net/protocol.js" */
/** @import { Pairing, Standing, Tournament } from "../net/tournament-types.js" */

/**
 * @typedef {object} BracketOptions
 * @property {Standing[]} [standings] For the seeds of those beyond the tournament's own standings.
 * @property {number} [highlight] An entrant.
 * @property {boolean} [links] Whether a tie leads to its live match or its replay.
 * @property {number} [firstRound] Leaves out the rounds before it.
 * @property {{ round: number, slot: number }} [lastTie] Draws only the ties that lead to this one.
 */

/** @typedef {{ entrant: number, player: Player, hasLeft?: boolean }} Contender */

/**
 * One of a tie's two rows: somebody, nobody, or not known yet.
 * @typedef {Contender | "nobody" | "unknown"} Side
 */

/** @typedef {{ pairing?: Pairing, sides: Side[], goesOn: Side }} Tie */

const ABSENT = ["ENTRANT_STATE_WITHDRAWN", "ENTRANT_STATE_NO_SHOW", "ENTRANT_STATE_REMOVED"];

await loadStylesheet("bracket");

/** @type {(round: number, rounds: number) => string} */
export const knockoutRoundName = (round, rounds) =>
  ["Final", "Semi-finals", "Quarter-finals"][rounds - round] ??
  `Round of ${2 ** (rounds - round + 1)}`;

/** @type {(side: Side, entrant: number | undefined) => boolean} */
const isEntrant = (side, entrant) => typeof side === "object" && side.entrant === entrant;

/** @type {(side: Side) => Side} A winner who withdrew is shown in the tie that they did not play. */
const departed = (side) => (typeof side === "object" ? { ...side, hasLeft: true } : "nobody");

/** @type {(side: Side) => boolean} */
const isGone = (side) => side === "nobody" || (side !== "unknown" && side.hasLeft === true);

/**
 * @param {Pairing | undefined} pairing
 * @param {Side[]} arriving From the two ties before it.
 * @param {Map<number, Standing>} standings By entrant.
 * @returns {Tie}
 */
function tieOf(pairing, arriving, standings) {
  if (!pairing) {
    const sides = arriving.map((side) => {
      const state = typeof side === "object" && standings.get(side.entrant)?.state;
      return state && ABSENT.includes(state) ? departed(side) : side;
    });
    return { sides, goesOn: sides.every(isGone) ? "nobody" : "unknown" };
  }
  const { players, entrants, state, winner } = pairing;
  const sides = players.map((player, side) => ({ player, entrant: entrants[side] }));
  if (state === "PAIRING_STATE_BYE") {
    const [only] = sides;
    const [above, below] = arriving.map(departed);
    const isFromBelow = isEntrant(below, only.entrant);
    return { pairing, sides: isFromBelow ? [above, only] : [only, below], goesOn: only };
  }
  if (winner !== undefined) return { pairing, sides, goesOn: sides[winner] };
  return { pairing, sides, goesOn: state === "PAIRING_STATE_FORFEIT" ? "nobody" : "unknown" };
}

/**
 * @param {number} rounds
 * @param {Pairing[]} pairings
 * @param {Map<number, Standing>} standings By entrant.
 * @returns {Tie[][]} By round from 0, and then by slot.
 */
function tiesOf(rounds, pairings, standings) {
  const byPlace = new Map(pairings.map((each) => [`${each.round} ${each.slot}`, each]));
  /** @type {Tie[][]} */
  const columns = [];
  for (let round = 1; round <= rounds; round++) {
    const before = columns.at(-1);
    const column = Array.from({ length: 2 ** (rounds - round) }, (_, slot) => {
      const arriving = [0, 1].map((side) => before?.[2 * slot + side].goesOn ?? "unknown");
      return tieOf(byPlace.get(`${round} ${slot}`), arriving, standings);
    });
    columns.push(column);
  }
  return columns;
}

/**
 * What stands after a name: the matches won, or a mark.
 * @param {Pairing} pairing
 * @param {number} side
 * @param {boolean} isSeries
 */
function scoreOf({ state, winner, wins }, side, isSeries) {
  if (state === "PAIRING_STATE_FORFEIT" && side !== winner) {
    return h("abbr", { class: "tie-score", title: "Lost by forfeit" }, "FF");
  }
  if (state === "PAIRING_STATE_BYE") return null;
  if (isSeries && state !== "PAIRING_STATE_FORFEIT") {
    return h("b", "tie-score", String(wins[side] ?? 0));
  }
  return side === winner && h("b", { class: "tie-score", role: "img", "aria-label": "won" }, "✓");
}

/** @param {Pairing} pairing */
function routeOf({ state, matchIds }) {
  const matchId = matchIds.at(-1);
  return matchId && `#/${state === "PAIRING_STATE_PLAYING" ? "watch" : "replay"}/${matchId}`;
}

/**
 * @param {Tie} tie
 * @param {Map<number, Standing>} standings By entrant.
 * @param {boolean} isSeries
 * @param {BracketOptions} options
 */
function drawTie({ pairing, sides, goesOn }, standings, isSeries, { highlight, links }) {
  const rows = sides.map((side, index) => {
    if (side === "unknown") {
      return h("div", "tie-side vacant", h("span", "unseen", "Not known yet"));
    }
    if (side === "nobody") {
      const word = isGone(sides[1 - index]) ? "Nobody" : "Bye";
      return h("div", "tie-side vacant", h("span", "tie-seed"), h("span", "tie-name", word));
    }
    const row = h(
      "div",
      "tie-side",
      h("span", "tie-seed", String(standings.get(side.entrant)?.seed ?? "")),
      h("span", "tie-name", side.player.name),
      side.hasLeft ? h("small", "tie-score", "Left") : pairing && scoreOf(pairing, index, isSeries),
    );
    if (goesOn !== "unknown" || side.hasLeft)
      row.classList.add(goesOn === side ? "through" : "out");
    row.classList.toggle("own", side.entrant === highlight);
    return row;
  });
  const isLive = pairing?.state === "PAIRING_STATE_PLAYING";
  const href = links && pairing && routeOf(pairing);
  const box = h(
    href ? "a" : "div",
    { class: isLive ? "tie live" : "tie", href: href || undefined },
    ...rows,
    isLive && h("span", "tie-live", "Live"),
  );
  const item = h("li", {}, box);
  item.classList.toggle("decided", typeof goesOn === "object");
  item.classList.toggle("own", isEntrant(goesOn, highlight));
  return item;
}

/**
 * All its lengths follow its font size. It scrolls sideways where it does not fit.
 * @param {Tournament} tournament
 * @param {Pairing[]} pairings
 * @param {BracketOptions} options
 */
export function bracket(tournament, pairings, options = {}) {
  const { rounds, settings } = tournament;
  const { firstRound = 1, lastTie = { round: rounds, slot: 0 } } = options;
  const known = [...(options.standings ?? []), ...tournament.standings];
  const standings = new Map(known.map((standing) => [standing.entrant, standing]));
  const shown = tiesOf(rounds, pairings, standings).slice(firstRound - 1, lastTie.round);
  const columns = shown.map((ties, index) => {
    const round = firstRound + index;
    const count = 2 ** (lastTie.round - round);
    const items = ties
      .slice(lastTie.slot * count, (lastTie.slot + 1) * count)
      .map((tie) => drawTie(tie, standings, settings.firstTo > 1, options));
    const title = h("h3", {}, knockoutRoundName(round, rounds));
    return h("div", "bracket-round", title, h("ol", {}, ...items));
  });
  const attributes = { class: "bracket", role: "region", "aria-label": "Bracket", tabindex: 0 };
  return styled(h("div", attributes, ...columns), {
    columns: columns.length,
    ties: 2 ** (lastTie.round - firstRound),
  });
}
