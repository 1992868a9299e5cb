// One run of the player's as the server has confirmed it, with what the seed check will need.

import { splitsOf } from "../game/run.js";
import { verifyRun } from "../game/verify-run.js";
import { fetchRun } from "./run-api.js";
import { saved } from "./saved.js";

/** @import { RunBoard, RunPosition } from "../game/run.js" */
/** @import { Direction } from "./protocol.js" */
/** @import { RunDelta, RunEnd, RunRecord, RunState, RunSummary } from "./run-types.js" */

/**
 * What the server had committed to when this browser gave its entropy for a run.
 * @typedef {{ commitment: string, entropy: string }} Terms
 */

/** @typedef {Omit<RunPosition, "cause"> & { cause?: { direction: Direction } }} ShownPosition */

/** Enough for a run on each board, and many races and time attacks. */
const MAX_TERMS_KEPT = 50;
/** Later positions are still checked against the seed, but not against what was shown. */
const MAX_POSITIONS_KEPT = 150_000;
/** A smaller difference from the server's time is the line's jitter, and would only shake the timer. */
const JITTER_MS = 300;

/** @param {ShownPosition} position */
const factsOf = ({ cells, score, atMs }) => JSON.stringify([cells, score, atMs]);

/**
 * Keeps a run's terms for a reload, in place of those of the last run in its slot.
 * @type {(slot: string, id: string, terms: Terms) => void}
 */
export function keepTerms(slot, id, terms) {
  const others = (saved.runTerms.get() ?? []).filter((each) => each.slot !== slot);
  saved.runTerms.set([...others, { slot, id, ...terms }].slice(-MAX_TERMS_KEPT));
}

export class RunMirror {
  /** @type {ShownPosition} */
  position;
  /**
   * Null while it is open. `bests` are those that it holds.
   * @type {{ end: RunEnd, bests: RunRecord[] } | null}
   */
  result = null;

  /** Of its first move, by `Date.now()`, which unlike `performance.now()` runs on in a sleeping device. */
  #beganAt = 0;
  #terms;
  /** @type {Map<number, string>} By the number of moves. */
  #shown = new Map();

  /**
   * @param {RunBoard} kind
   * @param {RunState & { run: RunSummary }} state
   */
  constructor(kind, state) {
    this.info = state.run.run;
    /** The player's own as this page first saw the run. It may hold some of them already. */
    this.earlierBests = state.bests;
    this.position = { kind, cells: [], score: 0, moves: 0, atMs: 0, splits: [] };
    this.#terms = saved.runTerms.get()?.find(({ id }) => id === this.info.id);
    this.catchUp(state);
  }

  get nowMs() {
    const { moves, atMs } = this.position;
    return this.result || moves === 0 ? atMs : Math.max(Date.now() - this.#beganAt, atMs);
  }

  /** @param {Pick<RunState, "cells" | "nowMs"> & { run: Omit<RunSummary, "largestTile"> }} state */
  catchUp({ run: { score, moveCount, timeMs, splits }, cells, nowMs }) {
    this.#beganAt = Date.now() - Number(nowMs);
    this.#show({
      kind: this.position.kind,
      cells: cells?.cells ?? this.position.cells,
      score,
      moves: moveCount,
      atMs: Number(timeMs),
      splits: splits.map((split) => ({ ...split, atMs: Number(split.atMs) })),
    });
  }

  /** @param {RunDelta} delta The next. */
  apply({ cells: { cells }, score, moveCount, direction, ...delta }) {
    const atMs = Number(delta.atMs);
    const beganAt = Date.now() - atMs;
    if (moveCount === 1 || Math.abs(beganAt - this.#beganAt) > JITTER_MS) this.#beganAt = beganAt;
    const next = { ...this.position, cells, score, moves: moveCount, atMs, cause: { direction } };
    this.#show({ ...next, splits: splitsOf(next) });
  }

  /**
   * @param {RunEnd} end
   * @param {RunRecord[]} bests The player's, with this run counted.
   */
  finish(end, bests) {
    this.result = { end, bests: bests.filter(({ runId }) => runId === this.info.id) };
  }

  /**
   * Holds the seed against the commitment from before the run, this browser's entropy, and all that
   * this page was shown.
   * @param {AbortSignal} signal
   * @returns {Promise<string | null>} The first difference, or null if there is none.
   */
  async audit(signal) {
    const replay = await fetchRun(this.info.id, signal);
    const { commitment = this.info.seedCommitment, entropy = replay.entropy } = this.#terms ?? {};
    if (entropy !== replay.entropy) return "the server did not use your entropy";
    const claim = { ...replay, run: { ...this.info, seedCommitment: commitment } };
    const unconfirmed = new Map(this.#shown);
    const { difference } = await verifyRun(claim, signal, (position) => {
      if (unconfirmed.get(position.moves) === factsOf(position)) unconfirmed.delete(position.moves);
    });
    if (difference) return difference;
    const [wrong] = unconfirmed.keys();
    if (wrong !== undefined) return `move ${wrong} was not shown as the seed gives it`;
    return replay.moves.length === this.position.moves ? null : "the replay has other moves";
  }

  /** @param {ShownPosition} position */
  #show(position) {
    this.position = position;
    if (this.#shown.size < MAX_POSITIONS_KEPT) this.#shown.set(position.moves, factsOf(position));
  }
}
