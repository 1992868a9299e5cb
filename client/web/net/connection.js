// A WebSocket that says hello, notices silence, and comes back by itself as the same player.
//
// Each attempt asks over HTTP first. Firefox delays a WebSocket by up to a minute after failed ones,
// so none is opened while the server is away.

import { RULES_VERSION } from "../game/rules.js";
import { whyNotReady } from "./api.js";
import { identity } from "./identity.js";
import { OldLobby } from "./old-lobby.js";
import { server } from "./server-info.js";

/** @import { ClientMessage, ErrorCode, Hello, ServerError, ServerMessage } from "./protocol.js" */
/** @import { Welcome } from "./protocol.js" */

/**
 * @typedef {object} Loss
 * @property {string} cause
 * @property {ErrorCode} [code]
 * @property {boolean} final Otherwise another attempt follows.
 */

/** What a hello says that this page can do. A server of version 0.1.0 knows neither key. */
export const ABILITIES = { wantsStatus: true, rulesVersion: RULES_VERSION };

const FIRST_BACK_OFF_MS = 250;
const LONGEST_BACK_OFF_MS = 3000;
const LONGEST_ASKED_WAIT_MS = 5000;
const HEARTBEAT_MS = 3000;
const SILENT_BEATS_ALLOWED = 3;

// The wait for an answer is counted in ticks, so that a page which was held up blames nobody.
const TICK_MS = 500;
const TICKS_BEFORE_PING = 2;
const TICKS_BEFORE_STALL = 4;
const TICKS_BEFORE_PROBE = 8;

const SILENT = "the server does not answer";
const OFFLINE = "this device is offline";
const NOT_INVITED = "this server needs its invitation code";

/**
 * After these, coming back would be refused too, or would throw the other connection out.
 * @type {(ErrorCode | undefined)[]}
 */
const FINAL_CODES = [
  "ERROR_CODE_REPLACED",
  "ERROR_CODE_BANNED",
  "ERROR_CODE_BAD_TOKEN",
  "ERROR_CODE_SHUT_OUT",
];

/**
 * A shut-out has the code of a ban, but it ends by itself and says nothing against the token.
 * @type {(error: ServerError) => ErrorCode}
 */
const codeOf = ({ code, retryAfterMs }) =>
  code === "ERROR_CODE_BANNED" && retryAfterMs > 0 ? "ERROR_CODE_SHUT_OUT" : code;

export class Connection {
  /**
   * Set while an answer is overdue. The socket may yet speak again.
   * @type {Loss | null}
   */
  stall = null;
  /** When the server last spoke, by `Date.now()`. */
  heardAt = 0;

  #hello;
  #onMessage;
  #onLoss;
  #onStall;
  /** @type {OldLobby | null} */
  #oldLobby = null;
  /** @type {number | null} */
  #unansweredTicks = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** Ends the listeners and the timers of one attempt, or of the wait for the next. */
  #stage = new AbortController();
  #welcomed = false;
  #silentBeats = 0;
  #backOffMs = FIRST_BACK_OFF_MS;

  /**
   * @param {Hello} hello
   * @param {(message: ServerMessage) => void} onMessage
   * @param {(loss: Loss) => void} onLoss
   * @param {() => void} onStall Is called when a stall begins. Any message ends it.
   */
  constructor(hello, onMessage, onLoss, onStall = () => {}) {
    this.#hello = hello;
    this.#onMessage = onMessage;
    this.#onLoss = onLoss;
    this.#onStall = onStall;
    this.#probe();
  }

  get token() {
    return this.#hello.token;
  }

  /**
   * Nothing is queued: what is sent between a loss and the next welcome is dropped.
   * @param {ClientMessage} message
   */
  send(message) {
    if (this.#oldLobby) this.#oldLobby.send(message);
    else this.#write(message);
  }

  close() {
    this.#stage.abort();
    this.#socket?.close();
    this.#socket = this.#oldLobby = this.#unansweredTicks = this.stall = null;
    this.#welcomed = false;
  }

  /** @param {ClientMessage} message */
  #write(message) {
    if (!this.#welcomed) return;
    this.#socket?.send(JSON.stringify(message));
    this.#unansweredTicks ??= 0;
  }

  #nextStage() {
    this.close();
    this.#stage = new AbortController();
    return this.#stage.signal;
  }

