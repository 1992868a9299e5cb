// How a run of the player's ended, whether the seed bears it out, and the ways on.

import { identity } from "../../net/identity.js";
import { h } from "../../ui/dom.js";
import { actions, link } from "../../ui/notice.js";
import { reviewRoute } from "../../ui/places.js";
import { seedCheckLine } from "../../ui/result.js";
import { endText, figuresText, runRoute } from "../../ui/run-wording.js";
import { beatThisButton, isFleeting, replayRoute } from "./sharing.js";

/** @import { RunMirror } from "../../net/run-mirror.js" */
/** @import { RunRecord } from "../../net/run-types.js" */
/** @import { Child } from "../../ui/dom.js" */

/**
 * What a course makes of a run's end.
 * @typedef {object} Verdict
 * @property {string} [triumph] The headline, in place of how it ended.
 * @property {Child} [standing] Where the player now stands.
 * @property {HTMLElement} [wayOn] In place of playing again.
 */

/** @param {RunRecord[]} bests That a run holds. */
function bestsText(bests) {
  const tiles = bests.flatMap(({ tile }) => (tile > 0 ? String(tile) : []));
  const kinds = [
    tiles.length < bests.length && "your best score",
    tiles.length > 0 && `your best time to ${tiles.join(", ")}`,
  ];
  return kinds.filter(Boolean).join(" and ");
}

const nameOffer = () =>
  h(
    "p",
    "aside",
    h("a", { href: "#/account" }, "Take a name"),
    " to be listed under it. Your bests come with you.",
  );

/**
 * @param {RunMirror & { result: {} }} run
 * @param {Verdict} verdict
 * @param {HTMLElement} again
 * @param {AbortSignal} signal
 */
export function endCard(run, { triumph, standing, wayOn }, again, signal) {
  const { info, position, result } = run;
  const { end, bests } = result;
  const headline = triumph ?? endText(end);
  const figures = `${figuresText(position.score, position.moves, position.atMs)}.`;
  const news = bests.length > 0 ? ` It is ${bestsText(bests)}.` : "";
  const hasReplay = end !== "RUN_END_DAMAGED" && position.moves > 0;
  // Nobody should be sent a link that is about to die.
  const isKept = hasReplay && (bests.length > 0 || !isFleeting(end, position.moves));
  const runPage = link(runRoute(info.id), "Run's page");
  return h(
    "section",
    {
      class: `card result run-result ${triumph ? "near" : ""}`,
      tabindex: -1,
      "aria-label": `${headline}. ${figures}${news}`,
    },
    h("div", "verdict", h("h2", {}, headline), h("p", {}, figures, news)),
    actions(
      wayOn ?? again,
      hasReplay && link(reviewRoute("run", info.id), "Review"),
      hasReplay && link(replayRoute(info.id), "Replay"),
      isKept && runPage,
      isKept && beatThisButton(info.id),
    ),
    standing,
    hasReplay && seedCheckLine(() => run.audit(signal)),
    bests.length > 0 && !identity.named && nameOffer(),
  );
}
