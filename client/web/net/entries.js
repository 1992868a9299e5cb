// The player's entries in tournaments, and their requests to enter or leave one.
//
// There is at most one request for each tournament. They are in local storage, so one that was made
// offline is sent by whichever tab connects next, before the player counts as present. A refusal is
// kept there too, since the tab that asked may not be the one that sent.

import { mayPass, SHORTEST_RETRY_MS } from "./requests.js";
import { saved } from "./saved.js";

/** @import { ClientMessage, MatchInfo, ServerError, Status } from "./protocol.js" */
/** @import { Entry, Next } from "./tournament-types.js" */

/** @typedef {{ tournamentId: string, enters: boolean, key: number, refusal?: string }} EntryRequest */

export const NO_TOURNAMENTS = "this server is too old for tournaments";

/** @param {Entry} entry Whether a match may come of it with no further request. */
export const isUnfinished = ({ next }) => next !== "NEXT_NOTHING" && next !== "NEXT_RETURN";

/** @type {(status: Status, tournamentId: string) => Entry | undefined} */
export const entryIn = ({ entries }, tournamentId) =>
  entries?.find((entry) => entry.tournamentId === tournamentId);

/** @type {Next[]} */
const PAIRED = ["NEXT_MATCH", "NEXT_ARRIVAL", "NEXT_RESULT"];

/** @param {Status} status */
export const mostUrgentEntry = ({ entries = [] }) =>
  entries.find(({ next }) => PAIRED.includes(next)) ??
  entries.find(
    ({ next, state }) => state === "TOURNAMENT_STATE_RUNNING" && next !== "NEXT_NOTHING",
  ) ??
  entries.find(isUnfinished) ??
  entries.at(-1);

/** @param {Status} status */
export function notePlayedIn({ matchId, entries }) {
  const tournamentId = entries?.find(({ next }) => next === "NEXT_RESULT")?.tournamentId;
  if (matchId && tournamentId) saved.playedIn.set({ matchId, tournamentId });
}

/** @param {MatchInfo} info Gives "" if it is in none, or in an unlisted one and not the player's. */
export function tournamentIdOf({ id, tournament }) {
  if (!tournament) return "";
  const playedIn = saved.playedIn.get();
  return tournament.id || (playedIn?.matchId === id ? playedIn.tournamentId : "");
}

const stored = () => saved.entryRequests.get() ?? [];

/** @param {(request: EntryRequest) => EntryRequest | null} change Null drops the request. */
function changeStored(change) {
  const before = stored();
  const after = before.flatMap((request) => change(request) ?? []);
  const isSame = after.length === before.length && after.every((each, at) => each === before[at]);
  if (!isSame) saved.entryRequests.set(after.length > 0 ? after : null);
}

export class EntryRequests {
  #send;
  /**
   * The ids of those that have gone out on this connection, by their keys.
   * @type {Map<number, number>}
   */
  #ids = new Map();
  #waitUntil = 0;

  /** @param {(message: ClientMessage) => number} send Gives the request's id. */
  constructor(send) {
    this.#send = send;
  }

  /** Whether any is unanswered. */
  get hasAny() {
    return stored().some(({ refusal }) => !refusal);
  }

  /** @param {string} id Of a tournament. */
  about(id) {
    return stored().find(({ tournamentId }) => tournamentId === id);
  }

  /** @type {(tournamentId: string, enters: boolean) => void} Replaces the last for that tournament. */
  add(tournamentId, enters) {
    const others = stored().filter((request) => request.tournamentId !== tournamentId);
    saved.entryRequests.set([...others, { tournamentId, enters, key: Math.random() }]);
  }

  forgetRefusals() {
    changeStored((request) => (request.refusal ? null : request));
  }

  /** @param {Status} status The server's, on this connection. */
  sendWhatIsDue({ entries }) {
    if (performance.now() < this.#waitUntil) return;
    for (const { tournamentId, enters, key, refusal } of stored()) {
      if (refusal || this.#ids.has(key)) continue;
      const kind = enters ? "enterTournament" : "leaveTournament";
      if (entries) this.#ids.set(key, this.#send({ [kind]: { tournamentId } }));
      else this.#noteRefusal(key, NO_TOURNAMENTS);
    }
  }

  /** @param {number} id The last that the server has served. */
  answeredUpTo(id) {
    changeStored((request) => ((this.#ids.get(request.key) ?? Infinity) > id ? request : null));
    for (const [key, sent] of this.#ids) if (sent <= id) this.#ids.delete(key);
  }

  /**
   * A withdrawal must stand, so one that is refused for the moment goes out again.
   * @param {ServerError} error
   * @returns {number | null} How long until then.
   */
  refuse(error) {
    const [key] = [...this.#ids].find(([, id]) => id === error.requestId) ?? [];
    if (key === undefined) return null;
    this.#ids.delete(key);
    if (!mayPass(error) || stored().find((request) => request.key === key)?.enters) {
      this.#noteRefusal(key, error.message);
      return null;
    }
    const waitMs = Math.max(error.retryAfterMs, SHORTEST_RETRY_MS);
    this.#waitUntil = performance.now() + waitMs / 2;
    return waitMs;
  }

  loseTouch() {
    this.#waitUntil = 0;
    this.#ids.clear();
  }

  /** @type {(key: number, refusal: string) => void} */
  #noteRefusal(key, refusal) {
    changeStored((request) => (request.key === key ? { ...request, refusal } : request));
  }
}
