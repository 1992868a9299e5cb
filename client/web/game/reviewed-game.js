// A finished match or solo game in the one shape that a review needs. A ply is a number of moves
// that have been made, by either seat.

import { boardOf, SEATS } from "./position.js";
import { takesTurns } from "./rules.js";

/** @import { Direction, MatchInfo } from "../net/protocol.js" */
/** @import { Position } from "./position.js" */
/** @import { RunTimeline } from "./run-timeline.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {object} Frame
 * @property {number[][]} boards By seat, even if they share one.
 * @property {number[]} scores
 * @property {{ position: Position, atMs: number }} [match]
 */

/**
 * @typedef {object} ReviewedGame
 * @property {string[]} names By seat.
 * @property {number} rows
 * @property {number} columns
 * @property {boolean} hasTwoBoards
 * @property {{ seat: number, direction: Direction }[]} moves
 * @property {(ply: number) => Frame} frameAt Just before the next move, or at the end.
 * @property {number[]} [scores] Of a solo game, by ply.
 * @property {MatchInfo} [info] Of a match.
 */

/** @type {(info: MatchInfo, timeline: Timeline) => ReviewedGame} */
export function reviewedMatch(info, timeline) {
  const { moves } = timeline;
  return {
    info,
    names: info.players.map(({ name }) => name),
    rows: info.rules.boardSize,
    columns: info.rules.boardSize,
    hasTwoBoards: !takesTurns(info.rules),
    moves,
    frameAt(ply) {
      const position = timeline.positionAt(moves[ply] ? moves[ply].seq - 1 : timeline.lastSeq);
      const match = { position, atMs: (moves[ply] ?? position).atMs };
      return {
        boards: SEATS.map((seat) => boardOf(position, seat)),
        scores: position.scores,
        match,
      };
    },
  };
}

/** @type {(name: string, timeline: RunTimeline) => ReviewedGame} */
export function reviewedSolo(name, timeline) {
  const moves = [];
  const scores = [];
  for (const { cause, score } of timeline.positionsFrom(0)) {
    if (cause) moves.push({ seat: 0, direction: cause.direction });
    scores.push(score);
  }
  return {
    names: [name],
    rows: timeline.last.kind.rows,
    columns: timeline.last.kind.columns,
    hasTwoBoards: false,
    moves,
    scores,
    frameAt(ply) {
      const { cells, score } = timeline.positionAt(ply);
      return { boards: [cells], scores: [score] };
    },
  };
}
