// The player's own screen, from asking for a match to its result, and all that can go wrong.

import { isKnownMode } from "../game/rules.js";
import { identity } from "../net/identity.js";
import { codeIn, mayPass } from "../net/requests.js";
import { saved } from "../net/saved.js";
import { tabs } from "../net/tabs.js";
import { byId, setChildren } from "../ui/dom.js";
import { button, link, notice, unknownModeNotice } from "../ui/notice.js";
import { currentPath } from "../ui/places.js";
import { plainVerdictOf, REFUSAL_WORDS, sentence, titleOf } from "../ui/wording.js";
import { matchScreen } from "./match.js";
import {
  cancelButton,
  challengeScreen,
  invitationScreen,
  linkScreen,
  pendingScreen,
  queueScreen,
} from "./waiting.js";

/** @import { Visit } from "../main.js" */
/** @import { Loss } from "../net/connection.js" */
/** @import { Participant, Setback } from "../net/participant.js" */
/** @import { LobbyRequest, Status } from "../net/protocol.js" */

/** @typedef {{ element: HTMLElement, update?: () => void }} Screen */

/**
 * A screen, which is built anew when its key changes, or else the address to go on to.
 * @typedef {[key: unknown, build: (signal: AbortSignal) => Screen] | string} Wanted
 */

/** @type {(key: unknown, build: () => HTMLElement) => Wanted} */
const fixed = (key, build) => [key, () => ({ element: build() })];

/** @type {Wanted} */
const PENDING = ["pending", pendingScreen];

/** @param {string} text */
const codeOf = (text) => text.replace(/[^a-z0-9]/gi, "").toUpperCase();

/** @param {LobbyRequest} request Whether the address is that of the view which shows it. */
function isInView(request) {
  const path = currentPath();
  if (path.startsWith("join/")) return codeOf(path.slice("join/".length)) === codeIn(request);
  return path === (request.challenge ? "link" : "play");
}

/** @param {Participant} participant */
function elsewhereNotice(participant) {
  const text = "Another tab or device has taken over. Only one can play at a time.";
  const playHere = button("Play here", () => participant.reconnect(), "primary");
  return notice("Playing elsewhere", text, playHere, link("#/", "Home"));
}

/**
 * @param {Participant} participant
 * @param {Loss} loss
 */
function lossNotice(participant, { code, cause, final }) {
  if (code === "ERROR_CODE_REPLACED") return elsewhereNotice(participant);
  const home = link("#/", "Home");
  if (code === "ERROR_CODE_SHUT_OUT") {
    const again = button("Try again", () => participant.reconnect(), "primary");
    return notice("You are shut out", sentence(cause), again, link("#/practice", "Practice"), home);
  }
  if (final) {
    const account = link("#/account", "Change your name or token", "primary");
    const { named } = identity;
    const words = named?.refused && REFUSAL_WORDS[named.refused](named.name);
    if (words) return notice(words.title, `${sentence(cause)} ${words.text}`, account, home);
    return notice("You are not let in", sentence(cause), account, home);
  }
  const text = `${sentence(cause)} This page keeps trying, and goes on as soon as it can.`;
  const tryNow = button("Try now", () => participant.reconnect(), "primary");
  return notice("No way in yet", text, tryNow, participant.request ? cancelButton() : home);
}

/** @type {(participant: Participant, loss: Loss) => Wanted} */
const forLoss = (participant, loss) =>
  fixed(`${loss.cause} ${!participant.request}`, () => lossNotice(participant, loss));

/**
 * @param {Participant} participant
 * @param {Setback} setback
 */
function setbackNotice(participant, { request, error, result }) {
  const retry = request && button("Try again", () => participant.ask(request), "primary");
  const home = link("#/", "Home");
  if (result) {
    const { headline, why } = plainVerdictOf(result);
    return notice(headline, why, retry, home);
  }
  if (!error || (codeIn(request) !== undefined && error.code === "ERROR_CODE_NOT_FOUND")) {
    const why = error ? sentence(error.message) : "It was cancelled or used, or it has expired.";
    const text = `${why} Ask your friend for a new one, or make your own.`;
    return notice("This link is dead", text, link("#/", "Start a match", "primary"));
  }
  // A server that cannot tell when there will be room gives no time to wait.
  const isWorthIt = error.retryAfterMs > 0 || mayPass(error);
  return notice("No match just now", sentence(error.message), isWorthIt && retry, home);
}

/** @param {string} name */
function signedOutNotice(name) {
  const text = `Another tab has changed who this browser is, so this one no longer plays as ${name}.`;
  return notice("Signed out", text, link("#/", "Home", "primary"));
}

/**
 * @param {Participant} participant
 * @param {NonNullable<Status["challenge"]>} open
 */
