// A finished run, played again from its seed. What shows is what the check itself computed.

import { notesOfRun } from "../game/bot-notes.js";
import { verifyRun } from "../game/verify-run.js";
import { fetchRun } from "../net/run-api.js";
import { copyButton, linkTo } from "../ui/copy.js";
import { h, setChildren } from "../ui/dom.js";
import { actions, failureNotice, link, notice } from "../ui/notice.js";
import { reviewRoute } from "../ui/places.js";
import { playerName } from "../ui/plate.js";
import { proof } from "../ui/proof.js";
import { seedCheckLine } from "../ui/result.js";
import { runPlayer } from "../ui/run-player.js";
import { earlyEndText, ghostRoute, runRoute } from "../ui/run-wording.js";
import { dateText, sentence } from "../ui/wording.js";

/** @import { RunTimeline } from "../game/run-timeline.js" */
/** @import { Visit } from "../main.js" */
/** @import { RunReplay } from "../net/run-types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Origin } from "../ui/proof.js" */

const PROMISE =
  "The server announced the seed's SHA-256 before the run, and the player then added random bytes.";

/**
 * Keeps nothing of `replay`, whose moves take far more memory than the timeline.
 * @param {RunReplay} replay
 * @param {{ difference: string | null, timeline: RunTimeline }} checked
 * @param {{ waysOn: Child[], origin: Origin }} source
 * @param {AbortSignal} signal
 */
export function runStage(replay, { difference, timeline }, { waysOn, origin }, signal) {
  const { player, createdAt, seedCommitment } = replay.run;
  const terms = [
    ["Commitment", seedCommitment],
    ["Seed", replay.seed],
    ["Entropy", replay.entropy],
  ];
  const doubt = difference ? "Not verified" : replay.struck && "Struck";
  const subtitle = [
    doubt && h("span", "problem", `${doubt} · `),
    playerName(player),
    createdAt && ` · ${dateText(createdAt)}`,
  ];
  const earlyEnd = earlyEndText(replay);
  const below = [
    earlyEnd && h("p", "early-end", earlyEnd),
    replay.struck && h("p", "problem", "The operator has struck this run. It counts for nothing."),
    seedCheckLine(async () => difference),
    actions(...waysOn),
    proof(PROMISE, terms, origin),
  ];
  return runPlayer(timeline, { subtitle, below, botNotes: notesOfRun(replay) }, signal);
}

/** @param {RunReplay} replay Of this server's. */
function waysOnFrom({ run: { id }, moves }) {
  const name = encodeURIComponent(id);
  /** @type {(label: string, query: string, ending: string) => HTMLElement} */
  const download = (label, query, ending) => {
    const file = { href: `api/v1/runs/${name}${query}`, download: `tilebout-${name}.${ending}` };
    return h("a", { class: "button", ...file }, label);
  };
  return [
    moves.length > 0 && link(reviewRoute("run", id), "Review", "primary"),
    link(ghostRoute(id), "Race it"),
    link(runRoute(id), "The run's page"),
    copyButton("Copy link", linkTo(`${runRoute(id)}/replay`)),
    download("Download", "", "json"),
    download("As .vrs", "?format=vrs", "vrs"),
  ];
}

/** @param {Visit} visit */
export async function runReplayView({ root, signal, args }) {
  const id = args[0].toLowerCase();
  root.append(h("p", "loading", "Playing the run again from its seed…"));
  try {
    const replay = await fetchRun(id, signal);
    const { difference, timeline } = await verifyRun(replay, signal);
    signal.throwIfAborted();
    const shown = timeline
      ? runStage(
          replay,
          { difference, timeline },
          { waysOn: waysOnFrom(replay), origin: "server" },
          signal,
        )
      : notice("Not verified", sentence(String(difference)), link(runRoute(id), "The run's page"));
    setChildren(root, shown);
  } catch (failure) {
    if (!signal.aborted) setChildren(root, failureNotice(failure, link("#/", "Home")));
  }
}
