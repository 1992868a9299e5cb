// Before a match: the player's own link, another's invitation, and the queue.

import { isKnownMode, modeOf } from "../game/rules.js";
import { saved } from "../net/saved.js";
import { pictureOf } from "../ui/board.js";
import { linkField, linkTo } from "../ui/copy.js";
import { announce, definitions, everyTick, h, heading, setText } from "../ui/dom.js";
import { LessonOffer } from "../ui/lesson-offer.js";
import { actions, button, muteSlot, rulesButton } from "../ui/notice.js";
import { clockText, goalOf, sentence, termsOf, titleOf } from "../ui/wording.js";

/** @import { Participant } from "../net/participant.js" */
/** @import { AskedRules, Offer, Status } from "../net/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Screen } from "./play.js" */

const OWN_LINK =
  "This is your own link: send it to a friend. To play both sides, open it in a private window.";
const RENEWED = "Your last link has expired or the server lost it, so send this new one.";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {Offer & { rulesVersion?: number }} offer Its goal and every rule, as far as they are known. */
export function briefing({ rules: asked, firstTo, rulesVersion }) {
  if (!asked || !isKnownMode(asked.mode)) return null;
  const rules = { ...asked, version: rulesVersion || undefined };
  const title = h(
    "b",
    {},
    titleOf(rules),
    rulesButton(() => rules),
  );
  return h(
    "div",
    "briefing",
    pictureOf(modeOf(rules)),
    h("p", {}, title, goalOf(rules)),
    definitions([
      ...termsOf(rules),
      ["Length", firstTo ? `A series, first to ${firstTo}` : "One match"],
    ]),
  );
}

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
function card(title, ...children) {
  announce(`${title}.`);
  return h("section", "card notice waiting", heading(title), ...children);
}

const pulse = () => h("div", { class: "pulse", "aria-hidden": "true" }, h("i"), h("i"), h("i"));

/** Leaving the view takes the request back. */
export const cancelButton = (label = "Cancel") => button(label, () => location.replace("#/"));

/** @returns {Screen} */
export const pendingScreen = () => ({
  element: card("One moment", pulse(), actions(cancelButton())),
});

/**
 * @param {Participant} participant
 * @param {NonNullable<Status["challenge"]>} challenge
 * @param {{ wasOpened: boolean, wasRenewed: boolean }} how The visitor came to it.
 * @returns {Screen}
 */
export function linkScreen(participant, challenge, { wasOpened, wasRenewed }) {
  const { code } = challenge;
  const local = "This address works on this computer only. For a friend nearby, run ";
  const state = h("p", { class: "link-state", role: "status" });
  const waitHere = button("Wait in this tab", () => participant.reconnect());
  const cancel = button("Cancel", () => {
    participant.cancel({ only: "ACTIVITY_CHALLENGE", subject: code });
    location.replace("#/");
  });
  const lessons = new LessonOffer();
  const element = card(
    "Send this link to a friend",
    (wasOpened || wasRenewed) && h("p", "problem", wasRenewed ? RENEWED : OWN_LINK),
    state,
    linkField("Challenge link", linkTo(`#/join/${code}`)),
    h("p", {}, "They see the rules and accept. They can also type this code:"),
    h("p", "code", ...[...code].map((sign) => h("span", {}, sign))),
    actions(waitHere, cancel, muteSlot()),
    lessons.element,
    briefing(challenge),
    LOOPBACK.test(location.hostname) &&
      h("p", "aside", local, h("code", {}, "scripts/play --lan"), "."),
  );
  const update = () => {
    const { trouble, isUpToDate, isConnecting } = participant;
    const isOffline = trouble !== null && !trouble.final;
    let text = isUpToDate ? "" : "Checking that the link is still open…";
    if (isUpToDate && !isConnecting) text = "Another tab is waiting for your friend.";
    if (isOffline) {
      text = `${sentence(trouble.cause)} This page keeps trying, and then checks the link.`;
    }
    setText(state, text);
    state.classList.toggle("problem", isOffline);
    waitHere.hidden = isConnecting;
    lessons.show(challenge.rules?.mode);
  };
  return { element, update };
}

/**
 * @param {Participant} participant
 * @param {NonNullable<Status["invitation"]>} invitation
 * @returns {Screen}
 */
export function invitationScreen(participant, invitation) {
  const { code, host } = invitation;
  const state = h("p", { class: "link-state", role: "status" });
  const accept = button("Accept", () => participant.ask({ join: { code } }), "primary");
  const cancel = cancelButton();
  const lessons = new LessonOffer();
  const element = card(
    `${host?.name ?? "A friend"} invites you`,
    briefing(invitation) ?? h("p", {}, "This server cannot show the rules before the match."),
    state,
    actions(accept, cancel, muteSlot()),
    lessons.element,
  );
  element.classList.add("invitation");
  const update = () => {
    const isAccepted = participant.request?.join !== undefined;
    const hostIs = participant.status.invitation?.hostIs;
    const starts = isAccepted ? "The match starts" : "If you accept, the match starts";
    let text = isAccepted ? `${starts} as soon as they are back on their page.` : "";
    if (hostIs === "AVAILABILITY_FREE" && isAccepted) text = "The match is starting.";
    if (hostIs === "AVAILABILITY_AWAY") text = `They are away. ${starts} as soon as they are back.`;
    if (hostIs === "AVAILABILITY_BUSY") text = `They are playing. ${starts} when they are done.`;
    setText(state, text);
    accept.hidden = isAccepted;
    // Leaving this screen would take an acceptance back.
    lessons.show(isAccepted ? undefined : invitation.rules?.mode);
    setText(cancel, isAccepted ? "Cancel" : "Not now");
  };
  return { element, update };
}

/**
 * @param {Participant} participant
 * @param {AskedRules} rules
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function queueScreen(participant, rules, signal) {
  const waited = h("p", { class: "clock", role: "timer" });
  const since = performance.now();
  everyTick(() => setText(waited, clockText(performance.now() - since)), signal);
  const houseBotLevel = saved.choices.get()?.level ?? 2;
  const invite = () => {
    participant.ask({ challenge: { rules } });
    location.replace("#/link");
  };
  const waysOn = actions(
    button("Play the bot instead", () => participant.ask({ seek: { rules, houseBotLevel } })),
    button("Invite a friend", invite),
    cancelButton(),
    muteSlot(),
  );
  return { element: card("Looking for an opponent", pulse(), waited, waysOn, briefing({ rules })) };
}
