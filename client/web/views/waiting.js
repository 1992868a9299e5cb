// Before a match: the player's own link or challenge, another's invitation, and the queue.

import { isKnownMode, modeOf, MODES } from "../game/rules.js";
import { watchCrowd } from "../net/api.js";
import { modesIn } from "../net/requests.js";
import { saved } from "../net/saved.js";
import { pictureOf } from "../ui/board.js";
import { linkField, linkTo } from "../ui/copy.js";
import { announce, definitions, everyTick, h, heading, setChildren, setText } from "../ui/dom.js";
import { LessonOffer } from "../ui/lesson-offer.js";
import { actions, button, link, muteSlot, rulesButton } from "../ui/notice.js";
import { clockText, crowdText, goalOf, sentence, termsOf, titleOf } from "../ui/wording.js";

/** @import { Participant } from "../net/participant.js" */
/** @import { Crowd, Mode, Offer, Seek, Status } from "../net/protocol.js" */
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

/** @type {(participant: Participant, code: string) => HTMLElement} */
const withdrawButton = (participant, code) =>
  button("Cancel", () => {
    participant.cancel({ only: "ACTIVITY_CHALLENGE", subject: code });
    location.replace("#/");
  });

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
  const cancel = withdrawButton(participant, code);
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
 * @param {NonNullable<Status["challenge"]>} challenge
 * @param {string} name Of the one player whom it is for.
 * @returns {Screen}
 */
export function challengeScreen(participant, challenge, name) {
  const state = h("p", { class: "link-state", role: "status" });
  const waitHere = button("Wait in this tab", () => participant.reconnect());
  const element = card(
    `You challenge ${name}`,
    pulse(),
    state,
    actions(waitHere, withdrawButton(participant, challenge.code), muteSlot()),
    briefing(challenge),
  );
  const update = () => {
    const { trouble, isUpToDate, isConnecting, status } = participant;
    const opponentIs = status.challenge?.opponentIs;
    let text = "Waiting for their answer.";
    if (opponentIs === "AVAILABILITY_AWAY") text = "They are away, and see it when they are back.";
    if (opponentIs === "AVAILABILITY_BUSY")
      text = "They are playing, and see it when they are done.";
    if (!isUpToDate) text = "Checking that the challenge is still open…";
    if (trouble && !trouble.final) text = `${sentence(trouble.cause)} This page keeps trying.`;
    setText(state, text);
    waitHere.hidden = isConnecting;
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

/** The count of those who wait may be 2 s old, and so may still have a player who has left it. */
const CROWD_LAG_MS = 3000;

/**
 * A row for each mode, with who is there and a button that adds it to the search or takes it out.
 * @param {Participant} participant
 * @param {AbortSignal} signal
 */
function modeRows(participant, signal) {
  /** @type {Crowd | null} */
  let crowd = null;
  let hasHeard = false;
  /**
   * The modes whose count may include the player, with when the player was last seen to want them.
   * @type {Map<Mode, number>}
   */
  const countedIn = new Map();
  const wanted = () => (participant.requests.queued ? modesIn(participant.requests.queued) : []);
  /** @param {Mode} mode */
  const toggle = (mode) => {
    const modes = wanted().filter((each) => each !== mode);
    if (wanted().includes(mode)) countedIn.set(mode, performance.now());
    else modes.push(mode);
    const [rules, ...also] = modes.map((each) => ({ mode: each }));
    participant.ask({ seek: { rules, also } });
  };
  const rows = MODES.map(({ id, name }) => {
    const [count, action] = [h("small", "aside"), button("", () => toggle(id))];
    const element = h("li", {}, h("span", "stack", h("b", {}, name), count), action);
    return { id, name, count, action, element };
  });
  const element = h("ul", "queue-modes", ...rows.map((row) => row.element));
  const update = () => {
    const modes = wanted();
    // A lobby of version 0.1.0 has no entries in its status, and takes one mode at a time.
    element.hidden = !hasHeard || !participant.status.entries;
    for (const { id, name, count, action, element } of rows) {
      const isWanted = modes.includes(id);
      const here = crowd?.modes.find(({ mode }) => mode === id);
      const waiting = Math.max((here?.waiting ?? 0) - (countedIn.has(id) ? 1 : 0), 0);
      setText(count, isWanted ? "You are waiting" : here ? crowdText({ ...here, waiting }) : "");
      setText(action, isWanted ? "Remove" : "Add");
      action.ariaLabel = `${action.textContent} ${name}`;
      action.hidden = isWanted && modes.length === 1;
      action.classList.toggle("primary", !isWanted && waiting > 0);
      element.classList.toggle("wanted", isWanted);
    }
  };
  watchCrowd((latest) => {
    crowd = latest;
    hasHeard ||= latest !== null;
    for (const [mode, at] of countedIn) {
      if (performance.now() - at > CROWD_LAG_MS) countedIn.delete(mode);
    }
    update();
  }, signal);
  return { element, update };
}

/**
 * @param {Participant} participant
 * @param {Seek} seek As it is now. The screen follows its changes.
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function queueScreen(participant, seek, signal) {
  const { requests } = participant;
  const waited = h("p", { class: "clock", role: "timer" });
  everyTick(() => setText(waited, clockText(performance.now() - requests.queuedAt)), signal);
  let { rules } = seek;
  const houseBotLevel = saved.choices.get()?.level ?? 2;
  const invite = () => {
    participant.ask({ challenge: { rules } });
    location.replace("#/link");
  };
  const state = h("p", { class: "link-state", role: "status" });
  const modes = modeRows(participant, signal);
  const meanwhile = h(
    "div",
    "meanwhile",
    h("p", {}, "Play while you wait. You are called when someone is found."),
    actions(
      link("#/solo", "Solo"),
      link("#/records", "A ghost"),
      link("#/practice", "Practice"),
      button("The bot", () => participant.ask({ seek: { rules, houseBotLevel } })),
    ),
  );
  const about = h("div", "about-mode", briefing({ rules }));
  const element = card(
    "Looking for an opponent",
    h("div", "searching", pulse(), waited),
    state,
    modes.element,
    meanwhile,
    actions(button("Invite a friend", invite), cancelButton(), muteSlot()),
    about,
  );
  const update = () => {
    const first = requests.queued?.rules ?? rules;
    if (first.mode !== rules.mode) setChildren(about, briefing({ rules: (rules = first) }));
    const refusal = participant.setback?.error;
    const found = participant.status.seek?.called ? "Someone is found. The match is starting." : "";
    setText(state, refusal ? sentence(refusal.message) : found);
    state.classList.toggle("problem", refusal !== undefined);
    modes.update();
  };
  return { element, update };
}
