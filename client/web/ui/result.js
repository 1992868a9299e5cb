// Who won and why, and whether the seed bears it out.

import { SEATS } from "../game/position.js";
import { houseLevelOf, whyUncheckable } from "../game/rules.js";
import { tournamentIdOf } from "../net/entries.js";
import { announce, h, setChildren } from "./dom.js";
import { button, causeOf } from "./notice.js";
import { tournamentRoute } from "./places.js";
import { ratingStep, scoreText, sentence, verdictOf } from "./wording.js";

/** @import { MatchInfo, Result } from "../net/protocol.js" */
/** @import { Child } from "./dom.js" */

/** @param {MatchInfo} info Of a tournament's match. It is plain text if the tournament is not known. */
export function roundLink(info, words = "Tournament round") {
  const id = tournamentIdOf(info);
  const round = info.tournament?.round;
  const text = round ? `${words} ${round}` : "Arena";
  return id ? h("a", { href: tournamentRoute(id) }, text) : text;
}

/** @typedef {() => Promise<string | null>} Check Gives the first difference, or null for none. */

/** @type {(info: MatchInfo, result: Result, check: Check) => HTMLElement} */
export const seedCheck = (info, result, check) =>
  seedCheckLine(check, whyUncheckable(info, result));

/**
 * @param {Check} check
 * @param {string | null} obstacle Why it cannot be made, if that is so.
 */
export function seedCheckLine(check, obstacle = null) {
  const element = h("p", "seed-check");
  /** @type {(state: string, text: string, extra?: Child) => void} */
  const show = (state, text, extra) => {
    element.dataset.state = state;
    setChildren(element, text, extra);
    if (state !== "checking") announce(text);
  };
  const run = async () => {
    show("checking", "Checking the seed…");
    try {
      const difference = await check();
      if (difference) show("wrong", `Not verified: ${difference}.`);
      else show("verified", "Verified: every tile came from the committed seed.");
    } catch (failure) {
      show("unknown", `Not checked. ${causeOf(failure)}`, button("Check again", run));
    }
  };
  if (obstacle) show("unknown", `Not checked. ${sentence(obstacle)}`);
  else run();
  return element;
}

/**
 * @param {MatchInfo} info
 * @param {Result} result
 * @param {number | null} you The viewer's seat.
 * @param {...Child} extras
 */
export function resultCard(info, result, you, ...extras) {
  const { headline, why } = verdictOf(info, result, you);
  const changes = SEATS.filter((seat) => result.ratingChanges[seat] && (you ?? seat) === seat).map(
    (seat) => {
      const change = result.ratingChanges[seat];
      const whose = seat === you ? "Your rating" : info.players[seat].name;
      const step = houseLevelOf(info.players[seat]) ? "fixed" : ratingStep(change);
      return `${whose}: ${Math.round(change.after)} (${step})`;
    },
  );
  const scores = (you === 1 ? result.scores.toReversed() : result.scores).map(scoreText);
  const score = scores.length > 0 ? [`Score: ${scores.join(" to ")}.`] : [];
  const round = info.tournament && h("span", "tournament-round", roundLink(info));
  const nearWon = result.winner === (you ?? 0);
  return h(
    "section",
    {
      class: `card result ${result.winner === undefined ? "" : nearWon ? "near" : "far"}`,
      tabindex: -1,
      "aria-label": [`${headline}.`, why, ...score, ...changes].join(" "),
    },
    h(
      "div",
      "verdict",
      h("h2", {}, headline),
      h("p", {}, why, ...changes.map((text) => h("span", "rating-change", text)), round),
    ),
    ...extras,
  );
}
