// The matches that are being played.

import { fetchLive } from "../net/api.js";
import { h, heading, setChildren } from "../ui/dom.js";
import { moreButton, nameAndRating } from "../ui/listing.js";
import { causeOf, link } from "../ui/notice.js";
import { titleOf } from "../ui/wording.js";

/** @import { Visit } from "../main.js" */
/** @import { LiveMatches, MatchSummary } from "../net/protocol.js" */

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
export function liveView({ root, signal }) {
  const content = h("div", {}, h("p", "loading", "Loading…"));
  const problem = h("p", { class: "problem", role: "status" });
  /** @type {string | null} */
  let shownIds = null;
  let paging = false;

  /** @param {LiveMatches} live */
  const show = ({ matches, nextPage }) => {
    if (matches.length === 0) {
      const text = h("p", {}, "Nobody is playing just now. A match shows here as it starts.");
      setChildren(content, h("div", "card empty", text, link("#/", "Start one", "primary")));
      return;
    }
    const list = h("ul", "card rows", ...matches.map(row));
    const more = moreButton(nextPage, async (page) => {
      paging = true;
      const older = await fetchLive(page);
      list.append(...older.matches.map(row));
      return older.nextPage;
    });
    setChildren(content, list, more);
  };

  const refresh = async () => {
    if (signal.aborted || paging) return;
    try {
      const live = document.hidden && shownIds !== null ? null : await fetchLive("");
      const ids = live?.matches.map(({ match }) => match.id).join() ?? shownIds;
      // The list stands still while the keyboard is in it.
      if (live && ids !== shownIds && !paging && !content.querySelector(":focus-visible")) {
        shownIds = ids;
        show(live);
      }
      setChildren(problem);
    } catch (failure) {
      setChildren(problem, `${causeOf(failure)} This page keeps trying.`);
    }
    setTimeout(refresh, REFRESH_MS);
  };

  root.className = "page";
  root.append(heading("Live matches"), problem, content);
  refresh();
}
