// An entrant's runs in a time attack, with the time that is left and where they stand.

import { runBoardNamed } from "../../game/run.js";
import { entryIn } from "../../net/entries.js";
import { h, heading, setChildren, setText } from "../../ui/dom.js";
import { nextOf, placeOf } from "../../ui/entry.js";
import { attackGoalOf, bestRunText, isTimeAttack } from "../../ui/formats.js";
import { link } from "../../ui/notice.js";
import { tournamentRoute } from "../../ui/places.js";
import { redraw } from "../../ui/redraw.js";
import { runTimeText } from "../../ui/run-wording.js";
import { feedObstacle, feedOf } from "../tournament/finding.js";
import { RunScreen } from "./screen.js";
import { ownPaces } from "./splits.js";

/** @import { RunBoard } from "../../game/run.js" */
/** @import { Visit } from "../../main.js" */
/** @import { TournamentFeed } from "../../net/tournament-feed.js" */
/** @import { Standing, Tournament } from "../../net/tournament-types.js" */
/** @import { Course } from "./screen.js" */

const LEADERS_SHOWN = 3;

/** @type {(standing: Standing, you: number | undefined) => HTMLElement} */
const leaderRow = (standing, you) =>
  h(
    "li",
    { class: standing.entrant === you ? "you" : undefined },
    h("b", {}, String(standing.rank)),
    h("span", "name", standing.player.name),
    h("span", {}, bestRunText(standing)),
  );

/** @type {(visit: Visit, feed: TournamentFeed, first: Tournament, kind: RunBoard) => Course} */
function courseOf({ participant }, feed, first, kind) {
  const { id, settings } = first;
  const latest = () => feed.tournament ?? first;
  const entry = () => entryIn(participant.status, id);
  const toStandings = () => link(tournamentRoute(id), "Standings", "primary");
  const title = heading(settings.title);
  title.dir = "auto";
  const leaders = h("ol", { class: "attack-leaders", "aria-label": "Leaders" });
  const standing = h("p", "run-place");
  const showLeaders = () => {
    const best = latest().standings.filter(({ points }) => points > 0);
    const you = entry()?.standing.entrant;
    redraw(leaders, ...best.slice(0, LEADERS_SHOWN).map((each) => leaderRow(each, you)));
  };
  feed.addEventListener("change", showLeaders);
  showLeaders();

  return {
    slot: { tournamentId: id },
    kind,
    startsUnasked: true,
    title: h(
      "div",
      "solo-title",
      title,
      h("small", {}, h("a", { href: tournamentRoute(id) }, attackGoalOf(settings))),
    ),
    rivals: leaders,
    markLabel: "Left",
    tick({ run }) {
      const leftMs = (latest().endsInMs ?? 0) - (performance.now() - feed.toldAt);
      const own = entry();
      const place = own ? placeOf(own) : "";
      const split = run?.position.splits.find(({ tile }) => tile === settings.targetTile);
      const done = split && `${split.tile} in ${runTimeText(split.atMs)}.`;
      const words = [done, place || "Your best run counts."].filter(Boolean).join(" ");
      setText(standing, words);
      return {
        // It is rounded up, so that 0:00 shows only when the time is over.
        mark: runTimeText(Math.ceil(leftMs / 1000) * 1000, 0),
        status: run?.result ? "" : words,
      };
    },
    paceLabel: "best",
    paces: ownPaces,
    obstacle({ run }) {
      const own = entry();
      if (!participant.isUpToDate || own?.next === "NEXT_RUNS") return null;
      if (run?.result?.end === "RUN_END_TIME") return null;
      const [headline, why = ""] = own ? nextOf(own, participant.status) : ["You are not in it"];
      return [headline, why, toStandings()];
    },
    verdict: ({ result }) => ({
      standing,
      wayOn: result?.end === "RUN_END_TIME" ? toStandings() : undefined,
    }),
  };
}

/** @param {Visit} visit */
export function timeAttackView(visit) {
  const { root, signal, args } = visit;
  const feed = feedOf(args[0], signal);
  let lastCause = "";
  const show = () => {
    const { tournament, loss, error } = feed;
    if (!tournament) {
      const cause = loss?.cause ?? error?.message ?? "";
      if (cause && cause !== lastCause) setChildren(root, feedObstacle(feed));
      lastCause = cause;
      return;
    }
    feed.removeEventListener("change", show);
    const { id, settings, state } = tournament;
    const kind = isTimeAttack(settings.format) && runBoardNamed(settings.board);
    if (kind && state === "TOURNAMENT_STATE_RUNNING") {
      setChildren(root, new RunScreen(visit, courseOf(visit, feed, tournament, kind)).element);
    } else location.replace(tournamentRoute(id));
  };
  root.append(h("p", "loading", "Finding the tournament…"));
  feed.addEventListener("change", show);
}
