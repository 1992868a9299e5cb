// The HTTP routes. URLs are relative, since a proxy may put the server under a prefix.

/** @import { Leaderboard, LiveMatches, Profile, Replay } from "./protocol.js" */

const PATIENCE_MS = 30_000;

export class HttpFailure extends Error {
  /**
   * @param {string} cause
   * @param {number} status 0 if there was no answer.
   */
  constructor(cause, status) {
    super(cause);
    this.status = status;
  }
}

/** @param {string} path */
async function get(path) {
  const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {
    throw new HttpFailure("the server cannot be reached", 0);
  });
  if (response.ok) return response;
  // A proxy's failure has a body of its own.
  const error = await response.json().catch(() => null);
  const cause = String(error?.message ?? `the server answered with status ${response.status}`);
  throw new HttpFailure(cause, response.status);
}

/**
 * @param {string[]} route
 * @param {Record<string, string>} query Those that are empty are left out.
 */
async function getJson(route, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  const path = `api/v1/${route.map(encodeURIComponent).join("/")}`;
  return (await get(String(search) ? `${path}?${search}` : path)).json();
}

/** @type {(page: string) => Promise<LiveMatches>} */
export const fetchLive = (page) => getJson(["live"], { page });

/** @type {(id: string) => Promise<Replay>} */
export const fetchReplay = (id) => getJson(["matches", id]);

/** @type {(name: string, page: string) => Promise<Profile>} */
export const fetchProfile = (name, page) => getJson(["players", name], { page });

/** @type {(mode: string, bots: boolean, page: string) => Promise<Leaderboard>} */
export const fetchLeaderboard = (mode, bots, page) =>
  getJson(["leaderboard", mode], { bots: bots ? "true" : "", page });

/**
 * A browser hides why a WebSocket was refused, so this asks by HTTP. A full server may still answer
 * that, on a connection which it let in earlier.
 * @returns {Promise<string>}
 */
export const whyRefused = () =>
  get("readyz").then(
    () => "the server is full, or something between you and it blocks WebSockets",
    (failure) => failure.message,
  );
