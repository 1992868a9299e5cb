// A player's bests and runs: a part of their profile, and the page that lists all of them.

import { RUN_BOARDS } from "../../game/run.js";
import { fetchRuns } from "../../net/run-api.js";
import { h, heading, setChildren } from "../../ui/dom.js";
import { PagedList } from "../../ui/listing.js";
import { causeOf, failureNotice, isNotFound, link } from "../../ui/notice.js";
import { boardName, endText, runRoute, runTimeText } from "../../ui/run-wording.js";
import { loadStylesheet } from "../../ui/stylesheet.js";
import { counted, dateText, scoreText } from "../../ui/wording.js";
import { FLEETING_RUNS } from "./sharing.js";
import { tileChip } from "./splits.js";

/** @import { Visit } from "../../main.js" */
/** @import { RunRecord, RunSummary } from "../../net/run-types.js" */
/** @import { Child } from "../../ui/dom.js" */

await loadStylesheet("records");

const RUNS_IN_A_PROFILE = 5;

/** @param {RunSummary} summary */
function runRow({ run, score, moveCount, timeMs, largestTile, end, struck }) {
  const hasPage = end !== "RUN_END_UNSPECIFIED" && end !== "RUN_END_DAMAGED";
  const details = [
    run.ghostId && "Against a recording",
    run.tournamentId && "Time attack",
    counted(moveCount, "move"),
    dateText(run.createdAt),
  ];
  const parts = [
    h("span", "tag plain", boardName(run.board)),
    h(
      "span",
      "stack",
      h("span", "who", tileChip(largestTile), struck ? "Struck" : endText(end)),
      h("small", "aside", details.filter(Boolean).join(" · ")),
    ),
    h("span", "stack figures", scoreText(score), h("small", "aside", runTimeText(timeMs, 0))),
  ];
  const row = hasPage ? h("a", { href: runRoute(run.id) }, ...parts) : h("div", {}, ...parts);
  row.className = "row run-row";
  return h("li", {}, row);
}

/** @param {RunRecord} best */
function bestItem({ tile, score, timeMs, open, runId }) {
  const label = tile ? tileChip(tile) : h("b", {}, "Score");
  const value = tile ? runTimeText(timeMs) : scoreText(score);
  const figure = open ? h("span", {}, value) : h("a", { href: runRoute(runId) }, value);
  return h("li", "reached", label, figure, h("small", {}, open && "playing"));
}

/**
 * @param {RunRecord[]} bests
 * @returns {Child[]}
 */
export function bestsOf(bests) {
  const boards = RUN_BOARDS.flatMap(({ name }) => {
    const own = bests.filter(({ board }) => board === name).toSorted((a, b) => a.tile - b.tile);
    if (own.length === 0) return [];
    const table = h("a", { class: "name", href: `#/records/${name}` }, boardName(name));
    return h("li", {}, table, h("ol", "splits", ...own.map(bestItem)));
  });
  return boards.length > 0
    ? [h("h2", {}, "Solo bests"), h("ul", "card rows bests", ...boards)]
    : [];
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<Child[]>}
 */
export async function newestRunsOf(name, signal) {
  const title = h("h2", {}, "Runs");
  try {
    const { runs, nextPage } = await fetchRuns(name, { limit: RUNS_IN_A_PROFILE }, signal);
    if (runs.length === 0) return [];
    const all = link(`#/player/${encodeURIComponent(name)}/runs`, "All runs");
    return [title, h("ul", "card rows", ...runs.map(runRow)), nextPage && h("div", "more", all)];
  } catch (failure) {
    // A server of version 0.1.0 has no runs.
    if (isNotFound(failure)) return [];
    return [title, h("p", "problem", `They did not load. ${causeOf(failure)}`)];
  }
}

/** @param {Visit} visit */
export async function playedRunsView({ root, signal, place, args: [player] }) {
  const rows = h("ul", "card rows");
  const empty = h("p", "card empty", "None yet.");
  const list = new PagedList(
    rows,
    {
      async fetchPage(paging) {
        const { runs, nextPage } = await fetchRuns(player, paging, signal);
        return { items: runs, nextPage };
      },
      keyOf: ({ run }) => run.id,
      rowOf: runRow,
      onShown(runs) {
        rows.hidden = runs.length === 0;
        empty.hidden = !rows.hidden;
      },
    },
    place,
  );
  root.className = "page";
  root.append(h("p", "loading", "Loading…"));
  try {
    await list.open();
    if (signal.aborted) return;
    const note = h("p", "aside", FLEETING_RUNS);
    setChildren(root, heading(`Runs of ${player}`), empty, rows, list.more, note);
  } catch (failure) {
    if (!signal.aborted) setChildren(root, failureNotice(failure, link("#/", "Home")));
  }
}
