// The four places that a game to review can come from.

import { printable } from "../../files/bad-file.js";
import { arenaRecordIn, checkFile } from "../../files/checked-file.js";
import { withEmptyArenaRecord } from "../../files/replay-file.js";
import { vrsOf } from "../../files/vrs.js";
import { finishedGameIn } from "../../game/practice.js";
import { reviewedMatch, reviewedSolo } from "../../game/reviewed-game.js";
import { houseLevelOf, rulesOf } from "../../game/rules.js";
import { runBoardNamed } from "../../game/run.js";
import { checkMatch } from "../../game/timeline.js";
import { verifyRun } from "../../game/verify-run.js";
import { fetchReplay } from "../../net/api.js";
import { identity } from "../../net/identity.js";
import { fetchRun } from "../../net/run-api.js";
import { saved } from "../../net/saved.js";
import { givenFiles } from "../../ui/dropped-files.js";
import { boardName, earlyEndText, runRoute } from "../../ui/run-wording.js";
import { counted, titleOf, verdictOf } from "../../ui/wording.js";

/** @import { ReviewedGame } from "../../game/reviewed-game.js" */
/** @import { RunTimeline } from "../../game/run-timeline.js" */
/** @import { Timeline } from "../../game/timeline.js" */
/** @import { Replay } from "../../net/protocol.js" */
/** @import { ReviewSubject } from "../../net/review-api.js" */

/**
 * @typedef {object} Loaded
 * @property {ReviewSubject} subject
 * @property {() => ReviewedGame} game Called only for a game that the server has reviewed.
 * @property {string} caption What game it is, and how it ended.
 * @property {number} seat The one to follow, unless the address says.
 * @property {string} [caveat]
 */

/**
 * @typedef {object} Source
 * @property {[route: string, label: string]} back
 * @property {boolean} [isShared] Whether its address works for anybody.
 * @property {(signal: AbortSignal) => Promise<Loaded>} load
 */

/**
 * The seat of the arena's only program, or else the visitor's own, or else the one opposite a house
 * bot, or else the loser's.
 * @param {Replay} replay
 */
function likelySeatIn({ match: { players }, result, arena }) {
  if (arena?.programs.length === 1 && arena.programs[0] in players) return arena.programs[0];
  const own = players.findIndex(({ name }) => name === identity.named?.name);
  if (own >= 0) return own;
  const house = players.findIndex(houseLevelOf);
  return 1 - (house >= 0 ? house : (result.winner ?? 1));
}

/** @type {(subject: ReviewSubject, replay: Replay, timeline: Timeline) => Loaded} */
function loadedMatch(subject, replay, timeline) {
  const { headline, why } = verdictOf(replay.match, replay.result, null);
  return {
    subject,
    game: () => reviewedMatch(replay.match, timeline),
    caption: `${titleOf(rulesOf(replay.match))} · ${headline}. ${why}`,
    seat: likelySeatIn(replay),
  };
}

/** @type {(subject: ReviewSubject, name: string, timeline: RunTimeline) => Loaded} */
function loadedSolo(subject, name, timeline) {
  const { kind, score, moves } = timeline.last;
  return {
    subject,
    game: () => reviewedSolo(name, timeline),
    caption: `Solo on ${boardName(kind.name)} · ${counted(score, "point")} from ${counted(moves, "move")}.`,
    seat: 0,
  };
}

/** @param {string | null} difference */
const unverified = (difference) => new Error(`the game is not verified: ${difference}`);

/** @type {Record<string, (name: string) => Source>} Each is given what follows it in the address. */
export const SOURCES = {
  match: (id) => ({
    back: [`#/replay/${encodeURIComponent(id)}`, "Replay"],
    isShared: true,
    async load(signal) {
      const replay = await fetchReplay(id, signal);
      const { difference, timeline } = await checkMatch(replay, signal);
      if (difference) throw unverified(difference);
      return loadedMatch({ kind: "matches", id }, replay, timeline);
    },
  }),

  run: (id) => ({
    back: [`${runRoute(id)}/replay`, "Replay"],
    isShared: true,
    async load(signal) {
      const replay = await fetchRun(id, signal);
      const { difference, timeline } = await verifyRun(replay, signal);
      if (difference || !timeline) throw unverified(difference);
      return loadedSolo({ kind: "runs", id }, replay.run.player.name, timeline);
    },
  }),

  file: () => ({
    back: givenFiles.length > 0 ? ["#/open/file", "Replay"] : ["#/open", "Open a file"],
    async load(signal) {
      const [file] = givenFiles;
      if (!file)
        throw new Error("no file is open. A reload forgets it, and a link does not carry it");
      const checked = await checkFile(file, signal);
      const subject = { file: arenaRecordIn(checked) ? await withEmptyArenaRecord(file) : file };
      if ("match" in checked) return loadedMatch(subject, checked.match, checked.timeline);
      if (!("run" in checked)) return loadedSolo(subject, printable(file.name), checked.timeline);
      const loaded = loadedSolo(subject, checked.run.run.player.name, checked.timeline);
      return { ...loaded, caption: `${loaded.caption} ${earlyEndText(checked.run)}`.trim() };
    },
  }),

  practice: (board) => ({
    back: [`#/practice/${board}`, "Practice"],
    async load() {
      const kind = runBoardNamed(board);
      const timeline = kind && finishedGameIn(kind, saved.practice(board).get());
      if (!timeline) throw new Error("this browser has no finished practice game on that board");
      const file = new Blob([vrsOf(timeline)]);
      const caveat = "Moves that were undone are left out, so undoing can flatter skill and luck.";
      return { ...loadedSolo({ file }, "You", timeline), caveat };
    },
  }),
};
