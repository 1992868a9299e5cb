// Follows one tournament, on a guest's connection of its own.
//
// The server pushes the tournament with its first 20 standings and up to 10 unfinished pairings. The
// other standings and pairings come over HTTP: after each change in a small field, and in a large one
// only on `refresh()`.

import { getJson } from "./api.js";
import { GuestConnection } from "./guest-connection.js";

/** @import { ServerError, ServerMessage } from "./protocol.js" */
/** @import { Pairing, Pairings, Standing, Tournament } from "./tournament-types.js" */
/** @import { TournamentMessage } from "./tournament-types.js" */

const LARGEST_SMALL_FIELD = 64;
const PAIRINGS_PAGE = 200;

/** Two requests in this time, from each of 40 pupils, are about half of what an address may make. */
const LEAST_PAUSE_MS = 1500;
/** A pairing is about 400 bytes and a standing less, so the lists take at most 20 KB a second. */
const PAUSE_PER_ROW_MS = 20;
const RETRY_MS = 3000;

/** @param {Tournament} tournament */
export const isOver = ({ state }) =>
  state === "TOURNAMENT_STATE_FINISHED" || state === "TOURNAMENT_STATE_CANCELLED";

/** @param {Pairing} pairing */
export const isUnfinished = ({ state }) =>
  state === "PAIRING_STATE_WAITING" || state === "PAIRING_STATE_PLAYING";

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function fetchAllPairings(id, signal) {
  const route = ["tournaments", id, "pairings"];
  const pairings = [];
  let page = "";
  do {
    /** @type {Pairings} */
    const answer = await getJson(route, { page, limit: PAIRINGS_PAGE }, signal);
    pairings.push(...answer.pairings);
    page = answer.nextPage ?? "";
  } while (page);
  return pairings;
}

/** Fires `change` whenever anything that it gives may have changed. */
export class TournamentFeed extends EventTarget {
  /**
   * The last that the server pushed.
   * @type {Tournament | null}
   */
  tournament = null;
  /** When it came, by `performance.now()`. Its `startsInMs` and `endsInMs` count from then. */
  toldAt = 0;
  /**
   * Why the server refused to follow it, such as `ERROR_CODE_NOT_FOUND`.
   * @type {Pick<ServerError, "code" | "message"> | null}
   */
  error = null;
  /**
   * Which lists to fetch. Call `refresh()` after changing it.
   * @type {{ standings?: boolean, pairings?: boolean }}
   */
  wanted;

  #id;
  #signal;
  #connection;
  #followTimer = 0;
  /** @type {Standing[]} */
  #standings = [];
  /** @type {Pairing[] | null} */
  #pairings = null;
  /**
   * The revision that had been pushed when the lists were last asked for.
   * @type {number | null}
   */
  #fetchedRevision = null;
  #isRefreshAsked = false;
  /** During a fetch and the pause after it. */
  #isBusy = false;

  /**
   * @param {string} id
   * @param {AbortSignal} signal Ends it.
   * @param {TournamentFeed["wanted"]} wanted
   */
  constructor(id, signal, wanted = {}) {
    super();
    this.#id = id;
    this.#signal = signal;
    this.wanted = wanted;
    this.#connection = new GuestConnection(
      (message) => this.#receive(message),
      () => this.#changed(),
    );
    if (signal.aborted) this.#hangUp();
    signal.addEventListener("abort", () => this.#hangUp());
  }

  /** Why the server cannot be heard just now, or null. The feed keeps trying. */
  get loss() {
    return this.#connection.loss;
  }

  /** Whether the lists are fetched after each change. A knockout has few pairings at any size. */
  get keepsListsFresh() {
    const { entrants = 0, settings } = this.tournament ?? {};
    return entrants <= LARGEST_SMALL_FIELD || settings?.format === "TOURNAMENT_FORMAT_KNOCKOUT";
  }

