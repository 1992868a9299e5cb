// When a tab has the player's connection.
//
// A player has one connection, so a tab that connected just to show a leaderboard would throw out the
// tab with the match. A tab connects when the player acts in it, or when the server holds something
// for the player that no other tab attends to.

import { fetchProfile } from "./api.js";
import { identity } from "./identity.js";
import { HOLDER_PATIENCE_MS, tabs } from "./tabs.js";

/** @import { Participant } from "./participant.js" */

/**
 * Connecting now would take the match from the device that is playing it.
 * @param {string} name
 */
const isInMatch = (name) =>
  fetchProfile(name, { limit: 1 }, new AbortController().signal).then(
    ({ liveMatch }) => liveMatch !== undefined,
    () => false,
  );

/** @param {Participant} participant */
export function keepPresent(participant) {
  const isNeeded = () => {
    const isLetIn = identity.current !== null && !identity.current.refused;
    return isLetIn && !document.hidden && !participant.isConnecting && participant.hasBusiness;
  };
  const attend = async () => {
    if (!isNeeded() || !(await tabs.isHolderSilent())) return;
    // A holder that is only slow must not lose its match.
    if (tabs.isHeldElsewhere && participant.status.matchId) return;
    if (identity.named && (await isInMatch(identity.named.name))) return;
    if (isNeeded() && tabs.isInDoubt) participant.reconnect();
  };

  let timer = 0;
  addEventListener("storage", () => {
    participant.noteOtherTab();
    clearTimeout(timer);
    // The wait lets a holder that is reloading come back, and the jitter picks one of several tabs.
    const waitMs = HOLDER_PATIENCE_MS * (1 + Math.random() / 2);
    if (!tabs.isHeldElsewhere) timer = setTimeout(attend, waitMs);
  });
  addEventListener("pagehide", () => participant.notePageHidden());

  // A phone freezes the page while its owner sends the link from another app. With the socket left
  // open the friend would be paired with nobody. Without it, the friend waits.
  const isPhone = matchMedia("(pointer: coarse)");
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      if (isPhone.matches && participant.status.challenge) participant.pause();
    } else if (participant.request && !participant.isConnecting && !participant.loss) {
      participant.reconnect();
    } else {
      attend();
    }
  });
  attend();
}
