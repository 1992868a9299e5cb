// Waiting for an opponent.

import { isKnownMode, modeOf } from "../game/rules.js";
import { saved } from "../net/saved.js";
import { linkField, linkTo } from "../ui/copy.js";
import { announce, everyTick, h, heading, setText } from "../ui/dom.js";
import { actions, button } from "../ui/notice.js";
import { pictureOf } from "../ui/picture.js";
import { clockText, goalOf, titleOf } from "../ui/wording.js";

/** @import { Participant } from "../net/participant.js" */
/** @import { AskedRules } from "../net/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Screen } from "./play.js" */

/** @typedef {{ title: string, body?: Child[], waysOn?: Child[] }} Wait */

export const OWN_LINK =
  "This is your own link: send it to a friend. To play both sides, open it in a private window.";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * @param {Participant} participant
 * @returns {Wait}
 */
function forFriend({ code, codeRenewed, refusal }) {
  const isOwn = refusal?.error.code === "ERROR_CODE_OWN_CHALLENGE";
  const renewed = "The server forgot your last link, so send this new one.";
  const local = "This address works on this computer only. For a friend nearby, run ";
  return {
    title: "Send this link to a friend",
    body: [
      (isOwn || codeRenewed) && h("p", "problem", codeRenewed ? renewed : OWN_LINK),
      linkField("Challenge link", linkTo(`#/join/${code}`)),
      h("p", {}, "The match starts when they open it, or type this code:"),
      h("p", "code", ...[...code].map((sign) => h("span", {}, sign))),
      LOOPBACK.test(location.hostname) &&
        h("p", "aside", local, h("code", {}, "scripts/play --lan"), "."),
    ],
  };
}

/**
 * @param {Participant} participant
 * @param {AskedRules} rules
 * @param {AbortSignal} signal
 * @returns {Wait}
 */
function forAnyone(participant, rules, signal) {
  const waited = h("p", { class: "clock", role: "timer" });
  const since = performance.now();
  everyTick(() => setText(waited, clockText(performance.now() - since)), signal);
  const houseBotLevel = saved.choices.get()?.level ?? 2;
  return {
    title: "Looking for an opponent",
    body: [waited],
    waysOn: [
      button("Play the bot instead", () => participant.ask({ seek: { rules, houseBotLevel } })),
      button("Invite a friend", () => participant.ask({ challenge: { rules } })),
    ],
  };
}

/**
 * @param {Participant} participant
 * @param {AbortSignal} signal
 * @returns {Wait}
 */
function waitOf(participant, signal) {
  const { seek, join } = participant.request ?? {};
  if (participant.code) return forFriend(participant);
  if (seek && !seek.houseBotLevel) return forAnyone(participant, seek.rules, signal);
  if (!join) return { title: "One moment" };
  const text = "The match starts as soon as they are back on their page.";
  return { title: "Joining your friend", body: [h("p", {}, text)] };
}

/**
 * @param {Participant} participant
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function waitingScreen(participant, signal) {
  const { title, body = [], waysOn = [] } = waitOf(participant, signal);
  const { seek, challenge } = participant.request ?? {};
  const rules = (seek ?? challenge)?.rules;
  const cancel = button("Cancel", () => {
    location.replace("#/");
    participant.cancel();
  });
  announce(`${title}.`);
  const element = h(
    "section",
    "card notice waiting",
    h("div", { class: "pulse", "aria-hidden": "true" }, h("i"), h("i"), h("i")),
    heading(title),
    ...body,
    rules &&
      isKnownMode(rules.mode) &&
      h(
        "div",
        "briefing",
        pictureOf(modeOf(rules)),
        h("p", {}, h("b", {}, titleOf(rules)), goalOf(rules)),
      ),
    actions(...waysOn, cancel),
  );
  return { element };
}
