// The player's own screen, from asking for a match to its result, and all that can go wrong.

import { isKnownMode } from "../game/rules.js";
import { identity } from "../net/identity.js";
import { saved } from "../net/saved.js";
import { copyButton, linkTo } from "../ui/copy.js";
import { byId, setChildren } from "../ui/dom.js";
import { button, link, notice, unknownModeNotice } from "../ui/notice.js";
import { plainVerdictOf, REFUSAL_WORDS, sentence } from "../ui/wording.js";
import { matchScreen } from "./match.js";
import { OWN_LINK, waitingScreen } from "./waiting.js";

/** @import { Visit } from "../main.js" */
/** @import { Loss } from "../net/connection.js" */
/** @import { Participant } from "../net/participant.js" */

/** @typedef {{ element: HTMLElement, update?: () => void }} Screen */

/**
 * @param {Participant} participant
 * @param {Loss} loss
 */
function lossNotice(participant, { code, cause, final }) {
  const reconnect = () => participant.reconnect();
  const home = link("#/", "Home");
  if (code === "ERROR_CODE_REPLACED") {
    const text = "You are playing in another tab or on another device, and that can be only one.";
    return notice("Playing elsewhere", text, button("Play here", reconnect, "primary"), home);
  }
  if (final) {
    const account = link("#/account", "Change your name or token", "primary");
    const { named } = identity;
    const words = named?.refused && REFUSAL_WORDS[named.refused](named.name);
    if (words) return notice(words.title, `${sentence(cause)} ${words.text}`, account, home);
    return notice("You are not let in", sentence(cause), account, home);
  }
  const text = `${sentence(cause)} This page keeps trying, and goes on as soon as it can.`;
  return notice("No way in yet", text, button("Try now", reconnect, "primary"), home);
}

/**
 * @param {Participant} participant
 * @param {NonNullable<Participant["refusal"]>} refusal
 */
function refusalNotice(participant, { error, request }) {
  if (request?.join && error.code === "ERROR_CODE_NOT_FOUND") {
    const text = `${sentence(error.message)} Ask your friend for a new one, or make your own.`;
    return notice("This link is dead", text, link("#/", "Start a match", "primary"));
  }
  // A server that cannot tell when there will be room gives no time to wait.
  const mayPass = error.retryAfterMs > 0 || error.code === "ERROR_CODE_UNAVAILABLE";
  const retry =
    request && mayPass && button("Try again", () => participant.ask(request), "primary");
  return notice("No match just now", sentence(error.message), retry, link("#/", "Home"));
}

/**
 * @param {Participant} participant
 * @param {NonNullable<Participant["unseenEnd"]>} end
 */
function unseenEndNotice(participant, { result, request }) {
  const { headline, why } = plainVerdictOf(result);
  const retry = request && button("Try again", () => participant.ask(request), "primary");
  return notice(headline, why, retry, link("#/", "Home"));
}

/** @param {string} name */
function signedOutNotice(name) {
  const text = `Another tab has changed who this browser is, so this one no longer plays as ${name}.`;
  return notice("Signed out", text, link("#/", "Home", "primary"));
}

/**
 * @param {Participant} participant
 * @returns {[key: unknown, build: (signal: AbortSignal) => Screen] | null} What to show, which is
 *   built anew when its key changes. Null if there is nothing.
 */
function screenFor(participant) {
  const { loss, mirror, request, refusal, code, caughtUp, signedOut, unseenEnd } = participant;
  if (signedOut) return [signedOut, () => ({ element: signedOutNotice(signedOut) })];
  if (loss && (loss.final || !mirror)) {
    return [loss.cause, () => ({ element: lossNotice(participant, loss) })];
  }
  if (mirror && !isKnownMode(mirror.info.rules.mode)) {
    return [mirror, () => ({ element: unknownModeNotice() })];
  }
  if (mirror) return [mirror, (signal) => matchScreen(participant, mirror, signal)];
  if (refusal && !request)
    return [refusal, () => ({ element: refusalNotice(participant, refusal) })];
  if (unseenEnd) return [unseenEnd, () => ({ element: unseenEndNotice(participant, unseenEnd) })];
  if (caughtUp && !request) return null;
  return [JSON.stringify([request, code]), (signal) => waitingScreen(participant, signal)];
}

/** @param {Visit} visit */
export function playView({ root, signal, participant }) {
  /** @type {{ key: unknown, screen: Screen, life: AbortController } | null} */
  let shown = null;
  const update = () => {
    const wanted = screenFor(participant);
    if (!wanted) {
      // Unless the visitor is on the way elsewhere already.
      if (/^#\/(play|join)/.test(location.hash)) location.replace("#/");
      return;
    }
    const [key, build] = wanted;
    if (!shown || shown.key !== key) {
      shown?.life.abort();
      const life = new AbortController();
      shown = { key, life, screen: build(life.signal) };
      setChildren(root, shown.screen.element);
      byId("view").focus();
      scrollTo(0, 0);
    }
    shown.screen.update?.();
  };

  participant.resume();
  participant.addEventListener("change", update, { signal });
  signal.addEventListener("abort", () => {
    shown?.life.abort();
    // A link that has been sent stays good, but nobody should be paired from a page they have left.
    const { request } = participant;
    if (request && !(request.challenge && participant.code)) participant.cancel();
  });
  update();
}

/** @param {Visit} visit */
export function joinView(visit) {
  const code = visit.args[0].replace(/[\s-]/g, "").toUpperCase();
  const join = () => {
    visit.participant.ask({ join: { code } });
    playView(visit);
  };
  if (code !== saved.code.get()) {
    join();
    return;
  }
  // Known without connecting, which would throw out the tab that waits for the friend.
  const copy = copyButton("Copy link", linkTo(`#/join/${code}`), "primary");
  visit.root.append(notice("Your own link", OWN_LINK, copy, button("Wait in this tab", join)));
}
