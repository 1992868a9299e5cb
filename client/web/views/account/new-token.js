// Replacing a token that has leaked.

import { tabs } from "../../net/tabs.js";
import { tokenReplacement } from "../../net/token-replacement.js";
import { h, heading } from "../../ui/dom.js";
import { actions, button, section } from "../../ui/notice.js";
import { sentence } from "../../ui/wording.js";
import { StatusLine } from "./status-line.js";

/** @import { SavedIdentity } from "../../net/saved.js" */

/**
 * @param {string} afterProblem
 * @param {AbortSignal} signal
 */
function problemLine(afterProblem, signal) {
  const status = new StatusLine();
  const update = () => {
    const { problem } = tokenReplacement;
    status.say(problem && sentence(problem) + afterProblem, problem !== "");
  };
  tokenReplacement.addEventListener("change", update, { signal });
  update();
  return status.element;
}

/**
 * @param {SavedIdentity} named
 * @param {AbortSignal} signal
 */
export function newTokenSection({ token }, signal) {
  const replace = () => {
    const cost =
      "Your other devices will be signed out, and every copy of the token will stop working.";
    const open = tabs.status.challenge ? " Your open link will close." : "";
    if (confirm(`${cost}${open} Replace it?`)) tokenReplacement.begin(token);
  };
  return section(
    "If it has leaked",
    "A new token signs out every other device. You keep your name, ratings and games.",
    actions(button("Replace the token", replace)),
    problemLine("", signal),
  );
}

/**
 * Stands in for the account page, whose token may be void already.
 * @param {AbortSignal} signal
 */
export const replacingPage = (signal) => [
  heading("Replacing your token"),
  h("p", {}, "If you leave now, this browser finishes it at your next visit."),
  problemLine(" This page keeps trying.", signal),
];
