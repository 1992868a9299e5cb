// All that the page keeps in the browser.

/** @import { Setting } from "../game/rules.js" */
/** @import { EntryRequest } from "./entries.js" */
/** @import { Cancel, LobbyRequest, MatchInfo, Mode, Status } from "./protocol.js" */
/** @import { AskedSettings } from "./tournament-types.js" */

/**
 * @typedef {object} SavedIdentity
 * @property {string} token
 * @property {string} name
 * @property {boolean} guest
 * @property {"dead" | "banned"} [refused] Why the server last turned the token away, if it did.
 * @property {string} [formerToken] The void one that this browser has replaced. The player is the same.
 */

/** Two servers may share a host, each under its own prefix. */
export const SCOPE = `tilebout:${new URL(".", location.href).pathname}`;

/** @template T */
class Slot {
  #area;
  #key;
  /**
   * Stands in, until the page is closed, where the browser refuses to store.
   * @type {{ value: T | null } | null}
   */
  #unstored = null;

  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string} name
   */
  constructor(area, name) {
    this.#area = area;
    this.#key = `${SCOPE}:${name}`;
  }

  /** False if the value will be lost with the page. */
  get isStored() {
    return this.#unstored === null;
  }

  /** Whether anything is stored, even a null. */
  get hasEntry() {
    try {
      return window[this.#area].getItem(this.#key) !== null;
    } catch {
      return false;
    }
  }

  /** @returns {T | null} */
  get() {
    if (this.#unstored) return this.#unstored.value;
    try {
      return JSON.parse(window[this.#area].getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {T | null} value */
  set(value) {
    try {
      // Removing works even when the storage is full.
      if (value === null) window[this.#area].removeItem(this.#key);
      else window[this.#area].setItem(this.#key, JSON.stringify(value));
      this.#unstored = null;
    } catch {
      this.#unstored = { value };
    }
  }
}

/** @param {string} name Of a slot in local storage for each of several things. */
function slotsNamed(name) {
  const slots = new Map();
  return (/** @type {string} */ thing) => {
    if (!slots.has(thing)) slots.set(thing, new Slot("localStorage", `${name}:${thing}`));
    return slots.get(thing);
  };
}

/** Whether local storage has room for a name's key and its token. */
export function canStore() {
  const trial = new Slot("localStorage", "trial");
  trial.set("x".repeat(400));
  const { isStored } = trial;
  trial.set(null);
  return isStored;
}

export const saved = {
  /**
   * Changed only through identity.js, which tells the other tabs.
   * @type {Slot<SavedIdentity>}
   */
  identity: new Slot("localStorage", "identity"),

  /**
   * The names that were asked for with no final answer, each with its registration key.
   * @type {Slot<{ name: string, key: string }[]>}
   */
  registrations: new Slot("localStorage", "registrations"),

  /**
   * The one of them that the page finishes by itself.
   * @type {Slot<string>}
   */
  wantedName: new Slot("localStorage", "wantedName"),

  /**
   * The token whose replacement was asked for with no final answer, and that request's key.
   * @type {Slot<{ token: string, key: string }>}
   */
  tokenReplacement: new Slot("localStorage", "tokenReplacement"),

  /** @type {Slot<{ name: string, notice: string }>} */
  serverWords: new Slot("localStorage", "serverWords"),

  /**
   * The latest match. `entropy` is null if another device may have given it.
   * @type {Slot<{ info: MatchInfo, seat: number, entropy: string | null, over: boolean,
   *   resigned?: boolean }>}
   */
  match: new Slot("localStorage", "match"),

  /**
   * An end that no tab has shown yet. `won` is null if nobody did.
   * @type {Slot<{ of: "match" | "series", won: boolean | null }>}
   */
  unseenEnd: new Slot("localStorage", "unseenEnd"),

  /**
   * The server's last status, and the tab that has the connection. Both belong to tabs.js.
   * @type {Slot<{ status: Status, at: number }>}
   */
  status: new Slot("localStorage", "status"),
  /** @type {Slot<{ tab: number, doubted: boolean, givesWay?: boolean }>} */
  holder: new Slot("localStorage", "holder"),

  /**
   * The cancels that the server has not answered.
   * @type {Slot<(Cancel & { key: number })[]>}
   */
  cancels: new Slot("localStorage", "cancels"),

  /**
   * The requests to enter or leave a tournament that the server has not granted.
   * @type {Slot<EntryRequest[]>}
   */
  entryRequests: new Slot("localStorage", "entryRequests"),

  /**
   * The tournament of the latest tournament match. The match itself does not name an unlisted one.
   * @type {Slot<{ matchId: string, tournamentId: string }>}
   */
  playedIn: new Slot("localStorage", "playedIn"),

  /**
   * The tournament that this tab has asked the server to create.
   * @type {Slot<{ settings: AskedSettings, key: string }>}
   */
  creation: new Slot("sessionStorage", "creation"),

  /**
   * The code of the open challenge, as version 0.1.0 stored it.
   * @type {Slot<string>}
   */
  code: new Slot("localStorage", "code"),

  /**
   * What this tab is waiting for.
   * @type {Slot<LobbyRequest>}
   */
  request: new Slot("sessionStorage", "request"),

  /**
   * The run or the practice that this tab was at last, since it left the home page.
   * @type {Slot<string>}
   */
  soloPath: new Slot("sessionStorage", "soloPath"),

  /**
   * `changes` are the "Other rules".
   * @type {Slot<{ mode: Mode, level: number, friendFirstTo?: number, houseFirstTo?: number,
   *   changes?: Partial<Record<Setting, number>> }>}
   */
  choices: new Slot("localStorage", "choices"),

  /**
   * The board of the latest solo run.
   * @type {Slot<string>}
   */
  soloBoard: new Slot("localStorage", "soloBoard"),

  /**
   * The latest run, by which a guest asks for their place in a table.
   * @type {Slot<string>}
   */
  ownRunId: new Slot("localStorage", "ownRunId"),

  /**
   * For the latest run that this browser began in each slot: the commitment, and the entropy given.
   * @type {Slot<{ slot: string, id: string, commitment: string, entropy: string }[]>}
   */
  runTerms: new Slot("localStorage", "runTerms"),

  /**
   * The time attacks to whose runs this tab has been taken.
   * @type {Slot<string[]>}
   */
  attacksBegun: new Slot("sessionStorage", "attacksBegun"),

  /** @type {Slot<boolean>} */
  muted: new Slot("localStorage", "muted"),

  /**
   * The modes whose lesson is still offered. It is first stored on a first visit.
   * @type {Slot<Mode[]>}
   */
  lessonsToOffer: new Slot("localStorage", "lessonsToOffer"),

  /**
   * The board of the latest practice.
   * @type {Slot<string>}
   */
  practiceBoard: new Slot("localStorage", "practiceBoard"),

  /**
   * The practice on one board. game/practice.js checks what it finds there.
   * @type {(board: string) => Slot<unknown>}
   */
  practice: slotsNamed("practice"),

  /**
   * How the visitor left each of this tab's latest history entries, oldest first.
   * @type {Slot<{ entry: number, scrollY: number, rows?: number, mode?: Mode }[]>}
   */
  places: new Slot("sessionStorage", "places"),
};
