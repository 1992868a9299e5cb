// Tells the kind of a replay file from what it holds, whatever its name.

import { BadFile, printable } from "./bad-file.js";
import { matchReplay, runReplay } from "./messages.js";
import { looksLikeVrs } from "./vrs.js";

/** @import { Replay } from "../net/protocol.js" */
/** @import { RunReplay } from "../net/run-types.js" */

/** The same as the console's. */
export const MAX_JSON_MIB = 256;
export const MAX_VRS_MIB = 4;

/** @type {(file: Blob, mebibytes: number) => void} */
function checkSize(file, mebibytes) {
  if (file.size > mebibytes << 20) throw new BadFile(`it is over the limit of ${mebibytes} MiB`);
}

/** @param {Uint8Array} bytes In UTF-8, in UTF-16 with its mark, or else in Latin-1. */
function textOf(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: !marked }).decode(bytes);
  } catch {
    return new TextDecoder("latin1").decode(bytes);
  }
}

/** @param {Blob} file */
async function textIn(file) {
  checkSize(file, MAX_JSON_MIB);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new BadFile("the browser cannot read it. It may be a folder, or have been moved");
  });
  return textOf(new Uint8Array(bytes)).trim();
}

/** @param {string} text */
function objectIn(text) {
  if (text === "") throw new BadFile("it is empty");
  if (!text.startsWith("{")) throw new BadFile("it is neither a JSON object nor a .vrs file");
  try {
    // `echo >>` adds a lone byte to a file in UTF-16, which is decoded as U+FFFD.
    return JSON.parse(text.replace(/\ufffd$/, ""));
  } catch (failure) {
    throw new BadFile(`its JSON is broken or cut short (${printable(String(failure))})`);
  }
}

/** @param {{ match?: unknown, result?: unknown }} json */
function matchIn(json) {
  if (!json.result) throw new BadFile('the replay is cut short: it has no "result"');
  const replay = matchReplay(json, "the file");
  if (replay.match.players.length !== 2) throw new BadFile("the match has not two players");
  const { absent = [], withdrew = [] } = replay.result.noStart ?? {};
  if ([...absent, ...withdrew].some((seat) => seat > 1)) {
    throw new BadFile("the result names a seat that is neither 0 nor 1");
  }
  return replay;
}

/**
 * @param {Blob} file
 * @returns {Promise<{ match: Replay } | { run: RunReplay } | { vrs: string }>} Yet to be played.
 * @throws {BadFile}
 */
export async function readReplayFile(file) {
  const text = await textIn(file);
  if (looksLikeVrs(text)) {
    checkSize(file, MAX_VRS_MIB);
    return { vrs: text };
  }
  const json = objectIn(text);
  if (json.run) return { run: runReplay(json, "the file") };
  if (json.match) return { match: matchIn(json) };
  throw new BadFile('it is no replay: it has neither a "match" nor a "run"');
}

/**
 * A file of the arena's with its record emptied, since the notes alone can pass the size that a server
 * takes for a review. The field itself stays, because it allows a run to have any board.
 * @param {Blob} file
 */
export const withEmptyArenaRecord = async (file) =>
  new Blob([JSON.stringify({ ...objectIn(await textIn(file)), arena: {} })]);
