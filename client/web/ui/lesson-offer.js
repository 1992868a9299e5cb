// Who is offered which lesson, and the ways into and out of one.
//
// An offer is a line on a screen where no match has been agreed to. It never stands in the way.

import { MODES } from "../game/rules.js";
import { saved } from "../net/saved.js";
import { byId, h, setText } from "./dom.js";
import { actions, button } from "./notice.js";
import { currentPath } from "./places.js";

/** @import { Participant } from "../net/participant.js" */
/** @import { Mode } from "../net/protocol.js" */

/** Whether the lesson that is about to open has its own screen just before it in the history. */
let isOpenedHere = false;

const toOffer = () => saved.lessonsToOffer.get() ?? [];

/** @param {Mode | undefined} mode */
const withLesson = (mode) => MODES.find(({ id, lesson }) => id === mode && lesson);

/** @param {Mode} mode */
export function stopOffering(mode) {
  if (toOffer().includes(mode)) saved.lessonsToOffer.set(toOffer().filter((id) => id !== mode));
}

/**
 * Must come before the first connection, which stores a guest and so hides that they are new.
 * @param {Participant} participant
 */
export function noteNewcomer(participant) {
  if (!saved.lessonsToOffer.get()) {
    // Version 0.1.0 stored an identity for every player, and left a null when one signed out.
    saved.lessonsToOffer.set(saved.identity.hasEntry ? [] : MODES.map(({ id }) => id));
  }
  let lastId = "";
  participant.addEventListener("change", () => {
    const { mirror } = participant.match;
    if (!mirror?.started || mirror.info.id === lastId) return;
    lastId = mirror.info.id;
    stopOffering(mirror.info.rules.mode);
  });
}

/** @param {Mode | undefined} mode */
function openLesson(mode) {
  const name = withLesson(mode)?.name.toLowerCase();
  isOpenedHere = true;
  location.assign(`#/learn/${name}/${currentPath()}`.replace(/\/$/, ""));
}

/**
 * For a lesson that is opening.
 * @param {string} path Of the screen that it was opened from.
 * @returns {() => void} Goes back there, and leaves no entry in the history.
 */
export function wayBackTo(path) {
  let canGoBack = isOpenedHere;
  isOpenedHere = false;
  return () => {
    if (canGoBack) history.back();
    else location.replace(`#/${path}`);
    canGoBack = false;
  };
}

export class LessonOffer {
  /** For a newcomer. It is hidden from anyone else. */
  element;
  /** Opens the same lesson for anyone. */
  opener = button("Lesson", () => openLesson(this.#mode));

  /** @type {Mode | undefined} */
  #mode;
  #text = h("p");

  constructor() {
    const decline = () => {
      saved.lessonsToOffer.set([]);
      this.show(this.#mode);
      byId("view").focus({ preventScroll: true });
    };
    const learn = button("Learn", () => openLesson(this.#mode));
    const noThanks = button("No thanks", decline);
    const buttons = actions(learn, noThanks);
    this.element = h("aside", { class: "lesson-offer", hidden: true }, this.#text, buttons);
    for (const each of [noThanks, this.opener]) each.classList.add("quiet");
  }

  /** @param {Mode | undefined} mode None when this is no time for a lesson. */
  show(mode) {
    this.#mode = mode;
    const definition = withLesson(mode);
    this.opener.hidden = !definition;
    this.element.hidden = !definition || !toOffer().includes(definition.id);
    if (!definition) return;
    const what = toOffer().length === MODES.length ? "2048" : definition.name.toLowerCase();
    setText(this.#text, `New to ${what}? Learn it in 30 s.`);
  }
}
