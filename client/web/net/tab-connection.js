// The one connection that a tab has as the player: when it comes back after a loss and when it stays
// away, and what the other tabs are told of it.
//
// The Participant owns it, and gets every message but those about a solo run. A run's view borrows it
// with `useForRuns`, because a second connection would throw this one out.

import { ABILITIES, Connection } from "./connection.js";
import { identity } from "./identity.js";
import { isEngaged, tabs } from "./tabs.js";

/** @import { Loss } from "./connection.js" */
/** @import { ClientMessage, ServerMessage, Status } from "./protocol.js" */

/**
 * @typedef {object} Owner
 * @property {(message: ServerMessage) => void} onMessage
 * @property {() => void} onLostTouch What was sent and not answered never will be.
 * @property {() => void} onChange
 * @property {() => boolean} isIdle Whether there is nothing to come back for.
 * @property {() => boolean} isAtResult Whether a result is all that it has to show.
 */

/**
 * @typedef {object} RunClient
 * @property {() => void} onConnect Comes again for each new connection, which has no slot open.
 * @property {(message: ServerMessage) => void} onMessage One about a run, which may be an error.
 * @property {(loss: Loss) => void} onLoss After a final one, only `reconnect` connects again. The
 *   code of a takeover by another tab or device is ERROR_CODE_REPLACED.
 */

/** @type {Loss} */
const REPLACED = { cause: "another tab took over", code: "ERROR_CODE_REPLACED", final: true };

/** @type {Loss} */
const CLOSED = { cause: "the connection was closed", final: false };

/** @type {Loss} */
const REPLACING = { cause: "your token is being replaced", final: false };

const RUN_MESSAGES = ["runState", "runDelta", "runMoveRejected", "runEnded", "runHold"];

/** @param {ServerMessage} message */
const isAboutRun = (message) =>
  message.error?.aboutRun === true || RUN_MESSAGES.some((kind) => kind in message);

/** @param {string | undefined} token Whether it is void because this browser asked for another. */
const isOwnDoing = (token) =>
  identity.isBeingReplaced(token) || token === identity.current?.formerToken;

export class TabConnection {
  /** Whether the server has told its status on this connection. */
  caughtUp = false;
  /** The last status that this tab was told, which outlasts a loss. */
  told = /** @type {Status | null} */ (null);
  /** @type {Loss | null} */
  loss = null;
  /** The name under which this tab last connected; null for a guest. */
  named = /** @type {typeof identity.named} */ (null);
  /** The name that this tab was playing under when it was signed out. */
  signedOut = "";

  #owner;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {RunClient | null} */
  #runClient = null;
  #wasStalled = false;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /** Whether this tab has a connection, or is trying to get one. */
  get isConnecting() {
    return this.#connection !== null;
  }

  /** Why the server is out of reach, as soon as that is likely. */
  get trouble() {
    return this.loss ?? this.#connection?.stall ?? null;
  }

  /** Whether a connection works, in this tab or another. */
  get isUpToDate() {
    return this.isConnecting ? this.caughtUp && !this.trouble : tabs.isHeldElsewhere;
  }

  /** When any tab last heard the server, by `Date.now()`. */
  get heardAt() {
    return this.#connection?.heardAt || tabs.statusAt;
  }

  /** False once another tab has changed who this browser is. */
  get isThisBrowser() {
    return this.#connection?.token === identity.current?.token;
  }

  /** Only the player's own request connects again then. */
  get isShutOut() {
    return this.loss?.code === "ERROR_CODE_SHUT_OUT";
  }

  get isUsedForRuns() {
    return this.#runClient !== null;
  }

  /** @param {string} token */
  isConnectedAs(token) {
    return this.caughtUp && this.#connection?.token === token;
  }

  /**
   * Connects, and stays connected until the signal. A match in another tab is left alone, and the
   * client is told of that as of a takeover. Nothing is called before this has returned.
   * @param {RunClient} client In place of the last.
   * @param {AbortSignal} signal
   */
  useForRuns(client, signal) {
    queueMicrotask(() => {
      if (signal.aborted) return;
      identity.refresh();
      const isFree = !isEngaged(this.told ?? tabs.status);
      if (this.isConnecting ? isFree && !this.isThisBrowser : isFree || !tabs.isHeldElsewhere) {
        this.reconnect();
      } else if (!this.isConnecting) this.loss = REPLACED;
      this.#runClient = client;
      signal.addEventListener("abort", () => {
        if (this.#runClient === client) this.#runClient = null;
      });
      if (this.caughtUp) client.onConnect();
      else if (this.loss) client.onLoss(this.loss);
    });
  }

  /**
   * Nothing is queued: what is sent without a connection is dropped.
   * @param {ClientMessage} message
   */
  send(message) {
    this.#connection?.send(message);
  }

  /** Connects afresh and at once, which takes the player over from any other tab or device. */
  reconnect() {
    identity.refresh();
    this.disconnect();
    this.named = identity.named;
    this.signedOut = "";
    this.#connection = new Connection(
      { token: identity.current?.token, ...ABILITIES },
      (message) => this.#receive(message),
      (loss) => this.#lose(loss),
      () => {
        this.#wasStalled = true;
        this.#owner.onChange();
      },
    );
    tabs.hold();
    this.#owner.onChange();
  }

