// The notes that a bot added to its moves in `tilebout arena`, by the positions that it moved from.

import { countUpTo } from "./run-timeline.js";

/** @import { ArenaRecord, Direction, Replay } from "../net/protocol.js" */
/** @import { RunReplay } from "../net/run-types.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {object} NotedMove
 * @property {number} number Among its bot's own moves, from 1, as `tilebout question` counts.
 * @property {Direction} direction
 * @property {string} text Empty if the move has no note.
 */

/** One bot's moves in a game. */
export class BotNotes {
  /** The length of its longest note. */
  longest = 0;
  /** @type {number[]} */
  #seqs = [];
  /** @type {NotedMove[]} */
  #moves = [];

  /**
   * @param {string} name
   * @param {number} seat
   */
  constructor(name, seat) {
    this.name = name;
    this.seat = seat;
  }

  /** @type {(seq: number, direction: Direction, text?: string) => void} Its next move is that event. */
  add(seq, direction, text = "") {
    this.#seqs.push(seq);
    this.#moves.push({ number: this.#seqs.length, direction, text });
    this.longest = Math.max(this.longest, text.length);
  }

  /** @type {(seq: number) => NotedMove | undefined} Its first move after that event. */
  moveAfter(seq) {
    return this.#moves[countUpTo(this.#seqs, seq)];
  }
}

/**
 * A note on a move that the game does not have is left out. Of two on one move, the later counts.
 * @param {string[]} names By seat.
 * @param {{ seat?: number, seq?: number, direction: Direction }[]} moves
 * @param {ArenaRecord["notes"]} notes
 * @returns {BotNotes[]} Only of the bots that have a note.
 */
function notesByBot(names, moves, notes) {
  const texts = new Map(notes.map(({ move, text }) => [move, text]));
  const bots = names.map((name, seat) => new BotNotes(name, seat));
  for (const [index, { seat = 0, seq = index + 1, direction }] of moves.entries()) {
    bots[seat].add(seq, direction, texts.get(index));
  }
  return bots.filter(({ longest }) => longest > 0);
}

/** @type {(replay: Replay, timeline: Timeline) => BotNotes[]} */
export function notesOfMatch({ match, arena }, timeline) {
  const names = match.players.map(({ name }) => name);
  return arena?.notes.length ? notesByBot(names, timeline.moves, arena.notes) : [];
}

/** @type {(replay: RunReplay) => BotNotes[]} */
export const notesOfRun = ({ run, moves, arena }) =>
  arena?.notes.length ? notesByBot([run.player.name], moves, arena.notes) : [];
