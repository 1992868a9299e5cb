// A board whose pieces keep their identity as they slide. Drawing one layout after another, by
// identity, gives every animation: a slide, a merge, a spawn, and a stone that falls or is crushed.

import { crushedBy, slide } from "../game/slide.js";

/** @import { Direction } from "../net/protocol.js" */

/**
 * @typedef {object} Piece
 * @property {string} id
 * @property {number} value
 * @property {"dealt" | "placed" | "merged"} origin
 */

/** @typedef {{ cell: number, crushed: boolean }} Exit Where a piece that is gone slid to last. */

let lastId = 0;

export class Layout {
  /**
   * @param {(Piece | null)[]} pieces By cell.
   * @param {Map<string, Exit>} exits By id.
   */
  constructor(pieces = [], exits = new Map()) {
    this.pieces = pieces;
    this.exits = exits;
  }

  get cells() {
    return this.pieces.map((piece) => piece?.value ?? 0);
  }

  /**
   * After a slide and what it crushes. Nothing spawns.
   * @param {Direction} direction
   * @param {number} [columns] Of a board that is not square.
   */
  slid(direction, columns) {
    const slid = slide(this.cells, direction, columns);
    const crushed = crushedBy(slid);
    /** @type {(Piece | null)[]} */
    const pieces = this.pieces.map(() => null);
    const exits = new Map(this.exits);
    this.pieces.forEach((piece, from) => {
      if (!piece) return;
      const cell = slid.destinations[from];
      if (slid.merged.includes(cell)) {
        pieces[cell] ??= { id: String(++lastId), value: slid.cells[cell], origin: "merged" };
      } else if (!crushed.includes(cell)) {
        pieces[cell] = piece;
      }
      if (pieces[cell] !== piece) exits.set(piece.id, { cell, crushed: !pieces[cell] });
    });
    return new Layout(pieces, exits);
  }

  /**
   * With exactly these values, keeping the pieces that are right already.
   * @param {readonly number[]} cells
   * @param {Piece["origin"]} origin Of the others.
   */
  matching(cells, origin) {
    const pieces = cells.map((value, cell) => {
      if (this.pieces[cell]?.value === value) return this.pieces[cell];
      return value === 0 ? null : { id: String(++lastId), value, origin };
    });
    return new Layout(pieces, this.exits);
  }

  /** Without the record of how it came about. */
  settled() {
    return new Layout(this.pieces);
  }
}
