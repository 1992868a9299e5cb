// The JSON form of proto/tilebout/v1/run.proto, and of its HTTP routes. Types only: never loaded.
//
// A run's times have 64 bits, so JSON has them as strings.

/** @import { ArenaRecord, Board, Direction, Player } from "./protocol.js" */

/**
 * @typedef {{ board?: string, ghostId?: string, tournamentId?: string }} RunSlot One of these.
 * @typedef {`RUN_END_${"UNSPECIFIED" | "LOCKED" | "GIVEN_UP" | "TIME" | "DAMAGED" | "FORFEIT"
 *   | "CUT_OFF"}`} RunEnd
 * @typedef {{ tile: number, atMs: string, moves: number }} Split
 * @typedef {{ id: string, board: string, player: Player, seedCommitment: string,
 *   moveIntervalMs: number, createdAt: string, ghostId: string, ghostScore: number,
 *   tournamentId: string }} RunInfo
 * @typedef {{ run: RunInfo, score: number, moveCount: number, timeMs: string, largestTile: number,
 *   splits: Split[], end: RunEnd, struck: boolean }} RunSummary
 * @typedef {{ run: RunInfo, moves: { direction: Direction, atMs: string }[], score: number,
 *   end: RunEnd, seed: string, entropy: string, splits: Split[], board?: Board,
 *   struck: boolean, arena?: ArenaRecord, forfeitCause?: string }} RunReplay
 * @typedef {{ rank: number, player: Player, runId: string, board: string, tile: number,
 *   score: number, timeMs: string, setAt: string, open: boolean, tries: number }} RunRecord
 * @typedef {{ records: RunRecord[], nextPage?: string, own?: RunRecord }} Records
 * @typedef {{ runs: RunSummary[], nextPage?: string }} Runs
 */

/**
 * @typedef {{ slot: RunSlot, board: string, nextCommitment: string, bests: RunRecord[],
 *   run?: RunSummary, cells?: Board, nowMs: string, endsInMs?: number }} RunState
 * @typedef {{ moveId: number, moveCount: number, atMs: string, direction: Direction, cells: Board,
 *   placedCell: number, score: number }} RunDelta
 * @typedef {{ run: RunSummary, seed: string, bests: RunRecord[] }} RunEnded
 */

/**
 * @typedef {object} RunRequest One of these.
 * @property {{ slot: RunSlot }} [openRun]
 * @property {{ commitment: string, entropy: string }} [startRun]
 * @property {{ id: number, direction: Direction }} [runMove]
 * @property {{}} [giveUpRun]
 * @property {{}} [closeRun]
 */

/**
 * @typedef {object} RunMessage One of these.
 * @property {RunState} [runState]
 * @property {RunDelta} [runDelta]
 * @property {{ id: number, reason: string }} [runMoveRejected]
 * @property {RunEnded} [runEnded]
 * @property {{ held: boolean }} [runHold]
 */

export {};
