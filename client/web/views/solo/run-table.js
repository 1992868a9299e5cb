// A run's board, the player's own or a recording's.

import { h } from "../../ui/dom.js";
import { Table } from "../../ui/table.js";

/** @import { RunBoard } from "../../game/run.js" */
/** @import { Direction } from "../../net/protocol.js" */
/** @import { ShownPosition } from "../../net/run-mirror.js" */

export class RunTable {
  /** @type {ShownPosition | null} */
  #position = null;

  /**
   * @param {RunBoard} kind
   * @param {string} label Whose board it is.
   * @param {"near" | "far"} corner
   */
  constructor({ rows, columns }, label, corner) {
    this.table = new Table(columns, label, rows);
    this.table.element.classList.add(corner);
    this.element = h("div", "run-table", this.table.element);
  }

  /**
   * Animates the way to a position if it is the next one, and otherwise jumps there.
   * @param {ShownPosition} position
   * @param {Direction} [ahead] A slide that the server has yet to answer.
   */
  show(position, ahead) {
    const { cells, moves, cause } = position;
    if (position !== this.#position) {
      // The tiles of a new deal grow into place.
      if (moves === 0) this.table.confirm(cells.map(() => 0));
      this.table.confirm(cells, moves - 1 === this.#position?.moves ? cause : undefined);
    }
    this.#position = position;
    this.table.draw(ahead);
  }
}
