// A slot of the player's, on the tab's one connection: opening it after each connect, starting runs in
// it, moving, and learning how a run ended.

import { freshEntropy } from "../game/chance.js";
import { mayPass, SHORTEST_RETRY_MS } from "./requests.js";
import { fetchRun } from "./run-api.js";
import { keepTerms, RunMirror } from "./run-mirror.js";
import { RunMoves } from "./run-moves.js";
import { saved } from "./saved.js";

/** @import { RunBoard } from "../game/run.js" */
/** @import { Direction, ServerError } from "./protocol.js" */
/** @import { Terms } from "./run-mirror.js" */
/** @import { RunDelta, RunEnded, RunMessage, RunRecord } from "./run-types.js" */
/** @import { RunSlot, RunState } from "./run-types.js" */
/** @import { TabConnection } from "./tab-connection.js" */

/** @param {RunSlot} slot */
const keyOf = ({ board, ghostId, tournamentId }) => board || ghostId || tournamentId || "";

/** Fires "change" after every change. */
export class RunSession extends EventTarget {
  /** The slot's latest run, which may have ended. */
  run = /** @type {RunMirror | null} */ (null);
  /** The one before it, if this page saw that end. */
  previous = /** @type {RunMirror | null} */ (null);
  /** @type {RunRecord[]} The player's own on this board. */
  bests = [];
  /** Whether the slot is open on a connection that has not been lost. */
  isOpen = false;
  /** Whether the server cannot store, and so takes no moves. */
  isHeld = false;
  /** Why the server refused the last request, until the next. */
  refusal = /** @type {ServerError | null} */ (null);

  #connection;
  #slot;
  #kind;
  #signal;
  #moves;
  #wantsRun;
  #nextCommitment = "";
  /** Those of a start that the server has yet to answer. */
  #starting = /** @type {Terms | null} */ (null);
  #retryTimer = 0;

  /**
   * @param {TabConnection} connection
   * @param {{ slot: RunSlot, kind: RunBoard, startsUnasked: boolean }} course
   * @param {AbortSignal} signal Closes the slot. Its run then waits on the server.
   */
  constructor(connection, { slot, kind, startsUnasked }, signal) {
    super();
    this.#connection = connection;
    this.#slot = slot;
    this.#kind = kind;
    this.#signal = signal;
    this.#wantsRun = startsUnasked;
    this.#moves = new RunMoves((request) => connection.send(request));
    connection.useForRuns(
      {
        onConnect: () => this.#open(),
        onMessage: (message) => this.#receive(message),
        onLoss: () => this.#loseTouch(),
      },
      signal,
    );
    signal.addEventListener("abort", () => {
      clearTimeout(this.#retryTimer);
      if (connection.caughtUp) connection.send({ closeRun: {} });
    });
  }

  get isStarting() {
    return this.#starting !== null;
  }

  /** Whether the server can be expected to answer a request now. */
  get isInTouch() {
    return this.isOpen && !this.isHeld && !this.#connection.trouble;
  }

  get takesMoves() {
    return this.isInTouch && (this.isStarting || this.run?.result === null);
  }

  /** The moves that `run` does not show yet, oldest first. */
  get waitingMoves() {
    return this.#moves.waiting;
  }

  /**
   * @param {Direction} direction
   * @returns {boolean} False if too many moves wait already.
   */
  move(direction) {
    const isTaken = this.#moves.add(direction);
    this.#changed();
    return isTaken;
  }

  /** Begins a run, and gives up any that is open. */
  start() {
    if (!this.isInTouch || this.isStarting) return;
    this.#starting = { commitment: this.#nextCommitment, entropy: freshEntropy() };
    this.refusal = null;
    this.#moves.clear();
    this.#connection.send({ startRun: this.#starting });
    this.#changed();
  }

  giveUp() {
    if (this.takesMoves) this.#connection.send({ giveUpRun: {} });
  }

  #open() {
    this.#loseTouch();
    this.#connection.send({ openRun: { slot: this.#slot } });
  }

