// A match on the screen, live or replayed: the clock, two plates and the boards.

import { eventBetween, moveDeadline, other, SEATS } from "../game/position.js";
import { modeOf, rulesOf, takesTurns } from "../game/rules.js";
import { h, styled } from "./dom.js";
import { GAUGES, showClock } from "./gauges.js";
import { Plate } from "./plate.js";
import { roundLink } from "./result.js";
import { seriesScoreText } from "./series.js";
import { Table } from "./table.js";
import { titleOf } from "./wording.js";

/** @import { MatchEvent, Position } from "../game/position.js" */
/** @import { Direction, MatchInfo, Player } from "../net/protocol.js" */

const IDLE_WARNING_MS = 10_000;

/** @type {(info: MatchInfo, near: number) => HTMLElement} */
function headingOf(info, near) {
  const { rated, series, tournament } = info;
  const title = h("span", {}, titleOf(rulesOf(info)));
  if (series) {
    if (tournament) title.append(" · ", roundLink(info, "Round"));
    return h("h1", {}, title, h("small", "series-score", seriesScoreText(series, near)));
  }
  const stakes = tournament
    ? [roundLink(info), rated && " · Rated"]
    : [rated ? "Rated" : "Unrated"];
  return h("h1", {}, title, h("small", {}, ...stakes));
}

export class Arena {
  /** For the view's buttons. */
  tools = h("div", "tools");
  /** For what covers the boards. */
  curtain = h("div", "curtain");
  /** For what goes under them. */
  footer = h("div", "footer");
  /** Whether the viewer's own idle warning is showing. */
  idling = false;

  #rules;
  #you;
  #players;
  #clock = h("div", { class: "clock", role: "timer", "aria-label": "Time left" });
  /** @type {Position | null} */
  #position = null;
  /** @type {number[]} */
  #deadlines = [];

  /**
   * @param {MatchInfo} info
   * @param {number | null} you The viewer's seat.
   */
  constructor(info, you) {
    const { players } = info;
    const rules = rulesOf(info);
    this.#rules = rules;
    this.#you = you;
    this.#players = players;
    const shared = takesTurns(rules);
    const owners = players.map(({ name }, seat) => (seat === you ? "Your" : `${name}'s`));
    this.tables = (shared ? ["The"] : owners).map(
      (of) => new Table(rules.boardSize, `${of} board`),
    );
    const gauge = GAUGES[modeOf(rules).gauge];
    this.plates = SEATS.map((seat) => new Plate(players[seat], gauge(seat), seat === you));

    const near = you ?? 0;
    for (const seat of SEATS) {
      const corner = seat === near ? "near" : "far";
      this.plates[seat].element.classList.add(corner);
      if (!shared) this.tables[seat].element.classList.add(corner);
    }
    this.element = h(
      "section",
      `arena ${shared ? "shared" : "paired"} ${you === null ? "watching" : "seated"}`,
      h("div", "bar", headingOf(info, near), !shared && this.#clock, this.tools),
      ...[near, other(near)].map((seat) => this.plates[seat].element),
      ...this.tables.map((table) => table.element),
      this.curtain,
      this.footer,
    );
    styled(this.element, { size: rules.boardSize });
  }

  /** @param {number} seat */
  tableOf(seat) {
    return this.tables[takesTurns(this.#rules) ? 0 : seat];
  }

  /**
   * @param {Player[]} players
   * @returns {boolean} Whether the operator has renamed one since the last call.
   */
  showNames(players) {
    const renamed = SEATS.filter((seat) => players[seat].name !== this.#players[seat].name);
    this.#players = players;
    for (const seat of renamed) {
      this.plates[seat].showName(players[seat]);
      const isNamedAfter = seat !== this.#you && !takesTurns(this.#rules);
      if (isNamedAfter) this.tables[seat].relabel(`${players[seat].name}'s board`);
    }
    return renamed.length > 0;
  }

  /**
   * Animates the way to a position if it is the next one, and otherwise jumps there.
   * @param {Position} position
   * @param {Direction} [ahead] A slide of the viewer's that is certain to come next.
   * @returns {MatchEvent | null} The event that was animated, if one was.
   */
  show(position, ahead) {
    const before = this.#position;
    const event = before && eventBetween(before, position);
    const cause = event ? position.cause : undefined;
    this.#position = position;
    if (position !== before) this.#deadlines = SEATS.map((seat) => moveDeadline(position, seat));
    if (event?.sent) {
      this.plates[other(event.seat)].catchStones(this.tableOf(event.seat).element, event.sent);
    }

    this.tables.forEach((table, index) => {
      const cells = position.boards[index];
      if (cells !== before?.boards[index]) table.confirm(cells, cause);
      table.draw(this.#you !== null && table === this.tableOf(this.#you) ? ahead : undefined);
    });
    this.plates.forEach((plate, seat) => plate.showScore(position.scores[seat], event !== null));
    return event;
  }

  /**
   * Draws all that changes with time alone.
   * @param {number} nowMs Match time.
   * @param {boolean} running Whether anybody can move.
   */
  tick(nowMs, running) {
    const position = this.#position;
    if (!position) return;
    const { timeLimitMs, idleLimitMs = 0 } = this.#rules;
    showClock(this.#clock, timeLimitMs - nowMs);

    for (const seat of SEATS) {
      const { gauge, element } = this.plates[seat];
      const table = this.tableOf(seat);
      gauge.draw(position, nowMs);
      const toMove = running && takesTurns(this.#rules) && seat === position.turn;
      element.classList.toggle("to-move", toMove);
      table.element.classList.toggle(seat === (this.#you ?? 0) ? "near-turn" : "far-turn", toMove);
      table.element.classList.toggle("threat", running && position.incoming[seat].length > 0);

      const leftMs = Math.max(this.#deadlines[seat] - nowMs, 0);
      const idling = running && leftMs < Math.min(IDLE_WARNING_MS, idleLimitMs / 2);
      const words = seat === this.#you ? "Move, or lose in" : "Idle:";
      table.warn(idling ? `${words} ${Math.ceil(leftMs / 1000)} s` : "");
      if (seat === this.#you) this.idling = idling;
    }
  }
}
