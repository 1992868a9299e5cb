// The player as the views see them: the server's status with the player's own requests on top, and
// the latest match.
//
// requests.js and entries.js keep what is unanswered, and own-match.js the match. This file hands each
// message of tab-connection.js to the right one. presence.js decides when a tab connects unasked.

import { houseLevelOf } from "../game/rules.js";
import { EntryRequests, isUnfinished, notePlayedIn } from "./entries.js";
import { identity } from "./identity.js";
import { OwnMatch } from "./own-match.js";
import { codeIn, Requests } from "./requests.js";
import { saved } from "./saved.js";
import { TabConnection } from "./tab-connection.js";
import { isEngaged, tabs } from "./tabs.js";

/** @import { Cancel, Invitation, LobbyRequest, Result, ServerError } from "./protocol.js" */
/** @import { ServerMessage, Status } from "./protocol.js" */

/**
 * Why a request came to nothing. With neither an error nor a result, its invitation has closed.
 * @typedef {{ request: LobbyRequest | null, error?: ServerError, result?: Result }} Setback
 */

/** How long the server keeps a rematch for a player whose connection has ended. */
const REMATCH_KEPT_MS = 60_000;

/**
 * Fires "change" after every change, and "paired" when a match is new to this browser, or a
 * tournament's match to this tab.
 */
export class Participant extends EventTarget {
  /** @type {TabConnection} */
  connection = new TabConnection({
    onMessage: (message) => this.#receive(message),
    onLostTouch: () => this.#loseTouch(),
    onChange: () => this.#changed(),
    isIdle: () => this.#isIdle,
    isAtResult: () => this.#isAtResult,
  });
  match = new OwnMatch((message) => this.connection.send(message));
  requests = new Requests((message) => this.connection.send(message));
  entryRequests = new EntryRequests((message) => this.requests.sendNumbered(message));
  /** What to draw. Without a connection it comes from the tab that has one, or had one last. */
  status = this.requests.appliedTo(tabs.status);
  /** When the server told it, by `performance.now()`. */
  toldAt = 0;
  /** The code by which this tab came to its latest match, if it did. */
  joinedCode = "";
  /** @type {Setback | null} */
  setback = null;
  /**
   * A link that the server no longer has, though this browser neither used nor cancelled it.
   * @type {Status["challenge"]}
   */
  lostLink;
  /** The match against the house that was played from the queue, until the player has seen its end. */
  meanwhileId = "";
  /**
   * The challenges by name that wait for an answer, as inbox.js tells them.
   * @type {Invitation[]}
   */
  challenges = [];

  #wantsResult = false;
  #recallId = 0;
  /** The last match for which "paired" was fired. */
  #pairedId = "";

