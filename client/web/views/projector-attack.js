// What the projector shows beside the standings of a time attack, which has no matches.

import { attackGoalOf, bestRunText } from "../ui/formats.js";
import { message } from "./projector-panel.js";

/** @import { Tournament } from "../net/tournament-types.js" */
/** @import { Panel } from "./projector-panel.js" */

/** @type {(tournament: Tournament) => [title: string, text?: string]} */
function wordsOf({ settings, standings, end }) {
  if (end !== "TOURNAMENT_END_UNSPECIFIED") return ["Counting the last runs"];
  const [leader] = standings;
  if (!leader?.points) return [attackGoalOf(settings), "Play as many runs as you like."];
  if (settings.targetTile && leader.timeMs === undefined) {
    return [`Nobody has ${settings.targetTile} yet`, `${leader.player.name} has the most points.`];
  }
  return [`To beat: ${bestRunText(leader)}`, `${leader.player.name} leads.`];
}

/** @type {(panel: Panel, tournament: Tournament) => void} */
export function showMarkToBeat(panel, tournament) {
  const words = wordsOf(tournament);
  panel.show(words, () => message(...words));
}
