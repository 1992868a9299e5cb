// Turns on one board, with a chess clock each.

import { aheadOnTime, outcome } from "../mode.js";
import { boardOf, clockAt, leader, moveDeadline, other } from "../position.js";
import { isLocked } from "../slide.js";

/** @import { ModeDefinition } from "../mode.js" */

const LONGEST_MS = 3_600_000;

/** @type {ModeDefinition} */
export const duel = {
  id: "MODE_DUEL",
  name: "Duel",
  version: 1,
  standard: { boardSize: 4, timeLimitMs: 60_000, incrementMs: 1000 },
  traits: { takesTurns: true },

  referee: {
    settle(position, seat, _slid, nowMs) {
      const clock = clockAt(position, seat, nowMs) + (position.rules.incrementMs ?? 0);
      return { clocksMs: position.clocksMs.with(seat, clock), turn: other(seat) };
    },

    judge: (position, seat) =>
      isLocked(boardOf(position, seat))
        ? outcome(leader(position), "END_REASON_LOCKED", position.atMs)
        : null,

    nextDue(position) {
      const flag = moveDeadline(position, position.turn);
      return flag <= LONGEST_MS
        ? outcome(other(position.turn), "END_REASON_TIME", flag)
        : outcome(leader(position), "END_REASON_TIME", LONGEST_MS);
    },
  },

  words: {
    goal: () =>
      "Take turns on one board, keep the points of your own merges, and lead when it locks.",
    explanation: () => [
      "You share one board, and move in turn. Each merge scores for the player who made it.",
      "When no slide changes the board, the higher score wins.",
      "Your clock runs during your turn, and gains time with each move. If it runs out, you lose.",
    ],
    whyWon: ({ winner, loser, atMs }) => ({
      END_REASON_LOCKED: `${winner} had more points when the board locked.`,
      END_REASON_TIME: atMs < LONGEST_MS ? `${loser} ran out of time.` : aheadOnTime(winner),
    }),
  },

  gauge: "clock",
  picture: ["nearMoves", { both: [0, 4, 2, 16, 16, 0, 2, 128, 8] }, "farMoves"],

  lesson: {
    steps: [
      {
        start: {
          boards: [[0, 0, 0, 0, 0, 0, 2, 4, 32, 64, 0, 0, 0, 16, 16, 0]],
          scores: [200, 200],
        },
        say: "In a duel you take turns on one board, and score only your own merges. Join the 16s.",
        slide: "DIRECTION_LEFT",
        done: "32 points. Their turn",
        cells: [3],
        waitMs: 1800,
        reply: "DIRECTION_DOWN",
      },
      {
        say: "Your move lined up two 32s, and they took them. Now they have lined up two 64s for you.",
        slide: "DIRECTION_RIGHT",
        done: "128 points",
        waitMs: 1400,
      },
      {
        start: {
          boards: [[0, 4, 8, 16, 16, 32, 4, 8, 64, 128, 32, 4, 256, 16, 8, 2]],
          scores: [1720, 1640],
        },
        say: "Later on: when no move is left, the higher score wins. You lead, so fill the board.",
        slide: "DIRECTION_LEFT",
        done: "Locked: you win",
      },
    ],
    ending: "Your clock runs only on your turn. If it runs out, you lose.",
  },
};
