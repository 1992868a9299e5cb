// Whether a tournament's match that was called off is the player's by forfeit. Neither the result nor
// the status says so, but the pairing does.

import { fetchPairings } from "./api.js";

/** @import { MatchInfo } from "./protocol.js" */
/** @import { Entry } from "./tournament-types.js" */

/**
 * @param {MatchInfo} info
 * @param {Entry} entry The player's, in that match's tournament.
 * @param {AbortSignal} signal
 */
export async function isWonByForfeit(info, { tournamentId, standing: { entrant } }, signal) {
  const which = { entrant, round: info.tournament?.round };
  let page = "";
  do {
    const { pairings, nextPage } = await fetchPairings(tournamentId, which, { page }, signal);
    const pairing = pairings.find(({ matchIds }) => matchIds.includes(info.id));
    if (pairing) {
      const { state, winner, entrants } = pairing;
      return state === "PAIRING_STATE_FORFEIT" && winner === entrants.indexOf(entrant);
    }
    page = nextPage ?? "";
  } while (page);
  return false;
}
