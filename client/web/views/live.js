// The matches that are being played.

import { fetchLive } from "../net/api.js";
import { h, heading, setChildren } from "../ui/dom.js";
import { nameAndRating, PagedList } from "../ui/listing.js";
import { causeOf, link } from "../ui/notice.js";
import { titleOf } from "../ui/wording.js";

/** @import { Visit } from "../main.js" */
/** @import { MatchSummary } from "../net/protocol.js" */

const REFRESH_MS = 3000;

/** @param {MatchSummary} summary */
function row({ match: { id, players, rules, rated } }) {
  const [first, second] = players.map(nameAndRating);
  return h(
    "li",
    {},
    h(
      "a",
      { class: "row", href: `#/watch/${encodeURIComponent(id)}` },
      h("span", "tag alarm", "Live"),
      h("span", "pair", first, h("span", "aside", " against "), second),
      h("span", "aside", titleOf(rules) + (rated ? " · Rated" : "")),
    ),
  );
}

/** @param {Visit} visit */
export async function liveView({ root, signal, place }) {
  const loading = h("p", "loading", "Loading…");
  const problem = h("p", { class: "problem", role: "status" });
  const rows = h("ul", { class: "card rows", hidden: true });
  const empty = h(
    "div",
    { class: "card empty", hidden: true },
    h("p", {}, "Nobody is playing just now. A match shows here as it starts."),
    link("#/", "Start one", "primary"),
  );
  const list = new PagedList(
    rows,
    {
      async fetchPage(paging) {
        const { matches, nextPage } = await fetchLive(paging, signal);
        return { items: matches, nextPage };
      },
      keyOf: ({ match }) => match.id,
      rowOf: row,
      onShown(matches) {
        loading.remove();
        rows.hidden = matches.length === 0;
        empty.hidden = !rows.hidden;
        setChildren(problem);
      },
    },
    place,
  );

  /** @param {unknown} failure */
  const explain = (failure) => setChildren(problem, `${causeOf(failure)} This page keeps trying.`);
  const refresh = async () => {
    if (signal.aborted) return;
    if (!document.hidden) await list.refresh().catch(explain);
    setTimeout(refresh, REFRESH_MS);
  };

  root.className = "page";
  root.append(
    h("div", "heading-row", heading("Live matches"), link("#/open", "Open a replay file")),
    problem,
    h("div", {}, loading, empty, rows, list.more),
  );
  await list.open().catch(explain);
  setTimeout(refresh, REFRESH_MS);
}
