// A match as the server's messages give it, for a player or a spectator.

import { afterDelta, blankPosition, positionOf } from "../game/position.js";
import { canFollow, rulesOf, traitsOf } from "../game/rules.js";

/** @import { Position } from "../game/position.js" */
/** @import { ClientMessage, Delta, Hold, HoldReason, MatchInfo } from "./protocol.js" */
/** @import { Result, ServerMessage, Snapshot } from "./protocol.js" */

/** An hour of both seats at the fastest standard pace fits. Later ones are not kept for the audit. */
const MAX_SEEN = 150_000;

export class Mirror {
  /** Whether the tiles have been dealt. */
  started = false;
  /** False from a lost connection until the next snapshot. */
  inTouch = false;
  /** @type {{ reason: HoldReason, until: number | null } | null} */
  hold = null;
  /** @type {Result | null} */
  result = null;
  away = [false, false];
  /**
   * All that was shown, in order, to hold against the seed afterwards.
   * @type {(Delta | Snapshot)[]}
   */
  seen = [];
  /**
   * What this player gave, if that is known.
   * @type {string | null}
   */
  entropy = null;

  #send;
  #stoppedAtMs = 0;
  /**
   * When match time was zero by `performance.now()`; null while it stands still.
   * @type {number | null}
   */
  #zero = null;

  /**
   * @param {MatchInfo} info
   * @param {number | null} seat Null for a spectator.
   * @param {(message: ClientMessage) => void} send
   */
  constructor(info, seat, send) {
    this.info = info;
    this.seat = seat;
    this.#send = send;
    const rules = rulesOf(info);
    /** @type {Position} */
    this.position = blankPosition(rules, traitsOf(rules));
  }

  get inPlay() {
    return this.started && this.inTouch && !this.hold && !this.result;
  }

  get isRunning() {
    return this.#zero !== null;
  }

  get nowMs() {
    const running = this.#zero === null ? this.#stoppedAtMs : performance.now() - this.#zero;
    return Math.max(running, this.position.atMs);
  }

  /** @param {ServerMessage} message */
  apply({ snapshot, delta, hold, presence, matchEnded }) {
    if (this.result) return;
    if (snapshot?.match.id === this.info.id && canFollow(this.info)) this.#applySnapshot(snapshot);
    if (delta && this.inTouch) this.#applyDelta(delta);
    if (hold) this.#beginHold(hold);
    if (presence) this.away[presence.seat] = !presence.connected;
    if (presence?.name) this.#rename(presence.seat, presence.name);
    if (matchEnded?.matchId === this.info.id) {
      this.result = matchEnded.result;
      this.hold = null;
      this.#stopAt(this.result.atMs);
    }
  }

  /** The clocks run on, as the server's do. */
  loseTouch() {
    this.inTouch = false;
    this.hold = null;
    this.away = [false, false];
  }

  /** @param {Snapshot} snapshot */
  #applySnapshot(snapshot) {
    snapshot.match.players.forEach(({ name }, seat) => this.#rename(seat, name));
    if (snapshot.boards.length > 0) {
      this.started = true;
      this.position = positionOf(snapshot, this.position);
      this.#note(snapshot);
    }
    this.inTouch = true;
    this.hold = null;
    this.#stopAt(snapshot.atMs);
    if (snapshot.hold) this.#beginHold(snapshot.hold);
    else if (this.started) this.#zero = performance.now() - snapshot.atMs;
  }

  /** @type {(seat: number, name: string) => void} */
  #rename(seat, name) {
    const { players } = this.info;
    if (players[seat].name === name) return;
    this.info = { ...this.info, players: players.with(seat, { ...players[seat], name }) };
  }

  /** @param {Delta} delta */
  #applyDelta(delta) {
    if (delta.seq !== this.position.seq + 1) {
      this.inTouch = false;
      this.#send({ resync: {} });
      return;
    }
    this.position = afterDelta(this.position, delta);
    this.#note(delta);
    // The message that came quickest tells the time best.
    if (this.#zero !== null) this.#zero = Math.min(this.#zero, performance.now() - delta.atMs);
  }

  /** @param {Hold} hold */
  #beginHold({ reason, atMostMs }) {
    this.#stopAt(this.nowMs);
    this.hold = { reason, until: atMostMs > 0 ? performance.now() + atMostMs : null };
  }

  /** @param {number} atMs */
  #stopAt(atMs) {
    this.#stoppedAtMs = atMs;
    this.#zero = null;
  }

  /** @param {Delta | Snapshot} shown */
  #note(shown) {
    if (this.seen.length < MAX_SEEN) this.seen.push(shown);
  }
}
