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
/** @import { Child } from "../ui/dom.js" */
/** @import { Page } from "../ui/listing.js" */

/** @type {(mode: string, bots: boolean) => string} */
const routeOf = (mode, bots) => `#/leaderboard/${mode}${bots ? "/bots" : ""}`;

/** The name of a dead token may be another player's by now. */
const ownName = () => (identity.named?.refused ? undefined : identity.named?.name);

/** @typedef {Player & { place?: number }} Rung A house level takes no place. */

/** @param {Player} player */
const ratingOf = ({ rating }) => rating?.value ?? 0;

/**
 * Puts each house level before the first player who is below it. A level that is below all these
 * players waits for the last page, since more of them may come before it.
 * @param {Page<Player>} list
 * @param {Player[]} house Highest first.
 * @returns {Rung[]}
 */
function rungsOf({ items, nextPage }, house) {
  const levels = [...house];
  const rungs = [];
  for (const [index, player] of items.entries()) {
    const above = levels.filter((level) => ratingOf(level) > ratingOf(player));
    rungs.push(...levels.splice(0, above.length), { ...player, place: index + 1 });
  }
  return nextPage ? rungs : [...rungs, ...levels];
}

/** @param {Player} level */
const houseRow = (level) =>
  h(
    "tr",
    "house",
    h("td"),
    h("th", { scope: "row" }, playerName(level)),
    h("td", {}, h("span", "tag plain", "Fixed")),
    h("td", {}, level.rating && ratingText(level.rating)),
  );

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

/** @type {(bots: boolean, hasHouse: boolean) => Child[]} */
function howToBeFirst(bots, hasHouse) {
  const way = `It takes a quick match between two ${bots ? "bots" : "players"} with names`;
  if (hasHouse) {
    const command = h("code", {}, "tilebout bot --name mybot --or-house");
    return [h("p", {}, `No bot has a rank yet. ${way}, or one against the house:`), command];
  }
  const first = !bots && link("#/", "Be the first", "primary");
  return [h("p", {}, `Nobody is rated yet. ${way}.`), first];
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
  const houseNote = h(
    "p",
    "aside ladder-note",
    "The house bots have fixed ratings, and take no rank.",
  );
  const empty = h("div", "card empty ladder-note");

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
        const { players, nextPage, house } = await fetchLeaderboard(mode, bots, paging, signal);
        place.house = house;
        return { items: players, nextPage };
      },
      arrange: (list) => rungsOf(list, place.house ?? []),
      keyOf: ({ name }) => name,
      rowOf: (/** @type {Rung} */ rung) => (rung.place ? row(rung, rung.place) : houseRow(rung)),
      onShown(players) {
        const hasHouse = Boolean(place.house?.length);
        note.hidden = players.length === 0;
        houseNote.hidden = !hasHouse;
        table.hidden = note.hidden && !hasHouse;
        empty.hidden = !note.hidden;
        setChildren(empty, ...howToBeFirst(bots, hasHouse));
        showOwnRow();
      },
    },
    place,
  );
  await list.open();
  identity.addEventListener("change", () => list.open(), { signal });
  return [table, list.more, note, houseNote, empty];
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
