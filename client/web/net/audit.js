// The check after a live match: the seed must give all that this page was shown.

import { same, verify } from "../game/verify.js";
import { fetchReplay } from "./api.js";

/** @import { Position } from "../game/position.js" */
/** @import { Mirror } from "./mirror.js" */
/** @import { Delta, Result, Snapshot } from "./protocol.js" */

/** @type {(keyof Delta)[]} */
const DECIDED_BY_THE_RULES = [
  "atMs",
  "seat",
  "direction",
  "cells",
  "values",
  "placedCell",
  "score",
  "incoming",
  "clocksMs",
  "turn",
];

/**
 * @param {Delta | Snapshot} shown
 * @param {Position} position
 */
function agrees(shown, { boards, scores, loadedAtMs, cause }) {
  if ("boards" in shown) {
    if (shown.loadedAtMs?.length && !same(shown.loadedAtMs, loadedAtMs)) return false;
    return same([shown.boards.map(({ cells }) => cells), shown.scores], [boards, scores]);
  }
  return DECIDED_BY_THE_RULES.every((field) => same(shown[field], cause?.[field]));
}

/**
 * The commitment is the one from before the match, whatever the replay now says.
 * @param {Mirror} mirror
 * @param {Result} result
 * @param {AbortSignal} signal
 * @returns {Promise<string | null>} The first difference, or null if there is none.
 */
export async function audit({ info, seat, entropy, started, seen }, result, signal) {
  if (seat !== null && entropy !== null && started && result.entropy[seat] !== entropy) {
    return "the server did not use your entropy";
  }
  const { moves, boards } = await fetchReplay(info.id, signal);
  let next = 0;
  const difference = await verify({ match: info, result, moves, boards }, (position) => {
    while (seen[next]?.seq === position.seq && agrees(seen[next], position)) next++;
  });
  if (difference || next === seen.length) return difference;
  return `event ${seen[next].seq} was not what the seed and the moves give`;
}