function replaceLinkNotice(participant, { code, rules, opponent }) {
  const replace = () => participant.cancel({ only: "ACTIVITY_CHALLENGE", subject: code });
  const isByName = participant.request?.challenge?.opponent !== undefined;
  const goOn = button(isByName ? "Send the new challenge" : "Get a new link", replace);
  /** @param {string} label */
  const keep = (label) => button(label, () => participant.abandon(), "primary");
  if (opponent) {
    const text = `You can have one at a time, so this closes your challenge to ${opponent.name}.`;
    return notice("You have an open challenge", text, keep("Keep the old challenge"), goOn);
  }
  const what = rules ? ` for ${titleOf(rules)}` : "";
  const closes = isByName ? "is open. A challenge" : "has other rules. A new one";
  const text = `Your link${what} ${closes} closes it, even if you have sent it.`;
  return notice("You have an open link", text, keep("Keep the old link"), goOn);
}

/** @param {Participant} participant */
function noLinkNotice({ requests }) {
  const text = requests.isCancelling("ACTIVITY_CHALLENGE")
    ? "Your link is cancelled. No match can come of it while this browser is offline, or after."
    : "Your link was cancelled or used, or it has expired.";
  return notice("No open link", text, link("#/", "Start a match", "primary"));
}

/**
 * @param {string} name Of the player who was challenged.
 * @param {boolean} hasDeclined
 */
function closedChallengeNotice(name, hasDeclined) {
  const ways = [
    link("#/", "Start a match", "primary"),
    link(`#/player/${encodeURIComponent(name)}`, "Their page"),
  ];
  if (hasDeclined) return notice(`${name} declined`, "They do not want this match.", ...ways);
  return notice("No open challenge", `Your challenge to ${name} has expired or is lost.`, ...ways);
}

const inMatchNotice = () =>
  notice(
    "You are in a match",
    "Open this link again once your match or series has ended.",
    link("#/play", "Return to it", "primary"),
  );

/** @type {(participant: Participant) => Wanted | null} What is asked for, or why it failed. */
function forRequest(participant) {
  const { request, requests, setback, status, trouble } = participant;
  if (!request || request.rematch) {
    if (!setback || setback.request?.rematch) return null;
    return fixed(setback, () => setbackNotice(participant, setback));
  }
  if (trouble) return forLoss(participant, trouble);
  const { queued } = requests;
  const { challenge, invitation } = status;
  if (queued) return ["queue", (signal) => queueScreen(participant, queued, signal)];
  if (challenge && participant.connection.caughtUp && requests.wouldCloseLink(status)) {
    return fixed(request, () => replaceLinkNotice(participant, challenge));
  }
  if (!invitation || codeIn(request) === undefined) return PENDING;
  const { code, host, rules } = invitation;
  if (rules && !isKnownMode(rules.mode)) return fixed(code, unknownModeNotice);
  return [JSON.stringify([code, host?.name]), () => invitationScreen(participant, invitation)];
}

/** @type {(participant: Participant) => Wanted} */
function forPlay(participant) {
  const { match, status } = participant;
  const { loss, trouble, caughtUp } = participant.connection;
  const { mirror } = match;
  if (loss?.final) return forLoss(participant, loss);
  // The house's match gives way to the queue at once if it was called off for an opponent.
  const isAtHouseResult =
    mirror?.info.id === participant.meanwhileId &&
    (mirror.result?.reason ?? "END_REASON_ABORTED") !== "END_REASON_ABORTED";
  const asked = match.isLive || isAtHouseResult ? null : forRequest(participant);
  if (asked) return asked;
  if (mirror && !isKnownMode(mirror.info.rules.mode)) return fixed(mirror, unknownModeNotice);
  if (mirror && (match.isLive || mirror.started || mirror.result)) {
    return [mirror, (signal) => matchScreen(participant, mirror, signal)];
  }
  if (trouble) return forLoss(participant, trouble);
  if (!participant.isConnecting) return "#/";
  if (!caughtUp || mirror || status.matchId || status.rematch || status.series) return PENDING;
  saved.unseenEnd.set(null);
  return status.challenge ? "#/link" : "#/";
}

/**
 * @param {Participant} participant
 * @param {Parameters<typeof linkScreen>[2] & { lostTo?: string }} how `lostTo` names the player
 *   whose challenge has closed.
 * @returns {Wanted}
 */
