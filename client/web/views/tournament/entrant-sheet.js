// One entrant's matches or best run, laid over the tournament's page.

import { h } from "../../ui/dom.js";
import { achievementOf, isTimeAttack } from "../../ui/formats.js";
import { actions, button, link } from "../../ui/notice.js";
import { fetchedPairings } from "../../ui/pairings.js";
import { playerName } from "../../ui/plate.js";
import { runRoute } from "../../ui/run-wording.js";
import { counted } from "../../ui/wording.js";

/** @import { TournamentFeed } from "../../net/tournament-feed.js" */
/** @import { Standing, Tournament } from "../../net/tournament-types.js" */

/** @param {Standing} standing In a time attack. */
function bestRun(standing) {
  const { runId, runs = 0 } = standing;
  if (!runId) return h("p", {}, "No run yet.");
  const text = `${achievementOf(standing)}, the best of ${counted(runs, "run")}.`;
  return h("div", "option", h("p", {}, text), actions(link(runRoute(runId), "View the run")));
}

/**
 * @param {TournamentFeed} feed
 * @param {Tournament} tournament
 * @param {Standing} standing
 * @param {(() => void) | null} remove For the host.
 * @param {AbortSignal} signal
 */
export function entrantSheet(feed, tournament, standing, remove, signal) {
  const { entrant, player } = standing;
  const life = new AbortController();
  const matches = isTimeAttack(tournament.settings.format)
    ? null
    : fetchedPairings(tournament, { entrant }, life.signal);
  const askToRemove = () => {
    sheet.close();
    remove?.();
  };
  /** @type {HTMLDialogElement} */
  const sheet = h(
    "dialog",
    {
      class: "card sheet entrant-sheet",
      "aria-label": `${matches ? "Matches" : "Best run"} of ${player.name}`,
      click: ({ target }) => target === sheet && sheet.close(),
      close: () => {
        life.abort();
        sheet.remove();
      },
    },
    h(
      "header",
      {},
      h("h2", {}, playerName(player)),
      actions(button("Close", () => sheet.close(), "primary")),
    ),
    h(
      "div",
      {},
      matches?.element ?? bestRun(standing),
      remove && actions(button("Remove this player", askToRemove)),
    ),
  );

  /** All that the server has pushed about this entrant's results and pairing. */
  const pushed = () => {
    const { wins, draws, losses } = feed.standings.find((each) => each.entrant === entrant) ?? {};
    const pairing = feed.tournament?.current.find(({ entrants }) => entrants.includes(entrant));
    return JSON.stringify([wins, draws, losses, pairing]);
  };
  let last = pushed();
  const refreshIfChanged = () => {
    if (feed.keepsListsFresh && pushed() !== last) matches?.refresh();
    last = pushed();
  };
  feed.addEventListener("change", refreshIfChanged, { signal: life.signal });
  signal.addEventListener("abort", () => life.abort(), { signal: life.signal });
  return sheet;
}
