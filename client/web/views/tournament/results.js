// A tournament's standings, bracket or cross-table, and matches, one at a time.
//
// Only the part on show has its lists fetched. In a large field nothing is fetched unasked.

import { isOver } from "../../net/tournament-feed.js";
import { bracket } from "../../ui/bracket.js";
import { crossTable } from "../../ui/cross-table.js";
import { h, setChildren } from "../../ui/dom.js";
import { isTimeAttack } from "../../ui/formats.js";
import { actions, button } from "../../ui/notice.js";
import { fetchedPairings, pairingRow, roundName } from "../../ui/pairings.js";
import { redraw } from "../../ui/redraw.js";
import { rankingNote, standingsTable } from "../../ui/standings.js";
import { counted } from "../../ui/wording.js";

/** @import { TournamentFeed } from "../../net/tournament-feed.js" */
/** @import { Pairing, Standing, Tournament } from "../../net/tournament-types.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Place } from "../../ui/places.js" */

/** @typedef {"Standings" | "Bracket" | "Cross-table" | "Matches"} Part */

const PAIRINGS_A_STEP = 100;

/**
 * @param {Tournament} tournament
 * @param {boolean} isSmall
 * @returns {Part[]} The first is shown until the visitor picks one.
 */
function partsOf({ settings: { format }, round }, isSmall) {
  if (round === 0 || isTimeAttack(format)) return ["Standings"];
  if (format === "TOURNAMENT_FORMAT_KNOCKOUT") return ["Bracket", "Standings", "Matches"];
  if (isSmall) return ["Standings", "Cross-table", "Matches"];
  return format === "TOURNAMENT_FORMAT_ARENA" ? ["Standings"] : ["Standings", "Matches"];
}

/** @type {(tournament: Tournament, pairings: Pairing[]) => Child[]} Newest first. */
function byRound(tournament, pairings) {
  /** @type {Map<string, HTMLElement[]>} */
  const rounds = new Map();
  for (const pairing of pairings.toSorted((a, b) => b.round - a.round || a.number - b.number)) {
    const name = roundName(tournament, pairing.round);
    if (!rounds.has(name)) rounds.set(name, []);
    rounds.get(name)?.push(pairingRow(pairing, tournament, false));
  }
  return [...rounds].flatMap(([name, rows]) => [
    name && h("h3", {}, name),
    h("ul", "card rows", ...rows),
  ]);
}

/**
 * The matches of a large field, a round at a time.
 * @param {AbortSignal} signal
 * @param {() => Tournament} latest
 */
function roundPicker(latest, signal) {
  const list = h("div");
  const load = () => {
    const round = Number(select.value);
    setChildren(list, fetchedPairings(latest(), { round }, signal).element);
  };
  const select = h("select", { "aria-label": "Round", change: load });
  const element = h("div", "option", actions(select, button("Update", load)), list);
  const update = () => {
    for (let round = select.length + 1; round <= latest().round; round++) {
      select.append(h("option", { value: round, selected: !list.firstChild }, `Round ${round}`));
    }
    if (!list.firstChild) load();
  };
  return { element, update };
}

export class Results {
  #tabs = h("div", { class: "tabs", role: "group", "aria-label": "Results" });
  #body = h("div", "results-body");
  #picker;
  element;

  #feed;
  #place;
  #tournament;
  /** @type {Standing | undefined} */
  #own;
  #wantsAll = false;
  #pairingsShown = PAIRINGS_A_STEP;

