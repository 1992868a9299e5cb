// The HTTP routes. URLs are relative, since a proxy may put the server under a prefix.

/** @import { ErrorCode, Leaderboard, LiveMatches, Profile, RatingChange } from "./protocol.js" */
/** @import { Crowd, Mode, RatingHistory, Replay, Series } from "./protocol.js" */
/** @import { Pairings, Tournaments } from "./tournament-types.js" */

/** @typedef {{ page?: string, limit?: number }} Paging */
/** @typedef {{ status: number, ok: boolean, text: string, location: string | null }} Answer */

/** For each part of an answer, so that a long replay gets through a slow line. */
const PATIENCE_MS = 30_000;
export const PROBE_PATIENCE_MS = 10_000;
const CROWD_EVERY_MS = 4000;
const HISTORY_PAGE = 2000;

const NEEDS_INVITATION = /^api\/(?!v1\/server$)/;

/** Fires "forbidden" at each 403 of the API, which may mean that the invitation code has changed. */
export const refusals = new EventTarget();

export class HttpFailure extends Error {
  /**
   * @param {string} cause
   * @param {number} status 0 if there was no whole answer.
   * @param {ErrorCode} [code] Absent unless it was the Tilebout server that refused.
   */
  constructor(cause, status, code) {
    super(cause);
    this.status = status;
    this.code = code;
  }
}

/**
 * @param {string} path
 * @param {AbortSignal | undefined} signal Hangs up, so that the server can drop the work.
 * @param {number} patienceMs
 * @param {Blob} [upload] To post.
 * @param {Record<string, string>} [headers]
 * @returns {Promise<Answer>}
 */
export async function download(path, signal, patienceMs, upload, headers) {
  const request = new AbortController();
  const hangUp = () => request.abort();
  if (signal?.aborted) hangUp();
  signal?.addEventListener("abort", hangUp);
  let timer = setTimeout(hangUp, patienceMs);
  let cause = "the server cannot be reached";
  try {
    const post = upload && { method: "POST", body: upload };
    const response = await fetch(path, {
      signal: request.signal,
      cache: "no-store",
      headers,
      ...post,
    });
    cause = "the server's answer was cut short";
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let part; (part = await reader?.read()) && !part.done; text += part.value) {
      clearTimeout(timer);
      timer = setTimeout(hangUp, patienceMs);
    }
    const { status, ok } = response;
    if (status === 403 && NEEDS_INVITATION.test(path))
      refusals.dispatchEvent(new Event("forbidden"));
    return { status, ok, text, location: response.headers.get("Location") };
  } catch {
    throw new HttpFailure(cause, 0);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", hangUp);
  }
}

/** @param {string} text */
function jsonOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @param {Answer} answer */
function textOf({ status, ok, text }) {
  if (ok) return text;
  // A proxy's failure has a body of its own.
  const error = jsonOrNull(text);
  const cause = String(error?.message ?? `the server answered with status ${status}`);
  throw new HttpFailure(cause, status, error?.code);
}

/** @param {Answer} answer */
export function bodyOf(answer) {
  const body = jsonOrNull(textOf(answer));
  if (!body) throw new HttpFailure("the server's answer cannot be read", 0);
  return body;
}

/**
 * @param {string[]} route
 * @param {Record<string, string | number | boolean | undefined>} query Those that are empty are left out.
 * @param {AbortSignal} [signal]
 */
export async function getJson(route, query, signal) {
  const given = Object.entries(query).filter(([, value]) => value);
  const search = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  const path = `api/v1/${route.map(encodeURIComponent).join("/")}`;
  return bodyOf(await download(search ? `${path}?${search}` : path, signal, PATIENCE_MS));
}

/** @type {(paging: Paging, signal: AbortSignal) => Promise<LiveMatches>} */
export const fetchLive = (paging, signal) => getJson(["live"], paging, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<Replay>} */
export const fetchReplay = (id, signal) => getJson(["matches", id], {}, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<Series>} */
export const fetchSeries = (id, signal) => getJson(["series", id], {}, signal);

/** @type {(name: string, paging: Paging, signal: AbortSignal) => Promise<Profile>} */
export const fetchProfile = (name, paging, signal) => getJson(["players", name], paging, signal);

/** @type {(mode: string, bots: boolean, paging: Paging, signal: AbortSignal) => Promise<Leaderboard>} */
export const fetchLeaderboard = (mode, bots, paging, signal) =>
  getJson(["leaderboard", mode], { bots, ...paging }, signal);

/**
 * @param {{ state?: string, player?: string }} which
 * @param {Paging} paging
 * @param {AbortSignal} signal
 * @returns {Promise<Tournaments>}
 */
export const fetchTournaments = (which, paging, signal) =>
  getJson(["tournaments"], { ...which, ...paging }, signal);

/**
 * @param {string} id Of a tournament.
 * @param {{ entrant?: number, round?: number }} which
 * @param {Paging} paging
 * @param {AbortSignal} signal
 * @returns {Promise<Pairings>}
 */
export const fetchPairings = (id, { entrant, round }, paging, signal) =>
  getJson(
    ["tournaments", id, "pairings"],
    { entrant: entrant?.toString(), round, ...paging },
    signal,
  );

/**
 * Every page of a player's rating history.
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<(RatingChange & { mode: Mode })[]>} Oldest first.
 */
export async function fetchHistory(name, signal) {
  const changes = [];
  let page = "";
  do {
    /** @type {RatingHistory} */
    const history = await getJson(["history", name], { page, limit: HISTORY_PAGE }, signal);
    for (const { mode, before, after } of history.changes) changes.push({ mode, before, after });
    page = history.nextPage ?? "";
  } while (page);
  return changes.reverse();
}

/** @type {(signal?: AbortSignal) => Promise<Crowd>} Version 0.1.0 has no such route. */
export const fetchCrowd = (signal) => getJson(["activity"], {}, signal);

/**
 * Asks who is here, again and again while the page is in sight.
 * @param {(crowd: Crowd | null) => void} show Is given null while the server does not tell.
 * @param {AbortSignal} signal
 */
export function watchCrowd(show, signal) {
  let isAsking = false;
  const ask = async () => {
    if (document.hidden || isAsking) return;
    isAsking = true;
    const crowd = await fetchCrowd(signal).catch(() => null);
    isAsking = false;
    if (!signal.aborted) show(crowd);
  };
  const timer = setInterval(ask, CROWD_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}

/**
 * A proxy may keep `/readyz` from the public, so a 403 or a 404 does not count against the server.
 * @param {AbortSignal} signal
 * @returns {Promise<string | null>} Why a WebSocket would fail, or null if one is worth opening.
 */
export const whyNotReady = (signal) =>
  download("readyz", signal, PROBE_PATIENCE_MS)
    .then(textOf)
    .then(
      () => null,
      ({ status, message }) => (status === 0 || status === 429 || status >= 500 ? message : null),
    );
