// A named player's connection for creating and managing tournaments, and for hearing of challenges.
//
// The server keeps it apart from the one that plays, so it takes no match away from another tab or
// device. Every request is safe to repeat, and is sent again on each connection until it is answered.

import { ABILITIES, Connection } from "./connection.js";
import { NO_TOURNAMENTS } from "./entries.js";
import { identity } from "./identity.js";

/** @import { Loss } from "./connection.js" */
/** @import { ClientMessage, ServerMessage, Status } from "./protocol.js" */
/** @import { AskedSettings, HostAction } from "./tournament-types.js" */

/**
 * @typedef {object} Unanswered
 * @property {ClientMessage} request
 * @property {() => void} grant
 * @property {(refusal: Error) => void} refuse
 */

/** Fires "change" after every change. */
export class HostConnection extends EventTarget {
  /** @type {Status | null} */
  status = null;

  #connection;
  /** @type {Loss | null} */
  #loss = null;
  /**
   * By request id.
   * @type {Map<number, Unanswered>}
   */
  #unanswered = new Map();
  #lastId = 0;
  #isWelcomed = false;
  #createdId = "";
  #isUnasked;

  /**
   * @param {string} token Of a name.
   * @param {AbortSignal} signal Closes it. What is unanswered then stays so.
   * @param {{ unasked?: boolean }} purpose One that the player did not ask for keeps a refusal of the
   *   token to itself, since telling of it would redraw a form that they may be typing in.
   */
  constructor(token, signal, { unasked = false } = {}) {
    super();
    this.#isUnasked = unasked;
    this.#connection = new Connection(
      { token, asHost: true, ...ABILITIES },
      (message) => this.#receive(message),
      (loss) => this.#lose(loss),
      () => this.#changed(),
    );
    signal.addEventListener("abort", () => this.#connection.close());
  }

  /** Why the server is out of reach, as soon as that is likely. */
  get trouble() {
    return this.#loss ?? this.#connection.stall;
  }

  /**
   * @param {{ settings: AskedSettings, key: string }} createTournament
   * @returns {Promise<string>} Its id.
   */
  async create(createTournament) {
    await this.ask({ createTournament });
    return this.#createdId;
  }

  /** @type {(tournamentId: string, action: HostAction, entrant?: number) => Promise<void>} */
  manage(tournamentId, action, entrant) {
    return this.ask({ manageTournament: { tournamentId, action, entrant } });
  }

  /** @type {(request: ClientMessage) => Promise<void>} Fails with the server's refusal. */
  ask(request) {
    if (this.#loss?.final) return Promise.reject(new Error(this.#loss.cause));
    return new Promise((grant, refuse) => this.#send({ request, grant, refuse }));
  }

  /** @param {Unanswered} unanswered */
  #send(unanswered) {
    this.#unanswered.set(++this.#lastId, unanswered);
    if (this.#isWelcomed) this.#connection.send({ ...unanswered.request, requestId: this.#lastId });
  }

  #takeUnanswered() {
    const all = [...this.#unanswered.values()];
    this.#unanswered.clear();
    return all;
  }

  /** @param {ServerMessage} message */
  #receive({ welcome, status, tournamentCreated, error }) {
    if (welcome && !welcome.statusFollows) {
      this.#lose({ cause: NO_TOURNAMENTS, final: true });
      return;
    }
    if (welcome) {
      this.#loss = null;
      this.#isWelcomed = true;
      this.#lastId = 0;
      for (const unanswered of this.#takeUnanswered()) this.#send(unanswered);
      this.#connection.send({ caughtUp: {} });
      identity.noteName(welcome.token, welcome.player.name);
    }
    if (tournamentCreated) this.#createdId = tournamentCreated.tournamentId;
    this.status = status ?? this.status;
    for (const [id, { grant, refuse }] of this.#unanswered) {
      if (error?.requestId === id) refuse(new Error(error.message));
      else if (status && status.answered >= id) grant();
      else continue;
      this.#unanswered.delete(id);
    }
    this.#changed();
  }

  /** @param {Loss} loss */
  #lose(loss) {
    const isTooOld = loss.code === "ERROR_CODE_BAD_MESSAGE" && !this.#isWelcomed;
    this.#loss = isTooOld ? { cause: NO_TOURNAMENTS, final: true } : loss;
    this.#isWelcomed = false;
    if (this.#loss.final) {
      this.#connection.close();
      for (const { refuse } of this.#takeUnanswered()) refuse(new Error(this.#loss.cause));
      if (!this.#isUnasked) identity.noteRefusal(this.#connection.token, loss.code);
    }
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
