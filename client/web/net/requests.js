// What the player has asked of the lobby and the server's status does not hold yet.
//
// There is at most one request for a match, and one cancel for each activity. Cancels go out first.
// They are in local storage, so one that was made offline is sent by whichever tab connects next.
//
// A place in the queue is such a request, and stays one during a match against the house. The request
// for that match is kept beside it.

import { completed, isKnownMode, SETTINGS } from "../game/rules.js";
import { saved } from "./saved.js";
import { isEngaged } from "./tabs.js";

/** @import { Activity, Cancel, ClientMessage, LobbyRequest, Offer } from "./protocol.js" */
/** @import { Seek, ServerError, Status } from "./protocol.js" */

export const SHORTEST_RETRY_MS = 1000;

/** @param {LobbyRequest | null} request */
export const codeIn = (request) => (request?.look ?? request?.join)?.code;

/** @param {LobbyRequest | null} request Gives its seek, unless that is for the house. */
export const queueSeekIn = (request) => (request?.seek?.houseBotLevel ? undefined : request?.seek);

/** @param {Seek} seek */
export const modesIn = ({ rules, also = [] }) => [rules, ...also].map(({ mode }) => mode);

/** @param {ServerError} error */
export const mayPass = ({ code }) =>
  code === "ERROR_CODE_UNAVAILABLE" || code === "ERROR_CODE_RATE_LIMITED";

/**
 * Of a request that ends with the connection, and so is made again on the next one.
 * @param {LobbyRequest | null} request
 * @returns {Activity | undefined}
 */
function waitIn(request) {
  if (request?.seek) return "ACTIVITY_SEEK";
  return codeIn(request) === undefined ? undefined : "ACTIVITY_INVITATION";
}

/** @type {(a: Offer, b: Offer) => boolean} */
function sameOffer(a, b) {
  if (!a.rules || a.rules.mode !== b.rules?.mode || !isKnownMode(a.rules.mode)) return false;
  const [first, second] = [completed(a.rules), completed(b.rules)];
  const sameLength = (a.firstTo ?? 0) === (b.firstTo ?? 0);
  return sameLength && SETTINGS.every((setting) => first[setting] === second[setting]);
}

const cancels = () => saved.cancels.get() ?? [];

export class Requests {
  /** @type {LobbyRequest | null} */
  current = null;
  /** Whether the server has served `current` on this connection. */
  isAnswered = false;
  /** When the player joined the queue, by `performance.now()`. */
  queuedAt = 0;
  /** Whether the server has let the place in the queue go, until the match against the house ends. */
  isQueueSuspended = false;
  /**
   * The match against the house that is asked for from the queue, until that is answered.
   * @type {{ seek: Seek, id: number } | null}
   */
  #meanwhile = null;

  #send;
  #lastId = 0;
  /** Of `current` on this connection, or 0 if it has not gone out. */
  #currentId = 0;
  #wasEverSent = false;
  /**
   * The ids of the cancels that have gone out on this connection, by their keys.
   * @type {Map<number, number>}
   */
  #cancelIds = new Map();
  #cancelsWaitUntil = 0;

  /** @param {(message: ClientMessage) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** What the player is in the queue for. It says `meanwhile` once they have asked for the house. */
  get queued() {
    return queueSeekIn(this.current);
  }

  get hasCancels() {
    return cancels().length > 0;
  }

  /** @param {Activity} activity */
  isCancelling(activity) {
    return cancels().some(({ only }) => only === activity);
  }

  /** Takes up what this tab was waiting for before a reload. */
  restore() {
    const request = saved.request.get();
    // Version 0.1.0 stored a challenge here too. The status has that now.
    if (this.current || !waitIn(request)) return;
    this.set(request);
    this.#wasEverSent = true;
  }

  /** @param {LobbyRequest | null} request In place of the current one, with no word to the server. */
  set(request) {
    if (!this.queued) this.queuedAt = performance.now();
    this.current = request;
    this.#currentId = 0;
    this.#meanwhile = null;
    this.isAnswered = this.#wasEverSent = this.isQueueSuspended = false;
    saved.request.set(waitIn(request) ? request : null);
  }

  /**
   * @param {Seek} queued The current request's, which stays.
   * @param {Seek} seek For the house.
   */
  askMeanwhile(queued, seek) {
    this.current = { seek: { ...queued, meanwhile: true } };
    saved.request.set(this.current);
    this.#meanwhile = { seek: { ...seek, meanwhile: true }, id: 0 };
  }

  /** The server has refused the current request because the player is in a match. */
  noteInMatch() {
    if (this.queued?.meanwhile) this.isQueueSuspended = true;
    else this.set(null);
  }

