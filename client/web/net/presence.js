// When a tab has the player's connection.
//
// A player has one connection, so a tab that connected just to show a leaderboard would throw out the
// tab with the match. A tab connects when the player acts in it, or when the server holds something
// for the player that no other tab attends to.
//
// A tournament's matches open by themselves. So while the player waits for one, even a hidden tab
// connects, and a hidden tab hands the connection to the one that the player is looking at.

import { fetchProfile } from "./api.js";
import { identity } from "./identity.js";
import { queueSeekIn } from "./requests.js";
import { saved } from "./saved.js";
import { HOLDER_PATIENCE_MS, tabs } from "./tabs.js";

/** @import { Participant } from "./participant.js" */
/** @import { MatchInfo } from "./protocol.js" */

/** Too short for a player to have moved to another device, and long enough for a reload. */
const HANDOVER_MS = 10_000;

/**
 * Connecting now would take the match from the device that is playing it.
 * @param {string} name
 */
const isPlayingElsewhere = (name) =>
  fetchProfile(name, { limit: 1 }, new AbortController().signal).then(
    ({ liveMatch }) => liveMatch !== undefined && !isOwnTournamentMatch(liveMatch.match),
    () => false,
  );

/** @param {MatchInfo} info Whether it was this browser's when it last had the connection. */
function isOwnTournamentMatch({ id, tournament, pairedAt }) {
  const wasJustHere = Date.parse(pairedAt) - tabs.statusAt < HANDOVER_MS;
  return tournament !== undefined && (id === tabs.status.matchId || wasJustHere);
}

/**
 * @param {Participant} participant
 * @param {() => boolean} isProjector Whether this tab is on show to a room. It then stays out of play.
 */
export function keepPresent(participant, isProjector) {
  const { connection } = participant;
  const isPhone = matchMedia("(pointer: coarse)");
  const isNeeded = () => {
    const isLetIn = identity.current !== null && !identity.current.refused && !connection.isShutOut;
    const isAwake = !document.hidden || (participant.awaitsPairing && !isPhone.matches);
    const isFree = !participant.isConnecting && !isProjector();
    return isLetIn && isAwake && isFree && participant.hasBusiness;
  };
  const takeOverFromHiddenTab = () => {
    const isWanted = !document.hidden && participant.awaitsPairing && tabs.holderGivesWay;
    if (isWanted && isNeeded()) participant.reconnect();
  };
  const sayWhetherGivingWay = () => {
    const { request, isPlaying, match } = participant;
    const isBusy = request !== null || (isPlaying && !match.mirror?.info.tournament);
    tabs.giveWay(document.hidden && !isBusy);
  };
  const attend = async () => {
    takeOverFromHiddenTab();
    if (!isNeeded() || !(await tabs.isHolderSilent())) return;
    // A holder that is only slow must not lose its match.
    if (tabs.isHeldElsewhere && participant.status.matchId) return;
    if (identity.named && (await isPlayingElsewhere(identity.named.name))) return;
    if (isNeeded() && tabs.isInDoubt) participant.reconnect();
  };

  let timer = 0;
  addEventListener("storage", () => {
    participant.noteOtherTab();
    takeOverFromHiddenTab();
    clearTimeout(timer);
    // The wait lets a holder that is reloading come back, and the jitter picks one of several tabs.
    const waitMs = HOLDER_PATIENCE_MS * (1 + Math.random() / 2);
    if (!tabs.isHeldElsewhere) timer = setTimeout(attend, waitMs);
  });
  addEventListener("pagehide", () => connection.notePageHidden());
  addEventListener("hashchange", () => participant.awaitsPairing && attend());
  participant.addEventListener("change", sayWhetherGivingWay);

  // A phone freezes the page while its owner sends the link from another app. With the socket left
  // open the friend would be paired with nobody. Without it, the friend waits.
  document.addEventListener("visibilitychange", () => {
    sayWhetherGivingWay();
    const isWanted = participant.request !== null || connection.isUsedForRuns;
    if (document.hidden) {
      if (isPhone.matches && participant.status.challenge) participant.pause();
    } else if (isWanted && !connection.isConnecting && !connection.loss && !isProjector()) {
      participant.reconnect();
    } else {
      attend();
    }
  });
  // A place in the queue is taken up again after a reload, whatever the page shows meanwhile.
  if (queueSeekIn(saved.request.get()) && !participant.isConnecting && !isProjector()) {
    participant.resume(false);
  }
  attend();
}
