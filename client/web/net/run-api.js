// The HTTP routes of runs and records.

import { getJson } from "./api.js";

/** @import { Paging } from "./api.js" */
/** @import { Records, RunReplay, Runs } from "./run-types.js" */

/**
 * Whose own entry to add to a table: a named player's, or that of whoever played a run.
 * @typedef {{ player?: string, run?: string }} Asker
 */

/** @typedef {{ board: string, measure: string, period: string, bots: boolean }} RecordTable */

/** @type {(id: string, signal: AbortSignal) => Promise<RunReplay>} */
export const fetchRun = (id, signal) => getJson(["runs", id], {}, signal);

/** @type {(player: string, paging: Paging, signal: AbortSignal) => Promise<Runs>} */
export const fetchRuns = (player, paging, signal) =>
  getJson(["runs"], { player, ...paging }, signal);

/** @type {(table: RecordTable, query: Asker & Paging, signal: AbortSignal) => Promise<Records>} */
export const fetchRecords = ({ board, measure, period, bots }, query, signal) =>
  getJson(["records", board, measure], { period, bots, ...query }, signal);

/** @type {(ghostId: string, query: Asker & Paging, signal: AbortSignal) => Promise<Records>} */
export const fetchTries = (ghostId, query, signal) =>
  getJson(["runs", ghostId, "tries"], query, signal);
