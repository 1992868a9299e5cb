// Whom this browser plays as, kept the same in all its tabs.
//
// Local storage is the truth where it works. Where it is refused, each tab has a copy in memory, and
// the tabs tell each other of changes over a BroadcastChannel.

import { saved, SCOPE } from "./saved.js";

/** @import { Credentials } from "./account-types.js" */
/** @import { ErrorCode, Welcome } from "./protocol.js" */
/** @import { SavedIdentity } from "./saved.js" */

/** @typedef {{ identity: SavedIdentity | null, isStored: boolean, at: number }} Change */

/** Asks the other tabs for the last change that they know of. */
const WHAT_IS_NEW = "what is new";

/** @type {Map<ErrorCode | undefined, SavedIdentity["refused"]>} */
const REFUSALS = new Map([
  ["ERROR_CODE_BAD_TOKEN", "dead"],
  ["ERROR_CODE_BANNED", "banned"],
]);

/** @type {(credentials: Credentials) => SavedIdentity} */
const identityIn = ({ token, player }) => ({ token, name: player.name, guest: player.guest });

/** A match, a run, a link and an entry belong to the player who began them. */
function forgetPlay() {
  const { match, status, cancels, entryRequests, unseenEnd, code } = saved;
  for (const slot of [match, status, cancels, entryRequests, unseenEnd, code]) slot.set(null);
  saved.ownRunId.set(null);
}

function openChannel() {
  try {
    return new BroadcastChannel(SCOPE);
  } catch {
    // Some browsers refuse this along with storage.
    return null;
  }
}

/**
 * Fires "change" when the identity changes, in whichever tab that was done, and "void" when the server
 * refuses a token whose replacement has yet to arrive.
 */
class Identity extends EventTarget {
  #channel = openChannel();
  /** @type {Change | null} */
  #lastChange = null;
  #lastSeen = JSON.stringify(this.current);

  constructor() {
    super();
    this.#channel?.addEventListener("message", ({ data }) => this.#hear(data));
    this.#channel?.postMessage(WHAT_IS_NEW);
    addEventListener("storage", () => this.refresh());
    // A page in the back/forward cache hears nothing.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) this.#channel?.postMessage(WHAT_IS_NEW);
      this.refresh();
    });
  }

  get current() {
    return saved.identity.get();
  }

  /** Null for a guest. */
  get named() {
    const { current } = this;
    return current?.guest === false ? current : null;
  }

  /**
   * The token of a guest who has played runs, for the hello by which a name takes them over. The guest
   * stays this browser's identity until that is answered, so a reload sends the same again.
   */
  get guestToken() {
    const { current } = this;
    return current?.guest && saved.ownRunId.get() ? current.token : undefined;
  }

  /** @param {Credentials | null} welcome Null signs out. */
  become(welcome) {
    if (!welcome || welcome.token !== this.current?.token) forgetPlay();
    saved.wantedName.set(null);
    this.#publish(welcome && identityIn(welcome));
  }

  /** @param {Welcome} welcome Keeps a first guest, and takes back a refusal of this token. */
  noteWelcome(welcome) {
    const { current } = this;
    if (!current && welcome.player.guest) this.#set(identityIn(welcome));
    else if (current?.refused && current.token === welcome.token) {
      this.#publish(identityIn(welcome));
    } else this.noteName(welcome.token, welcome.player.name);
  }

  /**
   * The operator can rename a player.
   * @param {string | undefined} token
   * @param {string} name That the server now gives its owner.
   */
  noteName(token, name) {
    const { named } = this;
    if (named && named.token === token && named.name !== name) this.#publish({ ...named, name });
  }

  /** @param {string | undefined} token Whether this browser has asked for another, and still lacks it. */
  isBeingReplaced(token) {
    const isCurrent = token !== undefined && token === this.current?.token;
    return isCurrent && token === saved.tokenReplacement.get()?.token;
  }

  /**
   * The player stays the same, and keeps their match, run and entries.
   * @param {string} formerToken
   * @param {Credentials} credentials
   */
  replaceToken(formerToken, credentials) {
    if (formerToken !== this.current?.token) return;
    this.#publish({ ...identityIn(credentials), formerToken });
  }

  /**
   * A name's token is kept even when it is refused: a ban can be lifted, and a database put back.
   * @param {string | undefined} token
   * @param {ErrorCode | undefined} code With which the server turned it away.
   */
  noteRefusal(token, code) {
    const { current } = this;
    const refused = REFUSALS.get(code);
    if (!refused || !current || current.token !== token) return;
    if (refused === "dead" && this.isBeingReplaced(token)) this.dispatchEvent(new Event("void"));
    else if (current.guest) this.#set(null);
    else this.#publish({ ...current, refused });
  }

  /** Finds a change whose event has not come yet. */
  refresh() {
    const seen = JSON.stringify(this.current);
    if (seen === this.#lastSeen) return;
    this.#lastSeen = seen;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {SavedIdentity | null} identity */
  #set(identity) {
    saved.identity.set(identity);
    this.refresh();
  }

  /** @param {SavedIdentity | null} identity */
  #publish(identity) {
    saved.identity.set(identity);
    const at = Math.max(Date.now(), (this.#lastChange?.at ?? 0) + 1);
    this.#lastChange = { identity, isStored: saved.identity.isStored, at };
    this.#channel?.postMessage(this.#lastChange);
    this.refresh();
  }

  /** @param {Change | string} message */
  #hear(message) {
    if (typeof message === "string") {
      if (this.#lastChange) this.#channel?.postMessage(this.#lastChange);
    } else if (message.at > (this.#lastChange?.at ?? 0)) {
      this.#lastChange = message;
      if (message.isStored && saved.identity.isStored) return;
      if (message.identity?.token !== this.current?.token) forgetPlay();
      this.#set(message.identity);
    }
  }
}

export const identity = new Identity();
