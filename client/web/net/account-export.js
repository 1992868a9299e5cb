// Gathers all that the server keeps about a player into one JSON file.

import { fetchAccount, isUncertain } from "./account-api.js";
import { fetchProfile, getJson, HttpFailure } from "./api.js";
import { fetchRuns } from "./run-api.js";

/** @import { Paging } from "./api.js" */

/** Half of what an address may ask for, so that others there can still use the page. */
const BETWEEN_REQUESTS_MS = 20;
const RETRY_WAITS_MS = [1000, 2000, 4000, 8000];
const PAGE_ROWS = 200;

/** @param {number} ms */
const pause = (ms) => new Promise((go) => setTimeout(go, ms));

/** @type {(failure: unknown, status: number) => boolean} */
const hasStatus = (failure, status) => failure instanceof HttpFailure && failure.status === status;

/**
 * Waits its turn, and asks again after a failure that may pass.
 * @template T
 * @param {() => Promise<T>} request
 * @param {AbortSignal} signal
 */
async function patiently(request, signal) {
  for (let failures = 0; ; failures++) {
    await pause(RETRY_WAITS_MS[failures - 1] ?? BETWEEN_REQUESTS_MS);
    signal.throwIfAborted();
    try {
      return await request();
    } catch (failure) {
      const mayPass = isUncertain(failure) || hasStatus(failure, 429);
      if (!mayPass || failures === RETRY_WAITS_MS.length) throw failure;
    }
  }
}

/**
 * The first page, with the rows of all of them.
 * @template {{ nextPage?: string }} Listing
 * @param {(paging: Paging) => Promise<Listing>} fetchPage
 * @param {(listing: Listing) => unknown[]} rowsOf
 * @param {AbortSignal} signal
 */
async function allPages(fetchPage, rowsOf, signal) {
  const all = await patiently(() => fetchPage({ limit: PAGE_ROWS }), signal);
  while (all.nextPage) {
    const more = await patiently(() => fetchPage({ limit: PAGE_ROWS, page: all.nextPage }), signal);
    rowsOf(all).push(...rowsOf(more));
    all.nextPage = more.nextPage;
  }
  delete all.nextPage;
  return all;
}

/**
 * @param {string} token
 * @param {(done: number, total: number) => void} onProgress In matches, runs and tournaments.
 * @param {AbortSignal} signal
 */
export async function exportAccount(token, onProgress, signal) {
  const account = await patiently(() => fetchAccount(token, signal), signal);
  const { name } = account.player;
  const profile = await allPages(
    (paging) => fetchProfile(name, paging, signal),
    ({ matches }) => matches,
    signal,
  );
  const runs = await allPages(
    (paging) => fetchRuns(name, paging, signal),
    (listing) => listing.runs,
    signal,
  );
  const kinds = [
    { key: "matchReplays", route: "matches", ids: profile.matches.map(({ match }) => match.id) },
    { key: "runReplays", route: "runs", ids: runs.runs.map(({ run }) => run.id) },
    { key: "tournaments", route: "tournaments", ids: account.tournamentIds },
  ];

  // Each game is a Blob, which the browser may move to disk. Years of them would not fit in a string.
  /** @type {BlobPart[]} */
  const parts = [JSON.stringify({ account, profile, runs }).slice(0, -1)];
  const total = kinds.reduce((sum, { ids }) => sum + ids.length, 0);
  let [done, leftOut] = [0, 0];
  for (const { key, route, ids } of kinds) {
    parts.push(`,\n"${key}":[`);
    let separator = "\n";
    for (const id of ids) {
      onProgress(done++, total);
      try {
        const game = await patiently(() => getJson([route, id], {}, signal), signal);
        parts.push(new Blob([separator, JSON.stringify(game)]));
        separator = ",\n";
      } catch (failure) {
        // The server no longer has it, or it is not finished.
        if (!hasStatus(failure, 404)) throw failure;
        leftOut++;
      }
    }
    parts.push("]");
  }
  const [matchCount, runCount, tournamentCount] = kinds.map(({ ids }) => ids.length);
  const file = new Blob([...parts, "}\n"], { type: "application/json" });
  return { name, file, matchCount, runCount, tournamentCount, leftOut };
}
