// Plain 2048 with undo, which needs no server and sets no record.
//
// The browser's storage has the one true game of each board, and every action begins by reading it.
// So two tabs play the same game, and neither writes an older one over it.

import { bestIn, isPractice, newPractice, practiceMove, undone } from "../game/practice.js";
import { isRunLocked, RUN_BOARDS, runBoardNamed } from "../game/run.js";
import { same } from "../game/verify.js";
import { saved } from "../net/saved.js";
import { isLetter, isPlainKey, listenToKeys, listenToSwipes } from "../ui/controls.js";
import { announce, h, setText, showChildren, setTitle } from "../ui/dom.js";
import { Counter, LoneBoard } from "../ui/lone-board.js";
import { button, link } from "../ui/notice.js";
import { reviewRoute } from "../ui/places.js";
import { boardName } from "../ui/run-wording.js";
import { counted } from "../ui/wording.js";

/** @import { Practice } from "../game/practice.js" */
/** @import { RunBoard, RunPosition } from "../game/run.js" */
/** @import { Visit } from "../main.js" */
/** @import { Direction } from "../net/protocol.js" */

const UNSTORED = "This browser does not store the game, so it ends with this page.";

/** @param {RunBoard} current */
const boardTabs = (current) =>
  h(
    "nav",
    { class: "tabs", "aria-label": "Board" },
    ...RUN_BOARDS.map(({ name }) => {
      const here = name === current.name ? "page" : undefined;
      return h("a", { href: `#/practice/${name}`, "aria-current": here }, boardName(name));
    }),
  );

class PracticeScreen {
  #kind;
  #slot;
  #screen;
  /** @type {Practice | null} */
  #shown = null;
  #isAsking = false;
  #best = new Counter("Best");
  #undo = button("Undo", () => this.#takeBack());
  #new = button("New game", () => this.#askForNewGame());
  #keep = button("Keep playing", () => this.#ask(false), "primary");
  #discard = button("Throw it away", () => this.#startAgain(), "danger");
  #review;
  #buttons = h("div", "actions");
  #storage = h("p", "problem");

  /**
   * @param {RunBoard} kind
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(kind, root, signal) {
    this.#kind = kind;
    this.#slot = saved.practice(kind.name);
    this.#review = link(reviewRoute("practice", kind.name), "Review");
    const head = { title: "Practice", subtitle: ["Sets no record"], counter: this.#best };
    this.#screen = new LoneBoard(kind, head);
    this.#screen.controls.append(
      this.#buttons,
      boardTabs(kind),
      h("p", "aside keys", "Arrow keys move, U undoes, and R starts a new game."),
      this.#storage,
    );
    root.className = "practice";
    root.append(this.#screen.element);

    listenToKeys((direction) => this.#move(direction), signal);
    listenToSwipes(root, (direction) => this.#move(direction));
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    for (const type of ["storage", "pageshow"]) {
      addEventListener(type, () => this.#current(), { signal });
    }
    this.#current();
  }

  /** The stored game, which is then also the one on the screen. */
  #current() {
    const stored = this.#slot.get();
    if (this.#shown && same(stored, this.#shown)) return this.#shown;
    if (isPractice(this.#kind, stored)) return this.#show(stored);
    return this.#store(this.#shown ?? newPractice(this.#kind, bestIn(stored)));
  }

  /**
   * @param {Practice} practice
   * @param {RunPosition["cause"]} [cause]
   */
  #store(practice, cause) {
    this.#slot.set(practice);
    return this.#show(practice, cause);
  }

  /**
   * @param {Practice} practice
   * @param {RunPosition["cause"]} [cause]
   */
  #show(practice, cause) {
    this.#shown = practice;
    this.#screen.show(practice, cause);
    this.#best.show(practice.best);
    // Not `disabled`, which would take the focus from the button.
    this.#undo.ariaDisabled = String(practice.earlier.length === 0);
    this.#new.classList.toggle("primary", this.#screen.table.locked);
    setText(this.#storage, this.#slot.isStored ? "" : UNSTORED);
    this.#ask(false);
    return practice;
  }

  /** @param {Direction} direction */
  #move(direction) {
    const before = this.#current();
    const moved = practiceMove(this.#kind, before, direction);
    if (!moved) {
      this.#screen.table.board.nudge(direction);
      return;
    }
    const { cells, score } = this.#store(moved.practice, moved.cause);
    const largest = Math.max(...cells);
    const isNews = largest > Math.max(...before.cells) && this.#kind.milestones.includes(largest);
    if (this.#screen.table.locked) announce(`No moves left, with ${counted(score, "point")}.`);
    else if (isNews) announce(`You made ${largest}.`);
  }

  #takeBack() {
    this.#store(undone(this.#current()));
  }

  #askForNewGame() {
    const { cells, score, earlier } = this.#current();
    const isBegun = score > 0 || earlier.length > 0;
    if (isBegun && !isRunLocked({ kind: this.#kind, cells })) this.#ask(true);
    else this.#startAgain();
  }

  /** @param {boolean} isAsking */
  #ask(isAsking) {
    const question = `Throw away this game of ${counted(this.#shown?.score ?? 0, "point")}?`;
    if (isAsking) announce(question);
    this.#isAsking = isAsking;
    this.#screen.table.showNote(isAsking ? question : "");
    const buttons = isAsking ? [this.#keep, this.#discard] : [this.#undo, this.#new];
    if (this.#screen.table.locked && this.#shown?.played) buttons.push(this.#review);
    showChildren(this.#buttons, buttons);
    if (isAsking) this.#keep.focus();
  }

  #startAgain() {
    const asked = this.#shown;
    const current = this.#current();
    // If another tab has played on meanwhile, the answer was about another game.
    if (current === asked) this.#store(newPractice(this.#kind, current.best));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // On some layouts one of these letters is on a key that moves.
    if (event.defaultPrevented) return;
    const isUndoChord = (event.ctrlKey || event.metaKey) && !event.shiftKey && isLetter(event, "Z");
    if (!isUndoChord && !isPlainKey(event)) return;
    if (isUndoChord || isLetter(event, "U")) this.#takeBack();
    else if (isLetter(event, "R") && !event.repeat) this.#askForNewGame();
    else if (isLetter(event, "Y") && this.#isAsking) this.#startAgain();
    else if (event.key === "Escape") this.#ask(false);
    else if (isLetter(event, "B")) announce(this.#screen.table.description);
    else return;
    event.preventDefault();
  }
}

/** @param {Visit} visit */
export function practiceView({ root, signal, args }) {
  const kind = runBoardNamed(args[0]?.toLowerCase() ?? saved.practiceBoard.get()) ?? RUN_BOARDS[0];
  saved.practiceBoard.set(kind.name);
  setTitle(`Practice on ${boardName(kind.name)}`);
  new PracticeScreen(kind, root, signal);
}
