// A board each, and large merges throw stones at the other.

import { aheadOnTime, outcome, outcomeByClock } from "../mode.js";
import { other, waitingSince } from "../position.js";
import { crushedBy, isLocked, STONE } from "../slide.js";

/** @import { Outcome } from "../../net/protocol.js" */
/** @import { ModeDefinition, StoneFall } from "../mode.js" */

const SMALLEST_THROWING_TILE = 32;

/** @type {ModeDefinition} */
export const battle = {
  id: "MODE_BATTLE",
  name: "Battle",
  standard: { boardSize: 4, timeLimitMs: 180_000, idleLimitMs: 20_000 },
  takesTurns: false,

  referee: {
    settle(position, seat, slid) {
      const { merged, cells } = slid;
      const thrown = merged.filter((cell) => cells[cell] >= SMALLEST_THROWING_TILE).length;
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
  },

  words: {
    goal: () =>
      "Leave them no move: merge 32 or more to throw a stone, and 8 or more to crush stones beside it.",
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
