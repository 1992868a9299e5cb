// The screen on which a run is played. What a plain run, a race against a recording and a time attack
// do differently is their `Course`.

import { slide } from "../../game/slide.js";
import { RunSession } from "../../net/run-session.js";
import { crossLetters, isLetter, isPlainKey } from "../../ui/controls.js";
import { listenToKeys, listenToSwipes } from "../../ui/controls.js";
import { announce, byId, everyTick, h, setChildren, setText, styled } from "../../ui/dom.js";
import { button, muteSlot } from "../../ui/notice.js";
import { redraw } from "../../ui/redraw.js";
import { figuresText, runTimeText } from "../../ui/run-wording.js";
import { playEvent } from "../../ui/sound.js";
import { loadStylesheet } from "../../ui/stylesheet.js";
import { scoreText, sentence } from "../../ui/wording.js";
import { endCard } from "./end-card.js";
import { Figures } from "./figures.js";
import { Curtain, obstacleTo } from "./obstacle.js";
import { RunTable } from "./run-table.js";
import { splitList, splitText } from "./splits.js";

/** @import { RunBoard } from "../../game/run.js" */
/** @import { Visit } from "../../main.js" */
/** @import { Direction } from "../../net/protocol.js" */
/** @import { RunMirror, ShownPosition } from "../../net/run-mirror.js" */
/** @import { RunSlot } from "../../net/run-types.js" */
/** @import { Verdict } from "./end-card.js" */
/** @import { Obstacle } from "./obstacle.js" */
/** @import { Pace } from "./splits.js" */

/**
 * @typedef {object} Course
 * @property {RunSlot} slot
 * @property {RunBoard} kind
 * @property {boolean} startsUnasked Whether a run begins as soon as the slot is found empty.
 * @property {HTMLElement} title For the bar.
 * @property {HTMLElement} [rivals] For beside the board.
 * @property {string} markLabel Of the figure between the score and the time.
 * @property {(session: RunSession) => { mark: string, status: string }} tick
 * @property {string} paceLabel
 * @property {(run: RunMirror) => Pace[]} paces The times that its splits are held against.
 * @property {(session: RunSession) => Obstacle | null} [obstacle]
 * @property {(run: RunMirror, signal: AbortSignal) => Verdict} verdict
 */

await Promise.all(["records", "solo"].map(loadStylesheet));

/** A shorter run is given up with no question, because restarting is part of normal play. */
const LONG_RUN_MOVES = 100;

/** @typedef {{ question: string, yes: string, act: (session: RunSession) => void }} WayOut */

/** @type {WayOut} */
const RESTART = {
  question: "Give up this run for a new one?",
  yes: "Yes, start again",
  act: (session) => session.start(),
};

/** @type {WayOut} */
const GIVE_UP = {
  question: "Give up this run?",
  yes: "Yes, give up",
  act: (session) => session.giveUp(),
};

function movingHint() {
  const keys = h("span", "keys", "Arrows move");
  crossLetters().then((letters) => letters && setText(keys, `Arrows or ${letters} move`));
  const restart = h("span", "keys", ", R restarts");
  return h("p", "help", keys, restart, h("span", "swipes", "Swipe to move"));
}

export class RunScreen {
  #curtain = new Curtain();
  #ending = h("div", "run-ending");
  #splits = h("div", "run-splits");
  #status = h("p", "run-status");
  #giveUp = button("Give up", () => this.#take(GIVE_UP));

  #course;
  #participant;
  #session;
  #table;
  #figures;
  /** The way out of a long run that the player is asked about. */
  #asked = /** @type {WayOut | null} */ (null);
  #shown = /** @type {{ run: RunMirror, position: ShownPosition } | null} */ (null);
  #ended = /** @type {{ run: RunMirror, life: AbortController } | null} */ (null);