  /** @param {number} id Of a refusal. Gives whether it is that of the match asked for from the queue. */
  refuseMeanwhile(id) {
    if (this.#meanwhile?.id !== id) return false;
    this.#meanwhile = null;
    return true;
  }

  /** @param {LobbyRequest | null} request Also cancels the wait that it takes the place of. */
  replace(request) {
    const [before, after] = [waitIn(this.current), waitIn(request)];
    const mayBeWaiting = before !== undefined && this.#wasEverSent;
    if (mayBeWaiting && before !== after) this.cancel({ only: before });
    // Sent again after a lost answer, an older cancel would withdraw from the new request's match.
    const renewed = request?.rematch ? "ACTIVITY_REMATCH_OFFER" : after;
    this.#keepCancels(({ only }) => only !== renewed);
    this.set(request);
    this.#wasEverSent = mayBeWaiting && before === after;
  }

  /**
   * Takes the current request back.
   * @param {Status} status
   */
  abandon(status) {
    // A link that is known may have been sent to someone, and is not this request's to close.
    if (this.current?.challenge && this.#wasEverSent && !status.challenge) {
      this.cancel({ only: "ACTIVITY_CHALLENGE" });
    }
    this.replace(null);
  }

  /** @param {Cancel} cancel */
  cancel(cancel) {
    if (this.current?.rematch && cancel.only.startsWith("ACTIVITY_REMATCH")) this.set(null);
    const others = cancels().filter(({ only }) => only !== cancel.only);
    saved.cancels.set([...others, { ...cancel, key: Math.random() }]);
  }

  /**
   * The status as it will be once the server has served all this.
   * @param {Status} status
   * @returns {Status}
   */
  appliedTo(status) {
    let { challenge, invitation, rematch } = status;
    for (const { only, subject } of cancels()) {
      if (only === "ACTIVITY_CHALLENGE" && (!subject || subject === challenge?.code)) {
        challenge = undefined;
      }
      if (only === "ACTIVITY_REMATCH") rematch = undefined;
      if (only === "ACTIVITY_REMATCH_OFFER") rematch &&= { ...rematch, offered: false };
    }
    if (this.current?.rematch) rematch &&= { ...rematch, offered: true };
    if (!this.isAnswered && invitation?.code !== codeIn(this.current)) invitation = undefined;
    return { ...status, challenge, invitation, rematch };
  }

  /**
   * Whether the current request would close a link that is open. It then waits for a cancel of that.
   * @param {Status} status
   */
  wouldCloseLink(status) {
    const [asked, open] = [this.current?.challenge, this.appliedTo(status).challenge];
    if (!asked || !open || this.#currentId !== 0) return false;
    const isForSame = asked.opponent?.toLowerCase() === open.opponent?.name.toLowerCase();
    return !isForSame || !sameOffer(asked, open);
  }

  /** @param {Status} status The server's, on this connection. */
  sendWhatIsDue(status) {
    if (performance.now() < this.#cancelsWaitUntil) return;
    for (const { key, ...cancel } of cancels()) {
      if (!this.#cancelIds.has(key)) this.#cancelIds.set(key, this.sendNumbered({ cancel }));
    }
    if (this.queued) {
      this.#sendQueued(this.queued, status);
      return;
    }
    if (!this.current || this.#currentId !== 0 || this.wouldCloseLink(status)) return;
    if (this.current.challenge && this.appliedTo(status).challenge) {
      // The open link is the one that was asked for. Version 0.1.0 would replace it.
      this.set(null);
      return;
    }
    this.#currentId = this.sendNumbered(this.current);
    this.#wasEverSent = true;
  }

  /**
   * @param {Seek} queued
   * @param {Status} status
   */
  #sendQueued({ meanwhile, ...seek }, status) {
    const isPlaying = isEngaged(status);
    if (isPlaying) {
      this.#meanwhile = null;
      this.isQueueSuspended ||= meanwhile === true && this.isAnswered && !status.seek;
    } else if (this.isQueueSuspended) {
      this.isQueueSuspended = this.isAnswered = false;
      this.#currentId = 0;
    }
    this.#currentId ||= this.sendNumbered({ seek: isPlaying ? { ...seek, meanwhile } : seek });
    this.#wasEverSent = true;
    if (this.#meanwhile) this.#meanwhile.id ||= this.sendNumbered({ seek: this.#meanwhile.seek });
  }

  /** @param {ClientMessage} message */
  sendNumbered(message) {
    this.#send({ ...message, requestId: ++this.#lastId });
    return this.#lastId;
  }

  /** @param {number} id The last that the server has served. */
  answeredUpTo(id) {
    this.#keepCancels(({ key }) => (this.#cancelIds.get(key) ?? Infinity) > id);
    for (const [key, sent] of this.#cancelIds) if (sent <= id) this.#cancelIds.delete(key);
    if (this.#meanwhile?.id && this.#meanwhile.id <= id) this.#meanwhile = null;
    if (this.#currentId === 0 || this.#currentId > id) return;
    if (waitIn(this.current)) this.isAnswered = true;
    else this.set(null);
  }

  /** @param {number} id */
  isCurrent(id) {
    return id === this.#currentId;
  }

  /**
   * A cancel must stand, so one that is refused for the moment goes out again.
   * @param {ServerError} error
   * @returns {number | null} How long until then.
   */
  refuseCancel(error) {
    const [key] = [...this.#cancelIds].find(([, id]) => id === error.requestId) ?? [];
    if (key === undefined) return null;
    this.#cancelIds.delete(key);
    if (!mayPass(error)) {
      this.#keepCancels((cancel) => cancel.key !== key);
      return null;
    }
    const waitMs = Math.max(error.retryAfterMs, SHORTEST_RETRY_MS);
    this.#cancelsWaitUntil = performance.now() + waitMs / 2;
    return waitMs;
  }

  loseTouch() {
    this.#lastId = this.#currentId = this.#cancelsWaitUntil = 0;
    this.isAnswered = this.isQueueSuspended = false;
    if (this.#meanwhile) this.#meanwhile.id = 0;
    this.#cancelIds.clear();
  }

  /** @param {(cancel: Cancel & { key: number }) => boolean} stays */
  #keepCancels(stays) {
    const all = cancels();
    const rest = all.filter(stays);
    if (rest.length < all.length) saved.cancels.set(rest.length > 0 ? rest : null);
  }
}