  constructor() {
    super();
    identity.addEventListener("change", () => this.#onIdentity());
  }

  get request() {
    return this.requests.current;
  }

  /** Whether this tab has a connection, or is trying to get one. */
  get isConnecting() {
    return this.connection.isConnecting;
  }

  /** Why the server is out of reach, as soon as that is likely. */
  get trouble() {
    return this.connection.trouble;
  }

  /** Whether `status` comes from a connection that works, in this tab or another. */
  get isUpToDate() {
    return this.connection.isUpToDate;
  }

  /** Whether this tab is in a match, or between two of a series. */
  get isPlaying() {
    return this.isConnecting && (this.match.isLive || this.status.series?.finished === false);
  }

  /** Whether a tournament may yet give the player a match. */
  get awaitsPairing() {
    return (this.status.entries ?? []).some(isUnfinished);
  }

  /** Whether there is anything to be connected for. */
  get hasBusiness() {
    const { status, requests } = this;
    const hasRematch = !!status.rematch && Date.now() - this.connection.heardAt < REMATCH_KEPT_MS;
    const isOwing = requests.hasCancels || this.entryRequests.hasAny;
    return hasRematch || isEngaged(status) || !!status.challenge || this.awaitsPairing || isOwing;
  }

  /**
   * @param {LobbyRequest} request Replaces the last, but a match against the house leaves the player in
   *   the queue. A match or a series that goes on comes first.
   */
  ask(request) {
    identity.refresh();
    if (this.isPlaying) return;
    // Another tab may have taken a name since this one connected.
    if (!request.rematch && !this.connection.isThisBrowser) this.connection.disconnect();
    const { queued } = this.requests;
    if (queued && request.seek?.houseBotLevel) this.requests.askMeanwhile(queued, request.seek);
    else this.requests.replace(request);
    this.meanwhileId = "";
    this.setback = null;
    this.lostLink = undefined;
    this.#deliver();
  }

  /** Takes back the current request. */
  abandon() {
    if (this.connection.loss?.final) this.requests.set(null);
    else this.requests.abandon(this.status);
    this.#settle();
    const isNeeded = this.hasBusiness || this.match.isLive || this.connection.isUsedForRuns;
    if (!this.connection.caughtUp && !isNeeded) this.connection.disconnect();
    this.#changed();
  }

  /** @param {Cancel} cancel */
  cancel(cancel) {
    this.requests.cancel(cancel);
    this.#deliverByAnyTab(() => this.requests.hasCancels);
  }

  /** @param {string} tournamentId Its matches are to open in this tab, unless another is playing. */
  enter(tournamentId) {
    identity.refresh();
    if (!this.connection.isThisBrowser && !this.isPlaying) this.connection.disconnect();
    this.entryRequests.add(tournamentId, true);
    if (isEngaged(this.status)) this.#deliverByAnyTab(() => this.entryRequests.hasAny);
    else this.#deliver();
  }

  /** @param {string} tournamentId */
  withdraw(tournamentId) {
    this.entryRequests.add(tournamentId, false);
    this.#deliverByAnyTab(() => this.entryRequests.hasAny);
  }

  /** Goes from the result of a match against the house back to the queue. */
  returnToQueue() {
    this.meanwhileId = "";
    this.#changed();
  }

  /** @param {Invitation[]} challenges */
  noteChallenges(challenges) {
    this.challenges = challenges;
    this.#changed();
  }

  resign() {
    this.match.resign();
    this.#changed();
  }

  /**
   * Takes up what this browser was doing before the page was loaded, or is doing in another tab.
   * @param {boolean} wantsResult Whether the latest match is to be shown even if it has ended.
   */
  resume(wantsResult) {
    this.#wantsResult ||= wantsResult;
    this.requests.restore();
    if (wantsResult && !this.request) this.match.restore();
    const isAtResult = wantsResult && this.match.mirror?.result && !this.request;
    if (this.isConnecting || !isAtResult || this.hasBusiness) this.#deliver(false);
  }

  /** Connects afresh and at once, which takes the player over from any other tab or device. */
  reconnect() {
    this.connection.reconnect();
  }

  /** Goes away from the server for a while, unless a match would suffer. */
  pause() {
    if (this.isConnecting && !this.isPlaying) this.connection.disconnect();
    this.#changed();
  }

  /**
   * Drops all that this tab was doing as the player that it was.
   * @param {string} signedOut That player's name, if the visitor has yet to be told.
   */
  leave(signedOut = "") {
    this.connection.send({ cancel: { only: "ACTIVITY_CHALLENGE" } });
    this.connection.send({ cancel: { only: "ACTIVITY_REMATCH" } });
    // A name can play on from another device, but nobody can be this guest again.
    for (const { tournamentId } of (!this.connection.named && this.connection.told?.entries) ||
      []) {
      this.connection.send({ leaveTournament: { tournamentId } });
    }
    this.requests.set(null);
    this.match.mirror = this.setback = null;
    this.lostLink = undefined;
    this.connection.signOut(signedOut);
    this.#changed();
  }

  noteOtherTab() {
    this.connection.noteOtherTab();
    this.#settle();
    this.#changed();
  }

  get #isIdle() {
    const awaitsResult = this.match.mirror !== null && !this.match.mirror.result;
    return !this.request && !awaitsResult && !this.hasBusiness;
  }

