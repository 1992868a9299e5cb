// Asks for a review, and asks again until it is ready. The types are those of review.proto.

import { bodyOf, download, HttpFailure } from "./api.js";

/** @import { Direction } from "./protocol.js" */

/**
 * @typedef {{ move: number, played: Direction, best: Direction, loss: number,
 *   severity: "SEVERITY_MISTAKE" | "SEVERITY_BLUNDER", turningPoint: boolean }} Mistake
 * @typedef {{ accuracy: number, loss: number, luck: number, mistakes: Mistake[], moves: number,
 *   verdict: string, values: number[], spawnLuck: number[] }} SeatReview
 * @typedef {"REVIEW_UNIT_POINTS" | "REVIEW_UNIT_PERCENT"} ReviewUnit
 * @typedef {{ seats: SeatReview[], unit: ReviewUnit, standing: number[], notMeasured: string }} ReviewAnswer
 * @typedef {{ movesDone: number, moves: number, ahead: number }} ReviewProgress
 */

/** @typedef {{ kind: "matches" | "runs", id: string } | { file: Blob }} ReviewSubject */

const FIRST_PAUSE_MS = 150;
const LONGEST_PAUSE_MS = 1000;

/** The server answers at once, whether the review is ready or not. */
const PATIENCE_MS = 12_000;

/** A browser does not tell how far an upload has come, so one gets the time of a slow line. */
const SLOWEST_UPLOAD_BYTES_A_MS = 20;

/** @type {(ms: number, signal: AbortSignal) => Promise<void>} Rejected if it was aborted. */
export async function pause(ms, signal) {
  await new Promise((go) => setTimeout(go, ms));
  signal.throwIfAborted();
}

/**
 * @param {ReviewSubject} subject
 * @param {(progress: ReviewProgress) => void} report
 * @param {AbortSignal} signal Stops the asking, and the server then drops the work.
 * @returns {Promise<ReviewAnswer>}
 * @throws {HttpFailure}
 */
export async function fetchReview(subject, report, signal) {
  const file = "file" in subject ? subject.file : undefined;
  let route =
    "id" in subject ? `${subject.kind}/${encodeURIComponent(subject.id)}/review` : "reviews";
  /** @param {Blob} [upload] */
  const ask = (upload) => {
    const patienceMs = PATIENCE_MS + (upload?.size ?? 0) / SLOWEST_UPLOAD_BYTES_A_MS;
    return download(`api/v1/${route}?wait=false`, signal, patienceMs, upload);
  };

  let answer = await ask(file);
  if (file && answer.status === 202) {
    // The server does not know under which prefix a proxy has put it.
    const place = /api\/v1\/(reviews\/[^?#]+)/.exec(answer.location ?? "");
    if (!place) throw new HttpFailure("the server did not say where the review will be", 0);
    route = place[1];
  }
  for (let ms = FIRST_PAUSE_MS; answer.status === 202; ms = Math.min(1.5 * ms, LONGEST_PAUSE_MS)) {
    report(bodyOf(answer));
    await pause(ms, signal);
    answer = await ask();
  }
  return bodyOf(answer);
}
