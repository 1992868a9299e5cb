// The record tables: a board's best scores, or its least times to a milestone.

import { RUN_BOARDS, runBoardNamed } from "../../game/run.js";
import { identity } from "../../net/identity.js";
import { fetchRecords } from "../../net/run-api.js";
import { h, heading, setChildren } from "../../ui/dom.js";
import { tabs } from "../../ui/listing.js";
import { failureNotice, link, notice } from "../../ui/notice.js";
import { boardName, recordsRoute, runTimeText } from "../../ui/run-wording.js";
import { dateText, scoreText } from "../../ui/wording.js";
import { noSuchBoardNotice, recordTable } from "./record-table.js";

/** @import { RunBoard } from "../../game/run.js" */
/** @import { Visit } from "../../main.js" */
/** @import { RecordTable } from "../../net/run-api.js" */
/** @import { Column } from "./record-table.js" */

const PERIODS = [
  ["day", "Today"],
  ["week", "This week"],
  ["all", "All time"],
];

/** @param {RunBoard} kind */
const measuresOf = ({ milestones }) => ["score", ...milestones.map(String)];

/** @type {(table: RecordTable, kind: RunBoard) => HTMLElement} */
function filters(table, kind) {
  /** @type {(change: Partial<RecordTable>, text: string) => [string, string, boolean]} */
  const tab = (change, text) => {
    const href = recordsRoute({ ...table, ...change });
    return [href, text, href === recordsRoute(table)];
  };
  // Another board has other milestones, so the first leads to the first.
  const chosen = measuresOf(kind).indexOf(table.measure);
  const boards = RUN_BOARDS.map((each) =>
    tab({ board: each.name, measure: measuresOf(each)[chosen] }, boardName(each.name)),
  );
  const measures = measuresOf(kind).map((measure, index) =>
    tab({ measure }, index === 0 ? "Score" : measure),
  );
  const periods = PERIODS.map(([period, text]) => tab({ period }, text));
  return h(
    "div",
    "filters record-filters",
    tabs("Board", boards),
    tabs("Score, or time to a tile", measures),
    tabs("Period", periods),
    tabs("Kind of player", [tab({ bots: false }, "People"), tab({ bots: true }, "Bots")]),
  );
}

/** @type {(measure: string) => Column[]} */
const columnsOf = (measure) => [
  ["Date", "aside wide-only", ({ setAt }) => dateText(setAt)],
  measure === "score"
    ? ["Score", "points", ({ score }) => scoreText(score)]
    : [`Time to ${measure}`, "points", ({ timeMs }) => runTimeText(timeMs)],
];

/** @param {Visit} visit */
export async function recordsView({ root, signal, place, args }) {
  const [board = RUN_BOARDS[0].name, measure = "score", period = "all", botsPart] = args.map(
    (arg) => arg?.toLowerCase(),
  );
  const kind = runBoardNamed(board);
  if (!kind) {
    root.append(noSuchBoardNotice("#/records", "Records"));
    return;
  }
  if (!measuresOf(kind).includes(measure)) {
    const text = `${boardName(board)} has tables of the score and of ${kind.milestones.join(", ")}.`;
    root.append(notice("No such table", text, link(`#/records/${board}`, "Records", "primary")));
    return;
  }
  const table = { board, measure, period, bots: Boolean(botsPart) };
  const content = h("div", "summary", h("p", "loading", "Loading…"));
  const play = link(`#/solo/${board}`, `Play ${boardName(board)}`, "primary");
  root.className = "page";
  root.append(h("div", "filters", heading("Records"), play), filters(table, kind), content);
  try {
    const rows = await recordTable(
      (query) => fetchRecords(table, query, signal),
      columnsOf(measure),
      h("p", "card empty", "Nobody has set one yet."),
      place,
    );
    const isListedGuest = place.ownRecord && !identity.named;
    const takeName = h("a", { href: "#/account" }, "Take a name");
    setChildren(
      content,
      rows,
      isListedGuest &&
        h("p", {}, "You are listed as a guest. ", takeName, ", and your bests come with you."),
      period !== "all" && h("p", "aside", "Days are those of UTC, and a week begins on Monday."),
    );
  } catch (failure) {
    if (!signal.aborted) setChildren(root, failureNotice(failure, link("#/", "Home")));
  }
}
