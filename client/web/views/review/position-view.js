// A position of a review: the board with the move played and the best one at its edges, the scores,
// and in a race or a battle the other board in small.

import { modeOf, rulesOf } from "../../game/rules.js";
import { crushedBy, slide } from "../../game/slide.js";
import { h, setChildren, setText, styled } from "../../ui/dom.js";
import { GAUGES } from "../../ui/gauges.js";
import { Table } from "../../ui/table.js";
import { scoreText } from "../../ui/wording.js";
import { arrow } from "./arrow.js";
import { wayOf } from "./wording.js";

/** @import { ReviewedMove } from "../../game/review.js" */
/** @import { ReviewedGame } from "../../game/reviewed-game.js" */
/** @import { Direction } from "../../net/protocol.js" */

/** @type {(table: Table, cells: number[], direction?: Direction) => void} */
function draw(table, cells, direction) {
  table.confirm(cells, direction && { direction });
  table.draw();
  table.warn("");
}

export class PositionView {
  /** @type {Direction | null} The slide whose outcome the board shows. */
  previewed = null;
  #game;
  #table;
  #otherTable;
  #scores;
  #gauges;
  #players = h("div", "study-players");
  #badges = h("div", "badges");
  #near;
  /** @type {number[]} */
  #cells = [];

  /**
   * @param {ReviewedGame} game
   * @param {number} near The seat that has the near colour.
   */
  constructor(game, near) {
    const { rows, columns, names, info, hasTwoBoards } = game;
    this.#game = game;
    this.#near = near;
    this.#table = new Table(columns, "The board", rows);
    this.#table.element.classList.add("studied");
    this.#table.element.append(this.#badges);
    this.#otherTable = hasTwoBoards ? new Table(columns, "The opponent's board", rows) : null;
    this.#scores = names.map((name, seat) => {
      const points = h("b");
      const element = h(
        "p",
        `study-score ${this.#cornerOf(seat)}`,
        h("span", "name", name),
        points,
      );
      return { element, points };
    });
    const gauge = info && hasTwoBoards ? GAUGES[modeOf(rulesOf(info)).gauge] : null;
    this.#gauges = gauge ? names.map((_, seat) => gauge(seat)) : [];
    this.element = h("div", "position", this.#players, this.#table.element);
    styled(this.element, { shape: columns / rows });
  }

  get description() {
    return this.#table.description;
  }

  /**
   * @param {number} ply
   * @param {number} seat The one that is followed.
   * @param {Direction} [cause] The slide that leads there from what is shown.
   */
  show(ply, seat, cause) {
    const { boards, scores, match } = this.#game.frameAt(ply);
    this.#cells = boards[seat];
    draw(this.#table, this.#cells, this.previewed ? undefined : cause);
    this.#notePreview(null);
    if (this.#otherTable) draw(this.#otherTable, boards[1 - seat]);
    const mover = this.#game.moves[ply]?.seat ?? seat;
    styled(this.#table.element, { corner: `var(--${this.#cornerOf(mover)})` });
    this.#scores.forEach(({ points }, each) => setText(points, scoreText(scores[each])));
    // What the last throw blocked would cover the stones that are coming, which matter more here.
    if (match) this.#gauges[seat]?.draw({ ...match.position, throws: [null, null] }, match.atMs);
    styled(this.#players, { corner: `var(--${this.#cornerOf(seat)})` });
    const parts = [
      this.#scores[seat],
      this.#scores[1 - seat],
      this.#gauges[seat],
      this.#otherTable,
    ];
    if (this.#players.firstChild === parts[0]?.element) return;
    setChildren(this.#players, ...parts.map((part) => part?.element));
  }

  /**
   * @param {ReviewedMove | null} move
   * @param {boolean} isSecret Whether to leave out the best move.
   */
  mark(move, isSecret) {
    /** @type {(direction: Direction, grade: string) => HTMLElement} */
    const badge = (direction, grade) =>
      h("i", { "data-edge": wayOf(direction), "data-grade": grade }, arrow(direction));
    const best = move && !isSecret && move.best !== move.played && badge(move.best, "best");
    setChildren(this.#badges, move && badge(move.played, move.grade), best);
  }

  /** @param {Direction | null} direction A slide to show with no new tile, or null for the position. */
  preview(direction) {
    draw(this.#table, this.#cells);
    this.#notePreview(direction);
    if (!direction) return;
    const slid = slide(this.#cells, direction, this.#game.columns);
    for (const cell of crushedBy(slid)) slid.cells[cell] = 0;
    // A piece that has only just been put back slides from its cell only if it was laid out there.
    this.element.getBoundingClientRect();
    draw(this.#table, slid.cells, direction);
  }

  /** @param {Direction} direction Of a slide that has nowhere to go. */
  nudge(direction) {
    this.#table.board.nudge(direction);
  }

  /** @param {Direction | null} direction */
  #notePreview(direction) {
    this.previewed = direction;
    this.#badges.hidden = direction !== null;
  }

  /** @param {number} seat */
  #cornerOf(seat) {
    return seat === this.#near ? "near" : "far";
  }
}
