// What keeps a run from being played just now, laid over its board.

import { announce, h, setChildren } from "../../ui/dom.js";
import { actions, button, link } from "../../ui/notice.js";
import { sentence } from "../../ui/wording.js";

/** @import { Participant } from "../../net/participant.js" */
/** @import { RunSession } from "../../net/run-session.js" */

/** @typedef {[title: string, text: string, ...waysOn: HTMLElement[]]} Obstacle */

const practice = () => link("#/practice", "Practice offline");

/** @type {(session: RunSession, participant: Participant) => Obstacle | null} */
export function obstacleTo({ run, isHeld, refusal }, participant) {
  const { trouble, isPlaying } = participant;
  const isUnderWay = run?.result === null && run.position.moves > 0;
  const waits = isUnderWay ? " Your run is kept, and its time goes on." : "";
  if (isPlaying) {
    return ["You are in a match", waits, link("#/play", "Return to it", "primary")];
  }
  if (trouble?.code === "ERROR_CODE_REPLACED") {
    const text = "Another tab or device has taken over. Only one can play at a time.";
    const playHere = button("Play here", () => participant.reconnect(), "primary");
    return ["Playing elsewhere", text, playHere];
  }
  if (trouble?.code === "ERROR_CODE_SHUT_OUT") {
    const again = button("Try again", () => participant.reconnect(), "primary");
    return ["You are shut out", sentence(trouble.cause), again, practice()];
  }
  if (trouble?.final) {
    const account = link("#/account", "Change your name or token", "primary");
    return ["You are not let in", sentence(trouble.cause), account];
  }
  if (trouble) {
    const text = `${sentence(trouble.cause)} This page keeps trying.${waits}`;
    return [run ? "Reconnecting" : "No server", text, practice()];
  }
  if (isHeld) return ["Paused", `The server cannot store moves just now.${waits}`];
  return refusal && !run ? ["No run just now", sentence(refusal.message), practice()] : null;
}

export class Curtain {
  element = h("div", { class: "run-curtain", hidden: true });
  #shown = "";

  /** @param {Obstacle | null} obstacle */
  show(obstacle) {
    const [title, text, ...waysOn] = obstacle ?? ["", ""];
    const words = title && `${title.replace(/\w$/, "$&.")} ${text}`;
    if (words === this.#shown) return;
    this.#shown = words;
    this.element.hidden = !obstacle;
    if (obstacle) announce(words);
    const parts = [h("strong", {}, title), h("p", {}, text), actions(...waysOn)];
    setChildren(this.element, obstacle && h("div", "card", ...parts));
  }
}
