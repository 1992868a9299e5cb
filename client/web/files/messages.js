// The two kinds of replay in JSON, as far as the page shows them. A series, a tournament and a ghost
// are left out, since a file may come from another server, where its ids mean something else.

import { bool, bytes, double, enumeration, int32, message, optional } from "./proto-json.js";
import { repeated, string, stringUpTo, timestamp, uint32, uint64 } from "./proto-json.js";

/** @import { Replay } from "../net/protocol.js" */
/** @import { RunReplay } from "../net/run-types.js" */

const direction = enumeration("DIRECTION", "LEFT RIGHT UP DOWN");
const board = message({ cells: repeated(int32, "cell") });

const player = message({
  name: string,
  guest: bool,
  bot: bool,
  rating: optional(message({ value: double, provisional: bool })),
  fromFile: () => true,
});

const rules = message({
  mode: enumeration("MODE", "RACE BATTLE DUEL"),
  boardSize: optional(uint32),
  targetTile: optional(uint32),
  timeLimitMs: optional(uint32),
  incrementMs: optional(uint32),
  idleLimitMs: optional(uint32),
  moveIntervalMs: uint32,
});

const seats = repeated(uint32, "seat");

/** A note or a forfeit's cause. The arena writes about 120 characters, each of one or two units. */
const remark = stringUpTo(250);

const arena = optional(
  message({ notes: repeated(message({ move: uint32, text: remark }), "note"), programs: seats }),
);

const result = message({
  winner: optional(uint32),
  reason: enumeration("END_REASON", "TARGET LOCKED TIME IDLE RESIGNED ABORTED FORFEIT"),
  atMs: uint32,
  scores: repeated(uint32, "score"),
  ratingChanges: repeated(message({ before: double, after: double }), "rating change"),
  seed: bytes,
  entropy: repeated(bytes, "entropy"),
  noStart: optional(message({ absent: seats, withdrew: seats })),
  forfeitCause: optional(remark),
});

/** @type {(json: unknown, place: string) => Replay} */
export const matchReplay = message({
  match: message({
    rules,
    players: repeated(player, "player"),
    rated: bool,
    seedCommitment: bytes,
    pairedAt: timestamp,
    rulesVersion: uint32,
  }),
  moves: repeated(message({ seat: uint32, direction, atMs: uint32 }), "move"),
  result,
  boards: repeated(board, "board"),
  arena,
});

/** @type {(json: unknown, place: string) => RunReplay} */
export const runReplay = message({
  run: message({
    board: string,
    player,
    seedCommitment: bytes,
    moveIntervalMs: uint32,
    createdAt: timestamp,
  }),
  moves: repeated(message({ direction, atMs: uint64 }), "move"),
  score: uint32,
  end: enumeration("RUN_END", "LOCKED GIVEN_UP TIME DAMAGED FORFEIT CUT_OFF"),
  seed: bytes,
  entropy: bytes,
  splits: repeated(message({ tile: uint32, atMs: uint64, moves: uint32 }), "split"),
  board: optional(board),
  struck: bool,
  arena,
  forfeitCause: optional(remark),
});
