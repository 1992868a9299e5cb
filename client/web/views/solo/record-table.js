// A table with one entry for each player: a board's records, or the tries against a recording.

import { NO_SUCH_RUN_BOARD } from "../../game/run.js";
import { identity } from "../../net/identity.js";
import { saved } from "../../net/saved.js";
import { h, setChildren } from "../../ui/dom.js";
import { PagedList } from "../../ui/listing.js";
import { isNotFound, link, notice } from "../../ui/notice.js";
import { playerName } from "../../ui/plate.js";
import { runRoute } from "../../ui/run-wording.js";
import { loadStylesheet } from "../../ui/stylesheet.js";
import { sentence } from "../../ui/wording.js";

/** @import { Paging } from "../../net/api.js" */
/** @import { Asker } from "../../net/run-api.js" */
/** @import { Records, RunRecord } from "../../net/run-types.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Place } from "../../ui/places.js" */

/** @typedef {[label: string, kind: string, content: (record: RunRecord) => Child]} Column */

await loadStylesheet("records");

/** @type {(href: string, label: string) => HTMLElement} */
export const noSuchBoardNotice = (href, label) =>
  notice("No such board", sentence(NO_SUCH_RUN_BOARD), link(href, label, "primary"));

/** @returns {Asker} A guest has no name of their own, and is known by a run. */
function visitor() {
  const { named } = identity;
  if (named) return named.refused ? {} : { player: named.name };
  return { run: saved.ownRunId.get() ?? undefined };
}

/** @param {RunRecord} record */
export const wayToRun = ({ open, runId }) =>
  open
    ? h("span", { class: "aside", title: "It has no replay until it ends" }, "Playing")
    : h("a", { href: runRoute(runId) }, "View");

/**
 * @param {(query: Asker & Paging) => Promise<Records>} fetchPage
 * @param {Column[]} columns
 * @param {HTMLElement} empty In place of a table with no rows.
 * @param {Place} place
 */
export async function recordTable(fetchPage, columns, empty, place) {
  const [body, foot] = [h("tbody"), h("tfoot")];
  const labels = [["#"], ["Player"], ...columns, ["Run"]];
  const head = labels.map(([label, kind]) => h("th", { scope: "col", class: kind }, label));
  const table = h("table", "ladder records", h("thead", {}, h("tr", {}, ...head)), body, foot);
  const card = h("div", "card rows", table);
  const note = h(
    "p",
    "aside",
    "A run that is still being played has no replay yet, because its seed is secret until it ends.",
  );

  /** @param {RunRecord} record */
  const rowOf = (record) =>
    h(
      "tr",
      { class: record.runId === place.ownRecord?.runId ? "you" : undefined },
      h("td", {}, h("span", { class: "place", "data-place": record.rank }, String(record.rank))),
      h("th", { scope: "row" }, playerName(record.player)),
      ...columns.map(([, kind, content]) => h("td", kind, content(record))),
      h("td", {}, wayToRun(record)),
    );
  const list = new PagedList(
    body,
    {
      async fetchPage(paging) {
        // The server may have lost the run or the name by which the visitor asks.
        const { records, nextPage, own } = await fetchPage({ ...visitor(), ...paging }).catch(
          (failure) => (isNotFound(failure) ? fetchPage(paging) : Promise.reject(failure)),
        );
        place.ownRecord = own;
        return { items: records, nextPage };
      },
      keyOf: ({ runId }) => runId,
      rowOf,
      onShown(records) {
        const { ownRecord } = place;
        card.hidden = records.length === 0;
        empty.hidden = !card.hidden;
        note.hidden = ![...records, ownRecord].some((record) => record?.open);
        setChildren(foot, ownRecord && !body.querySelector(".you") && rowOf(ownRecord));
      },
    },
    place,
  );
  await list.open();
  return h("div", "summary", empty, card, list.more, note);
}
