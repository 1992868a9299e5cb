// The switch by which a named player turns challenges off.

import { inbox } from "../net/inbox.js";
import { h, setText } from "./dom.js";
import { actions, button, causeOf, section } from "./notice.js";
import { sentence } from "./wording.js";

/** @param {AbortSignal} signal The card is hidden until the server has told the preference. */
export function challengeSetting(signal) {
  let isSaving = false;
  let refusal = "";
  const toggle = button("", async () => {
    if (isSaving) return;
    isSaving = true;
    refusal = await inbox.setRefusing(!inbox.refusesChallenges).then(() => "", causeOf);
    isSaving = false;
    update();
  });
  const state = h("p", { class: "status-line", role: "status" });
  const text =
    "Anyone can challenge you from your page, unless you turn that off. Links still work.";
  const element = section("Challenges by name", text, actions(toggle), state);
  const update = () => {
    const { refusesChallenges, trouble } = inbox;
    element.hidden = refusesChallenges === undefined;
    setText(toggle, `Turn challenges ${refusesChallenges ? "on" : "off"}`);
    const saving = trouble ? `${sentence(trouble.cause)} This page keeps trying.` : "Saving…";
    const setting = `You take ${refusesChallenges ? "no " : ""}challenges.`;
    setText(state, isSaving ? saving : refusal || setting);
  };
  inbox.addEventListener("change", update, { signal });
  update();
  return element;
}
