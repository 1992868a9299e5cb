// The slide of docs/rules.md. A board is its cells row by row: 0, a tile's value, or STONE.
// It is square unless its number of columns is given.

/** @import { Direction } from "../net/protocol.js" */

/**
 * @typedef {object} Slide
 * @property {number[]} cells The board afterwards.
 * @property {number[]} destinations For each cell before, the cell that its content went to.
 * @property {number[]} merged The cells that hold a tile made by a merge.
 * @property {number} gained
 * @property {boolean} changed
 */

export const STONE = -1;

const SMALLEST_CRUSHING_TILE = 8;

/** @type {readonly Direction[]} */
export const DIRECTIONS = ["DIRECTION_LEFT", "DIRECTION_RIGHT", "DIRECTION_UP", "DIRECTION_DOWN"];

/** @param {readonly unknown[]} cells */
export const sizeOf = (cells) => Math.sqrt(cells.length);

/**
 * The cell of a line that lies `depth` cells from the wall which everything slides to.
 * @type {Record<Direction, (rows: number, columns: number, line: number, depth: number) => number>}
 */
const CELL_AT = {
  DIRECTION_LEFT: (_, columns, line, depth) => line * columns + depth,
  DIRECTION_RIGHT: (_, columns, line, depth) => line * columns + columns - 1 - depth,
  DIRECTION_UP: (_, columns, line, depth) => depth * columns + line,
  DIRECTION_DOWN: (rows, columns, line, depth) => (rows - 1 - depth) * columns + line,
};

/**
 * @param {readonly number[]} before
 * @param {Direction} direction
 * @returns {Slide}
 */
export function slide(before, direction, columns = sizeOf(before)) {
  const rows = before.length / columns;
  const sideways = direction === "DIRECTION_LEFT" || direction === "DIRECTION_RIGHT";
  const [lines, length] = sideways ? [rows, columns] : [columns, rows];
  const cellAt = CELL_AT[direction];
  const cells = before.map(() => 0);
  const destinations = before.map((_, cell) => cell);
  /** @type {number[]} */
  const merged = [];

  for (let line = 0; line < lines; line++) {
    let filled = 0;
    let last = -1;
    for (let depth = 0; depth < length; depth++) {
      const from = cellAt(rows, columns, line, depth);
      const value = before[from];
      if (value === 0) continue;
      if (value !== STONE && cells[last] === value && merged.at(-1) !== last) {
        merged.push(last);
      } else {
        last = cellAt(rows, columns, line, filled++);
      }
      cells[last] += value;
      destinations[from] = last;
    }
  }
  const gained = merged.reduce((sum, cell) => sum + cells[cell], 0);
  const changed = destinations.some((to, from) => to !== from);
  return { cells, destinations, merged, gained, changed };
}

/** @param {readonly number[]} cells */
export function isLocked(cells, columns = sizeOf(cells)) {
  const hasRoomToSlide = cells.includes(0) && cells.some(Boolean);
  return !hasRoomToSlide && !DIRECTIONS.some((way) => slide(cells, way, columns).changed);
}

/**
 * The cells of the stones that a slide's merges crush. Only square boards have stones.
 * @param {Slide} slid
 */
export function crushedBy({ cells, merged }) {
  const size = sizeOf(cells);
  const crushers = merged.filter((cell) => cells[cell] >= SMALLEST_CRUSHING_TILE);
  /** @type {(a: number, b: number) => boolean} */
  const touch = (a, b) =>
    Math.abs(a - b) === size || (Math.abs(a - b) === 1 && Math.max(a, b) % size !== 0);
  return [...cells.keys()].filter(
    (cell) => cells[cell] === STONE && crushers.some((crusher) => touch(cell, crusher)),
  );
}
