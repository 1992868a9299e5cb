// The challenges that the player has received, to accept or decline.

import { isKnownMode } from "../game/rules.js";
import { inbox } from "../net/inbox.js";
import { isEngaged } from "../net/tabs.js";
import { challengeSetting } from "../ui/challenge-setting.js";
import { announce, byId, h, heading, setText } from "../ui/dom.js";
import { actions, button, causeOf, link } from "../ui/notice.js";
import { briefing } from "./waiting.js";

/** @import { Visit } from "../main.js" */
/** @import { Participant } from "../net/participant.js" */
/** @import { Invitation } from "../net/protocol.js" */

const UNKNOWN_MODE =
  "It has a mode that this page does not know. The server may have a newer page.";

/** @param {Invitation} invitation */
function availabilityText({ hostIs }) {
  const starts = "If you accept, the match starts";
  if (hostIs === "AVAILABILITY_AWAY") return `They are away. ${starts} as soon as they are back.`;
  return hostIs === "AVAILABILITY_BUSY" ? `They are playing. ${starts} when they are done.` : "";
}

/**
 * @param {Participant} participant
 * @param {Invitation} invitation
 * @param {(text: string) => void} report Is given why a decline failed.
 */
function challengeCard(participant, invitation, report) {
  const { code, host, rules } = invitation;
  const name = host?.name ?? "Someone";
  const join = () => {
    participant.ask({ join: { code } });
    location.replace(`#/join/${code}`);
  };
  const accept = button("Accept", join, "primary");
  const decline = button("Decline", () => {
    announce(`You declined the challenge of ${name}.`);
    inbox.decline(code).catch((failure) => report(causeOf(failure)));
    byId("view").focus({ preventScroll: true });
  });
  const state = h("p", { class: "link-state", role: "status" });
  const element = h(
    "section",
    "card option invitation",
    h("h2", {}, `${name} challenges you`),
    briefing(invitation) ?? h("p", {}, UNKNOWN_MODE),
    state,
    actions(accept, decline),
  );
  /** @param {Invitation} latest */
  const update = (latest) => {
    const isBusy = participant.isUpToDate && isEngaged(participant.status);
    accept.hidden = isBusy || !rules || !isKnownMode(rules.mode);
    setText(state, isBusy ? "You can accept once your match has ended." : availabilityText(latest));
  };
  return { element, update };
}

/** @param {Visit} visit */
export function challengesView({ root, signal, participant }) {
  /** @type {Map<string, ReturnType<typeof challengeCard>>} */
  const cards = new Map();
  const list = h("div", "summary");
  const problem = h("p", { class: "problem", role: "alert" });
  const empty = h(
    "div",
    "card empty",
    "No challenge waits for you.",
    link("#/", "Play", "primary"),
  );
  const update = () => {
    const { challenges } = participant;
    for (const [code, { element }] of cards) {
      if (challenges.some((each) => each.code === code)) continue;
      element.remove();
      cards.delete(code);
    }
    for (const each of challenges) {
      const card =
        cards.get(each.code) ?? challengeCard(participant, each, (text) => setText(problem, text));
      if (!cards.has(each.code)) list.append(card.element);
      cards.set(each.code, card);
      card.update(each);
    }
    list.hidden = cards.size === 0;
    empty.hidden = !list.hidden;
  };
  root.className = "page narrow";
  root.append(heading("Challenges"), problem, list, empty, challengeSetting(signal));
  participant.addEventListener("change", update, { signal });
  update();
}
