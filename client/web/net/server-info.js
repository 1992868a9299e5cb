// What the server says of itself: its name, its notice, and whether this browser has its invitation code.

import { bodyOf, download, HttpFailure, PROBE_PATIENCE_MS, refusals } from "./api.js";
import { invitationCookie } from "./invitation-cookie.js";
import { saved } from "./saved.js";

/** @import { ServerInfo } from "./account-types.js" */
/** @import { Welcome } from "./protocol.js" */

/**
 * Why this browser is not let in: it has no code, the one just given is wrong, the one that it had
 * no longer works, or it refuses the cookie.
 * @typedef {"missing" | "wrong" | "changed" | "unstored"} Lack
 */

/** @type {ServerInfo} Stands for version 0.1.0, which has no such route. */
const OPEN_TO_ALL = { name: "", notice: "", needsInvitation: false, isInvited: true };

/** A code has at most 64 letters and digits, and perhaps a dash after each. */
const LONGEST_CODE = 128;

/** @param {string} typed A code, or a whole link that has one. */
const codeIn = (typed) =>
  (/invite\/([^/]*)/i.exec(typed)?.[1] ?? typed).replace(/[^a-z0-9-]/gi, "").slice(0, LONGEST_CODE);

/** @returns {Promise<ServerInfo | null>} Null if the server does not tell just now. */
const fetchInfo = () =>
  download("api/v1/server", undefined, PROBE_PATIENCE_MS)
    .then(bodyOf)
    .catch((failure) =>
      failure instanceof HttpFailure && failure.status === 404 ? OPEN_TO_ALL : null,
    );

/** Fires "change" after every change. */
class Server extends EventTarget {
  /** The last visit's are shown until the server tells, so that the page does not jump. */
  words = saved.serverWords.get() ?? { name: "", notice: "" };
  /** @type {Lack | null} */
  lack = null;

  #isOpenToAll = false;
  /** The latest question. One at a time is asked, so that each answer is about a known cookie. */
  #asking = Promise.resolve(true);
  #isRefreshDue = false;

  constructor() {
    super();
    refusals.addEventListener("forbidden", () => this.lack || this.refresh());
  }

  /** For a link that is to work on a device which has never been here. Empty if none is needed. */
  get invitationCode() {
    return this.#isOpenToAll ? "" : invitationCookie.get();
  }

  /** @returns {Promise<boolean>} Whether the server answered. */
  refresh() {
    if (this.#isRefreshDue) return this.#asking;
    this.#isRefreshDue = true;
    return this.#inTurn(async () => {
      this.#isRefreshDue = false;
      const code = invitationCookie.get();
      const info = await fetchInfo();
      if (!info) return false;
      // Each visit gives the cookie a new life, unless another tab has put in a newer code.
      if (code && info.isInvited && code === invitationCookie.get()) invitationCookie.set(code);
      this.#note(info, code ? "changed" : (this.lack ?? "missing"));
      return true;
    });
  }

  /**
   * Keeps a code unless it proves wrong. An old link does not replace a code that the server takes.
   * @param {string} typed
   * @returns {Promise<boolean>} Whether the server answered.
   */
  enter(typed) {
    return this.#inTurn(async () => {
      const code = codeIn(typed);
      let info = invitationCookie.get() ? await fetchInfo() : null;
      if (!info?.isInvited) {
        invitationCookie.set(code);
        info = await fetchInfo();
      }
      if (!info) return false;
      const isStored = invitationCookie.get() === code;
      if (!info.isInvited) invitationCookie.set("");
      this.#note(info, isStored ? "wrong" : "unstored");
      return true;
    });
  }

  /** @param {Welcome} welcome */
  noteWelcome({ serverName = "", notice = "" }) {
    this.#set(serverName, notice, this.lack);
  }

  /** @param {() => Promise<boolean>} ask */
  #inTurn(ask) {
    return (this.#asking = this.#asking.then(ask));
  }

  /** @type {(info: ServerInfo, lack: Lack) => void} */
  #note({ name, notice, needsInvitation, isInvited }, lack) {
    this.#isOpenToAll = !needsInvitation;
    this.#set(name, notice, needsInvitation && !isInvited ? lack : null);
  }

  /** @type {(name: string, notice: string, lack: Lack | null) => void} */
  #set(name, notice, lack) {
    if (name === this.words.name && notice === this.words.notice && lack === this.lack) return;
    this.words = { name, notice };
    this.lack = lack;
    saved.serverWords.set(name || notice ? this.words : null);
    this.dispatchEvent(new Event("change"));
  }
}

export const server = new Server();
