// The formats of a tournament: what to call them, whom they take, and how long they last.

import { completed, takesTurns } from "../game/rules.js";
import { boardName, runTimeText } from "./run-wording.js";
import { countedPoints, scoreText } from "./wording.js";

/** @import { AskedRules } from "../net/protocol.js" */
/** @import { AskedSettings, Standing, TournamentFormat } from "../net/tournament-types.js" */
/** @import { TournamentSettings } from "../net/tournament-types.js" */

/**
 * @typedef {object} Format
 * @property {TournamentFormat} id
 * @property {string} name
 * @property {string} idea
 * @property {string} scoring
 * @property {[term: string, text: string][]} tieBreaks In the order in which they count.
 * @property {[least: number, most: number]} field
 * @property {(entrants: number) => number} [roundsFor] An arena and a time attack have no rounds.
 */

/** @param {number} entrants */
const knockoutRounds = (entrants) => Math.ceil(Math.log2(entrants));

/** @param {number} entrants */
const roundRobinRounds = (entrants) => entrants - 1 + (entrants % 2);

/** @type {[string, string]} */
const SONNEBORN_BERGER = [
  "Sonneborn-Berger (SB)",
  "The points of those you beat, and half the points of those you drew with.",
];

/** @type {Format[]} */
export const FORMATS = [
  {
    id: "TOURNAMENT_FORMAT_SWISS",
    name: "Swiss",
    idea: "Everyone plays each round, against someone with a similar score.",
    scoring: "A win or a bye is 1 point, and a draw ½. A late entrant gets ½ once.",
    tieBreaks: [
      ["Buchholz (Buch.)", "The sum of your opponents' points, so it rewards strong opponents."],
      SONNEBORN_BERGER,
    ],
    field: [3, 1000],
    roundsFor: (entrants) => Math.min(knockoutRounds(entrants) + 1, roundRobinRounds(entrants)),
  },
  {
    id: "TOURNAMENT_FORMAT_KNOCKOUT",
    name: "Knockout",
    idea: "The winner of each pairing goes on, until one is left.",
    scoring: "Players rank by the round that they reach. A draw is played again.",
    tieBreaks: [],
    field: [2, 256],
    roundsFor: knockoutRounds,
  },
  {
    id: "TOURNAMENT_FORMAT_ROUND_ROBIN",
    name: "Round robin",
    idea: "Everyone plays everyone else once.",
    scoring: "A win is 1 point, a draw ½, and sitting out nothing.",
    tieBreaks: [SONNEBORN_BERGER],
    field: [2, 20],
    roundsFor: roundRobinRounds,
  },
  {
    id: "TOURNAMENT_FORMAT_ARENA",
    name: "Arena",
    idea: "Play as often as you can in a set time. Come and go as you like.",
    scoring:
      "A win is 2 points, and a draw 1. After two wins running, matches count double until one is " +
      "not won. A win in under ten moves does not add to the run.",
    tieBreaks: [["Fewer matches", "Whoever needed fewer matches for their points is ahead."]],
    field: [2, 1000],
  },
  {
    id: "TOURNAMENT_FORMAT_TIME_ATTACK",
    name: "Time attack",
    idea: "Everyone plays solo runs for a set time, and each one's best run counts.",
    scoring: "Only a player's best run counts. One that is open at the end counts as it stands.",
    tieBreaks: [],
    field: [1, 1000],
  },
];

/** @param {TournamentFormat | undefined} id */
export const isTimeAttack = (id) => id === "TOURNAMENT_FORMAT_TIME_ATTACK";

/** @param {TournamentFormat | undefined} id Whether it lasts a set time, in which players come and go. */
export const isTimed = (id) => id === "TOURNAMENT_FORMAT_ARENA" || isTimeAttack(id);

/** @param {Pick<TournamentSettings, "board" | "targetTile">} settings Of a time attack. */
export const attackGoalOf = ({ board, targetTile }) =>
  `${targetTile ? `Fastest ${targetTile}` : "Best score"} on ${boardName(board)}`;

/** @param {Standing} standing In a time attack: the time to its target tile, or else the score. */
export const bestRunText = ({ timeMs, points }) =>
  timeMs === undefined ? scoreText(points) : runTimeText(timeMs);

/** @param {Standing} standing Of any format: what it is ranked by, with its unit. */
export const achievementOf = ({ timeMs, points }) =>
  timeMs === undefined ? countedPoints(points) : runTimeText(timeMs);

/** @param {TournamentFormat | undefined} id Gives none for one that is newer than the page. */
export const formatOf = (id) => FORMATS.find((format) => format.id === id);

/** The pause before a match and its countdown, as most servers have them. */
const BETWEEN_MATCHES_MS = 10_000;
/** Of both players together. It only weighs the time that a move adds. */
const MOVES_IN_A_DUEL = 100;

/** @param {AskedRules} rules A round lasts as long as its longest match, which often runs out of time. */
function longMatchMs(rules) {
  const { timeLimitMs = 0, incrementMs = 0 } = completed(rules);
  return takesTurns(rules) ? 2 * timeLimitMs + MOVES_IN_A_DUEL * incrementMs : timeLimitMs;
}

/**
 * @param {AskedSettings} settings Of a known format and mode.
 * @param {number} entrants
 * @returns {{ rounds: number, ms: number }} An arena and a time attack have 0 rounds.
 */
export function estimate({ format, rules, durationMs = 0, rounds: asked, firstTo }, entrants) {
  if (!rules) return { rounds: 0, ms: durationMs };
  const matchMs = longMatchMs(rules) + BETWEEN_MATCHES_MS;
  const roundsFor = formatOf(format)?.roundsFor;
  if (!roundsFor) return { rounds: 0, ms: durationMs + matchMs };
  const rounds = asked ? Math.min(asked, roundRobinRounds(entrants)) : roundsFor(entrants);
  // Halfway between the shortest series and the longest with no draw.
  const matches = firstTo ? (3 * firstTo - 1) / 2 : 1;
  return { rounds, ms: rounds * matches * matchMs };
}
