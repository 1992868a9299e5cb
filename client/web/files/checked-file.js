// A replay file of any kind, with every move played again.

import { checkMatch } from "../game/timeline.js";
import { verifyRun } from "../game/verify-run.js";
import { BadFile } from "./bad-file.js";
import { readReplayFile } from "./replay-file.js";
import { readVrs } from "./vrs.js";

/** @import { RunTimeline } from "../game/run-timeline.js" */
/** @import { Timeline } from "../game/timeline.js" */
/** @import { Replay } from "../net/protocol.js" */
/** @import { RunReplay } from "../net/run-types.js" */

/**
 * @typedef {{ match: Replay, timeline: Timeline } | { run: RunReplay, timeline: RunTimeline }
 *   | { untimedMoves: number, timeline: RunTimeline }} CheckedFile The last is a .vrs file.
 */

/**
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @returns {Promise<CheckedFile>}
 * @throws {BadFile} Also if it breaks the rules or its seed.
 */
export async function checkFile(file, signal) {
  const content = await readReplayFile(file);
  if ("vrs" in content) return readVrs(content.vrs, signal);
  if ("match" in content) {
    const { difference, timeline } = await checkMatch(content.match, signal);
    if (difference) throw new BadFile(difference);
    return { ...content, timeline };
  }
  const { difference, timeline } = await verifyRun(content.run, signal);
  if (difference || !timeline) throw new BadFile(String(difference));
  return { ...content, timeline };
}

/** @param {CheckedFile} checked Only a file from `tilebout arena` has one. */
export function arenaRecordIn(checked) {
  if ("match" in checked) return checked.match.arena;
  return "run" in checked ? checked.run.arena : undefined;
}
