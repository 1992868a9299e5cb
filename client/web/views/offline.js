// Stands for the home page when the page has been opened from the service worker's copy.

import { h } from "../ui/dom.js";
import { button, link, notice } from "../ui/notice.js";

/** @import { Visit } from "../main.js" */

const RETRY_MS = 3000;

/** Less than the service worker's, so that a link too slow for a reload does not cause one. */
const PATIENCE_MS = 2000;

/** @param {Visit} visit */
export function offlineView({ root, signal }) {
  const card = notice(
    "No connection to the server",
    "You can practise and open replay files without it.",
    link("#/practice", "Practice", "primary"),
    link("#/open", "Open a replay file"),
    button("Try again", () => location.reload()),
  );
  card.append(h("p", "aside", "This page comes back by itself when the server answers."));
  root.append(card);

  const reloadIfReached = async () => {
    /** @type {RequestInit} */
    const probe = { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) };
    const answer = !document.hidden && (await fetch("./", probe).catch(() => null));
    if (signal.aborted) return;
    if (answer && answer.ok) location.reload();
    else setTimeout(() => signal.aborted || reloadIfReached(), RETRY_MS);
  };
  reloadIfReached();
}
