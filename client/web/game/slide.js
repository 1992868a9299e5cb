// The slide of docs/rules.md. A board is its cells row by row: 0, a tile's value, or STONE.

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
 * @type {Record<Direction, (size: number, line: number, depth: number) => number>}
 */
const CELL_AT = {
  DIRECTION_LEFT: (size, line, depth) => line * size + depth,
  DIRECTION_RIGHT: (size, line, depth) => line * size + size - 1 - depth,
  DIRECTION_UP: (size, line, depth) => depth * size + line,
  DIRECTION_DOWN: (size, line, depth) => (size - 1 - depth) * size + line,
};

/**
 * @param {readonly number[]} before
 * @param {Direction} direction
 * @returns {Slide}
 */
export function slide(before, direction) {
  const size = sizeOf(before);
  const cellAt = CELL_AT[direction];
  const cells = before.map(() => 0);
  const destinations = before.map((_, cell) => cell);
  /** @type {number[]} */
  const merged = [];

  for (let line = 0; line < size; line++) {
    let filled = 0;
    let last = -1;
    for (let depth = 0; depth < size; depth++) {
      const from = cellAt(size, line, depth);
      const value = before[from];
      if (value === 0) continue;
      if (value !== STONE && cells[last] === value && merged.at(-1) !== last) {
        merged.push(last);
      } else {
        last = cellAt(size, line, filled++);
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
export function isLocked(cells) {
  const hasRoomToSlide = cells.includes(0) && cells.some(Boolean);
  return !hasRoomToSlide && !DIRECTIONS.some((way) => slide(cells, way).changed);
}

/**
 * The cells of the stones that a slide's merges crush.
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
