// A tournament on a screen in front of a room. It needs no touch from before the start to the winners,
// and it connects only as guests of its own.

import { isOver, TournamentFeed } from "../net/tournament-feed.js";
import { h, setChildren, setText } from "../ui/dom.js";
import { isTimeAttack, isTimed } from "../ui/formats.js";
import { loadStylesheet } from "../ui/stylesheet.js";
import { sentence } from "../ui/wording.js";
import { showMarkToBeat } from "./projector-attack.js";
import { fullScreenButton, keepAwake } from "./projector-display.js";
import { Invitation } from "./projector-entry.js";
import { Header } from "./projector-header.js";
import { MatchGrid } from "./projector-matches.js";
import { fitText, message, Panel } from "./projector-panel.js";
import { newsOf, showRound } from "./projector-round.js";
import { showStandings } from "./projector-standings.js";
import { cancellation, winners } from "./projector-winners.js";

/** @import { Visit } from "../main.js" */
/** @import { Tournament } from "../net/tournament-types.js" */

/** The last results stay for up to this long before the winners take their place. */
const LAST_RESULTS_MS = 6000;
/** Nothing but the matches, which draw themselves, changes faster than once a second. */
const REDRAW_MS = 250;

await Promise.all(
  ["projector", "projector-entry", "projector-match", "projector-results"].map(loadStylesheet),
);

class Screen {
  #feed;
  #header = new Header();
  #body = h("div", "screen-body");
  #news = h("p", "screen-news one-line");
  #standings = new Panel("screen-standings");
  #main = new Panel("screen-main");
  #side = h("div", "screen-side");
  #matches = new MatchGrid();
  #invitation;
  element = h("div", { id: "projector" }, this.#header.element, this.#body, this.#news);

  /**
   * @param {TournamentFeed} feed
   * @param {AbortSignal} signal
   */
  constructor(feed, signal) {
    this.#feed = feed;
    this.#invitation = new Invitation(signal);
    this.element.append(fullScreenButton(this.element, signal));
    signal.addEventListener("abort", () => this.#matches.clear());
  }

  draw() {
    const { tournament, error, loss } = this.#feed;
    const isMissing = error?.code === "ERROR_CODE_NOT_FOUND";
    const trouble = loss?.cause ?? (isMissing ? undefined : error?.message);
    this.element.classList.toggle("troubled", trouble !== undefined);
    this.#header.show(isMissing ? null : tournament, this.#feed);

    let news = "";
    if (isMissing) this.#showAlone("missing", () => message("Not found", sentence(error.message)));
    else if (!tournament) this.#showAlone("finding", () => message("Finding the tournament…"));
    else news = this.#showTournament(tournament);

    let text = trouble ? `Reconnecting. ${sentence(trouble)} This screen keeps trying.` : news;
    if (loss?.final) text = `${sentence(loss.cause)} Reload this page after that.`;
    if (text === this.#news.textContent) return;
    setText(this.#news, text);
    fitText(this.#news);
  }

  /**
   * @param {Tournament} tournament
   * @returns {string} The line for the foot of the screen.
   */
  #showTournament(tournament) {
    const feed = this.#feed;
    if (tournament.state === "TOURNAMENT_STATE_CANCELLED") {
      this.#showAlone("cancelled", () => cancellation(tournament));
      return "";
    }
    if (tournament.state === "TOURNAMENT_STATE_OPEN") {
      this.#arrange(this.#body, this.#invitation.large, this.#invitation.entrants.element);
      this.#invitation.show(tournament, feed.standings);
      return "";
    }

    const isLate = isOver(tournament) && performance.now() > feed.toldAt + LAST_RESULTS_MS;
    if (isLate) this.#matches.clear();
    else this.#matches.follow(tournament, feed.toldAt);
    const { isEmpty } = this.#matches;

    const wayIn = tournament.openToEntry ? [this.#invitation.small] : [];
    this.#body.dataset.format = tournament.settings.format;
    this.#arrange(this.#side, this.#standings.element, ...wayIn);
    this.#arrange(this.#body, this.#side, isEmpty ? this.#main.element : this.#matches.element);
    if (tournament.openToEntry) this.#invitation.show(tournament, []);
    showStandings(this.#standings, feed);

    if (!isEmpty) return isOver(tournament) ? "" : newsOf(tournament, feed);
    if (isOver(tournament)) {
      const { standings } = feed;
      this.#main.show(["winners", standings], () => winners(tournament, standings));
    } else if (isTimeAttack(tournament.settings.format)) showMarkToBeat(this.#main, tournament);
    else showRound(this.#main, tournament, feed);
    return "";
  }

  /** @type {(key: string, build: () => HTMLElement) => void} */
  #showAlone(key, build) {
    this.#matches.clear();
    this.#arrange(this.#body, this.#main.element);
    this.#main.show(key, build);
  }

  /**
   * Leaves the parts alone if they are in place, because moving one starts its animations anew.
   * @param {HTMLElement} parent
   * @param {...HTMLElement} parts
   */
  #arrange(parent, ...parts) {
    const { children } = parent;
    if (parts.length === children.length && parts.every((part, at) => part === children[at]))
      return;
    setChildren(parent, ...parts);
    fitText(this.element);
  }
}

/** @param {Visit} visit */
export function projectorView({ root, args, signal, participant }) {
  // A tab that came here with the player's connection would be taken to their next match.
  participant.pause();
  const feed = new TournamentFeed(args[0], signal, { standings: true, pairings: true });
  const screen = new Screen(feed, signal);
  root.append(screen.element);
  feed.addEventListener("change", () => {
    // An arena has no rounds to show, and its pairings are many. A time attack has neither.
    feed.wanted.pairings = !isTimed(feed.tournament?.settings.format);
    screen.draw();
  });
  addEventListener("resize", () => fitText(screen.element), { signal });
  const timer = setInterval(() => screen.draw(), REDRAW_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  keepAwake(signal);
}
