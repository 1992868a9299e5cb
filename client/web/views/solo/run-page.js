// A finished run's page: its result, its files, its "beat this" link, and who has tried.

import { runBoardNamed } from "../../game/run.js";
import { verifyRun } from "../../game/verify-run.js";
import { fetchRun, fetchTries } from "../../net/run-api.js";
import { Board } from "../../ui/board.js";
import { linkField, linkTo } from "../../ui/copy.js";
import { h, heading, setChildren } from "../../ui/dom.js";
import { Layout } from "../../ui/layout.js";
import { actions, causeOf, link, section } from "../../ui/notice.js";
import { reviewRoute, tournamentRoute } from "../../ui/places.js";
import { playerName } from "../../ui/plate.js";
import { seedCheckLine } from "../../ui/result.js";
import { boardName, endText, figuresText, ghostRoute, runRoute } from "../../ui/run-wording.js";
import { counted, dateText, scoreText } from "../../ui/wording.js";
import { noSuchBoardNotice, recordTable } from "./record-table.js";
import { FLEETING_RUNS, isFleeting, replayRoute, runFailureNotice } from "./sharing.js";
import { splitList } from "./splits.js";

/** @import { RunBoard } from "../../game/run.js" */
/** @import { Visit } from "../../main.js" */
/** @import { RunInfo, RunReplay } from "../../net/run-types.js" */

/** @param {RunInfo} run */
function originOf({ ghostId, tournamentId }) {
  if (ghostId) return h("a", { href: runRoute(ghostId) }, "A race against a recording");
  return tournamentId && h("a", { href: tournamentRoute(tournamentId) }, "In a time attack");
}

/** @param {string} id */
function downloads(id) {
  const href = `api/v1/runs/${encodeURIComponent(id)}`;
  /** @type {(query: string, ending: string, label: string) => HTMLElement} */
  const file = (query, ending, label) =>
    h("a", { class: "button quiet", href: href + query, download: `run-${id}.${ending}` }, label);
  return actions(file("", "json", "Download as JSON"), file("?format=vrs", "vrs", "As .vrs"));
}

/** @type {(replay: RunReplay, kind: RunBoard, signal: AbortSignal) => HTMLElement} */
function resultOf(replay, kind, signal) {
  const { run, moves, score, end, splits, struck } = replay;
  const board = new Board(kind.columns, kind.rows);
  board.draw(new Layout().matching(replay.board?.cells ?? [], "dealt"));
  board.element.ariaLabel = "The last board";
  const times = splits.map(({ tile, atMs }) => ({ tile, atMs: Number(atMs) }));
  const figures = figuresText(score, moves.length, moves.at(-1)?.atMs ?? 0);
  return h(
    "section",
    "card run-summary",
    board.element,
    h(
      "div",
      "option",
      h("p", {}, h("b", {}, `${endText(end)}. `), `${figures}.`),
      struck && h("p", "problem", "The server's operator has struck it. It counts for nothing."),
      splitList(kind, times),
      actions(
        !struck && link(ghostRoute(run.id), "Race it", "primary"),
        moves.length > 0 && link(reviewRoute("run", run.id), "Review"),
        link(replayRoute(run.id), "Replay"),
      ),
      seedCheckLine(async () => (await verifyRun(replay, signal)).difference),
      downloads(run.id),
    ),
  );
}

/** @type {(score: number, toBeat: number) => HTMLElement} */
function tryOf(score, toBeat) {
  const short = score === toBeat ? "level" : `${scoreText(toBeat - score)} short`;
  const outcome = score > toBeat ? h("small", "ahead", "beat it") : h("small", "aside", short);
  return h("span", "stack", scoreText(score), outcome);
}

/** @type {(replay: RunReplay, visit: Visit) => Promise<HTMLElement>} */
function triesOf({ run, score: toBeat }, { signal, place }) {
  return recordTable(
    (query) => fetchTries(run.id, query, signal),
    [
      ["Tries", "aside wide-only", ({ tries }) => scoreText(tries)],
      ["Best", "points", ({ score }) => tryOf(score, toBeat)],
    ],
    h("p", "card empty", "Nobody has raced it yet."),
    place,
  ).catch((failure) => h("p", "problem", `The list did not load. ${causeOf(failure)}`));
}

/** @type {(replay: RunReplay, visit: Visit) => Promise<(HTMLElement | false)[]>} */
async function pageOf(replay, visit) {
  const { run, score, end, moves, struck } = replay;
  const kind = runBoardNamed(run.board);
  if (!kind) return [noSuchBoardNotice("#/records", "Records")];
  const tries = await triesOf(replay, visit);
  if (visit.signal.aborted) return [];
  const origin = originOf(run);
  return [
    heading(`${counted(score, "point")} on ${boardName(run.board)}`),
    h(
      "p",
      "run-origin",
      playerName(run.player),
      ` · ${dateText(run.createdAt)}`,
      origin && " · ",
      origin,
    ),
    resultOf(replay, kind, visit.signal),
    !struck &&
      section(
        "Beat this",
        "Whoever opens this link races a recording of the run, with tiles of their own.",
        linkField("“Beat this” link", linkTo(ghostRoute(run.id))),
        isFleeting(end, moves.length) && h("p", {}, FLEETING_RUNS),
      ),
    h("h2", {}, "Who tried"),
    tries,
  ];
}

/** @param {Visit} visit */
export async function runView(visit) {
  const { root, signal, args } = visit;
  root.className = "page";
  root.append(h("p", "loading", "Loading…"));
  try {
    setChildren(root, ...(await pageOf(await fetchRun(args[0], signal), visit)));
  } catch (failure) {
    if (!signal.aborted) setChildren(root, runFailureNotice(failure));
  }
}
