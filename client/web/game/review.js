// A game with its review laid over it. Every value is in points or in percent.

import { countUpTo } from "./run-timeline.js";
import { DIRECTIONS } from "./slide.js";

/** @import { Direction } from "../net/protocol.js" */
/** @import { Mistake, ReviewAnswer } from "../net/review-api.js" */
/** @import { ReviewedGame } from "./reviewed-game.js" */

/**
 * @typedef {object} ReviewedMove
 * @property {number} ply Before it.
 * @property {number} seat
 * @property {number} number The seat's own, from 1.
 * @property {Direction} played
 * @property {Direction} best The one played, if none was better.
 * @property {Map<Direction, number>} values Of the slides that change the board.
 * @property {number} loss
 * @property {number} luck
 * @property {"best" | "sound" | "mistake" | "blunder"} grade
 * @property {boolean} isTurningPoint
 */

/** A second try is as good as the best move if it keeps no more than this share of the mistake's loss. */
const CLOSE_ENOUGH = 0.1;

export class Review {
  /** @type {number[][]} By seat: the ply before each of its moves. */
  #plies;
  /** @type {Map<number, Mistake>[]} By seat and the move's number. */
  #mistakes;
  /** Of the answer's whole numbers. */
  #scale;

  /**
   * @param {ReviewedGame} game
   * @param {ReviewAnswer} answer
   */
  constructor(game, { seats, unit, standing, notMeasured }) {
    this.#plies = game.names.map(() => []);
    game.moves.forEach(({ seat }, ply) => this.#plies[seat].push(ply));
    const fits = this.#plies.every(
      ({ length }, seat) => seats?.[seat]?.values.length === 4 * length,
    );
    if (!fits || standing.length !== game.moves.length + 1) {
      throw new Error("the server's review has other moves than this game");
    }
    this.game = game;
    this.seats = seats;
    this.unit = unit;
    this.notMeasured = notMeasured;
    this.lastPly = game.moves.length;
    this.#scale = unit === "REVIEW_UNIT_PERCENT" ? 100 : 1;
    this.#mistakes = seats.map(
      ({ mistakes }) => new Map(mistakes.map((each) => [each.move, each])),
    );
    /** By ply, if the review is in points. */
    this.scores = unit === "REVIEW_UNIT_POINTS" ? game.scores : undefined;
    /** By ply: seat 0's chance to win, a solo board's safety, or the final score with best play. */
    this.standing = standing.map((value, ply) => value / this.#scale + (this.scores?.[ply] ?? 0));
    /** By seat, in the order of play. */
    this.mistakes = seats.map(({ mistakes }, seat) =>
      mistakes.map(
        ({ move }) => /** @type {ReviewedMove} */ (this.moveAt(this.#plies[seat][move - 1])),
      ),
    );
  }

  /**
   * @param {number} ply
   * @returns {ReviewedMove | null} Null at the end.
   */
  moveAt(ply) {
    if (ply >= this.lastPly) return null;
    const { seat, direction: played } = this.game.moves[ply];
    const number = countUpTo(this.#plies[seat], ply);
    const own = this.seats[seat];
    /** @type {ReviewedMove["values"]} */
    const values = new Map();
    DIRECTIONS.forEach((direction, index) => {
      const value = own.values[4 * (number - 1) + index];
      if (value >= 0) values.set(direction, value / this.#scale);
    });
    /** @param {Direction} direction */
    const valueOf = (direction) => values.get(direction) ?? -1;
    const mistake = this.#mistakes[seat].get(number);
    const best =
      mistake?.best ?? DIRECTIONS.reduce((a, b) => (valueOf(b) > valueOf(a) ? b : a), played);
    const severity = mistake?.severity === "SEVERITY_BLUNDER" ? "blunder" : "mistake";
    return {
      ply,
      seat,
      number,
      played,
      best,
      values,
      loss: valueOf(best) - valueOf(played),
      luck: own.spawnLuck[number - 1] / this.#scale,
      grade: mistake ? severity : best === played ? "best" : "sound",
      isTurningPoint: mistake?.turningPoint ?? false,
    };
  }

  /**
   * The plies at which somebody who follows a seat stops: before each move on its board, and at the end.
   * @param {number} seat
   */
  stopsOf(seat) {
    const plies = this.game.hasTwoBoards ? this.#plies[seat] : this.game.moves.keys();
    return [...plies, this.lastPly];
  }

  /** @param {number} seat */
  turningPointsOf(seat) {
    return this.mistakes[seat].filter((move) => move.isTurningPoint);
  }

  /**
   * Its worst turning point or, if it has none, the move that lost most.
   * @param {number} seat
   * @returns {ReviewedMove | undefined}
   */
  costliestMoveOf(seat) {
    const turningPoints = this.turningPointsOf(seat);
    const moves =
      turningPoints.length > 0
        ? turningPoints
        : this.#plies[seat].flatMap((ply) => this.moveAt(ply) ?? []);
    return moves.sort((a, b) => b.loss - a.loss)[0];
  }

  /**
   * What moves and chance did for a seat, net of what they did for its opponent.
   * @param {number} seat
   */
  balanceOf(seat) {
    const [own, { loss = 0, luck = 0 } = {}] = [this.seats[seat], this.seats[1 - seat]];
    return { skill: loss - own.loss, luck: own.luck - luck };
  }
}

/**
 * What a slide loses against the best one.
 * @type {(move: ReviewedMove, direction: Direction) => number}
 */
export const costOf = ({ values, best }, direction) =>
  Math.max((values.get(best) ?? 0) - (values.get(direction) ?? 0), 0);

/**
 * How a second try at a mistake compares.
 * @param {ReviewedMove} move
 * @param {Direction} direction
 */
export function judgeTry(move, direction) {
  if (!move.values.has(direction)) return "no move";
  if (direction === move.best) return "best";
  if (direction === move.played) return "same";
  const cost = costOf(move, direction);
  if (cost <= CLOSE_ENOUGH * move.loss) return "close";
  return cost < move.loss ? "better" : "no better";
}
