// A finished match, played again from its seed. What shows is what the check itself computed.

import { notesOfMatch } from "../game/bot-notes.js";
import { rulesOf, whyUncheckable } from "../game/rules.js";
import { checkMatch } from "../game/timeline.js";
import { fetchReplay } from "../net/api.js";
import { Arena } from "../ui/arena.js";
import { copyButton, linkTo } from "../ui/copy.js";
import { h, setChildren, setTitle } from "../ui/dom.js";
import { NotePanel } from "../ui/note-panel.js";
import { actions, failureNotice, link, rulesButton } from "../ui/notice.js";
import { reviewRoute } from "../ui/places.js";
import { proof } from "../ui/proof.js";
import { resultCard, seedCheck } from "../ui/result.js";
import { Scrubber } from "../ui/scrubber.js";
import { clockText, dateText } from "../ui/wording.js";

/** @import { Timeline } from "../game/timeline.js" */
/** @import { Visit } from "../main.js" */
/** @import { Replay } from "../net/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Origin } from "../ui/proof.js" */
/** @import { Show } from "../ui/scrubber.js" */

/** @type {(replay: Replay, origin: Origin) => HTMLElement} */
const proofOf = ({ match, result }, origin) =>
  proof(
    "The server announced the seed's SHA-256 before the match, and each player then added random bytes.",
    [
      ["Commitment", match.seedCommitment],
      ["Seed", result.seed],
      ...match.players.map(({ name }, seat) => [`Entropy of ${name}`, result.entropy[seat] ?? ""]),
    ],
    origin,
  );

/**
 * @param {Replay} replay
 * @param {Timeline} timeline
 * @param {HTMLElement} stage
 * @param {AbortSignal} signal
 */
function arenaPlaying(replay, timeline, stage, signal) {
  const { match } = replay;
  const endMs = replay.result.atMs;
  const arena = new Arena(match, null);
  const notes = new NotePanel(notesOfMatch(replay, timeline), stage);
  const rules = rulesButton(() => rulesOf(match));
  arena.tools.append(h("span", "aside", match.pairedAt && dateText(match.pairedAt)), rules);
  /** @type {Show} */
  const played = {
    eventName: "Event",
    lastSeq: timeline.lastSeq,
    endMs,
    timeOf: (seq) => timeline.timeOf(seq),
    showAfter(seq) {
      arena.show(timeline.positionAt(seq));
      notes.show(seq);
    },
    tick(nowMs) {
      arena.tick(nowMs, nowMs < endMs);
      return `${clockText(nowMs)} / ${clockText(endMs)}`;
    },
  };
  arena.footer.append(new Scrubber(played, signal).element, notes.element);
  return arena.element;
}

/**
 * @param {Replay} replay
 * @param {Awaited<ReturnType<typeof checkMatch>>} checked
 * @param {{ waysOn: Child[], origin: Origin }} source
 * @param {AbortSignal} signal
 */
export function matchStage(replay, { difference, timeline }, { waysOn, origin }, signal) {
  const { match, result } = replay;
  const check = seedCheck(match, result, async () => difference);
  setTitle(`Replay: ${match.players.map(({ name }) => name).join(" against ")}`);
  const stage = h("div", "stage over replay");
  setChildren(
    stage,
    resultCard(match, result, null, h("div", "ways-on", actions(...waysOn)), check),
    !timeline.isEmpty && arenaPlaying(replay, timeline, stage, signal),
    !whyUncheckable(match, result) && proofOf(replay, origin),
  );
  return stage;
}

/** @param {Replay} replay Of this server's. */
function waysOnFrom({ match, moves }) {
  const id = encodeURIComponent(match.id);
  const file = { class: "button", href: `api/v1/matches/${id}`, download: `tilebout-${id}.json` };
  return [
    moves.length > 0 && link(reviewRoute("match", match.id), "Review", "primary"),
    copyButton("Copy link", linkTo(`#/replay/${id}`)),
    h("a", file, "Download"),
    match.series && link(`#/series/${encodeURIComponent(match.series.id)}`, "Series"),
  ];
}

/** @param {Visit} visit */
export async function replayView({ root, signal, args }) {
  const id = args[0].toLowerCase();
  root.append(h("p", "loading", "Playing the match again from its seed…"));
  try {
    const replay = await fetchReplay(id, signal);
    const checked = await checkMatch(replay, signal);
    setChildren(
      root,
      matchStage(replay, checked, { waysOn: waysOnFrom(replay), origin: "server" }, signal),
    );
  } catch (failure) {
    if (signal.aborted) return;
    const isLive = failure instanceof Error && failure.message.includes("still being played");
    const watch = isLive && link(`#/watch/${encodeURIComponent(id)}`, "Watch it", "primary");
    setChildren(root, failureNotice(failure, watch, link("#/", "Home")));
  }
}
