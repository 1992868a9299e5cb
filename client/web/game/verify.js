// The seed check: the same that `tilebout verify` makes.

import { base64Of, bytesOf, Chance, MAX_ENTROPY_BYTES, SEED_BYTES } from "./chance.js";
import { Match } from "./match.js";
import { SEATS } from "./position.js";
import { areAllowed, houseLevelOf, rulesOf, whyUncheckable } from "./rules.js";
import { sha256 } from "./sha256.js";
import { DIRECTIONS } from "./slide.js";

/** @import { Replay } from "../net/protocol.js" */
/** @import { Position } from "./position.js" */

export const MOVES_BETWEEN_PAUSES = 2000;

/**
 * Lets the page draw and take input in the middle of long work.
 * @param {AbortSignal} [signal] If it is aborted, the promise is rejected.
 */
export async function breathe(signal) {
  await new Promise((go) => setTimeout(go));
  signal?.throwIfAborted();
}

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Replay} replay */
function differenceInClaims({ match, result }) {
  const obstacle = whyUncheckable(match, result);
  if (obstacle) return obstacle;
  if (!areAllowed(match.rules)) return "the rules are not allowed";
  const seed = bytesOf(result.seed);
  if (seed.length !== SEED_BYTES) return `the seed has ${seed.length} bytes, not ${SEED_BYTES}`;
  if (base64Of(sha256(seed)) !== match.seedCommitment) {
    return "the seed does not match its commitment";
  }
  if (result.entropy.length !== 2) return "the result lacks the entropy of a seat";
  for (const seat of SEATS) {
    const { length } = bytesOf(result.entropy[seat]);
    if (length > MAX_ENTROPY_BYTES) return `the entropy of seat ${seat} is too long`;
    if (length > 0 && houseLevelOf(match.players[seat])) return "the house bot gave entropy";
  }
  const counts = match.rated && result.reason !== "END_REASON_ABORTED";
  if (!counts && result.ratingChanges.length > 0) return "an unrated match changed ratings";
  return null;
}

/**
 * @param {Replay} replay
 * @param {Match} match After the last move.
 */
function differenceInResult({ result, boards }, match) {
  match.advanceTo(result.atMs);
  // A resignation, a forfeit and an abort come from outside the rules; any other end must follow
  // from them.
  const fromOutside =
    result.winner === undefined
      ? result.reason === "END_REASON_ABORTED"
      : ["END_REASON_RESIGNED", "END_REASON_FORFEIT"].includes(result.reason) &&
        SEATS.includes(result.winner);
  const end = match.outcome ?? (fromOutside ? result : null);
  if (!end) return "the replay is cut short: after its moves the match is still going";

  const { position } = match;
  const agrees = same(
    [end.winner, end.reason, Math.max(end.atMs, position.atMs)],
    [result.winner, result.reason, result.atMs],
  );
  if (!agrees) return "the result is not the one that the rules give";
  if (!same(position.scores, result.scores)) return "the scores are not those that the moves give";
  const wrong = boards.findIndex(({ cells }, index) => !same(cells, position.boards[index]));
  return wrong < 0 ? null : `final board ${wrong} is not the one that the moves give`;
}

/**
 * Plays the match again from its seed, with pauses that keep the page alive during a long one.
 * @param {Replay} replay
 * @param {(position: Position) => void} observe Is given each position, up to any difference.
 * @param {AbortSignal} [signal] Stops the work, and the promise is then rejected.
 * @returns {Promise<string | null>} The first difference, or null if there is none.
 */
export async function verify(replay, observe, signal) {
  const difference = differenceInClaims(replay);
  if (difference) return difference;

  const { seed, entropy } = replay.result;
  const chance = new Chance(bytesOf(seed), entropy.map(bytesOf));
  const match = new Match(rulesOf(replay.match), chance, observe);
  for (const [index, move] of replay.moves.entries()) {
    const wellFormed = SEATS.includes(move.seat) && DIRECTIONS.includes(move.direction);
    const refusal = wellFormed ? match.play(move) : "has no valid seat or direction";
    if (refusal) return `move ${index + 1} ${refusal}`;
    if ((index + 1) % MOVES_BETWEEN_PAUSES === 0) await breathe(signal);
  }
  return differenceInResult(replay, match);
}
