// The player's side of the protocol: asking for a match, playing it, and getting back to it.
//
// It connects only to play. A player has one connection, so a tab that connected just to show a
// leaderboard would throw out the tab with the match.

import { freshEntropy } from "../game/chance.js";
import { isKnownMode } from "../game/rules.js";
import { Connection } from "./connection.js";
import { identity } from "./identity.js";
import { Mirror } from "./mirror.js";
import { MoveQueue } from "./move-queue.js";
import { saved } from "./saved.js";

/** @import { Loss } from "./connection.js" */
/** @import { ClientMessage, LobbyRequest, MatchInfo } from "./protocol.js" */
/** @import { Result, ServerError, ServerMessage, Welcome } from "./protocol.js" */
/** @import { SavedIdentity } from "./saved.js" */

/** Sent after each welcome. Whatever the server still held for us comes before its answer. */
const CATCH_UP_PING = 1;

/** Fires "change" after every change, and "paired" when a match is new to this tab. */
export class Participant extends EventTarget {
  /** @type {LobbyRequest | null} */
  request = null;
  /** Of the open challenge. */
  code = "";
  /** Whether the server forgot the challenge, so that a link which was sent is dead. */
  codeRenewed = false;
  /** @type {{ error: ServerError, request: LobbyRequest | null } | null} */
  refusal = null;
  /** @type {Loss | null} */
  loss = null;
  /** @type {Mirror | null} */
  mirror = null;
  moves = new MoveQueue((message) => this.#send(message));
  /** The server forgets the last opponent with the connection. */
  canRematch = false;
  rematchOffered = false;
  /** Whether the server has told all that it holds for this player. */
  caughtUp = false;
  /** The name that this tab was playing under when it was signed out. */
  signedOut = "";
  /**
   * A match that ended without this tab having been told of its start, and what it had asked for.
   * @type {{ result: Result, request: LobbyRequest | null } | null}
   */
  unseenEnd = null;

  /**
   * The name under which this tab last connected; null for a guest.
   * @type {SavedIdentity | null}
   */
  #named = null;
  /** @type {Connection | null} */
  #connection = null;
  #matchAtWelcome = "";
  #codeAtWelcome = "";

  constructor() {
    super();
    // A guest's match may go on when another tab takes a name. A name's must not, once it is gone.
    identity.addEventListener("change", () => {
      if (this.#named && this.#named.token !== identity.current?.token)
        this.leave(this.#named.name);
    });
  }

  get inMatch() {
    return this.mirror !== null && !this.mirror.result;
  }

  /** @param {string} token */
  isConnectedAs(token) {
    return this.caughtUp && this.#connection?.token === token;
  }

  /** @param {LobbyRequest} request Replaces the last. A match that is still going comes first. */
  ask(request) {
    identity.refresh();
    if (request.rematch && !this.mirror) return;
    if (this.inMatch && this.#connection) return;
    if (!request.rematch) {
      // Another tab may have taken a name since this one connected.
      if (this.#connection?.token !== identity.current?.token) this.#disconnect();
      this.#forgetMatch();
    }
    this.#setRequest(request);
    this.refusal = this.unseenEnd = null;
    if (this.caughtUp) this.#send(request);
    else this.reconnect();
    this.#changed();
  }

  cancel() {
    this.#send({ cancel: {} });
    this.#setRequest(null);
    if (this.loss && !this.inMatch) this.#disconnect();
    this.#changed();
  }

  resign() {
    this.#send({ resign: {} });
  }

  /** Takes up what this browser was doing before the page was loaded, or another tab's match. */
  resume() {
    const match = saved.match.get();
    const isUnseen = match?.over === false && match.info.id !== this.mirror?.info.id;
    if (this.#connection || ((this.loss || this.mirror) && !isUnseen)) return;
    this.mirror = null;
    this.request = saved.request.get();
    if (this.request?.challenge) this.code = saved.code.get() ?? "";
    if (match && !this.request) this.#openMirror(match.info, match.seat);
    this.reconnect();
  }

  /** Connects afresh and at once, which takes the player over from any other tab or device. */
  reconnect() {
    identity.refresh();
    this.#disconnect();
    this.#named = identity.named;
    this.signedOut = "";
    this.#connection = new Connection(
      { token: identity.current?.token },
      (message) => this.#receive(message),
      (loss) => this.#lose(loss),
    );
    this.#changed();
  }

  /**
   * For a phone, which freezes the page while its owner sends the link from another app. With the
   * socket left open the friend would be paired with nobody. Without it, the friend waits for us.
   * @param {boolean} asleep
   */
  setAsleep(asleep) {
    if (!this.code || this.loss?.final) return;
    if (asleep) this.#disconnect();
    else if (!this.#connection) this.reconnect();
  }

  /**
   * Drops all that this tab was doing as the player that it was.
   * @param {string} signedOut That player's name, if the visitor has yet to be told.
   */
  leave(signedOut = "") {
    if (this.request) this.#send({ cancel: {} });
    this.#setRequest(null);
    this.#disconnect();
    this.mirror = this.refusal = this.unseenEnd = this.#named = null;
    this.signedOut = signedOut;
    this.#changed();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const { welcome, waiting, pong, matchFound, error, rematchOffered, matchEnded } = message;
    if (welcome) this.#onWelcome(welcome);
    else if (pong?.id === CATCH_UP_PING) this.#onCaughtUp();
    else if (waiting) this.#onCode(waiting.code);
    else if (matchFound) this.#onMatchFound(matchFound.match, matchFound.seat);
    else if (error) this.#onError(error);
    else if (rematchOffered) this.rematchOffered = true;
    else if (matchEnded && matchEnded.matchId !== this.mirror?.info.id)
      this.#onUnseenEnd(matchEnded);
    else if (this.mirror) this.#onMatchMessage(this.mirror, message);
    this.#changed();
  }

  /** @param {Welcome} welcome */
  #onWelcome(welcome) {
    identity.noteWelcome(welcome);
    this.loss = null;
    this.#matchAtWelcome = welcome.matchId;
    this.#codeAtWelcome = "";
    this.#send({ ping: { id: CATCH_UP_PING } });
  }

  #onCaughtUp() {
    this.caughtUp = true;
    if (this.#matchAtWelcome) return;
    if (this.mirror && this.inMatch) {
      // It ended while we were away.
      this.#send({ watch: { matchId: this.mirror.info.id } });
    } else if (this.#codeAtWelcome && (this.code || !this.request)) {
      this.#host(this.#codeAtWelcome);
    } else if (this.request) {
      this.codeRenewed ||= this.code !== "";
      this.code = "";
      this.#send(this.request);
    }
  }

  /** @param {string} code */
  #onCode(code) {
    if (!this.caughtUp) this.#codeAtWelcome = code;
    else if (code && this.request?.challenge) this.#host(code);
  }

  /** @param {string} code */
  #host(code) {
    if (!this.request?.challenge) this.#setRequest({ challenge: {} });
    this.codeRenewed ||= this.code !== "" && this.code !== code;
    this.code = code;
    saved.code.set(code);
  }

  /**
   * @param {MatchInfo} info
   * @param {number} seat
   */
  #onMatchFound(info, seat) {
    const entropy = freshEntropy();
    if (saved.match.get()?.info.id !== info.id) {
      const isFirstReady = info.id !== this.#matchAtWelcome;
      saved.match.set({ info, seat, entropy: isFirstReady ? entropy : null, over: false });
    }
    const isNew = this.mirror?.info.id !== info.id;
    if (isNew) this.#openMirror(info, seat);
    this.#setRequest(null);
    this.refusal = this.unseenEnd = null;
    this.canRematch = true;
    this.rematchOffered = false;
    // Unready, a match that this page cannot show is called off and not lost.
    if (isKnownMode(info.rules.mode)) {
      this.#send({ ready: { entropy: this.mirror?.entropy ?? entropy } });
    }
    if (isNew) this.dispatchEvent(new Event("paired"));
  }

  /**
   * A match that the server has set aside can end with no MatchFound before it.
   * @param {{ matchId: string, result: Result }} ended
   */
  #onUnseenEnd({ matchId, result }) {
    const { request } = this;
    if (saved.match.get()?.info.id === matchId) saved.match.set(null);
    this.unseenEnd = { result, request };
    this.#setRequest(null);
    this.canRematch = this.rematchOffered = false;
    this.#matchAtWelcome = this.#codeAtWelcome = "";
    if (this.caughtUp) this.#onCaughtUp();
  }

  /**
   * @param {Mirror} mirror
   * @param {ServerMessage} message
   */
  #onMatchMessage(mirror, message) {
    const { snapshot, delta, moveRejected, matchEnded } = message;
    mirror.apply(message);
    if (mirror.hold || mirror.result) this.moves.clear();
    if (snapshot) this.moves.appliedUpTo(snapshot.lastMoveIds[mirror.seat ?? 0]);
    if (delta?.seat === mirror.seat) this.moves.answered(delta.moveId);
    if (moveRejected) this.moves.answered(moveRejected.id);
    const match = matchEnded && saved.match.get();
    if (match && match.info.id === matchEnded.matchId) saved.match.set({ ...match, over: true });
  }

