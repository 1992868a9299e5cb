// What the back button returns to: the rows and the scroll of each entry in the tab's history.
//
// The rows themselves are kept in memory. After a reload only their number is known, and the view
// fetches that many.

import { saved } from "../net/saved.js";

/** @import { Mode, Player, Profile, RatingChange } from "../net/protocol.js" */
/** @import { RunRecord } from "../net/run-types.js" */
/** @import { Child } from "./dom.js" */
/** @import { ListMemory } from "./listing.js" */

/**
 * @typedef {object} ViewMemory
 * @property {number} entry
 * @property {number} scrollY
 * @property {Player[]} [house] The levels that stand on the bots' ladder.
 * @property {Player} [own] The visitor's row of a ladder.
 * @property {RunRecord} [ownRecord] The visitor's entry in a table of records.
 * @property {Profile} [profile]
 * @property {Child[]} [runs] A profile's newest.
 * @property {ListMemory[]} [lists] Of a view that has several.
 * @property {string} [part] The part of a tournament's results that is shown.
 * @property {number} [entrant] The one whose matches are shown.
 * @property {Mode} [mode] The one that a profile charts.
 * @property {{ played: number, changes: (RatingChange & { mode: Mode })[] }} [history] As of that
 *   many rated matches.
 * @typedef {ViewMemory & ListMemory} Place
 */

/** Past this the least recently seen is forgotten. */
const MAX_PLACES = 20;

/** @type {Place[]} */
let places = saved.places.get() ?? [];

history.scrollRestoration = "manual";

/** @param {AbortSignal} signal Aborted as the visitor leaves, with the view still on the screen. */
export function enterPlace(signal) {
  if (!history.state?.entry) history.replaceState({ entry: Math.random() }, "");
  const { entry } = history.state;
  /** @type {Place} */
  const place = places.find((each) => each.entry === entry) ?? { entry, scrollY: 0 };
  places = [...places.filter((each) => each !== place), place].slice(-MAX_PLACES);

  let isRestored = false;
  const save = () => {
    if (isRestored) place.scrollY = scrollY;
    saved.places.set(
      places.map(({ entry, scrollY, rows, mode }) => ({ entry, scrollY, rows, mode })),
    );
  };
  signal.addEventListener("abort", save);
  addEventListener("pagehide", save, { signal });

  const restoreScroll = () => {
    if (signal.aborted) return;
    if (place.scrollY > 0) scrollTo(0, place.scrollY);
    isRestored = true;
  };
  return { place, restoreScroll };
}

/** The address's route, without the punctuation that a sentence around a link leaves on it. */
export function currentPath() {
  let path = location.hash.replace(/^#\/?/, "");
  try {
    path = decodeURIComponent(path);
  } catch {
    // A stray % stays as it is.
  }
  return path.trim().replace(/[^\p{L}\p{N}_-]+$/u, "");
}

/** @param {string} id */
export const tournamentRoute = (id) => `#/t/${encodeURIComponent(id)}`;

/** @type {(kind: "match" | "run" | "practice", id: string) => string} */
export const reviewRoute = (kind, id) => `#/review/${kind}/${encodeURIComponent(id)}`;
