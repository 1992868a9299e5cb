// A mode's ladder, of people or of bots.

import { MODES } from "../game/rules.js";
import { fetchLeaderboard, fetchProfile } from "../net/api.js";
import { identity } from "../net/identity.js";
import { h, heading, setChildren } from "../ui/dom.js";
import { PagedList, tabs } from "../ui/listing.js";
import { failureNotice, link } from "../ui/notice.js";
import { playerName } from "../ui/plate.js";
import { modeName, ratingText } from "../ui/wording.js";

/** @import { Visit } from "../main.js" */
/** @import { Player } from "../net/protocol.js" */

/** @type {(mode: string, bots: boolean) => string} */
const routeOf = (mode, bots) => `#/leaderboard/${mode}${bots ? "/bots" : ""}`;

/** The name of a dead token may be another player's by now. */
const ownName = () => (identity.named?.refused ? undefined : identity.named?.name);

/**
 * @param {Player} player
 * @param {number} place
 */
const row = (player, place) =>
  h(
    "tr",
    { class: player.name === ownName() ? "you" : undefined },
    h("td", {}, h("span", { class: "place", "data-place": place }, String(place))),
    h("th", { scope: "row" }, playerName(player)),
    h("td", "aside", String(player.rating?.matches ?? 0)),
    h("td", {}, player.rating && h("b", {}, ratingText(player.rating))),
  );

/**
 * @param {string} mode
 * @param {boolean} bots
 * @param {AbortSignal} signal
 * @returns {Promise<Player | undefined>} The visitor, with a rank, if they are on this ladder.
 */
async function fetchOwnStanding(mode, bots, signal) {
  const name = ownName();
  // The ladder is worth showing without it.
  const profile = name && (await fetchProfile(name, { limit: 1 }, signal).catch(() => null));
  if (!profile || profile.player.bot !== bots) return undefined;
  const rating = profile.ratings.find((each) => modeName(each.mode).toLowerCase() === mode);
  return rating?.rank ? { ...profile.player, rating } : undefined;
}

/**
 * @param {string} mode
 * @param {boolean} bots
 * @param {Visit} visit
 */
async function ladder(mode, bots, { signal, place }) {
  const [body, foot] = [h("tbody"), h("tfoot")];
  const columns = ["#", "Player", "Matches", "Rating"].map((name) =>
    h("th", { scope: "col" }, name),
  );
  const head = h("thead", {}, h("tr", {}, ...columns));
  const table = h("div", "card rows", h("table", "ladder", head, body, foot));
  const note = h(
    "p",
    "aside",
    "A rating with a question mark is provisional, and ranks below the others.",
  );
  const empty = h(
    "div",
    "card empty",
    h(
      "p",
      {},
      `Nobody is rated yet. It takes a quick match between two ${bots ? "bots" : "players"} with names.`,
    ),
    !bots && link("#/", "Be the first", "primary"),
  );

  const showOwnRow = () => {
    const { own } = place;
    const isBelow = own && own.name === ownName() && !body.querySelector(".you");
    setChildren(foot, isBelow && row(own, own.rating?.rank ?? 0));
  };
  const list = new PagedList(
    body,
    {
      async fetchPage(paging) {
        if (!paging.page) {
          fetchOwnStanding(mode, bots, signal).then((own) => {
            if (signal.aborted) return;
            place.own = own;
            showOwnRow();
          });
        }
        const { players, nextPage } = await fetchLeaderboard(mode, bots, paging, signal);
        return { items: players, nextPage };
      },
      keyOf: ({ name }) => name,
      rowOf: (player, index) => row(player, index + 1),
      onShown(players) {
        table.hidden = note.hidden = players.length === 0;
        empty.hidden = !table.hidden;
        showOwnRow();
      },
    },
    place,
  );
  await list.open();
  identity.addEventListener("change", () => list.open(), { signal });
  return [empty, table, list.more, note];
}

/** @param {Visit} visit */
export async function leaderboardView(visit) {
  const { root, signal } = visit;
  const [mode = MODES[0].name.toLowerCase(), botsPart] = visit.args;
  const bots = Boolean(botsPart);
  const content = h("div", {}, h("p", "loading", "Loading…"));
  const names = MODES.map(({ name }) => name);
  root.className = "page";
  root.append(
    h("div", "filters", heading("Leaderboard"), link("#/records", "Solo records")),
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
    setChildren(content, ...(await ladder(mode, bots, visit)));
  } catch (failure) {
    if (!signal.aborted) setChildren(root, failureNotice(failure));
  }
}