  /**
   * @param {Visit} visit
   * @param {Course} course
   */
  constructor({ participant, signal }, course) {
    const { kind, title, rivals, markLabel } = course;
    this.#course = course;
    this.#participant = participant;
    this.#session = new RunSession(participant.connection, course, signal);
    this.#table = new RunTable(kind, "Your board", "near");
    this.#table.element.append(this.#curtain.element);
    this.#figures = new Figures(markLabel);
    this.#giveUp.classList.add("quiet");
    const home = h("a", { class: "button way-home", href: "#/", "aria-label": "Home" }, "‹");
    const restart = button("New", () => this.#take(RESTART));
    restart.ariaLabel = "New run";
    this.element = h(
      "section",
      { class: "solo", "aria-label": "Your run" },
      h(
        "div",
        "solo-panel",
        h("div", "solo-bar", home, title, restart),
        this.#ending,
        this.#figures.element,
        rivals,
        this.#splits,
        this.#status,
        h("div", "hints", movingHint(), this.#giveUp, muteSlot()),
      ),
      this.#table.element,
    );
    styled(this.element, { tall: (4 + (96 * kind.rows) / kind.columns) / 100 });
    this.#splits.append(splitList(kind, []));

    listenToKeys((direction, held) => this.#steer(direction, held), signal);
    listenToSwipes(this.element, (direction) => this.#steer(direction));
    addEventListener("keydown", (event) => this.#onLetter(event), { signal });
    this.#session.addEventListener("change", () => this.#update(), { signal });
    participant.addEventListener("change", () => this.#update(), { signal });
    signal.addEventListener("abort", () => this.#ended?.life.abort());
    everyTick(() => this.#tick(), signal);
    announce("Arrow keys move, R starts a new run, and B reads the board.");
  }

  /** @param {Direction} direction */
  #steer(direction, held = false) {
    const { run, takesMoves, waitingMoves, isStarting } = this.#session;
    const { table } = this.#table;
    // A held key must not pile up moves that go on after it is let go.
    if (!takesMoves || this.#participant.isPlaying || (held && waitingMoves.length > 0)) return;
    this.#ask(null);
    const isKnown = run && !isStarting && waitingMoves.length === 0;
    if (isKnown && !this.#slide(run.position, direction).changed) {
      if (!held) table.board.nudge(direction);
    } else table.showRefusal(this.#session.move(direction) ? "" : "Waiting for the server");
  }

  /** @param {KeyboardEvent} event */
  #onLetter(event) {
    // On some layouts one of the keys that move is R.
    if (!isPlainKey(event) || event.defaultPrevented || event.repeat) return;
    if (event.key === "Escape") this.#ask(null);
    if (isLetter(event, "R")) this.#take(RESTART);
    const { run } = this.#session;
    if (run && isLetter(event, "B")) {
      const figures = `Score: ${scoreText(run.position.score)}. Time: ${runTimeText(run.nowMs, 0)}.`;
      announce(`${this.#table.table.description} ${figures} ${this.#status.textContent}`);
    }
  }

  /**
   * Asking for the same again is a yes.
   * @param {WayOut} wayOut
   */
  #take(wayOut) {
    const { run, isInTouch } = this.#session;
    if (!isInTouch || this.#participant.isPlaying) return;
    const isLong = run?.result === null && run.position.moves >= LONG_RUN_MOVES;
    const mustAsk = isLong && this.#asked !== wayOut;
    this.#ask(mustAsk ? wayOut : null);
    if (mustAsk) return;
    wayOut.act(this.#session);
    // On the button, a space that was meant for nothing would press it again.
    byId("view").focus({ preventScroll: true });
  }

  /** @param {WayOut | null} wayOut */
  #ask(wayOut) {
    if (wayOut === this.#asked) return;
    this.#asked = wayOut;
    this.#update();
    const focused = this.#curtain.element.querySelector("button") ?? byId("view");
    focused.focus({ preventScroll: true });
  }

  /** @returns {Obstacle | null} */
  #obstacle() {
    const { run } = this.#session;
    const obstacle =
      this.#course.obstacle?.(this.#session) ?? obstacleTo(this.#session, this.#participant);
    if (obstacle || run?.result !== null) this.#asked = null;
    const asked = this.#asked;
    if (!asked || !run) return obstacle;
    const { score, moves, atMs } = run.position;
    return [
      asked.question,
      `It has ${figuresText(score, moves, atMs)}.`,
      button("Play on", () => this.#ask(null)),
      button(asked.yes, () => this.#take(asked), "danger"),
    ];
  }

  #update() {
    const { run, takesMoves, waitingMoves, isStarting } = this.#session;
    this.#curtain.show(this.#obstacle());
    this.element.classList.toggle("in-play", takesMoves && !isStarting);
    this.#table.table.element.ariaBusy = String(waitingMoves.length > 0);
    this.#giveUp.hidden = run?.result !== null || run.position.moves === 0;
    if (run) {
      const { position } = run;
      const ahead = waitingMoves.find((way) => this.#slide(position, way).changed);
      this.#table.show(position, isStarting ? undefined : ahead);
      if (position !== this.#shown?.position) this.#showNews(run);
    }
    this.#showEnd(isStarting ? null : run);
    this.#tick();
  }

  /** @param {RunMirror} run Whose position is new to the screen. */
  #showNews(run) {
    const { kind, paces, paceLabel } = this.#course;
    const { position } = run;
    const { moves, cause, splits } = position;
    const before = this.#shown?.run === run ? this.#shown.position : null;
    this.#shown = { run, position };
    if (splits !== before?.splits) {
      redraw(this.#splits, splitList(kind, splits, paces(run), paceLabel));
    }
    if (!before) announce(moves > 0 ? "Your run goes on." : "A new run.");
    if (!before || !cause) return;
    for (const split of splits.slice(before.splits.length)) announce(splitText(split, paces(run)));
    const { cells, merged, gained } = this.#slide(before, cause.direction);
    if (gained > 0) this.#figures.celebrate(gained);
    const tiles = merged.map((cell) => cells[cell]);
    playEvent({ seat: 0, ...cause, merged: tiles, crushed: 0, cancelled: 0, sent: 0 }, 0);
  }

  /** @param {RunMirror | null} latest */
  #showEnd(latest) {
    const run = latest?.result ? /** @type {RunMirror & { result: {} }} */ (latest) : undefined;
    if (run === this.#ended?.run) return;
    this.#ended?.life.abort();
    this.#ended = run ? { run, life: new AbortController() } : null;
    this.element.classList.toggle("over", run !== undefined);
    if (!run || !this.#ended) {
      setChildren(this.#ending);
      scrollTo(0, 0);
      return;
    }
    const { signal } = this.#ended.life;
    const again = button("Again", () => this.#take(RESTART), "primary");
    const card = endCard(run, this.#course.verdict(run, signal), again, signal);
    setChildren(this.#ending, card);
    // Not on a button, where a key that was meant for the board could press it.
    card.focus();
    announce(card.ariaLabel ?? "");
  }

  #tick() {
    const { run, refusal } = this.#session;
    const { mark, status } = this.#course.tick(this.#session);
    this.#figures.show(run?.position.score ?? 0, mark, run?.nowMs ?? 0);
    const problem = run && refusal ? sentence(refusal.message) : "";
    if (problem && problem !== this.#status.textContent) announce(problem);
    setText(this.#status, problem || status);
    this.#status.classList.toggle("problem", problem !== "");
  }

  /** @type {(position: ShownPosition, direction: Direction) => ReturnType<typeof slide>} */
  #slide({ cells, kind }, direction) {
    return slide(cells, direction, kind.columns);
  }
}
