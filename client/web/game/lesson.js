// A lesson: a few scripted moves, judged by the mode's real referee.
//
// Match time passes only for a set while after each of the learner's moves, so nothing can run out
// while they read.

import { Match } from "./match.js";

/** @import { Direction, Rules } from "../net/protocol.js" */
/** @import { ModeDefinition } from "./mode.js" */
/** @import { Position } from "./position.js" */

/**
 * @typedef {object} Step
 * @property {{ boards: number[][], scores: number[] }} [start] A new position, with the learner in
 *   seat 0 and to move. Without it, play goes on from the step before.
 * @property {string} say
 * @property {Direction} slide The one that the learner must make.
 * @property {string} done A few words on what that did.
 * @property {number[]} [cells] A new tile, which is always a 2, or a stone takes the first of these
 *   that is empty. Failing that, it takes the board's first empty cell.
 * @property {number} [waitMs] From the learner's move until the next step.
 * @property {Direction} [reply] The opponent's move, at the end of that wait.
 */

/**
 * What a mode teaches after the basics. Its first step has a `start`.
 * @typedef {{ steps: Step[], ending: string }} LessonScript
 */

export const LEARNER = 0;

const USUAL_WAIT_MS = 900;

const FIRST_BOARD = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 4];

/** @type {Step[]} */
const BASICS = [
  {
    start: { boards: [FIRST_BOARD, FIRST_BOARD], scores: [0, 0] },
    say: "A move slides every tile as far as it goes. Then a new tile appears.",
    slide: "DIRECTION_LEFT",
    done: "They all slid",
    cells: [7],
  },
  {
    say: "Two equal tiles merge when they meet. Join the 2s on the left.",
    slide: "DIRECTION_DOWN",
    done: "2 and 2 make 4",
    cells: [2],
  },
  {
    say: "Each merge scores its new tile, and makes room. Now join the 4s.",
    slide: "DIRECTION_UP",
    done: "8 points",
    cells: [15],
    waitMs: 1200,
  },
];

export class Lesson {
  /** Of the current step, or the number of steps at the end. */
  index = 0;
  nowMs = 0;

  #observe;
  /** @type {Match | null} */
  #match = null;
  /** Of the wait after the learner's move. It is 0 until they have moved. */
  #leftMs = 0;

  /**
   * @param {ModeDefinition} mode
   * @param {LessonScript} script
   * @param {(position: Position) => void} observe Is given each position from `begin` on.
   */
  constructor({ id, version, standard }, script, observe) {
    this.rules = /** @type {Rules} */ ({ ...standard, mode: id, version, moveIntervalMs: 0 });
    this.steps = [...BASICS, ...script.steps];
    this.#observe = observe;
  }

  /** @returns {Step | undefined} None at the end. */
  get step() {
    return this.steps[this.index];
  }

  /** Whether the step is one that every mode's lesson has, with no opponent. */
  get isBasic() {
    return this.index < BASICS.length;
  }

  get awaitsMove() {
    return this.step !== undefined && this.#leftMs === 0;
  }

  /** Sets up the current step. */
  begin() {
    const start = this.step?.start;
    if (!start) return;
    this.#match = null;
    /** @type {(board: number, cells: readonly number[]) => number} */
    const place = (_, cells) =>
      this.step?.cells?.find((cell) => cells[cell] === 0) ?? cells.indexOf(0);
    const match = new Match(
      this.rules,
      { nextTile: (...args) => ({ cell: place(...args), value: 2 }), nextStoneCell: place },
      (position) => this.#match && this.#observe(position),
    );
    const boards = start.boards.slice(0, match.position.boards.length);
    match.position = { ...match.position, boards, scores: start.scores };
    this.#match = match;
    this.nowMs = 0;
    this.#observe(match.position);
  }

  /**
   * @param {Direction} direction
   * @returns {boolean} Whether it is the move that the lesson waits for. No other is made.
   */
  play(direction) {
    const { step } = this;
    if (!this.#match || !this.awaitsMove || direction !== step?.slide) return false;
    if (this.isBasic) this.#match.position = { ...this.#match.position, turn: LEARNER };
    this.#move(LEARNER, direction);
    this.#leftMs = step.waitMs ?? USUAL_WAIT_MS;
    return true;
  }

  /** @param {number} ms Of real time. What is more than the rest of a wait does not count. */
  pass(ms) {
    if (this.#leftMs === 0) return;
    const passedMs = Math.min(ms, this.#leftMs);
    this.#leftMs -= passedMs;
    this.nowMs += passedMs;
    this.#match?.advanceTo(this.nowMs);
    if (this.#leftMs > 0) return;
    if (this.step?.reply) this.#move(1 - LEARNER, this.step.reply);
    this.index++;
    this.begin();
  }

  /** @type {(seat: number, direction: Direction) => void} */
  #move = (seat, direction) => {
    const fault = this.#match?.play({ seat, direction, atMs: this.nowMs });
    if (fault) throw new Error(`a move of the lesson's step ${this.index + 1} ${fault}`);
  };
}
