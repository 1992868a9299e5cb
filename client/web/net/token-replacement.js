// Replacing the player's token, in a way that is safe to repeat.
//
// The server gives the same new token for the same old token and key. So the key is stored before it is
// first sent, and dropped only once the new token is stored or there certainly is none. Any tab can
// finish, and while the key is stored none calls the old token dead.

import { askForNewToken, codeOf, isUncertain } from "./account-api.js";
import { identity } from "./identity.js";
import { freshKey } from "./registration.js";
import { canStore, saved } from "./saved.js";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 15_000;

const NO_STORAGE =
  "this browser does not let the page store anything, so a lost answer could cost you the name. " +
  "Use another browser, or the console";

/** Fires "change" after every change. */
class TokenReplacement extends EventTarget {
  /** Why it is held up, or else why the last attempt failed. */
  problem = "";

  #isAsking = false;

  /** @param {string} token */
  begin(token) {
    if (identity.isBeingReplaced(token)) this.resume();
    else if (!canStore()) this.#note(NO_STORAGE);
    else {
      saved.tokenReplacement.set({ token, key: freshKey() });
      this.#finish(true);
    }
  }

  /** Finishes what an earlier page or another tab began. */
  resume() {
    this.#finish(false);
  }

  /** @param {boolean} isFirst Whether the server has never been sent this key. */
  async #finish(isFirst) {
    if (this.#isAsking) return;
    this.#isAsking = true;
    this.#note("");
    let waitMs = FIRST_WAIT_MS;
    while (!(await this.#attempt(isFirst && waitMs === FIRST_WAIT_MS))) {
      await new Promise((go) => setTimeout(go, waitMs));
      waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS);
    }
    this.#isAsking = false;
  }

  /**
   * @param {boolean} isFirst
   * @returns {Promise<boolean>} Whether there is nothing more to ask.
   */
  async #attempt(isFirst) {
    const { token, key } = saved.tokenReplacement.get() ?? {};
    if (!token || !key || token !== identity.current?.token) return this.#end("");
    const ask = () => askForNewToken(token, key);
    try {
      // Of two tabs that ask at the same moment, one may be told that the old token is void.
      const credentials = await ask().catch((failure) =>
        codeOf(failure) === "ERROR_CODE_BAD_TOKEN" ? ask() : Promise.reject(failure),
      );
      identity.replaceToken(token, credentials);
      return this.#end("");
    } catch (failure) {
      const cause = failure instanceof Error ? failure.message : "failed";
      const code = codeOf(failure);
      if (code !== "ERROR_CODE_BAD_TOKEN" && (!isFirst || isUncertain(failure))) {
        this.#note(cause);
        return false;
      }
      this.#end(code === "ERROR_CODE_BAD_TOKEN" ? "" : cause);
      identity.noteRefusal(token, code);
      return true;
    }
  }

  /** @param {string} problem */
  #end(problem) {
    // If the new token could not be stored, the next page needs the key to get it again.
    if (saved.identity.isStored) saved.tokenReplacement.set(null);
    this.#note(problem);
    return true;
  }

  /** @param {string} problem */
  #note(problem) {
    this.problem = problem;
    this.dispatchEvent(new Event("change"));
  }
}

export const tokenReplacement = new TokenReplacement();