  /** @param {ServerError} error */
  #onError(error) {
    // These two only say that a message crossed with the start or the end of a match.
    if (error.code === "ERROR_CODE_IN_MATCH" || error.code === "ERROR_CODE_OUT_OF_ORDER") return;
    if (error.moveId !== 0) {
      this.moves.answered(error.moveId);
      return;
    }
    const { request } = this;
    this.refusal = { error, request };
    this.#setRequest(null);
    if (error.code === "ERROR_CODE_OWN_CHALLENGE" && request?.join) this.#host(request.join.code);
    if (error.code !== "ERROR_CODE_NOT_FOUND") return;
    this.canRematch = this.rematchOffered = false;
    if (this.inMatch) this.#forgetMatch();
  }

  /** @param {Loss} loss */
  #lose(loss) {
    const token = this.#connection?.token;
    if (loss.code === "ERROR_CODE_BAD_TOKEN" && !this.#named) {
      // The server has a new database, and a guest has nothing to lose by being another.
      identity.noteRefusal(token, loss.code);
      this.reconnect();
      return;
    }
    if (this.request?.rematch) this.#setRequest(null);
    // With nothing to come back for, a phone that wakes must not take over from another device.
    const isIdle = !this.request && !this.inMatch && (this.caughtUp || this.mirror !== null);
    if (loss.final || isIdle) this.#disconnect();
    else this.#loseTouch();
    if (!isIdle) this.loss = loss;
    if (this.#named) identity.noteRefusal(token, loss.code);
    this.#changed();
  }

  #disconnect() {
    this.#connection?.close();
    this.#connection = this.loss = null;
    this.#loseTouch();
  }

  #loseTouch() {
    this.caughtUp = this.canRematch = this.rematchOffered = false;
    this.moves.clear();
    this.mirror?.loseTouch();
  }

  /**
   * @param {MatchInfo} info
   * @param {number} seat
   */
  #openMirror(info, seat) {
    this.mirror = new Mirror(info, seat, (message) => this.#send(message));
    this.mirror.entropy = saved.match.get()?.entropy ?? null;
    this.moves = new MoveQueue((message) => this.#send(message));
  }

  #forgetMatch() {
    // A match that this tab never had may be going on in another.
    if (this.mirror || saved.match.get()?.over) saved.match.set(null);
    this.mirror = null;
  }

  /** @param {LobbyRequest | null} request */
  #setRequest(request) {
    if (this.code) saved.code.set(null);
    this.request = request;
    this.code = "";
    this.codeRenewed = false;
    saved.request.set(request?.rematch ? null : request);
  }

  /** @param {ClientMessage} message */
  #send(message) {
    this.#connection?.send(message);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