  get #isAtResult() {
    const isWaiting = this.request || this.status.challenge || isEngaged(this.status);
    return !!this.match.mirror?.result && !isWaiting;
  }

  // A guest's match may go on when another tab takes a name. A name's must not, once it is gone.
  #onIdentity() {
    this.connection.followToken();
    const { named } = this.connection;
    if (named) {
      if (named.token !== identity.current?.token) this.leave(named.name);
    } else if (this.isConnecting && identity.named) {
      if (this.isPlaying) this.connection.send({ cancel: { only: "ACTIVITY_CHALLENGE" } });
      else this.leave();
    }
    this.#changed();
  }

  /** @param {boolean} hurry Whether to cut short the wait between two attempts to connect. */
  #deliver(hurry = true) {
    if (!this.isConnecting || (hurry && this.connection.loss)) this.reconnect();
    this.#settle();
    this.#changed();
  }

  /**
   * Leaves what is stored for the tab that has the connection to send, if one answers.
   * @param {() => boolean} isStillDue
   */
  async #deliverByAnyTab(isStillDue) {
    if (!this.isConnecting && tabs.isHeldElsewhere) {
      this.#changed();
      if (!(await tabs.isHolderSilent()) || !isStillDue()) return;
    }
    this.#deliver();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const { welcome, status, matchFound, error, presence } = message;
    if (welcome) this.match.welcome(welcome.matchId);
    else if (status) this.#onStatus(status);
    else if (matchFound) this.match.find(matchFound, this.requests.hasCancels);
    else if (error) this.#onError(error);
    else {
      const result = this.match.receive(message);
      if (result) this.#giveUp({ result });
      if (presence?.name && presence.seat === this.match.mirror?.seat && this.match.isLive) {
        identity.noteName(this.connection.named?.token, presence.name);
      }
    }
    this.#settle();
    this.#changed();
  }

  /** @param {Status} status */
  #onStatus(status) {
    const { requests } = this;
    const { challenge, series } = this.status;
    const isFirst = !this.connection.caughtUp;
    this.toldAt = performance.now();
    requests.answeredUpTo(status.answered);
    this.entryRequests.answeredUpTo(status.answered);
    notePlayedIn(status);
    if (status.challenge) this.lostLink = undefined;
    if (!isEngaged(status)) {
      if (challenge && !status.challenge) this.lostLink = challenge;
      if (requests.isAnswered && codeIn(this.request) && !status.invitation) this.#giveUp({});
    } else if (isFirst && !requests.hasCancels && !requests.queued?.meanwhile) requests.set(null);
    if (series?.finished === false && status.series?.finished) {
      const { winner } = status.series;
      saved.unseenEnd.set({
        of: "series",
        won: winner === undefined ? null : winner === status.side,
      });
    }
    this.connection.noteStatus(status, () => this.#sendWhatIsDue(status));
  }

  /** Sends whatever the last change has made due. */
  #settle() {
    const status = this.connection.told;
    if (!status || !this.connection.caughtUp) return;
    const confirmed = !this.requests.hasCancels && this.match.confirm(status);
    if (confirmed) {
      if (confirmed === "new") this.joinedCode = this.request?.join?.code ?? "";
      const { id = "", tournament, players } = this.match.mirror?.info ?? {};
      if (this.requests.queued?.meanwhile && players?.some(houseLevelOf)) this.meanwhileId = id;
      else this.requests.set(null);
      this.setback = null;
      saved.unseenEnd.set(null);
      const isNews = confirmed === "new" || (tournament && id !== this.#pairedId);
      this.#pairedId = id;
      if (isNews) this.dispatchEvent(new Event("paired"));
    }
    this.#sendWhatIsDue(status);
    if (this.request || status.matchId) return;
    const endedUnseen = saved.match.get()?.over === false;
    if (endedUnseen) this.match.restore();
    const matchId = (endedUnseen || this.#wantsResult) && this.match.recall(status);
    if (matchId) this.#recallId = this.requests.sendNumbered({ watch: { matchId } });
  }

  /** @param {Status} status */
  #sendWhatIsDue(status) {
    this.requests.sendWhatIsDue(status);
    if (this.connection.isThisBrowser) this.entryRequests.sendWhatIsDue(status);
  }

  /** @param {ServerError} error */
  #onError(error) {
    const { code, moveId, requestId } = error;
    if (moveId !== 0) this.match.moves.drop(moveId);
    else if (requestId === undefined) {
      // The first only crossed with the end of a match, and the status tells what the second does.
      const isNews = code !== "ERROR_CODE_OUT_OF_ORDER" && code !== "ERROR_CODE_NOT_FOUND";
      if (isNews && !this.match.isLive) this.#giveUp({ error });
    } else if (this.requests.isCurrent(requestId)) {
      if (code === "ERROR_CODE_IN_MATCH") this.requests.noteInMatch();
      else this.#giveUp({ error });
    } else if (this.requests.refuseMeanwhile(requestId)) {
      if (code !== "ERROR_CODE_IN_MATCH") this.setback = { error, request: null };
    } else if (requestId === this.#recallId) {
      if (code === "ERROR_CODE_IN_MATCH" || this.match.isLive) return;
      if (code === "ERROR_CODE_NOT_FOUND") this.match.forget();
      if (!this.request) this.#giveUp({ error });
    } else {
      const waitMs = this.requests.refuseCancel(error) ?? this.entryRequests.refuse(error);
      if (waitMs !== null) setTimeout(() => this.#settle(), waitMs);
    }
  }

  /** @param {Omit<Setback, "request">} why */
  #giveUp(why) {
    this.setback = { ...why, request: this.request };
    this.requests.set(null);
  }

  #loseTouch() {
    this.#recallId = 0;
    this.requests.loseTouch();
    this.entryRequests.loseTouch();
    this.match.loseTouch();
  }

  #changed() {
    this.status = this.requests.appliedTo(this.connection.told ?? tabs.status);
    this.dispatchEvent(new Event("change"));
  }
}
