// The banner that leads to whatever needs the player, from any other page.

import { isUnfinished, mostUrgentEntry } from "../net/entries.js";
import { identity } from "../net/identity.js";
import { saved } from "../net/saved.js";
import { announce, byId, setText } from "./dom.js";
import { currentPath, tournamentRoute } from "./places.js";
import { REFUSAL_WORDS } from "./wording.js";

/** @import { Participant } from "../net/participant.js" */

/** @typedef {[text: string, href: string] | null} Reminder */

/**
 * Undefined until it is asked for. If it does not load, the banner says less.
 * @type {typeof import("./entry.js") | null | undefined}
 */
let entryWords;

/** @type {(participant: Participant) => Reminder} */
function ofPlay({ isPlaying, isUpToDate, match, status }) {
  if (isPlaying && match.isLive) return ["Your match is running. Return to it", "#/play"];
  if (status.matchId || saved.match.get()?.over === false) {
    return ["You have an unfinished match. Return to it", "#/play"];
  }
  if (status.series?.finished === false) return ["Your series goes on. Return to it", "#/play"];
  if (status.rematch?.received && isUpToDate) {
    return [`${status.rematch.opponent.name} wants a rematch. Answer`, "#/play"];
  }
  const end = saved.unseenEnd.get();
  if (end) {
    const how = `You ${end.won ? "won" : "lost"} your ${end.of}`;
    return [`${end.won === null ? `Your ${end.of} is over` : how}. See the result`, "#/play"];
  }
  const isOffered = status.rematch?.offered && isUpToDate;
  return isOffered ? ["Your offer of a rematch stands. Return to it", "#/play"] : null;
}

/** @type {(participant: Participant) => Reminder} */
function ofLink({ isUpToDate, lostLink, requests, status, trouble }) {
  if (status.challenge) {
    if (isUpToDate) return ["Your challenge is open. Show its link", "#/link"];
    return ["Your link may still be open. Check it", "#/link"];
  }
  if (trouble && requests.isCancelling("ACTIVITY_CHALLENGE")) {
    return ["Your link is cancelled as soon as the server can be reached", "#/link"];
  }
  return lostLink ? ["Your link is no longer open. Get a new one", "#/link"] : null;
}

/** @type {(participant: Participant) => Reminder} */
function ofTournament({ status, isUpToDate, entryRequests }) {
  const entry = mostUrgentEntry(status);
  if (!entry) return null;
  const route = tournamentRoute(entry.tournamentId);
  const isOnItsPage = `#/${currentPath()}`.toLowerCase().startsWith(route.toLowerCase());
  if (isOnItsPage || entryRequests.about(entry.tournamentId)?.enters === false) return null;
  if (!isUpToDate || !entryWords) {
    return isUnfinished(entry) ? ["You are in a tournament. Check it", route] : null;
  }
  const { nextOf, placeOf } = entryWords;
  if (entry.next === "NEXT_START") return ["You are in a tournament that has not started", route];
  const [headline] = nextOf(entry, status);
  const subject = headline.includes("tournament") ? "" : "Tournament: ";
  return [`${subject}${headline}. ${placeOf(entry)}`.trim(), route];
}

/** @type {(participant: Participant) => Reminder} */
function mostUrgent(participant) {
  const path = currentPath();
  const { named } = identity;
  const isOnPlayPage = /^(play$|link$|join\/)/.test(path);
  if (named?.refused) {
    if (path === "account" || (isOnPlayPage && participant.connection.loss?.final)) return null;
    return [`${REFUSAL_WORDS[named.refused](named.name).title}. See what you can do`, "#/account"];
  }
  if (isOnPlayPage) return null;
  const [entry, link] = [ofTournament(participant), ofLink(participant)];
  const isUnderWay = participant.status.entries?.some(
    (each) => isUnfinished(each) && each.next !== "NEXT_START",
  );
  const reminder = ofPlay(participant) ?? (isUnderWay ? (entry ?? link) : (link ?? entry));
  if (reminder || !named || saved.identity.isStored || path === "account") return reminder;
  return ["This browser has not stored your token. Keep a copy", "#/account"];
}

/** @param {Participant} participant */
export function showReminder(participant) {
  if (entryWords === undefined && participant.status.entries?.length) {
    entryWords = null;
    import("./entry.js").then(
      (loaded) => {
        entryWords = loaded;
        loaded.goToRunsWhenDue(participant);
        showReminder(participant);
      },
      () => {},
    );
  }
  const [text, href] = mostUrgent(participant) ?? ["", "#/play"];
  const banner = byId("reminder");
  if (text && text !== banner.textContent) announce(`${text}.`);
  setText(banner, text);
  banner.setAttribute("href", href);
  banner.hidden = !text;
}