  /** Best first: the pushed ones, and then the others as they were last fetched. */
  get standings() {
    const { standings: pushed = [], entrants = 0 } = this.tournament ?? {};
    const isPushed = new Set(pushed.map(({ entrant }) => entrant));
    const others = this.#standings.filter(({ entrant }) => !isPushed.has(entrant));
    return [...pushed, ...others].slice(0, entrants);
  }

  /** Oldest first, with what the last push says of the unfinished ones. Null until they are fetched. */
  get pairings() {
    if (!this.#pairings) return null;
    const byNumber = new Map(this.#pairings.map((pairing) => [pairing.number, pairing]));
    for (const pushed of this.tournament?.current ?? []) {
      const fetched = byNumber.get(pushed.number);
      if (!fetched || isUnfinished(fetched)) byNumber.set(pushed.number, pushed);
    }
    return [...byNumber.values()].sort((one, another) => one.number - another.number);
  }

  /** Fetches the wanted lists once, in a field of any size, as soon as the pause allows. */
  refresh() {
    this.#isRefreshAsked = true;
    this.#fetchIfDue();
  }

  /** @param {ServerMessage & TournamentMessage} message */
  #receive({ welcome, tournament, error }) {
    if (welcome?.statusFollows) this.#follow();
    else if (welcome) {
      this.error = { code: "ERROR_CODE_NOT_FOUND", message: "this server has no tournaments" };
      this.#changed();
    }
    if (error) {
      this.error = error;
      // Asking again for a wrong id would use up the address's allowance of wrong codes.
      const mayPass = ["ERROR_CODE_UNAVAILABLE", "ERROR_CODE_RATE_LIMITED"].includes(error.code);
      const waitMs = Math.max(error.retryAfterMs, RETRY_MS);
      if (mayPass) this.#followTimer = setTimeout(() => this.#follow(), waitMs);
      this.#changed();
    }
    if (tournament) {
      this.tournament = tournament;
      this.toldAt = performance.now();
      this.error = null;
      if (isOver(tournament)) this.#hangUp();
      this.#fetchIfDue();
      this.#changed();
    }
  }

  #follow() {
    clearTimeout(this.#followTimer);
    this.#fetchedRevision = null;
    this.#connection.send({ followTournament: { tournamentId: this.#id } });
  }

  #hangUp() {
    clearTimeout(this.#followTimer);
    this.#connection.close();
  }

  async #fetchIfDue() {
    const { tournament } = this;
    if (!tournament || this.#isBusy || this.#signal.aborted) return;
    const isStale = this.keepsListsFresh && tournament.revision !== this.#fetchedRevision;
    const isWanted = this.wanted.standings || this.wanted.pairings;
    if (!isWanted || !(isStale || this.#isRefreshAsked)) return;

    this.#isBusy = true;
    this.#isRefreshAsked = false;
    this.#fetchedRevision = tournament.revision;
    let pauseMs = RETRY_MS;
    try {
      pauseMs = Math.max((await this.#fetchLists(tournament)) * PAUSE_PER_ROW_MS, LEAST_PAUSE_MS);
      this.#changed();
    } catch {
      this.#isRefreshAsked = true;
    }
    setTimeout(() => {
      this.#isBusy = false;
      this.#fetchIfDue();
    }, pauseMs);
  }

  /**
   * @param {Tournament} tournament
   * @returns {Promise<number>} How many rows came.
   */
  async #fetchLists({ id, entrants, standings, round }) {
    const lacksStandings = this.wanted.standings && standings.length < entrants;
    /** @type {[Tournament | null, Pairing[] | null]} */
    const [whole, pairings] = await Promise.all([
      lacksStandings ? getJson(["tournaments", id], {}, this.#signal) : null,
      this.wanted.pairings ? (round > 0 ? fetchAllPairings(id, this.#signal) : []) : null,
    ]);
    this.#standings = whole?.standings ?? [];
    this.#pairings = pairings;
    return this.#standings.length + (pairings?.length ?? 0);
  }

  #changed() {
    if (!this.#signal.aborted) this.dispatchEvent(new Event("change"));
  }
}
