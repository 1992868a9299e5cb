// A race against the recording of a finished run, which is what a "beat this" link opens.

import { verifyRun } from "../../game/verify-run.js";
import { fetchRun, fetchTries } from "../../net/run-api.js";
import { h, heading, setChildren } from "../../ui/dom.js";
import { button, link, notice } from "../../ui/notice.js";
import { boardName, runRoute, runTimeText } from "../../ui/run-wording.js";
import { counted, durationText, ordinal, scoreText, sentence } from "../../ui/wording.js";
import { LONGEST_PAUSE_MS, Recording } from "./recording.js";
import { runFailureNotice } from "./sharing.js";
import { RunScreen } from "./screen.js";

/** @import { RunTimeline } from "../../game/run-timeline.js" */
/** @import { Visit } from "../../main.js" */
/** @import { RunMirror } from "../../net/run-mirror.js" */
/** @import { RunSession } from "../../net/run-session.js" */
/** @import { RunReplay } from "../../net/run-types.js" */
/** @import { Obstacle } from "./obstacle.js" */
/** @import { Course } from "./screen.js" */

/** @type {(score: number, shown: number, final: number) => string} */
function leadText(score, shown, final) {
  if (score > final) return "You have beaten its final score.";
  if (score === shown) return "You are level.";
  const lead = `${scoreText(Math.abs(score - shown))} ${score > shown ? "ahead" : "behind"}`;
  return `You are ${lead}.`;
}

/**
 * How the race went, and the player's place among all who tried, once that has loaded.
 * @type {(run: RunMirror, ghost: RunReplay, signal: AbortSignal) => HTMLElement}
 */
function outcomeLine({ info, position }, ghost, signal) {
  const gap = position.score - ghost.score;
  const by = counted(Math.abs(gap), "point");
  const outcome = gap === 0 ? "level with" : `${by} ${gap > 0 ? "more than" : "short of"}`;
  const tries = h("a", { href: runRoute(ghost.run.id) }, "Who else tried");
  fetchTries(ghost.run.id, { run: info.id, limit: 1 }, signal).then(
    ({ own }) => own && tries.before(`Your best try is ${ordinal(own.rank)}. `),
    // The link leads to the same.
    () => {},
  );
  return h("p", "run-place", `That is ${outcome} the recording. `, tries);
}

/** @type {(ghost: RunReplay, timeline: RunTimeline) => Course} */
function courseOf(ghost, timeline) {
  const { id, player } = ghost.run;
  const { kind, atMs, splits } = timeline.last;
  const recording = new Recording(timeline, player.name);
  const title = heading(`Beat ${player.name}`);
  const terms = [
    `${player.name} scored ${scoreText(ghost.score)} in ${runTimeText(atMs, 0)}.`,
    "You race a recording of that, with tiles of your own. A higher score wins, and it is unrated.",
    recording.hasCutPauses && `Its pauses are cut to ${durationText(LONGEST_PAUSE_MS)}.`,
  ];

  /** @type {(session: RunSession) => Obstacle | null} */
  const invitation = (session) => {
    if (session.run || !session.isInTouch || session.isStarting || session.refusal) return null;
    const start = button("Start the race", () => session.start(), "primary");
    return ["This is a recording", terms.filter(Boolean).join(" "), start];
  };
  return {
    slot: { ghostId: id },
    kind,
    startsUnasked: false,
    title: h(
      "div",
      "solo-title",
      title,
      h("small", {}, `A recording · ${boardName(kind.name)} · Unrated`),
    ),
    rivals: recording.element,
    markLabel: "To beat",
    tick({ run }) {
      const hasBegun = run !== null && run.position.moves > 0;
      const shown = recording.show(hasBegun ? run.nowMs : null);
      const status =
        hasBegun && !run.result ? leadText(run.position.score, shown, ghost.score) : "";
      return { mark: scoreText(ghost.score), status };
    },
    paceLabel: "to beat",
    paces: () => splits,
    obstacle: invitation,
    verdict: (run, signal) => ({
      triumph: run.position.score > ghost.score ? "You beat it" : undefined,
      standing: outcomeLine(run, ghost, signal),
    }),
  };
}

/** @param {Visit} visit */
export async function ghostView(visit) {
  const { root, signal, args } = visit;
  root.append(h("p", "loading", "Loading the recording…"));
  try {
    const ghost = await fetchRun(args[0], signal);
    const { difference, timeline } = await verifyRun(ghost, signal);
    if (signal.aborted) return;
    if (difference || !timeline) {
      const text = `It cannot be raced. ${sentence(difference ?? "")}`;
      setChildren(root, notice("Not verified", text, link("#/solo", "Play solo", "primary")));
    } else setChildren(root, new RunScreen(visit, courseOf(ghost, timeline)).element);
  } catch (failure) {
    if (!signal.aborted) setChildren(root, runFailureNotice(failure));
  }
}
