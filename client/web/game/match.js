// A match played from its seed, as the server plays it. It makes the deltas that the server must
// have sent, and moves on by them as a live page does.

import { afterDelta, blankPosition, boardIndex, boardOf } from "./position.js";
import { modeOf, takesTurns, traitsOf } from "./rules.js";
import { slide, STONE } from "./slide.js";

/** @import { Delta, Outcome, Rules, TimedMove } from "../net/protocol.js" */
/** @import { Chance } from "./chance.js" */
/** @import { Position } from "./position.js" */

export class Match {
  /** @type {Outcome | null} */
  outcome = null;
  #referee;
  #chance;
  #observe;

  /**
   * @param {Rules} rules
   * @param {Pick<Chance, "nextTile" | "nextStoneCell">} chance
   * @param {(position: Position) => void} observe Is given the first position and each later one.
   */
  constructor(rules, chance, observe) {
    this.#referee = modeOf(rules).referee;
    this.#chance = chance;
    this.#observe = observe;
    this.position = blankPosition(rules, traitsOf(rules));
    this.position.boards.forEach((cells, board) => {
      this.#spawn(board, cells);
      this.#spawn(board, cells);
    });
    observe(this.position);
  }

  /**
   * Lets all happen that the clock has due by then.
   * @param {number} nowMs
   */
  advanceTo(nowMs) {
    while (!this.outcome) {
      const due = this.#referee.nextDue(this.position);
      if (due.atMs > nowMs) return;
      if ("stoneFor" in due) this.#dropStone(due.stoneFor, due.atMs);
      else this.outcome = due;
    }
  }

  /**
   * @param {TimedMove} move
   * @returns {string | null} What is wrong with the move, if it is refused.
   */
  play({ seat, direction, atMs }) {
    this.advanceTo(atMs);
    const { rules, movedAtMs, turn, scores } = this.position;
    if (this.outcome) return "comes after the end";
    if (atMs < this.position.atMs) return "goes back in time";
    if (atMs < (movedAtMs[seat] ?? -Infinity) + rules.moveIntervalMs) return "beats the pace";
    if (takesTurns(rules) && seat !== turn) return "is out of turn";
    const slid = slide(boardOf(this.position, seat), direction);
    if (!slid.changed) return "changes nothing";

    const { crushed = [], ...effects } = this.#referee.settle(this.position, seat, slid, atMs);
    const board = slid.cells.map((value, cell) => (crushed.includes(cell) ? 0 : value));
    const placedCell = this.#spawn(boardIndex(this.position, seat), board);
    const score = scores[seat] + slid.gained;
    this.#conclude(board, { seat, atMs, placedCell, direction, score, ...effects });
    this.advanceTo(atMs);
    return null;
  }

  /**
   * @param {number} board
   * @param {number[]} cells Gains the tile.
   */
  #spawn(board, cells) {
    const { cell, value } = this.#chance.nextTile(board, cells);
    cells[cell] = value;
    return cell;
  }

  /**
   * @param {number} seat
   * @param {number} atMs
   */
  #dropStone(seat, atMs) {
    const cells = boardOf(this.position, seat);
    const placedCell = this.#chance.nextStoneCell(seat, cells);
    const incoming = this.position.incoming.map((stones) => stones.length);
    incoming[seat]--;
    this.#conclude(cells.with(placedCell, STONE), { seat, atMs, placedCell, incoming });
  }

  /**
   * @param {number[]} board The seat's new one.
   * @param {Pick<Delta, "seat" | "atMs" | "placedCell"> & Partial<Delta>} event
   */
  #conclude(board, event) {
    const before = boardOf(this.position, event.seat);
    const cells = [...board.keys()].filter((cell) => board[cell] !== before[cell]);
    this.position = afterDelta(this.position, {
      seq: this.position.seq + 1,
      direction: "DIRECTION_UNSPECIFIED",
      moveId: 0,
      cells,
      values: cells.map((cell) => board[cell]),
      score: this.position.scores[event.seat],
      incoming: [],
      clocksMs: [],
      turn: 0,
      ...event,
    });
    this.outcome = this.#referee.judge(this.position, event.seat);
    this.#observe(this.position);
  }
}
