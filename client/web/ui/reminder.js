// The banner that leads to whatever needs the player, from any other page.

import { isUnfinished, mostUrgentEntry } from "../net/entries.js";
import { identity } from "../net/identity.js";
import { codeIn, modesIn } from "../net/requests.js";
import { saved } from "../net/saved.js";
import { announce, byId, setText } from "./dom.js";
import { currentPath, tournamentRoute } from "./places.js";
import { modeName, REFUSAL_WORDS } from "./wording.js";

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
function ofChallenges({ challenges, isPlaying, request, status }) {
  const open = challenges.filter(({ code }) => code !== codeIn(request));
  if (open.length === 0 || isPlaying || status.matchId || currentPath() === "challenges")
    return null;
  const who =
    open.length > 1 ? `${open.length} players challenge` : `${open[0].host?.name} challenges`;
  return [`${who} you. Answer`, "#/challenges"];
}

/** @type {(participant: Participant) => Reminder} */
function ofQueue({ requests, setback, trouble }) {
  const { queued, isQueueSuspended } = requests;
  if (!queued) return setback?.request?.seek ? ["Your search has ended. See why", "#/play"] : null;
  if (trouble?.final) return ["Your search has stopped. Go on", "#/play"];
  if (trouble) return ["Reconnecting to the queue", "#/play"];
  if (isQueueSuspended) return ["In the queue after this match", "#/play"];
  return [`In the queue: ${modesIn(queued).map(modeName).join(", ")}`, "#/play"];
}

/** @type {(participant: Participant) => Reminder} */
function ofLink({ isUpToDate, lostLink, requests, status, trouble }) {
  const challenged = status.challenge?.opponent;
  if (challenged) return [`You challenge ${challenged.name}. See how it stands`, "#/link"];
  if (lostLink?.opponent) {
    const { name } = lostLink.opponent;
    const text = status.declinedBy
      ? `${name} declined your challenge`
      : `Your challenge to ${name} has closed`;
    return [text, "#/link"];
  }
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
  if (participant.connection.isShutOut) {
    return isOnPlayPage ? null : ["You are shut out of this server. See for how long", "#/play"];
  }
  const { match, meanwhileId, requests, status } = participant;
  const challenges = ofChallenges(participant);
  if (isOnPlayPage) {
    const isAtHouse = path === "play" && requests.queued && match.mirror?.info.id === meanwhileId;
    return challenges ?? (isAtHouse ? ofQueue(participant) : null);
  }
  const waiting = status.matchId ? null : (challenges ?? ofQueue(participant));
  if (waiting) return waiting;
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
  const reminder = byId("reminder");
  if (text && text !== reminder.textContent) announce(`${text}.`);
  setText(reminder, text);
  reminder.setAttribute("href", href);
  byId("leave-queue").hidden = !participant.requests.queued;
  byId("banner").hidden = !text;
}
