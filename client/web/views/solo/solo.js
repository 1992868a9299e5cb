// A plain run on one of the boards, against the player's own bests.

import { RUN_BOARDS, runBoardNamed } from "../../game/run.js";
import { fetchRecords } from "../../net/run-api.js";
import { saved } from "../../net/saved.js";
import { h, heading } from "../../ui/dom.js";
import { tabs } from "../../ui/listing.js";
import { boardName, recordsRoute } from "../../ui/run-wording.js";
import { counted, ordinal, scoreText } from "../../ui/wording.js";
import { noSuchBoardNotice } from "./record-table.js";
import { RunScreen } from "./screen.js";
import { ownPaces } from "./splits.js";

/** @import { Visit } from "../../main.js" */
/** @import { RunMirror } from "../../net/run-mirror.js" */
/** @import { RunSession } from "../../net/run-session.js" */

/**
 * The player's place in the tables of the score, which is filled in when it has loaded.
 * @type {(run: RunMirror, signal: AbortSignal) => HTMLElement}
 */
function placeLine({ info: { id, board, player } }, signal) {
  const table = { board, measure: "score", period: "all", bots: player.bot };
  const line = h("p", "run-place", h("a", { href: recordsRoute(table) }, "Records"));
  /** @type {(period: string, words: string) => Promise<string>} */
  const placeIn = async (period, words) => {
    const { own } = await fetchRecords({ ...table, period }, { run: id, limit: 1 }, signal);
    return own ? `${ordinal(own.rank)} ${words}` : "";
  };
  Promise.all([placeIn("day", "today"), placeIn("all", "of all time")]).then(
    (places) => {
      const text = places.filter(Boolean).join(" and ");
      if (text) line.prepend(`Your best score is ${text}. `);
    },
    // The link leads to the same.
    () => {},
  );
  return line;
}

/** @param {RunSession} session */
function statusOf({ run, previous }) {
  if (!run || run.result) return "";
  if (run.position.moves > 0) return counted(run.position.moves, "move");
  return previous?.result?.bests.length
    ? "The last run set a new best."
    : "Your first move starts the timer.";
}

/** @param {Visit} visit */
export function soloView(visit) {
  const [asked] = visit.args;
  const last = runBoardNamed(saved.soloBoard.get() ?? undefined) ?? RUN_BOARDS[0];
  const kind = asked ? runBoardNamed(asked.toLowerCase()) : last;
  if (!kind) {
    visit.root.append(noSuchBoardNotice("#/solo", "Play solo"));
    return;
  }
  saved.soloBoard.set(kind.name);
  // Another tab may choose another board, and a reload must return to this one.
  history.replaceState(history.state, "", `#/solo/${kind.name}`);
  const boards = tabs(
    "Board",
    RUN_BOARDS.map(({ name }) => [`#/solo/${name}`, boardName(name), name === kind.name]),
  );
  const screen = new RunScreen(visit, {
    slot: { board: kind.name },
    kind,
    startsUnasked: true,
    title: boards,
    markLabel: "Best",
    tick(session) {
      const best = session.bests.find(({ tile }) => tile === 0)?.score ?? 0;
      const mark = scoreText(Math.max(best, session.run?.position.score ?? 0));
      return { mark, status: statusOf(session) };
    },
    paceLabel: "best",
    paces: ownPaces,
    verdict: (run, signal) => ({
      triumph: run.result?.bests.length ? "New best" : undefined,
      standing: placeLine(run, signal),
    }),
  });
  const title = heading(`Solo on ${boardName(kind.name)}`);
  title.className = "unseen";
  visit.root.append(title, screen.element);
}
