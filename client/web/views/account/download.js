// Downloading all that the server keeps about the player.

import { exportAccount } from "../../net/account-export.js";
import { h, showChildren } from "../../ui/dom.js";
import { actions, button, section } from "../../ui/notice.js";
import { counted } from "../../ui/wording.js";
import { StatusLine } from "./status-line.js";

/** @import { SavedIdentity } from "../../net/saved.js" */

/** @param {Awaited<ReturnType<typeof exportAccount>>} gathered */
function summaryOf({ matchCount, runCount, tournamentCount, leftOut }) {
  const games = `${counted(matchCount, "match", "matches")}, ${counted(runCount, "run")}`;
  const rest = ` Of these, ${counted(leftOut, "is", "are")} only listed, as an open run is.`;
  return `The file has ${games} and ${counted(tournamentCount, "tournament")}.${leftOut ? rest : ""}`;
}

/**
 * @param {SavedIdentity} named
 * @param {AbortSignal} signal
 */
export function downloadSection({ token }, signal) {
  const status = new StatusLine();
  const bar = h("progress", { "aria-label": "Gathered so far" });
  const count = h("span", "aside");
  const progress = h("div", { class: "gathering", hidden: true }, bar, count);
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());

  /** @type {(done: number, total: number) => void} */
  const showProgress = (done, total) => {
    Object.assign(bar, { max: total, value: done });
    count.textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")}`;
  };
  /** @param {HTMLElement[]} buttons */
  const rest = (...buttons) => {
    progress.hidden = true;
    showChildren(row, buttons);
  };
  const gather = async () => {
    life.abort();
    life = new AbortController();
    const { signal } = life;
    bar.removeAttribute("value");
    count.textContent = "";
    progress.hidden = false;
    showChildren(row, [stop]);
    status.say("Gathering it. Stay on this page.");
    try {
      const gathered = await exportAccount(token, showProgress, signal);
      signal.throwIfAborted();
      const href = URL.createObjectURL(gathered.file);
      signal.addEventListener("abort", () => URL.revokeObjectURL(href));
      const download = `tilebout-${gathered.name}.json`;
      // It stays, since a browser may refuse a download that comes long after the press.
      const save = h("a", { class: "button", href, download }, "Save the file");
      rest(save, start);
      status.say(summaryOf(gathered));
      save.click();
    } catch (failure) {
      if (signal.aborted) return;
      rest(start);
      status.fail(failure, token);
    }
  };
  const start = button("Download my data", gather);
  const stop = button("Stop", () => {
    life.abort();
    rest(start);
    status.say("Stopped. Nothing was saved.");
  });
  const row = actions(start);
  return section(
    "Your data",
    "One JSON file has all that the server keeps about you: your ratings, matches, runs and " +
      "tournaments.",
    progress,
    row,
    status.element,
  );
}
