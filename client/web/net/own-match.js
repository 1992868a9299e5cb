// The player's latest match: getting ready for it, moving, resigning, and finding its result again.

import { freshEntropy } from "../game/chance.js";
import { canFollow } from "../game/rules.js";
import { Mirror } from "./mirror.js";
import { MoveQueue } from "./move-queue.js";
import { saved } from "./saved.js";

/** @import { ClientMessage, MatchInfo, Result, ServerMessage, Status } from "./protocol.js" */

/**
 * @param {Status} status
 * @returns {{ id: string, seat: number } | undefined}
 */
function lastMatchIn({ rematch, series, side }) {
  if (rematch) return { id: rematch.matchId, seat: rematch.seat };
  const last = series?.matches.at(-1);
  return last && { id: last.id, seat: last.firstSeat === side ? 0 : 1 };
}

export class OwnMatch {
  /** @type {Mirror | null} */
  mirror = null;
  moves;

  #send;
  /**
   * A match that has been found and is not shown yet, since a cancel may still withdraw from it.
   * @type {Mirror | null}
   */
  #found = null;
  /** The id of the last match that was found with a cancel under way. */
  #doubtedId = "";
  /**
   * The id of the match that was there before this connection, or null with no connection.
   * @type {string | null}
   */
  #idAtWelcome = null;
  /** Whether the server sends this connection the mirror's events. */
  #isAttached = false;
  #owesAnswer = false;
  /** For a match that is found and not shown: what this tab gives, and whether it has. */
  #entropy = /** @type {string | null} */ (null);
  #isReady = false;
  /** Whether the mirror's match is known to have ended, though its result may not be here. */
  #isOver = false;
  /**
   * The finished match that this connection has asked to be shown.
   * @type {{ id: string, seat: number } | null}
   */
  #recalled = null;
  #isResigning = false;

  /** @param {(message: ClientMessage) => void} send */
  constructor(send) {
    this.#send = send;
    this.moves = new MoveQueue(send);
  }

  get isLive() {
    return this.mirror !== null && !this.mirror.result && !this.#isOver;
  }

  get isResigning() {
    return this.isLive && this.#isResigning;
  }

