// 2048verse's replay files, as proto/vrs.cpp has them. A file is "ROWSxCOLUMNS-TAG_", and then
// a record of 21 bits for each starting tile and each move, as three digits to base 128.

import { RunTimeline } from "../game/run-timeline.js";
import { afterMove, runBoardNamed, startRun } from "../game/run.js";
import { breathe, MOVES_BETWEEN_PAUSES } from "../game/verify.js";
import { BadFile } from "./bad-file.js";

/** @import { RunBoard, Spawn } from "../game/run.js" */
/** @import { Direction } from "../net/protocol.js" */

/** @typedef {{ direction: Direction, tile: number, column: number, row: number, tookMs: number | null }} VrsRecord */

const DIGITS =
  "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" +
  "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ¤¾";
const DIGITS_IN_A_RECORD = 3;
const [SHORTEST_SIDE, LONGEST_SIDE] = [2, 8];

/** @type {Direction[]} */
const WAYS = ["DIRECTION_UP", "DIRECTION_DOWN", "DIRECTION_LEFT", "DIRECTION_RIGHT"];

/** By scale, a move took `offset + step * count` ms. The highest count of the last scale is unknown. */
const TIME_STEPS = [1, 3, 12, 48, 192, 768, 3072, 12_288];
const TIME_OFFSETS = [0, 256, 1024, 4096, 16_384, 65_536, 266_734, 1_053_166];

/** @param {string} text Trimmed. No JSON object begins as such a file does. */
export const looksLikeVrs = (text) => /^\d+x/i.test(text);

/** @param {string} sign */
const nameOf = (sign) =>
  /[\p{L}\p{N}\p{P}\p{S}]/u.test(sign)
    ? `"${sign}"`
    : `U+${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

/** Reads the records in order, and refuses in the name of the one that it has come to. */
class Records {
  #kind;
  #digits;
  #read = 0;

  /**
   * @param {RunBoard} kind
   * @param {string} digits
   */
  constructor(kind, digits) {
    this.#kind = kind;
    this.#digits = digits;
  }

  get hasMore() {
    return this.#read * DIGITS_IN_A_RECORD < this.#digits.length;
  }

  /** @param {string} fault */
  refusal(fault) {
    const record = this.#read > 2 ? `move ${this.#read - 2}` : `starting tile ${this.#read}`;
    return new BadFile(`${record} ${fault}`);
  }

  /** @returns {VrsRecord} */
  next() {
    const start = this.#read++ * DIGITS_IN_A_RECORD;
    let bits = 0;
    for (let at = start; at < start + DIGITS_IN_A_RECORD; at++) {
      const sign = this.#digits[at];
      if (sign === undefined) throw this.refusal("is cut short");
      const digit = DIGITS.indexOf(sign);
      if (digit < 0)
        throw this.refusal(`has ${nameOf(sign)}, which is not one of the format's digits`);
      bits = (bits << 7) | digit;
    }
    const [scale, count] = [(bits >> 10) & 7, bits >> 13];
    return {
      direction: WAYS[bits & 3],
      tile: (bits >> 2) & 3,
      column: (bits >> 4) & 7,
      row: (bits >> 7) & 7,
      tookMs: scale === 7 && count === 255 ? null : TIME_OFFSETS[scale] + TIME_STEPS[scale] * count,
    };
  }

  /**
   * @param {VrsRecord} record The last that was read.
   * @param {readonly number[]} cells
   * @returns {Spawn}
   */
  spawnOf({ tile, row, column }, cells) {
    const { rows, columns } = this.#kind;
    const cell = row * columns + column;
    /** @param {string} why */
    const misplaced = (why) =>
      this.refusal(`puts a tile in row ${row + 1}, column ${column + 1}, which is ${why}`);
    if (tile > 1) throw this.refusal("spawns a tile that is neither a 2 nor a 4");
    if (row >= rows || column >= columns) throw misplaced("off the board");
    if (cells[cell] !== 0) throw misplaced("not empty");
    return { cell, value: tile === 0 ? 2 : 4 };
  }
}

/**
 * @param {string} text
 * @returns {RunBoard} A board on which no run is played has no milestones.
 */
function boardOf(text) {
  const heading = /^(\d{1,9})x(\d{1,9})-/i.exec(text);
  if (!heading || !text.includes("_")) {
    throw new BadFile("it does not begin with a board and a tag, as in 4x4-1_");
  }
  const [rows, columns] = heading.slice(1).map(Number);
  const name = `${rows}x${columns}`;
  if (Math.min(rows, columns) < SHORTEST_SIDE || Math.max(rows, columns) > LONGEST_SIDE) {
    const range = `from ${SHORTEST_SIDE} to ${LONGEST_SIDE}`;
    throw new BadFile(`its board is ${name}, but each side must be ${range}`);
  }
  return runBoardNamed(name) ?? { name, rows, columns, milestones: [] };
}

/**
 * Plays the file's moves, with pauses that keep the page alive. A move of unknown length takes no
 * time, and `untimedMoves` counts those after the first.
 * @param {string} text Trimmed.
 * @param {AbortSignal} [signal]
 * @throws {BadFile} With the number of the first move that breaks the rules.
 */
export async function readVrs(text, signal) {
  const kind = boardOf(text);
  // No digit is an underscore, so a tag may have some. A mail program may have wrapped the line.
  const records = new Records(kind, text.slice(text.lastIndexOf("_") + 1).replace(/[\r\n]/g, ""));
  const start = startRun(kind, (cells) => records.spawnOf(records.next(), cells));
  const timeline = new RunTimeline(start);
  let untimedMoves = 0;
  while (records.hasMore) {
    const { last } = timeline;
    const record = records.next();
    const { direction, tookMs } = record;
    const atMs = last.atMs + (tookMs ?? 0);
    const next = afterMove(last, (cells) => records.spawnOf(record, cells), direction, atMs);
    if (!next) {
      const way = direction.replace("DIRECTION_", "").toLowerCase();
      throw records.refusal(`goes ${way}, which changes nothing`);
    }
    timeline.add(next);
    if (tookMs === null && last.moves > 0) untimedMoves++;
    if (next.moves % MOVES_BETWEEN_PAUSES === 0) await breathe(signal);
  }
  return { timeline, untimedMoves };
}

/**
 * The file of a game whose times are not known.
 * @param {RunTimeline} timeline
 */
export function vrsOf(timeline) {
  const { name, columns } = timeline.last.kind;
  /** @type {(way: number, spawn: Spawn) => string} */
  const record = (way, { cell, value }) => {
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    const bits = way | (value & 4) | (column << 4) | (row << 7) | (7 << 10) | (255 << 13);
    return [14, 7, 0].map((shift) => DIGITS[(bits >> shift) & 127]).join("");
  };
  let text = `${name}-1_`;
  for (const { cells, cause } of timeline.positionsFrom(0)) {
    if (cause) text += record(WAYS.indexOf(cause.direction), cause.spawn);
    else text += cells.map((value, cell) => (value ? record(0, { cell, value }) : "")).join("");
  }
  return text;
}
