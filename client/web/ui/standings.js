// A tournament's standings, how they are ranked, and its podium.

import { definitions, h } from "./dom.js";
import { achievementOf, formatOf, isTimeAttack, isTimed } from "./formats.js";
import { runRoute, runTimeText } from "./run-wording.js";
import { ordinal, pointsText } from "./wording.js";

/** @import { EntrantState, Standing, Tournament } from "../net/tournament-types.js" */
/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Column
 * @property {string} label
 * @property {string} meaning
 * @property {(standing: Standing) => Child} text
 * @property {string} kind A class.
 */

/** @type {Record<string, Column>} */
const COLUMNS = {
  record: {
    label: "W–D–L",
    meaning: "Wins, draws and losses",
    text: ({ wins, draws, losses }) => `${wins}–${draws}–${losses}`,
    kind: "aside",
  },
  points: {
    label: "Pts",
    meaning: "Points",
    text: ({ points }) => pointsText(points),
    kind: "points",
  },
  buchholz: {
    label: "Buch.",
    meaning: "Buchholz",
    text: ({ buchholz = 0 }) => pointsText(buchholz),
    kind: "aside",
  },
  sonnebornBerger: {
    label: "SB",
    meaning: "Sonneborn-Berger",
    text: ({ sonnebornBerger = 0 }) => pointsText(sonnebornBerger),
    kind: "aside",
  },
  seed: { label: "Seed", meaning: "Seed", text: ({ seed }) => String(seed ?? ""), kind: "aside" },
  runs: {
    label: "Runs",
    meaning: "Runs played",
    text: ({ runs = 0 }) => String(runs),
    kind: "aside wide-only",
  },
  time: {
    label: "Time",
    meaning: "Least time to the target tile",
    text: ({ timeMs }) => (timeMs === undefined ? "–" : runTimeText(timeMs)),
    kind: "points",
  },
  bestRun: {
    label: "Run",
    meaning: "Best run",
    text: ({ runId }) => runId && h("a", { href: runRoute(runId) }, "View"),
    kind: "",
  },
};

/** @param {Tournament} tournament */
function columnsOf({ settings: { format, targetTile }, startedAt }) {
  const { record, points, buchholz, sonnebornBerger, seed, runs, time, bestRun } = COLUMNS;
  if (!startedAt) return [];
  if (isTimeAttack(format)) {
    return [runs, ...(targetTile ? [{ ...points, kind: "aside" }, time] : [points]), bestRun];
  }
  if (format === "TOURNAMENT_FORMAT_KNOCKOUT") return [seed, record];
  if (format === "TOURNAMENT_FORMAT_ROUND_ROBIN") return [record, points, sonnebornBerger];
  if (format !== "TOURNAMENT_FORMAT_SWISS") return [record, points];
  // A phone has no room for the record beside two tie-breaks.
  return [{ ...record, kind: "aside wide-only" }, points, buchholz, sonnebornBerger];
}

/** @type {Partial<Record<EntrantState, string>>} */
const ABSENCES = {
  ENTRANT_STATE_WITHDRAWN: "Left",
  ENTRANT_STATE_NO_SHOW: "No-show",
  ENTRANT_STATE_REMOVED: "Removed",
  ENTRANT_STATE_ELIMINATED: "Out",
};

/** @type {(standing: Standing, tournament: Tournament) => string | undefined} */
export function remarkOn({ state, streak = 0 }, { settings, state: stage }) {
  const isRunning = stage === "TOURNAMENT_STATE_RUNNING";
  if (state === "ENTRANT_STATE_ELIMINATED" && !isRunning) return undefined;
  if (state === "ENTRANT_STATE_WITHDRAWN" && isTimed(settings.format)) {
    return isRunning ? "Paused" : undefined;
  }
  return ABSENCES[state] ?? (isRunning && streak >= 2 ? "Double" : undefined);
}

/** @param {Standing} standing A button that carries its entrant's number, for the view to act on. */
export const entrantButton = ({ entrant, player }) =>
  h(
    "button",
    { type: "button", class: "name", "data-entrant": entrant, "aria-haspopup": "dialog" },
    player.name,
  );

/**
 * @param {Tournament} tournament
 * @param {Standing[]} standings
 * @param {number | undefined} you An entrant.
 */
export function standingsTable(tournament, standings, you) {
  const columns = columnsOf(tournament);
  const hasRanks = standings.some(({ rank }) => rank > 1) && columns.length > 0;
  /** @type {(standing: Standing, index: number) => HTMLElement} */
  const row = (standing, index) => {
    const { rank, entrant, player } = standing;
    const remark = remarkOn(standing, tournament);
    const place = h(
      "span",
      { class: "place", "data-place": hasRanks && standing.points > 0 ? rank : undefined },
      String(columns.length > 0 ? rank : index + 1),
    );
    const tags = [player.bot && "Bot", remark].map(
      (word) => word && h("span", `tag ${word === "Double" ? "near" : "plain"}`, word),
    );
    return h(
      "tr",
      { class: entrant === you ? "you" : undefined },
      h("td", {}, place),
      h("th", { scope: "row" }, h("span", "who", entrantButton(standing), ...tags)),
      ...columns.map(({ text, kind }) => h("td", kind, text(standing))),
    );
  };
  const head = h(
    "tr",
    {},
    ...["#", "Player"].map((label) => h("th", { scope: "col" }, label)),
    ...columns.map(({ label, meaning, kind }) =>
      h("th", { scope: "col", class: kind }, h("abbr", { title: meaning }, label)),
    ),
  );
  return h(
    "table",
    { class: "ladder", "aria-label": "Standings" },
    h("thead", {}, head),
    h("tbody", {}, ...standings.map(row)),
  );
}

/** @param {Tournament} tournament How its points and ranks come about. */
export function rankingNote({ settings }) {
  const format = formatOf(settings.format);
  if (!format) return null;
  const { scoring, tieBreaks } = format;
  const ties = tieBreaks.length > 0 ? "Equal points are ranked by:" : "";
  const target = settings.targetTile
    ? `Those who have made ${settings.targetTile} come first, by their time. The rest follow by score.`
    : "";
  return h(
    "div",
    "ranking-note aside",
    h("p", {}, `${scoring} ${ties}`),
    ties && definitions(tieBreaks),
    target && h("p", {}, target),
    h("p", {}, "Players who are still level share a rank."),
  );
}

const MOST_ON_A_STEP = 4;

/** @param {Tournament} tournament That has finished. Gives none if nobody has scored. */
export function podium({ standings, settings }) {
  const isKnockout = settings.format === "TOURNAMENT_FORMAT_KNOCKOUT";
  if (!standings.some(({ points }) => points > 0)) return null;
  const steps = [1, 2, 3].map((rank) => {
    const level = standings.filter((standing) => standing.rank === rank);
    if (level.length === 0) return null;
    const names = level.slice(0, MOST_ON_A_STEP).map(({ player }) => h("b", {}, player.name));
    const score = !isKnockout && h("small", {}, achievementOf(level[0]));
    return h(
      "li",
      { value: rank },
      ...names,
      level.length > MOST_ON_A_STEP && h("small", {}, "and others"),
      h("span", { class: "podium-step", "data-place": rank }, ordinal(rank), score),
    );
  });
  return h("ol", { class: "card podium", "aria-label": "Podium" }, ...steps);
}