function forLink(participant, how) {
  const { requests, status } = participant;
  const { loss, trouble, isConnecting, isUpToDate } = participant.connection;
  const { challenge } = status;
  if (participant.isPlaying) return "#/play";
  const isInOtherTab = loss?.code === "ERROR_CODE_REPLACED" && isUpToDate;
  if (loss?.final && !isInOtherTab) return forLoss(participant, loss);
  const isAboutLink = isInOtherTab || requests.queued || (how.wasOpened && challenge);
  const asked = isAboutLink ? null : forRequest(participant);
  if (asked) return asked;
  const opponent = challenge?.opponent?.name;
  if (opponent) return [challenge.code, () => challengeScreen(participant, challenge, opponent)];
  if (challenge) return [challenge.code, () => linkScreen(participant, challenge, how)];
  if (!isConnecting && (status.matchId || !tabs.hasStatus)) {
    return fixed("elsewhere", () => elsewhereNotice(participant));
  }
  const isCancelling = requests.isCancelling("ACTIVITY_CHALLENGE");
  if (trouble && !trouble.final && !isCancelling) return forLoss(participant, trouble);
  if (isConnecting && !isCancelling && (!isUpToDate || status.matchId)) return PENDING;
  const closed = !isCancelling && (status.declinedBy?.name ?? how.lostTo);
  if (closed)
    return fixed(`closed ${closed}`, () => closedChallengeNotice(closed, !!status.declinedBy));
  return fixed(`no link ${isCancelling}`, () => noLinkNotice(participant));
}

/**
 * @param {Visit} visit
 * @param {() => Wanted} choose Is asked again after each change.
 */
function keepShowing({ root, signal, participant }, choose) {
  /** @type {{ key: unknown, screen: Screen, life: AbortController } | null} */
  let shown = null;
  const [address, path] = [location.hash, currentPath()];
  const update = () => {
    // The visitor is on the way elsewhere already.
    if (location.hash !== address) return;
    const { signedOut } = participant.connection;
    const wanted = signedOut ? fixed(signedOut, () => signedOutNotice(signedOut)) : choose();
    if (typeof wanted === "string") {
      location.replace(wanted);
      return;
    }
    const [key, build] = wanted;
    if (!shown || shown.key !== key) {
      shown?.life.abort();
      const life = new AbortController();
      shown = { key, life, screen: build(life.signal) };
      setChildren(root, shown.screen.element);
      byId("view").focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    shown.screen.update?.();
  };

  participant.addEventListener("change", update, { signal });
  signal.addEventListener("abort", () => {
    shown?.life.abort();
    participant.setback = null;
    // A link and an offer stay good, but nobody should be paired unawares. The banner shows the queue
    // on every page, and only the way home from its own screen leaves it.
    const { request, requests } = participant;
    const isLeft = requests.queued
      ? path === "play" && currentPath() === ""
      : request && !request.rematch && !isInView(request);
    if (isLeft) participant.abandon();
  });
  update();
}

/** @param {Visit} visit */
export function playView(visit) {
  visit.participant.resume(true);
  keepShowing(visit, () => forPlay(visit.participant));
}

/** @param {Visit} visit */
export function linkView(visit) {
  const { participant, signal } = visit;
  const how = { wasOpened: false, wasRenewed: false, lostTo: "" };
  const renew = () => {
    const { rules, firstTo, opponent } = participant.lostLink ?? {};
    if (!participant.lostLink || participant.request || participant.isPlaying) return;
    participant.lostLink = undefined;
    how.lostTo = opponent?.name ?? "";
    how.wasRenewed = !opponent;
    if (rules && !opponent) participant.ask({ challenge: { rules, firstTo } });
  };
  // Connecting would throw out a tab that waits for the friend.
  if (!tabs.isHeldElsewhere) participant.resume(false);
  participant.addEventListener("change", renew, { signal });
  renew();
  keepShowing(visit, () => forLink(participant, how));
}

/** @param {Visit} visit */
export function joinView(visit) {
  const { participant } = visit;
  const code = codeOf(visit.args[0]);
  const isOwn = () => participant.status.challenge?.code === code;
  const isEngaged = () => {
    const { status, isUpToDate, isPlaying } = participant;
    return (
      isPlaying || (isUpToDate && (status.matchId !== "" || status.series?.finished === false))
    );
  };
  let wasOwn = isOwn() && tabs.isHeldElsewhere;
  participant.requests.restore();
  if (codeIn(participant.request) === code) participant.resume(false);
  else if (!wasOwn && !isEngaged()) participant.ask({ look: { code } });

  keepShowing(visit, () => {
    const { request } = participant;
    const { loss } = participant.connection;
    wasOwn ||= isOwn() && participant.connection.caughtUp;
    if (wasOwn) return forLink(participant, { wasOpened: true, wasRenewed: false });
    if (loss?.final) return forLoss(participant, loss);
    if (isEngaged() && !request) return fixed("in a match", inMatchNotice);
    const look = button("See the invitation", () => participant.ask({ look: { code } }), "primary");
    const free = () => notice("An invitation", "You are free to play.", look, link("#/", "Home"));
    return forRequest(participant) ?? fixed("free", free);
  });
}
