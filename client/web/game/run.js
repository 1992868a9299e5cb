// The classic game, as engine/run.hpp has it: one board, no clock, and a time to each milestone.

import { bytesOf, Chance } from "./chance.js";
import { isLocked, slide } from "./slide.js";

/** @import { Direction } from "../net/protocol.js" */

/**
 * @typedef {{ name: string, rows: number, columns: number, milestones: number[] }} RunBoard
 * @typedef {{ tile: number, atMs: number, moves: number }} Split When a milestone was first made.
 * @typedef {{ cell: number, value: number }} Spawn
 * @typedef {(cells: readonly number[]) => Spawn} Spawner Picks the next tile for a board with room.
 */

/**
 * A value, which no function changes.
 * @typedef {object} RunPosition
 * @property {RunBoard} kind
 * @property {number[]} cells
 * @property {number} score
 * @property {number} moves
 * @property {number} atMs Of the last move, since the first.
 * @property {Split[]} splits
 * @property {{ direction: Direction, spawn: Spawn }} [cause] The last move.
 */

const STARTING_TILES = 2;

/** @type {readonly RunBoard[]} Named with the rows first. */
export const RUN_BOARDS = [
  { name: "4x4", rows: 4, columns: 4, milestones: [512, 2048, 8192, 32768] },
  { name: "3x3", rows: 3, columns: 3, milestones: [128, 256, 512, 1024] },
  { name: "3x4", rows: 3, columns: 4, milestones: [256, 1024, 2048, 4096] },
  { name: "2x4", rows: 2, columns: 4, milestones: [64, 128, 256, 512] },
];

export const NO_SUCH_RUN_BOARD = `a run's board is one of ${RUN_BOARDS.map(({ name }) => name).join(", ")}, with the rows first`;

/** @param {string | undefined} name */
export const runBoardNamed = (name) => RUN_BOARDS.find((board) => board.name === name);

const [MIN_ARENA_SIDE, MAX_ARENA_SIDE] = [2, 16];

export const NO_SUCH_ARENA_BOARD = `an arena's board has sides from ${MIN_ARENA_SIDE} to ${MAX_ARENA_SIDE}, as in 3x5`;

/**
 * The board of a solo game from `tilebout arena`. One that no run has takes the milestones of 4x4.
 * @param {string} name
 * @returns {RunBoard | undefined}
 */
export function arenaBoardNamed(name) {
  const [rows, columns] = name.split("x").map((side) => parseInt(side, 10));
  const fits = [rows, columns].every((side) => side >= MIN_ARENA_SIDE && side <= MAX_ARENA_SIDE);
  if (!fits || name !== `${rows}x${columns}`) return undefined;
  return runBoardNamed(name) ?? { ...RUN_BOARDS[0], name, rows, columns };
}

/**
 * The tiles of a run, in order. They are those of seat 0 in a race whose other seat gives no entropy.
 * @param {string} seed In base64, as is the entropy.
 * @param {string} entropy
 * @returns {Spawner}
 */
export function seededSpawner(seed, entropy) {
  const chance = new Chance(bytesOf(seed), [bytesOf(entropy), new Uint8Array()]);
  return (cells) => chance.nextTile(0, cells);
}

/**
 * @param {RunBoard} kind
 * @param {Spawner} spawner
 * @returns {RunPosition}
 */
export function startRun(kind, spawner) {
  const cells = Array.from({ length: kind.rows * kind.columns }, () => 0);
  for (let tile = 0; tile < STARTING_TILES; tile++) {
    const { cell, value } = spawner(cells);
    cells[cell] = value;
  }
  return { kind, cells, score: 0, moves: 0, atMs: 0, splits: [] };
}

/**
 * The splits of a run whose latest move has led to this board.
 * @param {Pick<RunPosition, "kind" | "cells" | "moves" | "atMs" | "splits">} run With the splits
 *   from before that move.
 */
export function splitsOf({ kind, cells, moves, atMs, splits }) {
  const tile = kind.milestones[splits.length];
  return cells.some((value) => value >= tile) ? [...splits, { tile, atMs, moves }] : splits;
}

/**
 * Slides and spawns.
 * @param {RunPosition} run
 * @param {Spawner} spawner
 * @param {Direction} direction
 * @param {number} atMs
 * @returns {RunPosition | null} Null if the slide changes nothing, which is no move.
 */
export function afterMove({ kind, score, moves, splits, ...before }, spawner, direction, atMs) {
  const { cells, gained, changed } = slide(before.cells, direction, kind.columns);
  if (!changed) return null;
  const spawn = spawner(cells);
  cells[spawn.cell] = spawn.value;
  const cause = { direction, spawn };
  const run = { kind, cells, score: score + gained, moves: moves + 1, atMs, splits, cause };
  run.splits = splitsOf(run);
  return run;
}

/** @param {Pick<RunPosition, "kind" | "cells">} run */
export const isRunLocked = ({ kind, cells }) => isLocked(cells, kind.columns);
