// Taking a name, in a way that is safe to repeat.
//
// The server gives the same token for the same name and key. So a name's key is stored before it is
// first sent, and dropped only once the token is here or the name is certainly not ours.

import { base64Of } from "../game/chance.js";
import { Connection } from "./connection.js";
import { identity } from "./identity.js";
import { saved } from "./saved.js";

/** @import { Loss } from "./connection.js" */
/** @import { ErrorCode, Welcome } from "./protocol.js" */

const KEY_BYTES = 33;

/** @type {(ErrorCode | undefined)[]} */
const NOT_OURS = ["ERROR_CODE_NAME_TAKEN", "ERROR_CODE_BAD_NAME"];

/** @type {(a: string, b: string | null) => boolean} */
const sameName = (a, b) => a.toLowerCase() === b?.toLowerCase();

const pending = () => saved.registrations.get() ?? [];

/** A secret that makes a request safe to repeat. */
export const freshKey = () => base64Of(crypto.getRandomValues(new Uint8Array(KEY_BYTES)));

/** @param {string} name */
function keyFor(name) {
  const known = pending().find((each) => sameName(each.name, name));
  if (known) return known.key;
  const key = freshKey();
  saved.registrations.set([...pending(), { name, key }]);
  return key;
}

/** @param {string} name */
function dropKey(name) {
  const rest = pending().filter((each) => !sameName(each.name, name));
  saved.registrations.set(rest.length > 0 ? rest : null);
}

/** Fires "change" after every change, and "taken" when this tab has got the token. */
class Registration extends EventTarget {
  /** The name that this tab is taking now, if any. */
  name = "";
  /** Why that is held up, or else why the last attempt failed. */
  problem = "";

  /** @type {Connection | null} */
  #connection = null;

  constructor() {
    super();
    const stopIfOvertaken = () => {
      if (this.name && !this.#isWanted) this.#stop("");
      else this.#changed();
    };
    identity.addEventListener("change", stopIfOvertaken);
    addEventListener("storage", stopIfOvertaken);
  }

  /** The other names that were asked for with no final answer, and so may be this browser's. */
  get unfinished() {
    return pending()
      .map(({ name }) => name)
      .filter((name) => !sameName(name, this.name));
  }

  /** @param {string} name Keeps trying until the server answers. */
  take(name) {
    this.#connection?.close();
    const registrationKey = keyFor(name);
    saved.wantedName.set(name);
    this.name = name;
    this.problem = "";
    this.#connection = new Connection(
      { name, registrationKey, guestToken: identity.guestToken },
      ({ welcome }) => welcome && this.#onWelcome(welcome),
      (loss) => this.#onLoss(loss),
    );
    this.#changed();
  }

  /** Finishes what an earlier page or another tab began, unless that would cost a guest a match. */
  resume() {
    const name = saved.wantedName.get();
    if (name && !this.name && saved.match.get()?.over !== false) this.take(name);
  }

  /** @param {string} name */
  giveUp(name) {
    if (sameName(name, saved.wantedName.get())) saved.wantedName.set(null);
    dropKey(name);
    this.#changed();
  }

  get #isWanted() {
    return sameName(this.name, saved.wantedName.get());
  }

  /** @param {Welcome} welcome */
  #onWelcome(welcome) {
    const { name } = this;
    if (this.#isWanted) {
      identity.become(welcome);
      dropKey(name);
      this.dispatchEvent(new Event("taken"));
    }
    this.#stop("");
  }

  /** @param {Loss} loss */
  #onLoss({ cause, code }) {
    if (!code || code === "ERROR_CODE_UNAVAILABLE") {
      this.problem = cause;
      this.#changed();
      return;
    }
    if (NOT_OURS.includes(code)) dropKey(this.name);
    // REPLACED means that another tab is finishing the same name.
    if (this.#isWanted && code !== "ERROR_CODE_REPLACED") saved.wantedName.set(null);
    this.#stop(cause);
  }

  /** @param {string} problem */
  #stop(problem) {
    this.#connection?.close();
    this.#connection = null;
    this.name = "";
    this.problem = problem;
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

export const registration = new Registration();
