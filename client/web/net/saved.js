// All that the page keeps in the browser.

/** @import { LobbyRequest, MatchInfo, Mode } from "./protocol.js" */

/** @template T */
class Slot {
  #area;
  #key;
  /**
   * Stands in, until the page is closed, where the browser refuses to store.
   * @type {T | null}
   */
  #unstored = null;

  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string} name
   */
  constructor(area, name) {
    this.#area = area;
    // Two servers may share a host, each under its own prefix.
    this.#key = `tilebout:${new URL(".", location.href).pathname}:${name}`;
  }

  /** @returns {T | null} */
  get() {
    try {
      return this.#unstored ?? JSON.parse(window[this.#area].getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {T | null} value */
  set(value) {
    try {
      window[this.#area].setItem(this.#key, JSON.stringify(value));
      this.#unstored = null;
    } catch {
      this.#unstored = value;
    }
  }
}

export const saved = {
  /** @type {Slot<{ token: string, name: string, guest: boolean }>} */
  identity: new Slot("localStorage", "identity"),

  /**
   * The latest match. `entropy` is null if another device may have given it.
   * @type {Slot<{ info: MatchInfo, seat: number, entropy: string | null, over: boolean }>}
   */
  match: new Slot("localStorage", "match"),

  /**
   * The code of the open challenge, by which any tab knows its own link.
   * @type {Slot<string>}
   */
  code: new Slot("localStorage", "code"),

  /**
   * What this tab is waiting for.
   * @type {Slot<LobbyRequest>}
   */
  request: new Slot("sessionStorage", "request"),

  /** @type {Slot<{ mode: Mode, level: number }>} */
  choices: new Slot("localStorage", "choices"),
};
