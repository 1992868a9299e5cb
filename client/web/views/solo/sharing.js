// The links to a finished run, whether they will last, and what a dead one says.

import { copyButton, linkTo } from "../../ui/copy.js";
import { causeOf, failureNotice, isNotFound, link, notice } from "../../ui/notice.js";
import { ghostRoute } from "../../ui/run-wording.js";

/** @import { RunEnd } from "../../net/run-types.js" */

/** A shorter run whose board did not lock is deleted in time, unless it holds a best or has been raced. */
const FEWEST_MOVES_KEPT = 200;

export const FLEETING_RUNS =
  `A run that is broken off in under ${FEWEST_MOVES_KEPT} moves is deleted after a while, unless it ` +
  "holds a best or somebody has raced it.";

/** @type {(end: RunEnd, moves: number) => boolean} */
export const isFleeting = (end, moves) => end !== "RUN_END_LOCKED" && moves < FEWEST_MOVES_KEPT;

/** @param {string} id Of a run. */
export const beatThisButton = (id) => copyButton("Copy “beat this” link", linkTo(ghostRoute(id)));

/** @param {string} id Of a run. */
export const replayRoute = (id) => `#/run/${encodeURIComponent(id)}/replay`;

/** @param {unknown} failure Of a request for a run. */
export function runFailureNotice(failure) {
  if (!isNotFound(failure)) return failureNotice(failure);
  const cause = causeOf(failure);
  const wayOn = link("#/solo", "Play solo", "primary");
  // A run that is open or damaged has the same status and code as one that is gone.
  if (!cause.includes("no such run")) return notice("No replay", cause, wayOn);
  return notice("Not found", `${cause} ${FLEETING_RUNS}`, wayOn);
}