  /** Takes up the match that this browser stored last, in whichever tab. */
  restore() {
    const stored = saved.match.get();
    if (!stored || this.#isAttached) return;
    if (stored.info.id !== this.mirror?.info.id) {
      this.#show(this.#mirrorOf(stored.info, stored.seat));
      this.moves = new MoveQueue(this.#send);
    }
    this.#isOver = stored.over || (this.#idAtWelcome ?? stored.info.id) !== stored.info.id;
  }

  /** It is stored, and sent again on each connection until the match has ended. */
  resign() {
    this.#isResigning = true;
    if (this.#stored) saved.match.set({ ...this.#stored, resigned: true });
    this.#send({ resign: {} });
  }

  /** @param {string} matchId Of the welcome. */
  welcome(matchId) {
    this.#idAtWelcome = matchId;
    if (this.mirror?.info.id !== matchId) this.#isOver = true;
  }

  /**
   * @param {{ match: MatchInfo, seat: number }} found
   * @param {boolean} isCancelling
   */
  find({ match, seat }, isCancelling) {
    const isShown = match.id === this.mirror?.info.id;
    this.#found = isShown ? null : this.#mirrorOf(match, seat);
    if (isShown) this.#isOver = false;
    else this.moves = new MoveQueue(this.#send);
    if (!isShown && isCancelling) this.#doubtedId = match.id;
    this.#isAttached = this.#owesAnswer = true;
    this.#entropy = null;
    this.#isReady = false;
  }

  /**
   * Shows the match that was found, and answers the server. No cancel may be unanswered.
   * @param {Status} status
   * @returns {"new" | "known" | null} Whether this browser knew of it, or null if none was found.
   */
  confirm(status) {
    const mirror = this.#found ?? this.mirror;
    if (!this.#owesAnswer || !mirror || mirror.result) return null;
    const { info } = mirror;
    if (info.id === this.#doubtedId && status.matchId !== info.id) return null;
    const entropy = (this.#entropy ??= freshEntropy());
    if (info.id === this.#doubtedId && !mirror.started && !mirror.hold) {
      // A withdrawal can end the match after its cancel is answered. Only a countdown rules it out.
      if (!this.#isReady && canFollow(info)) this.#send({ ready: { entropy } });
      this.#isReady = true;
      return null;
    }
    this.#owesAnswer = false;

    const isNew = saved.match.get()?.info.id !== info.id && mirror !== this.mirror;
    if (isNew) {
      // Another device may have given the entropy of an earlier match.
      const known = info.id === this.#idAtWelcome ? null : entropy;
      saved.match.set({ info, seat: mirror.seat ?? 0, entropy: known, over: false });
    }
    if (mirror !== this.mirror) this.#show(mirror);
    this.#isResigning ||= this.#stored?.resigned === true;
    if (this.#isResigning) this.#send({ resign: {} });
    // Unready, a match that this page cannot show is called off and not lost.
    else if (canFollow(info)) {
      this.#send({ ready: { entropy: mirror.entropy ?? entropy } });
    }
    return isNew ? "new" : "known";
  }

  /**
   * @param {Status} status
   * @returns {string | null} A finished match to watch, because this tab lacks the latest result.
   */
  recall(status) {
    const { mirror } = this;
    if (status.matchId || this.#found || (this.#isAttached && this.isLive)) return null;
    const last = lastMatchIn(status) ?? (mirror && { id: mirror.info.id, seat: mirror.seat ?? 0 });
    if (!last || last.id === this.#recalled?.id) return null;
    if (last.id === mirror?.info.id && mirror.result) return null;
    this.#recalled = last;
    return last.id;
  }

  /**
   * @param {ServerMessage} message
   * @returns {Result | null} Of a match that has ended with no word of its start, as one that the
   *   server has set aside can.
   */
  receive(message) {
    const { snapshot, delta, moveRejected, matchEnded } = message;
    const isBusy = this.#found !== null || (this.#isAttached && this.isLive);
    const recalled = isBusy ? null : this.#recalled;
    if (snapshot && snapshot.match.id === recalled?.id && recalled.id !== this.mirror?.info.id) {
      this.#show(this.#mirrorOf(snapshot.match, recalled.seat));
      this.#isOver = true;
    }
    const mirror = this.#found ?? this.mirror;
    if (matchEnded && matchEnded.matchId !== mirror?.info.id) {
      if (isBusy) return null;
      if (saved.match.get()?.info.id === matchEnded.matchId) saved.match.set(null);
      return matchEnded.result;
    }
    if (!mirror) return null;

    mirror.apply(message);
    if (mirror.hold || mirror.result) this.moves.clear();
    if (snapshot?.match.id === mirror.info.id) {
      this.moves.appliedUpTo(snapshot.lastMoveIds[mirror.seat ?? 0]);
    }
    if (delta?.seat === mirror.seat) this.moves.played(delta);
    if (moveRejected) this.moves.drop(moveRejected.id);
    if (matchEnded) this.#end(mirror, matchEnded.result);
    return null;
  }

  loseTouch() {
    this.#isAttached = this.#owesAnswer = false;
    this.#found = this.#recalled = this.#idAtWelcome = null;
    this.moves.clear();
    this.mirror?.loseTouch();
  }

  forget() {
    if (this.#stored) saved.match.set(null);
    this.mirror = null;
  }

  /**
   * @param {Mirror} mirror
   * @param {Result} result
   */
  #end(mirror, { noStart, winner }) {
    const { info, seat } = mirror;
    const wasCancelled =
      info.id === this.#doubtedId &&
      noStart?.withdrew.includes(seat ?? 0) &&
      !(mirror === this.mirror && this.#isResigning);
    if (wasCancelled) {
      if (mirror === this.mirror) this.forget();
      this.#found = null;
      return;
    }
    if (mirror === this.#found) this.#show(mirror);
    if (this.#stored?.over) return;
    saved.match.set({ info, seat: seat ?? 0, entropy: mirror.entropy, over: true });
    saved.unseenEnd.set({ of: "match", won: winner === undefined ? null : winner === seat });
  }

  /** Null if the stored match is another. */
  get #stored() {
    const stored = saved.match.get();
    return stored?.info.id === this.mirror?.info.id ? stored : null;
  }

  /** @type {(info: MatchInfo, seat: number) => Mirror} */
  #mirrorOf = (info, seat) => new Mirror(info, seat, this.#send);

  /** @param {Mirror} mirror */
  #show(mirror) {
    this.mirror = mirror;
    this.#found = null;
    this.#isOver = false;
    this.#isResigning = this.#stored?.resigned === true;
    mirror.entropy = this.#stored?.entropy ?? null;
  }
}
