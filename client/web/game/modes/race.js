// A board each, and the first to the target tile wins.

import { aheadOnTime, outcome, outcomeByClock } from "../mode.js";
import { leader, other } from "../position.js";
import { isLocked } from "../slide.js";

/** @import { ModeDefinition } from "../mode.js" */

/** @type {ModeDefinition} */
export const race = {
  id: "MODE_RACE",
  name: "Race",
  version: 1,
  standard: { boardSize: 4, targetTile: 2048, timeLimitMs: 600_000, idleLimitMs: 20_000 },
  traits: { takesTurns: false },

  referee: {
    settle: () => ({}),

    judge(position, seat) {
      const { boards, rules, atMs } = position;
      if (Math.max(...boards[seat]) >= (rules.targetTile ?? Infinity)) {
        return outcome(seat, "END_REASON_TARGET", atMs);
      }
      const ahead = leader(position);
      const over =
        ahead === undefined
          ? boards.every((cells) => isLocked(cells))
          : isLocked(boards[other(ahead)]);
      return over ? outcome(ahead, "END_REASON_LOCKED", atMs) : null;
    },

    nextDue: outcomeByClock,
  },

  words: {
    goal: ({ targetTile }) =>
      `A board each, and the first to make ${targetTile} wins; if nobody does, the higher score.`,
    explanation: ({ targetTile }) => [
      `The first to make a ${targetTile} tile wins. When time runs out, the higher score does.`,
      "A board with no move left keeps its score, and loses once the other score is higher.",
    ],
    whyWon: ({ winner, loser, rules }) => ({
      END_REASON_TARGET: `${winner} reached ${rules.targetTile}.`,
      END_REASON_LOCKED: `${loser} ran out of moves with fewer points.`,
      END_REASON_TIME: aheadOnTime(winner),
    }),
    whenLocked: ({ opponent, lead, rules }) =>
      `Your score stands. ${opponent} plays on until out of moves or time, and wins with ` +
      `${lead === 0 ? "any merge" : `over ${lead.toLocaleString("en")} more points or a ${rules.targetTile}`}.`,
  },

  gauge: "target",
  picture: [
    { near: [0, 2, 0, 8, 0, 0, 2048, 64, 4] },
    "flag",
    { far: [2, 0, 0, 16, 4, 0, 512, 256, 32] },
  ],

  lesson: {
    steps: [
      {
        start: {
          boards: [
            [0, 0, 0, 2, 0, 0, 0, 4, 4, 16, 256, 0, 1024, 512, 256, 0],
            [2, 0, 0, 0, 8, 4, 0, 0, 64, 32, 4, 2, 1024, 256, 128, 16],
          ],
          scores: [16_800, 12_100],
        },
        say: "In a race you each have a board, and move as fast as you like. Keep large tiles along one edge.",
        slide: "DIRECTION_DOWN",
        done: "512",
        reply: "DIRECTION_RIGHT",
      },
      {
        say: "Keep merging to make room. If you run out of moves, they win by passing your score.",
        slide: "DIRECTION_LEFT",
        done: "1024",
        reply: "DIRECTION_DOWN",
      },
      {
        say: "The first to make the target tile wins at once. Here it is 2048.",
        slide: "DIRECTION_LEFT",
        done: "2048: you win",
      },
    ],
    ending: "If time runs out first, the higher score wins. Keep moving: a long pause loses.",
  },
};
