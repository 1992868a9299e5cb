// The lists of tournaments: the visitor's own, the open, running and finished ones, and one player's.

import { fetchTournaments } from "../../net/api.js";
import { NO_TOURNAMENTS } from "../../net/entries.js";
import { HostConnection } from "../../net/host-connection.js";
import { identity } from "../../net/identity.js";
import { h, heading, setChildren, setText } from "../../ui/dom.js";
import { nextOf } from "../../ui/entry.js";
import { PagedList } from "../../ui/listing.js";
import { causeOf, failureNotice, isNotFound, link, notice } from "../../ui/notice.js";
import { redraw } from "../../ui/redraw.js";
import { loadStylesheet } from "../../ui/stylesheet.js";
import { listedRow, playedRow, tournamentRow } from "../../ui/tournament-summary.js";
import { sentence } from "../../ui/wording.js";
import { codeForm } from "../home.js";

/** @import { Visit } from "../../main.js" */
/** @import { Tournament } from "../../net/tournament-types.js" */
/** @import { ListMemory } from "../../ui/listing.js" */

await loadStylesheet("tournament");

/** Three requests in this time, from each of 40 pupils, are a quarter of what an address may make. */
const REFRESH_MS = 5000;

export const noTournamentsNotice = () =>
  notice("No tournaments here", sentence(NO_TOURNAMENTS), link("#/", "Home", "primary"));

/**
 * @param {string} title
 * @param {{ state?: string, player?: string }} which
 * @param {ListMemory} memory
 * @param {AbortSignal} signal
 */
function listSection(title, which, memory, signal) {
  const rows = h("ul", "card rows");
  const element = h(
    "section",
    { class: "option", hidden: true },
    title && h("h2", {}, title),
    rows,
  );
  const list = new PagedList(
    rows,
    {
      async fetchPage(paging) {
        const { tournaments, nextPage } = await fetchTournaments(which, paging, signal);
        return { items: tournaments, nextPage };
      },
      keyOf: ({ id }) => id,
      /** @param {Tournament} tournament */
      rowOf: (tournament) => (which.player ? playedRow(tournament) : listedRow(tournament)),
      onShown: (tournaments) => (element.hidden = tournaments.length === 0),
    },
    memory,
  );
  element.append(list.more);
  return { element, list };
}

/** @param {Visit} visit The tournaments that the visitor hosts or has entered, listed or not. */
function ownSection({ participant, signal }) {
  const { named } = identity;
  const host = named && !named.refused ? new HostConnection(named.token, signal) : null;
  const rows = h("ul", "card rows");
  const element = h("section", "option", h("h2", {}, "Yours"), rows);
  const update = () => {
    const { status, isUpToDate } = participant;
    const told = isUpToDate ? undefined : host?.status?.entries;
    // A browser does not connect for an entry with nothing to play, so what it has stored may be old.
    const stored = (status.entries ?? []).filter(
      ({ next }) => isUpToDate || next !== "NEXT_NOTHING",
    );
    const entries = told ?? stored;
    const hosted = host?.status?.hosted ?? status.hosted ?? [];
    const byId = new Map([...hosted, ...entries].map((each) => [each.tournamentId, each]));
    const items = [...byId].map(([id, { title, state }]) => {
      const entry = entries.find(({ tournamentId }) => tournamentId === id);
      const roles = [
        hosted.some(({ tournamentId }) => tournamentId === id) && "You are the host",
        entry && nextOf(entry, status)[0],
      ];
      return tournamentRow({ id, title, state }, roles.filter(Boolean).join(" · "));
    });
    element.hidden = items.length === 0;
    redraw(rows, ...items);
  };
  host?.addEventListener("change", update);
  participant.addEventListener("change", update, { signal });
  update();
  return element;
}

/** @param {Visit} visit */
export async function tournamentsView(visit) {
  const { root, signal, place } = visit;
  const memories = (place.lists ??= [{}, {}, {}]);
  const sections = ["Open", "Running", "Finished"].map((title, index) =>
    listSection(title, { state: title.toLowerCase() }, memories[index], signal),
  );
  const problem = h("p", { class: "problem", role: "status" });
  const empty = h("p", "card empty", "Loading…");

  /** @param {"open" | "refresh"} how */
  const load = async (how) => {
    if (signal.aborted) return;
    try {
      if (how === "open" || !document.hidden)
        await Promise.all(sections.map(({ list }) => list[how]()));
      setText(problem, "");
      setText(empty, "No tournament is listed yet. Yours can be ready in half a minute.");
      empty.hidden = sections.some(({ element }) => !element.hidden);
    } catch (failure) {
      if (signal.aborted) return;
      if (isNotFound(failure)) {
        setChildren(root, noTournamentsNotice());
        return;
      }
      setText(problem, `${causeOf(failure)} This page keeps trying.`);
    }
    setTimeout(load, REFRESH_MS, "refresh");
  };

  root.className = "page";
  root.append(
    heading("Tournaments"),
    h(
      "div",
      "filters",
      link("#/tournaments/new", "Host a tournament", "primary"),
      codeForm("A tournament's code"),
    ),
    problem,
    ownSection(visit),
    empty,
    ...sections.map(({ element }) => element),
  );
  await load("open");
}

/** @param {Visit} visit */
export async function playedTournamentsView({ root, signal, place, args: [player] }) {
  const { element, list } = listSection("", { player }, place, signal);
  root.className = "page";
  root.append(h("p", "loading", "Loading…"));
  try {
    await list.open();
    const none = element.hidden && h("p", "card empty", "None yet.");
    if (!signal.aborted) setChildren(root, heading(`Tournaments of ${player}`), none, element);
  } catch (failure) {
    if (!signal.aborted) setChildren(root, failureNotice(failure, link("#/", "Home")));
  }
}
