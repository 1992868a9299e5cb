// Makes a lobby of version 0.1.0, which a cluster may have during an upgrade, speak like a later one.
//
// That lobby sends no status and takes no request ids, and a player does one thing at a time. So a
// ping follows each request, and its pong stands for the answer.

/** @import { Activity, ClientMessage, ErrorCode, ServerError } from "./protocol.js" */
/** @import { ServerMessage, Status } from "./protocol.js" */

/** @typedef {Pick<Status, "seek" | "challenge" | "invitation">} Wait */

/** The heartbeat has 0, and a request's ping is this plus its id. */
const FIRST_PING = 1;

/** @type {Partial<Record<Activity, (status: Status) => unknown>>} */
const IS_ACTIVE = {
  ACTIVITY_SEEK: ({ seek }) => seek,
  ACTIVITY_CHALLENGE: ({ challenge }) => challenge,
  ACTIVITY_INVITATION: ({ invitation }) => invitation?.accepted,
  ACTIVITY_REMATCH_OFFER: ({ rematch }) => rematch?.offered,
};

const RUN_REQUESTS = ["openRun", "startRun", "runMove", "giveUpRun", "closeRun"];

/** @type {(code: ErrorCode, message: string) => ServerError} */
const refusal = (code, message) => ({ code, message, closing: false, retryAfterMs: 0, moveId: 0 });

/** @param {ClientMessage} request Gives the refusal of what this lobby cannot do at all, or "". */
function whyTooNew({ seek, challenge }) {
  if (challenge?.opponent) return "this server is too old for a challenge by name, so send a link";
  const isSeries = (seek ?? challenge)?.firstTo;
  return isSeries ? "this server is too old for a series, so ask for one match" : "";
}

export class OldLobby {
  #toServer;
  #toPage;
  /** @type {Status} */
  #status;
  /** @type {Status["rematch"]} */
  #rematchToCome;
  /** @type {ClientMessage[]} */
  #unanswered = [];
  #isCaughtUp = false;

  /**
   * @param {string} matchId Of the welcome.
   * @param {(message: ClientMessage) => void} toServer
   * @param {(message: ServerMessage) => void} toPage
   */
  constructor(matchId, toServer, toPage) {
    this.#toServer = toServer;
    this.#toPage = toPage;
    this.#status = { answered: 0, matchId, side: 0 };
    toServer({ ping: { id: FIRST_PING } });
  }

  /** @param {ClientMessage} message */
  send(message) {
    const { requestId, ...request } = message;
    const { cancel, look, seek, caughtUp } = request;
    if (RUN_REQUESTS.some((kind) => kind in request)) {
      const error = refusal("ERROR_CODE_NOT_ALLOWED", "this server is too old for solo runs");
      if ("openRun" in request) {
        queueMicrotask(() => this.#toPage({ error: { ...error, aboutRun: true } }));
      }
      return;
    }
    if (requestId === undefined) {
      if (!caughtUp) this.#toServer(cancel ? { cancel: {} } : request);
      return;
    }
    if (cancel) {
      const mayBeActive =
        this.#unanswered.length > 0 || (cancel.only && IS_ACTIVE[cancel.only]?.(this.#status));
      if (mayBeActive) this.#toServer({ cancel: {} });
    } else if (!look && !whyTooNew(request)) {
      // Of several modes it takes the first, and the house takes the place of the queue.
      this.#toServer(
        seek ? { seek: { rules: seek.rules, houseBotLevel: seek.houseBotLevel } } : request,
      );
    }
    this.#unanswered.push(message);
    this.#toServer({ ping: { id: FIRST_PING + requestId } });
  }

  /** @param {ServerMessage} message */
  receive(message) {
    const { pong, waiting, matchFound, matchEnded, rematchOffered, error } = message;
    const status = this.#status;
    const [request] = this.#unanswered;
    const isRefusal = error?.moveId === 0 && error.code !== "ERROR_CODE_OUT_OF_ORDER";
    if (isRefusal && request) this.#unanswered.shift();
    this.#toPage(isRefusal ? { error: { ...error, requestId: request?.requestId } } : message);

    if (pong && pong.id >= FIRST_PING) this.#answer(pong.id - FIRST_PING);
    else if (waiting?.code) {
      const rules = request?.challenge?.rules;
      this.#waitFor({ challenge: { rules, code: waiting.code, waiting: [] } });
    } else if (waiting && request?.join) {
      this.#waitFor({ invitation: { code: request.join.code, accepted: true } });
    } else if (waiting && request?.seek) this.#waitFor({ seek: request.seek });
    else if (waiting && status.rematch) this.#waitFor({}, true);
    else if (matchFound) {
      const { match, seat } = matchFound;
      const opponent = match.players[1 - seat];
      this.#rematchToCome = { matchId: match.id, seat, opponent, offered: false, received: false };
      this.#status = { answered: status.answered, matchId: match.id, side: 0 };
    } else if (matchEnded?.matchId === status.matchId) {
      Object.assign(status, { matchId: "", rematch: this.#rematchToCome });
    } else if (rematchOffered && status.rematch) status.rematch.received = true;
    else if (error?.code === "ERROR_CODE_NOT_FOUND") {
      if (request?.rematch || (!request && status.rematch?.offered)) status.rematch = undefined;
      if (!request) status.invitation = undefined;
    } else if (message.cancelled) this.#waitFor({});
    else return;
    if (this.#isCaughtUp) this.#toPage({ status: structuredClone(this.#status) });
  }

  /** @param {number} id */
  #answer(id) {
    this.#isCaughtUp = true;
    this.#status.answered = id;
    if (this.#unanswered[0]?.requestId !== id) return;
    const request = this.#unanswered.shift() ?? {};
    if (request.look) this.#status.invitation = { code: request.look.code, accepted: false };
    const message = whyTooNew(request);
    if (!message) return;
    this.#toPage({ error: { ...refusal("ERROR_CODE_BAD_RULES", message), requestId: id } });
  }

  /** @param {Wait} wait */
  #waitFor({ seek, challenge, invitation }, offered = false) {
    Object.assign(this.#status, { seek, challenge, invitation });
    if (this.#status.rematch) this.#status.rematch.offered = offered;
  }
}