  // A probe that hangs must not hold up the next, and one that is only slow must still count. So
  // they overlap, and the first to end decides.
  #probe() {
    const signal = this.#nextStage();
    const ask = async () => {
      const cause = await whyNotReady(signal);
      if (cause === null && server.lack) await server.refresh();
      if (signal.aborted) return;
      if (cause !== null) this.#lose(navigator.onLine ? cause : OFFLINE);
      else if (server.lack) this.#lose(NOT_INVITED);
      else this.#open();
    };
    const again = setInterval(ask, LONGEST_BACK_OFF_MS);
    signal.addEventListener("abort", () => clearInterval(again));
    ask();
  }

  #open(hello = this.#hello) {
    const signal = this.#nextStage();
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#silentBeats = 0;
    const heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS);
    const ticks = setInterval(() => this.#awaitAnswer(signal), TICK_MS);
    signal.addEventListener("abort", () => [heartbeat, ticks].forEach(clearInterval));
    addEventListener("offline", () => this.#lose(OFFLINE), { signal });

    const greet = () => socket.send(JSON.stringify({ hello }));
    /** @param {MessageEvent<string>} frame */
    const read = (frame) => {
      this.#silentBeats = 0;
      this.#unansweredTicks = this.stall = null;
      this.heardAt = Date.now();
      for (const message of JSON.parse(frame.data).messages) {
        if (!signal.aborted) this.#receive(message, hello);
      }
    };
    // A browser hides why a WebSocket was refused. A full server may have answered the probe on a
    // connection which it let in earlier.
    const refused = "the server is full, or something between you and it blocks WebSockets";
    let wasOpen = false;
    const explain = () => {
      // The invitation code may have changed.
      if (!wasOpen) server.refresh();
      this.#lose(wasOpen ? "the connection was lost" : refused);
    };
    socket.addEventListener("open", () => (wasOpen = true), { signal });
    socket.addEventListener("open", greet, { signal });
    socket.addEventListener("message", read, { signal });
    socket.addEventListener("close", explain, { signal });
  }

  // A browser can take minutes to find out by itself that a network has gone.
  #beat() {
    if (++this.#silentBeats > SILENT_BEATS_ALLOWED) this.#lose(SILENT);
    else this.send({ ping: { id: 0 } });
  }

  /** @param {AbortSignal} signal */
  async #awaitAnswer(signal) {
    if (this.#unansweredTicks === null) return;
    const ticks = ++this.#unansweredTicks;
    // Some messages get no answer, and a move may wait for its turn. A ping is answered at once.
    if (ticks === TICKS_BEFORE_PING) this.#write({ ping: { id: 0 } });
    if (ticks === TICKS_BEFORE_STALL) {
      this.stall = { cause: SILENT, final: false };
      this.#onStall();
    }
    if (ticks % TICKS_BEFORE_PROBE !== 0) return;
    // If a new request gets through, it is only this socket that is dead.
    const isReachable = (await whyNotReady(signal)) === null;
    if (isReachable && this.stall && !signal.aborted) this.#lose(SILENT);
  }

  /**
   * @param {ServerMessage} message
   * @param {Hello} hello Of this socket.
   */
  #receive(message, hello) {
    const { welcome, error } = message;
    const hasNewKey = hello.wantsStatus || hello.guestToken;
    if (error?.code === "ERROR_CODE_BAD_MESSAGE" && hasNewKey && !this.#welcomed) {
      // Version 0.1.0 refuses a key that it does not know. A host's hello without its key would throw
      // out the player's other connection.
      const { asHost, token, name, registrationKey } = hello;
      if (asHost) this.#lose(error.message, error.code);
      else this.#open({ token, name, registrationKey });
      return;
    }
    if (error && (error.closing || !this.#welcomed)) {
      this.#lose(error.message, codeOf(error), error.retryAfterMs);
      return;
    }
    if (welcome) {
      const { wantsStatus, asHost } = this.#hello;
      this.#hello = { token: welcome.token, asHost, ...(wantsStatus && ABILITIES) };
      this.#welcomed = true;
      this.#backOffMs = FIRST_BACK_OFF_MS;
      server.noteWelcome(welcome);
    }
    if (welcome && this.#hello.wantsStatus && !welcome.statusFollows) {
      this.#oldLobby = new OldLobby(welcome.matchId, (each) => this.#write(each), this.#onMessage);
    }
    if (this.#oldLobby) this.#oldLobby.receive(message);
    else this.#onMessage(message);
  }

  /**
   * @param {string} cause
   * @param {ErrorCode} [code]
   */
  #lose(cause, code, atLeastMs = 0) {
    const signal = this.#nextStage();
    const final = FINAL_CODES.includes(code);
    if (!final) {
      // With jitter, so that the pages of a restarted server do not all knock at once.
      const jittered = (this.#backOffMs * (1 + Math.random())) / 2;
      this.#backOffMs = Math.min(2 * this.#backOffMs, LONGEST_BACK_OFF_MS);
      const retry = () => this.#probe();
      const timer = setTimeout(retry, Math.min(atLeastMs, LONGEST_ASKED_WAIT_MS) + jittered);
      signal.addEventListener("abort", () => clearTimeout(timer));
      addEventListener("online", retry, { signal });
      if (server.lack) server.addEventListener("change", retry, { signal });
      document.addEventListener("visibilitychange", retry, { signal });
    }
    this.#onLoss({ cause, code, final });
  }
}

/**
 * Connects once, only to learn whose a token is and whether it is good. It never says that it has
 * caught up, so no waiting friend is paired with it.
 * @param {string} token
 * @param {string} [guestToken] Of a guest whose runs that player takes over.
 * @returns {Promise<Welcome>}
 */
export const introduce = (token, guestToken) =>
  new Promise((resolve, reject) => {
    const connection = new Connection(
      { token, guestToken, ...ABILITIES },
      ({ welcome }) => {
        if (!welcome) return;
        connection.close();
        identity.noteWelcome(welcome);
        resolve(welcome);
      },
      ({ cause, code }) => {
        connection.close();
        identity.noteRefusal(token, code);
        reject(new Error(cause));
      },
    );
  });