  #loseTouch() {
    clearTimeout(this.#retryTimer);
    this.isOpen = this.isHeld = false;
    this.#starting = null;
    this.#moves.clear();
    this.#changed();
  }

  /** @param {RunMessage & { error?: ServerError }} message */
  #receive({ runState, runDelta, runMoveRejected, runEnded, runHold, error }) {
    if (runState && keyOf(runState.slot) === keyOf(this.#slot)) this.#onState(runState);
    else if (error?.moveId === 0) this.#onRefusal(error);
    else if (runHold) this.isHeld = runHold.held;
    // Until its state has come, all else is about the slot of an earlier screen.
    else if (!this.isOpen) return;
    else if (runDelta) this.#onDelta(runDelta);
    else if (runEnded) this.#onEnded(runEnded);
    else this.#moves.answered(runMoveRejected?.id ?? error?.moveId ?? 0);
    this.#changed();
  }

  /** @param {RunState} state */
  #onState(state) {
    const { run: summary } = state;
    this.isOpen = true;
    this.bests = state.bests;
    this.#nextCommitment = state.nextCommitment;
    if (summary && summary.run.id === this.run?.info.id) {
      this.run.catchUp({ ...state, run: summary });
    } else if (summary) {
      if (this.#starting) keepTerms(keyOf(this.#slot), summary.run.id, this.#starting);
      saved.ownRunId.set(summary.run.id);
      this.previous = this.run?.result ? this.run : null;
      this.run = new RunMirror(this.#kind, { ...state, run: summary });
      this.#starting = this.refusal = null;
    } else if (this.run?.result === null) this.#findEnd(this.run);
    else if (!this.run && this.#wantsRun) this.start();
  }

  /** @param {RunDelta} delta */
  #onDelta(delta) {
    this.#moves.answered(delta.moveId);
    if (delta.moveCount === (this.run?.position.moves ?? 0) + 1) this.run?.apply(delta);
    else this.#open();
  }

  /** @param {RunEnded} ended */
  #onEnded({ run: summary, bests }) {
    if (summary.run.id !== this.run?.info.id) return;
    this.bests = bests;
    this.run.finish(summary.end, bests);
    if (!this.isStarting) this.#moves.clear();
  }

  /**
   * For a run that ended while this page was out of touch.
   * @param {RunMirror} run
   */
  async #findEnd(run) {
    this.isOpen = false;
    const replay = await fetchRun(run.info.id, this.#signal).catch(() => null);
    if (run !== this.run || run.result || !this.#connection.caughtUp || this.#signal.aborted)
      return;
    this.isOpen = true;
    if (replay) {
      const timeMs = replay.moves.at(-1)?.atMs ?? "0";
      const summary = { ...replay, moveCount: replay.moves.length, timeMs };
      run.catchUp({ run: summary, cells: replay.board, nowMs: timeMs });
      run.finish(replay.end, this.bests);
    } else {
      this.run = null;
      if (this.#wantsRun) this.start();
    }
    this.#changed();
  }

  /** @param {ServerError} error */
  #onRefusal(error) {
    const wasStarting = this.isStarting;
    this.refusal = error;
    this.#starting = null;
    this.#moves.dropUnsent();
    // Asking again is left to a player who has a board in front of them.
    if (this.isOpen && this.run) {
      if (wasStarting && !mayPass(error)) this.#open();
    } else if (mayPass(error)) {
      const waitMs = Math.max(error.retryAfterMs, SHORTEST_RETRY_MS);
      this.#retryTimer = setTimeout(() => this.#retry(), waitMs);
    }
  }

  #retry() {
    this.refusal = null;
    this.#open();
  }

  #changed() {
    if (!this.takesMoves) this.#moves.dropUnsent();
    else if (!this.isStarting) this.#moves.sendWhatFits();
    this.dispatchEvent(new Event("change"));
  }
}
