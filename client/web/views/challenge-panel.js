// On a player's page: challenging that player by name.

import { isKnownMode, MODES } from "../game/rules.js";
import { identity } from "../net/identity.js";
import { serverHasChallenges } from "../net/inbox.js";
import { saved } from "../net/saved.js";
import { isEngaged } from "../net/tabs.js";
import { h, setChildren, setText } from "../ui/dom.js";
import { button } from "../ui/notice.js";
import { lengthField, RulesForm } from "../ui/rules-form.js";

/** @import { Participant } from "../net/participant.js" */
/** @import { Profile } from "../net/protocol.js" */

/**
 * It starts from what the home page would ask of a friend, and changes nothing there.
 * @param {Participant} participant
 * @param {string} opponent
 * @param {() => void} close
 */
function challengeForm(participant, opponent, close) {
  const choices = saved.choices.get();
  const changes = { ...choices?.changes };
  let mode = choices && isKnownMode(choices.mode) ? choices.mode : MODES[0].id;
  let firstTo = choices?.friendFirstTo;
  const newForm = () =>
    new RulesForm(mode, changes, (setting, value) => (changes[setting] = value));
  let form = newForm();
  const settings = h("div", {}, form.element);
  const modes = MODES.map(({ id, name }) => {
    const change = () => {
      mode = id;
      form = newForm();
      setChildren(settings, form.element);
    };
    const input = h("input", { type: "radio", name: "challenged", checked: id === mode, change });
    return h("label", {}, input, name);
  });
  const problem = h("p", { class: "problem status-line", role: "alert" });
  const send = () => {
    const rules = form.read();
    if (participant.isUpToDate && isEngaged(participant.status)) {
      setText(problem, "You can challenge once your match has ended.");
    } else if (rules) {
      participant.ask({ challenge: { rules, firstTo, opponent } });
      location.assign("#/link");
    }
  };
  return h(
    "section",
    "card option",
    h("h2", {}, `Challenge ${opponent}`),
    h(
      "div",
      "level-row",
      h("div", { class: "levels", role: "radiogroup", "aria-label": "Mode" }, ...modes),
    ),
    settings,
    h("p", {}, "They see the rules, and accept or decline. It is not rated."),
    problem,
    h(
      "div",
      "start-row",
      lengthField("Length", firstTo, (chosen) => (firstTo = chosen)),
      button("Send the challenge", send, "primary"),
      button("Cancel", close),
    ),
  );
}

/**
 * It is hidden on the visitor's own page, and where the server has no challenges by name.
 * @param {Participant} participant
 * @param {Profile} profile
 */
export function challengePanel(participant, { player: { name }, refusesChallenges }) {
  const element = h("div", { hidden: true });
  const open = () => {
    setChildren(element, challengeForm(participant, name, close));
    element.querySelector("input:checked")?.closest("label")?.control?.focus();
  };
  const close = () => {
    setChildren(element, opener);
    opener.focus();
  };
  const opener = button("Challenge", open, "primary");
  element.append(refusesChallenges ? h("p", "aside", `${name} takes no challenges.`) : opener);
  if (identity.named?.name !== name) serverHasChallenges().then((has) => (element.hidden = !has));
  return element;
}
