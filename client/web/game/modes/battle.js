// A board each, and large merges throw stones at the other. Version 1 throws one stone for each such
// merge. Version 2 throws a volley, and must then reload.

import { aheadOnTime, outcome, outcomeByClock } from "../mode.js";
import { other, waitingSince } from "../position.js";
import { crushedBy, isLocked, STONE } from "../slide.js";

/** @import { Outcome } from "../../net/protocol.js" */
/** @import { ModeDefinition, Referee, StoneFall } from "../mode.js" */

const SMALLEST_THROWING_TILE = 32;
const MOST_STONES_A_TILE = 6;

const HOW_IT_ENDS = "A board with no move left loses. When time runs out, the higher score wins.";
const WHAT_STONES_DO = [
  "Your stones first cancel those on their way to you, and the rest fly at your opponent.",
  "A stone lands on an empty cell. It slides, but never merges. Make an 8 or more beside it to crush it.",
];

/**
 * @param {(tile: number) => number} stonesFor How many a tile throws, if it is large enough.
 * @returns {Referee}
 */
const refereeWith = (stonesFor) => ({
  settle(position, seat, slid, nowMs) {
    const thrown = slid.merged
      .map((cell) => slid.cells[cell])
      .filter((tile) => tile >= SMALLEST_THROWING_TILE && nowMs >= position.loadedAtMs[seat])
      .reduce((sum, tile) => sum + stonesFor(tile), 0);
    const incoming = position.incoming.map((stones) => stones.length);
    const cancelled = Math.min(thrown, incoming[seat]);
    incoming[seat] -= cancelled;
    incoming[other(seat)] += thrown - cancelled;
    return { crushed: crushedBy(slid), incoming };
  },

  judge: ({ boards, atMs }, seat) =>
    isLocked(boards[seat]) ? outcome(other(seat), "END_REASON_LOCKED", atMs) : null,

  // Goes from the last in precedence to the first, so that the later candidate takes a tie.
  nextDue(position) {
    /** @type {Outcome | StoneFall} */
    let due = outcomeByClock(position);
    for (const seat of [1, 0]) {
      if (position.incoming[seat].length === 0 || !position.boards[seat].includes(0)) continue;
      // A stone that found no room falls with the move that made some.
      const atMs = Math.max(position.incoming[seat][0], waitingSince(position, seat));
      if (atMs <= due.atMs) due = { stoneFor: seat, atMs };
    }
    return due;
  },
});

/** @type {ModeDefinition} */
const singleStones = {
  id: "MODE_BATTLE",
  name: "Battle",
  version: 1,
  standard: { boardSize: 4, timeLimitMs: 180_000, idleLimitMs: 20_000 },
  traits: { takesTurns: false, flightMs: 1000 },
  referee: refereeWith(() => 1),

  words: {
    goal: () =>
      "Leave them no move: merge 32 or more to throw a stone, and 8 or more to crush stones beside it.",
    explanation: () => [
      HOW_IT_ENDS,
      "Each tile of 32 or more that you make throws one stone, which lands after 1 s.",
      ...WHAT_STONES_DO,
      "These are battle's first rules, with no reloading. They apply when a player's client knows no others.",
    ],
    whyWon: ({ winner, loser }) => ({
      END_REASON_LOCKED: `${loser} ran out of moves.`,
      END_REASON_TIME: aheadOnTime(winner),
    }),
  },

  gauge: "stones",
  picture: [
    { near: [0, 0, 2, 4, 0, 0, 32, 8, 2] },
    "throw",
    { far: [STONE, 2, 0, 4, STONE, 8, 16, 4, STONE] },
  ],
};

/** @type {ModeDefinition} */
export const battle = {
  ...singleStones,
  version: 2,
  earlier: singleStones,
  traits: { takesTurns: false, flightMs: 3000, reloadMs: 3000 },
  referee: refereeWith((tile) =>
    Math.min(2 + Math.log2(tile / SMALLEST_THROWING_TILE), MOST_STONES_A_TILE),
  ),

  words: {
    ...singleStones.words,
    goal: () =>
      "Leave them no move: merge 32 or more while loaded to fire stones, and 8 or more to crush them.",
    explanation: () => [
      HOW_IT_ENDS,
      "While you are loaded, making a 32 fires 2 stones, a 64 fires 3, and so on up to 6. They land after 3 s.",
      "You then take 3 s to reload, and until then your merges fire nothing.",
      ...WHAT_STONES_DO,
    ],
  },

  lesson: {
    steps: [
      {
        start: {
          boards: [
            [0, 0, 0, 0, 0, 0, 0, 16, 16, 2, 4, 0, 16, 16, 4, 0],
            [0, 0, 2, 0, 0, 4, 0, 0, 2, 8, 4, 0, 32, 32, 8, 2],
          ],
          scores: [200, 280],
        },
        say: "In a battle, making a 32 or more fires stones at them, and then you reload for 3\u00a0s. Join the 16s.",
        slide: "DIRECTION_LEFT",
        done: "Two stones fired",
        cells: [3, 7],
        waitMs: 3500,
        reply: "DIRECTION_LEFT",
      },
      {
        say: "They made a 64, so three stones are coming. You are loaded again: fire to block some.",
        slide: "DIRECTION_DOWN",
        done: "Two blocked, one lands",
        cells: [11, 10],
        waitMs: 3300,
      },
      {
        say: "A stone slides but never merges. Make an 8 or more beside it to crush it.",
        slide: "DIRECTION_RIGHT",
        done: "Crushed",
      },
    ],
    ending:
      "A board with no move left loses. Larger tiles fire more stones, so think before you slide.",
  },
};