  /**
   * @param {TournamentFeed} feed
   * @param {Tournament} tournament
   * @param {Place} place
   * @param {AbortSignal} signal
   */
  constructor(feed, tournament, place, signal) {
    this.#feed = feed;
    this.#tournament = tournament;
    this.#place = place;
    this.#picker = roundPicker(() => this.#tournament, signal);
    this.element = h("section", "results", this.#tabs, this.#body, this.#picker.element);
  }

  /**
   * @param {Tournament} tournament
   * @param {Standing | undefined} own The visitor's row.
   */
  update(tournament, own) {
    this.#tournament = tournament;
    this.#own = own;
    const isSmall = this.#feed.keepsListsFresh;
    const parts = partsOf(tournament, isSmall);
    const part = parts.find((each) => each === this.#place.part) ?? parts[0];
    this.#fetchFor(part);

    this.#tabs.hidden = parts.length === 1;
    redraw(this.#tabs, ...parts.map((each) => this.#tab(each, each === part)));
    const isPicking = part === "Matches" && !isSmall;
    this.#picker.element.hidden = !isPicking;
    this.#body.hidden = isPicking;
    if (isPicking) this.#picker.update();
    else redraw(this.#body, ...this.#draw(part));
  }

  /** @param {Part} part */
  #fetchFor(part) {
    const feed = this.#feed;
    const { standings, entrants } = this.#tournament;
    const before = feed.wanted;
    feed.wanted = {
      standings: standings.length < entrants && (feed.keepsListsFresh || this.#wantsAll),
      pairings: part !== "Standings" && feed.keepsListsFresh,
    };
    const { wanted } = feed;
    if ((wanted.standings && !before.standings) || (wanted.pairings && !before.pairings)) {
      feed.refresh();
    }
  }

  /** @type {(part: Part, isShown: boolean) => HTMLElement} */
  #tab(part, isShown) {
    const click = () => {
      this.#place.part = part;
      this.update(this.#tournament, this.#own);
      [...this.#tabs.querySelectorAll("button")].find(({ name }) => name === part)?.focus();
    };
    const current = isShown ? "true" : undefined;
    return h("button", { type: "button", name: part, "aria-current": current, click }, part);
  }

  /** @type {(part: Part) => Child[]} */
  #draw(part) {
    if (part === "Standings") return this.#standings();
    const tournament = this.#tournament;
    const { standings, pairings } = this.#feed;
    const you = this.#own?.entrant;
    if (!pairings) return [h("p", "card empty", "Loading…")];
    if (part === "Cross-table") return crossTable(tournament, standings, pairings, you);
    if (part === "Bracket") {
      const options = { standings, highlight: you, links: true };
      return [h("div", "card bracket-card", bracket(tournament, pairings, options))];
    }
    const showMore = () => {
      this.#pairingsShown += PAIRINGS_A_STEP;
      this.update(this.#tournament, this.#own);
    };
    return [
      ...byRound(tournament, pairings.slice(-this.#pairingsShown)),
      pairings.length > this.#pairingsShown && h("div", "more", button("Show more", showMore)),
    ];
  }

  /** @returns {Child[]} */
  #standings() {
    const tournament = this.#tournament;
    const { entrants, startedAt } = tournament;
    const { standings, keepsListsFresh } = this.#feed;
    const own = this.#own;
    if (entrants === 0) {
      return [
        h("p", "card empty", isOver(tournament) ? "Nobody entered." : "Nobody has entered yet."),
      ];
    }
    const isOwnListed = standings.some(({ entrant }) => entrant === own?.entrant);
    const rows = own && !isOwnListed && startedAt ? [...standings, own] : standings;
    const showAll = () => {
      this.#wantsAll = true;
      this.update(this.#tournament, this.#own);
      this.#feed.refresh();
    };
    const pushed = tournament.standings.length;
    const isPartial = standings.length < entrants;
    const mayBeOld = standings.length > pushed && !isOver(tournament);
    const label = mayBeOld ? "Update" : `Show all ${counted(entrants, "player")}`;
    const hint = isTimeAttack(tournament.settings.format)
      ? "A run can be viewed and replayed once it has ended."
      : "Press a name for that player's matches and replays.";
    const note = mayBeOld ? `Only the first ${pushed} are live. ` : "";
    return [
      h("div", "card standings-card", standingsTable(tournament, rows, own?.entrant)),
      h(
        "div",
        { class: "more aside", hidden: keepsListsFresh || !(isPartial || mayBeOld) },
        note,
        button(label, showAll),
      ),
      startedAt && h("p", "aside", hint),
      rankingNote(tournament),
    ];
  }
}
