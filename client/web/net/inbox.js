// The challenges that a named player has received, and whether they take any.
//
// A tab that has the player's connection finds them in its status. Connecting only to listen would take
// over from the player's other tabs and devices, so any other tab listens on a host's connection,
// which replaces none. Declining and the preference go that way too.

import { fetchCrowd } from "./api.js";
import { HostConnection } from "./host-connection.js";
import { identity } from "./identity.js";
import { server } from "./server-info.js";

/** @import { Participant } from "./participant.js" */
/** @import { ClientMessage, Status } from "./protocol.js" */

/** @type {Promise<boolean> | null} */
let serverCheck = null;

/** Challenges by name came with the route that tells who is here, so asking for that disturbs nothing. */
export const serverHasChallenges = () =>
  (serverCheck ??= fetchCrowd().then(
    () => true,
    ({ status }) => {
      if (status !== 404) serverCheck = null;
      return false;
    },
  ));

/** Fires "change" after every change. */
class Inbox extends EventTarget {
  /** @type {Participant | null} */
  #participant = null;
  #isListening = () => false;
  /** @type {{ connection: HostConnection, life: AbortController } | null} */
  #host = null;
  /** @type {string | undefined} */
  #token;
  /** @type {Status | null} */
  #status = null;
  #isOffered = false;
  #unanswered = 0;
  /**
   * The codes of the declines that the status does not show yet.
   * @type {Set<string>}
   */
  #declined = new Set();

  /** Undefined until the server has told. */
  get refusesChallenges() {
    return this.#status?.refusesChallenges;
  }

  /** Why a request has to wait. */
  get trouble() {
    return this.#host?.connection.trouble ?? null;
  }

  /**
   * @param {Participant} participant Is told of the challenges from now on.
   * @param {() => boolean} isProjector
   */
  open(participant, isProjector) {
    const isPhone = matchMedia("(pointer: coarse)");
    this.#participant = participant;
    this.#isListening = () =>
      !participant.isConnecting && !isProjector() && !(document.hidden && isPhone.matches);
    const check = async () => {
      this.#isOffered = await serverHasChallenges();
      this.#update();
    };
    participant.addEventListener("change", () => this.#update());
    addEventListener("hashchange", check);
    addEventListener("online", check);
    server.addEventListener("change", check);
    document.addEventListener("visibilitychange", check);
    check();
  }

  /** @param {string} code */
  async decline(code) {
    this.#declined.add(code);
    try {
      await this.#ask({ decline: { code } });
    } catch (refusal) {
      this.#declined.delete(code);
      this.#update();
      throw refusal;
    }
  }

  /** @param {boolean} refusesChallenges */
  setRefusing(refusesChallenges) {
    return this.#ask({ setPreferences: { refusesChallenges } });
  }

  /** @param {ClientMessage} request */
  async #ask(request) {
    this.#unanswered++;
    this.#update();
    try {
      if (!this.#host) throw new Error("this browser has no name that the server takes");
      await this.#host.connection.ask(request);
    } finally {
      this.#unanswered--;
      this.#update();
    }
  }

  #update() {
    const participant = this.#participant;
    if (!participant) return;
    const { named } = identity;
    const token = named && !named.refused ? named.token : undefined;
    if (token !== this.#token) {
      this.#hangUp();
      this.#token = token;
      this.#status = null;
    }
    const isWanted = this.#unanswered > 0 || (this.#isOffered && this.#isListening());
    if (token && isWanted) this.#host ??= this.#connect(token);
    else this.#hangUp();

    const own = token && participant.connection.isConnectedAs(token) ? participant.status : null;
    this.#status = own ?? this.#host?.connection.status ?? this.#status;
    const received = this.#status?.challengesReceived ?? [];
    for (const code of this.#declined) {
      if (received.every((each) => each.code !== code)) this.#declined.delete(code);
    }
    const open = received.filter(({ code }) => !this.#declined.has(code));
    if (JSON.stringify(open) !== JSON.stringify(participant.challenges)) {
      participant.noteChallenges(open);
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} token */
  #connect(token) {
    const life = new AbortController();
    const connection = new HostConnection(token, life.signal, { unasked: true });
    connection.addEventListener("change", () => this.#update(), { signal: life.signal });
    return { connection, life };
  }

  #hangUp() {
    this.#host?.life.abort();
    this.#host = null;
  }
}

export const inbox = new Inbox();
