// What shows until a review has come: how far it is, or why it will not come.

import { HttpFailure } from "../../net/api.js";
import { fetchReview, pause } from "../../net/review-api.js";
import { announce, h, heading, setText } from "../../ui/dom.js";
import { actions, button, causeOf, link, notice } from "../../ui/notice.js";
import { counted, scoreText } from "../../ui/wording.js";

/** @import { ReviewProgress, ReviewSubject } from "../../net/review-api.js" */
/** @import { Source } from "./sources.js" */

const BUSY_PAUSE_MS = 5000;

/** @param {unknown} failure */
const isBusy = (failure) =>
  failure instanceof HttpFailure && !!failure.code && [429, 503].includes(failure.status);

export class Waiting {
  #bar = h("progress", { "aria-label": "Moves reviewed" });
  #text = h("p", {}, "Playing the game again…");

  /** @param {Source} source */
  constructor({ back: [route] }) {
    const parts = [heading("Reviewing"), this.#bar, this.#text, actions(link(route, "Cancel"))];
    this.element = h("section", "card notice review-wait", ...parts);
    announce("Reviewing.");
  }

  /**
   * It outwaits a busy server.
   * @param {ReviewSubject} subject
   * @param {AbortSignal} signal
   */
  async fetch(subject, signal) {
    setText(
      this.#text,
      "file" in subject ? "Sending the game to the server…" : "Asking the server…",
    );
    for (; ; await pause(BUSY_PAUSE_MS, signal)) {
      try {
        return await fetchReview(subject, (progress) => this.#show(progress), signal);
      } catch (failure) {
        if (!isBusy(failure)) throw failure;
        const text = `${causeOf(failure)} This page keeps trying.`;
        if (text !== this.#text.textContent) announce(text);
        setText(this.#text, text);
        this.#bar.removeAttribute("value");
      }
    }
  }

  /** @param {ReviewProgress} progress */
  #show({ movesDone, moves, ahead }) {
    const queue = `Waiting behind ${counted(ahead, "other review")}.`;
    setText(this.#text, ahead > 0 ? queue : `${scoreText(movesDone)} of ${counted(moves, "move")}`);
    if (moves > 0) this.#bar.value = movesDone / moves;
  }
}

/**
 * @param {HttpFailure} failure
 * @returns {[title: string, text: string, mayPass?: boolean]}
 */
function wordsFor(failure) {
  const cause = causeOf(failure);
  if (failure.status === 0 && !navigator.onLine) {
    const text = "The server makes the review. This page asks for it once you are back online.";
    return ["You are offline", text, true];
  }
  if (failure.status === 0) return ["No answer", `${cause} Reviews are made on the server.`, true];
  if (failure.status === 409) return ["Still being played", cause, true];
  // The game itself is asked for first, and one that is not over is refused as not found.
  if (cause.includes("still being played")) {
    return ["Still being played", "A game can be reviewed once it is over.", true];
  }
  if (failure.status === 422) return ["No review of this game", cause];
  if (failure.status === 413) return ["Too large to review", cause];
  return [failure.status === 404 ? "Not found" : "No review", cause, failure.status !== 400];
}

/** @type {(failure: unknown, source: Source, signal: AbortSignal) => HTMLElement} */
export function refusalNotice(failure, { back }, signal) {
  const [title, text, mayPass] =
    failure instanceof HttpFailure ? wordsFor(failure) : ["No review", causeOf(failure)];
  const again = () => dispatchEvent(new Event("hashchange"));
  if (mayPass) addEventListener("online", again, { signal });
  return notice(title, text, mayPass && button("Ask again", again, "primary"), link(...back));
}