  disconnect() {
    const { caughtUp } = this;
    this.#close();
    if (caughtUp) this.#runClient?.onLoss(CLOSED);
  }

  /** @param {string} name That this tab no longer plays under, if the visitor has yet to be told. */
  signOut(name) {
    this.#close();
    this.named = null;
    this.signedOut = name;
    if (!this.#runClient) return;
    this.loss = REPLACED;
    this.#runClient.onLoss(REPLACED);
  }

  /**
   * @param {Status} status
   * @param {() => void} catchUp Sends what must be served before the player counts as present.
   */
  noteStatus(status, catchUp) {
    const isFirst = !this.caughtUp;
    this.told = status;
    this.loss = null;
    this.caughtUp = true;
    if (isFirst) {
      catchUp();
      this.send({ caughtUp: {} });
    }
    this.#share();
    if (isFirst) this.#runClient?.onConnect();
  }

  /** Goes on as the same player once this browser has replaced its token, or has failed to. */
  followToken() {
    const { named } = identity;
    if (!named || !this.named) return;
    const isReplaced = named.formerToken === this.named.token;
    if (!isReplaced && named.token !== this.named.token) return;
    this.named = named;
    if (isReplaced ? this.isConnecting : this.loss === REPLACING && named.refused) this.reconnect();
  }

  noteOtherTab() {
    if (this.caughtUp && tabs.isInDoubt) this.#share();
    // Left to try again, this tab would throw out the one that the player has turned to.
    const meansToReturn = this.isConnecting ? this.loss : this.isUsedForRuns && !this.loss;
    if (meansToReturn && tabs.isHeldElsewhere) this.#lose(REPLACED);
  }

  notePageHidden() {
    if (this.caughtUp && tabs.isHeldHere) this.#share();
    tabs.release();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const wasStalled = this.#wasStalled;
    this.#wasStalled = false;
    if (message.welcome) identity.noteWelcome(message.welcome);
    if (!isAboutRun(message)) {
      this.#owner.onMessage(message);
      return;
    }
    this.#runClient?.onMessage(message);
    if (wasStalled) this.#owner.onChange();
  }

  /** @param {Loss} loss */
  #lose(loss) {
    const token = this.#connection?.token;
    if (loss.code === "ERROR_CODE_BAD_TOKEN" && !this.named) {
      // The server has a new database, and a guest has nothing to lose by being another.
      identity.noteRefusal(token, loss.code);
      this.reconnect();
      return;
    }
    if (loss.code === "ERROR_CODE_BAD_TOKEN" && isOwnDoing(token)) {
      // The connection makes no more attempts, and `followToken` opens the next.
      identity.noteRefusal(token, loss.code);
      loss = REPLACING;
    }
    // With nothing to come back for, a phone that wakes must not take over from another device.
    const isRunInSight = this.isUsedForRuns && !document.hidden;
    const isIdle = this.told !== null && !isRunInSight && this.#owner.isIdle();
    if (this.caughtUp && tabs.isHeldHere) this.#share();
    // Another device has taken over, and what it does will not be heard here.
    if (loss.final && tabs.isHeldHere && this.isThisBrowser) tabs.share(null);
    if (loss.final || isIdle) this.#close();
    else this.#loseTouch();
    // A result stays on the screen, and the banner says that the name is turned away.
    const isAboutName = loss.code === "ERROR_CODE_BAD_TOKEN" || loss.code === "ERROR_CODE_BANNED";
    const isRefused = isAboutName && this.named !== null;
    const keepsResult = isRefused && !this.isUsedForRuns && this.#owner.isAtResult();
    if ((loss.final || !isIdle) && !keepsResult) this.loss = loss;
    if (this.named) identity.noteRefusal(token, loss.code);
    this.#runClient?.onLoss(loss);
    this.#owner.onChange();
  }

  #close() {
    this.#connection?.close();
    this.#connection = this.loss = this.told = null;
    this.#loseTouch();
    tabs.release();
  }

  #loseTouch() {
    this.caughtUp = false;
    this.#owner.onLostTouch();
  }

  #share() {
    if (!this.isThisBrowser) return;
    tabs.hold();
    tabs.share(this.told, this.#connection?.heardAt);
  }
}
