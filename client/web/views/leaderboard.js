// A mode's ladder, of people or of bots.

import { MODES } from "../game/rules.js";
import { fetchLeaderboard } from "../net/api.js";
import { saved } from "../net/saved.js";
import { h, heading, setChildren } from "../ui/dom.js";
import { moreButton, playerName, tabs } from "../ui/listing.js";
import { failureNotice, link } from "../ui/notice.js";
import { MODE_NAMES, ratingText } from "../ui/wording.js";

/** @import { Visit } from "../main.js" */
/** @import { Player } from "../net/protocol.js" */

/** @type {(mode: string, bots: boolean) => string} */
const routeOf = (mode, bots) => `#/leaderboard/${mode}${bots ? "/bots" : ""}`;

/**
 * @param {Player} player
 * @param {number} place
 */
const row = (player, place) =>
  h(
    "tr",
    { class: player.name === saved.identity.get()?.name ? "you" : undefined },
    h("td", {}, h("span", { class: "place", "data-place": place }, String(place))),
    h("th", { scope: "row" }, playerName(player)),
    h("td", "aside", String(player.rating?.matches ?? 0)),
    h("td", {}, player.rating && h("b", {}, ratingText(player.rating))),
  );

/**
 * @param {string} mode
 * @param {boolean} bots
 */
async function ladder(mode, bots) {
  const body = h("tbody");
  /** @param {string} page */
  const load = async (page) => {
    const { players, nextPage } = await fetchLeaderboard(mode, bots, page);
    for (const player of players) body.append(row(player, body.rows.length + 1));
    return nextPage;
  };
  const more = moreButton(await load(""), load);
  if (body.rows.length === 0) {
    const text = `Nobody is rated yet. It takes a quick match between two ${bots ? "bots" : "players"} with names.`;
    return [
      h("div", "card empty", h("p", {}, text), !bots && link("#/", "Be the first", "primary")),
    ];
  }
  const columns = ["#", "Player", "Matches", "Rating"].map((name) =>
    h("th", { scope: "col" }, name),
  );
  return [
    h("div", "card rows", h("table", "ladder", h("thead", {}, h("tr", {}, ...columns)), body)),
    more,
    h("p", "aside", "A rating with a question mark is provisional, and ranks below the others."),
  ];
}

/** @param {Visit} visit */
export async function leaderboardView({ root, signal, args: [mode = "battle", botsPart] }) {
  const bots = Boolean(botsPart);
  const content = h("div", {}, h("p", "loading", "Loading…"));
  const names = MODES.map((each) => MODE_NAMES[each]);
  root.className = "page";
  root.append(
    heading("Leaderboard"),
    h(
      "div",
      "filters",
      tabs(
        "Mode",
        names.map((name) => [routeOf(name.toLowerCase(), bots), name, name.toLowerCase() === mode]),
      ),
      tabs("Kind of player", [
        [routeOf(mode, false), "People", !bots],
        [routeOf(mode, true), "Bots", bots],
      ]),
    ),
    content,
  );
  try {
    setChildren(content, ...(await ladder(mode, bots)));
  } catch (failure) {
    if (!signal.aborted) setChildren(root, failureNotice(failure));
  }
}
