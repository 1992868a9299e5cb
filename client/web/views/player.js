// A player's ratings, how they came about, their solo bests and runs, and past matches.

import { other } from "../game/position.js";
import { MODES } from "../game/rules.js";
import { fetchHistory, fetchProfile } from "../net/api.js";
import { ratingChart } from "../ui/chart.js";
import { h, heading, setChildren } from "../ui/dom.js";
import { nameAndRating, PagedList } from "../ui/listing.js";
import { button, causeOf, failureNotice, link } from "../ui/notice.js";
import { redraw } from "../ui/redraw.js";
import { playedRow } from "../ui/tournament-summary.js";
import {
  counted,
  dateText,
  isDraw,
  modeName,
  ratingStep,
  ratingText,
  scoreText,
  titleOf,
} from "../ui/wording.js";
import { challengePanel } from "./challenge-panel.js";
import { bestsOf, newestRunsOf } from "./solo/history.js";

/** @import { Visit } from "../main.js" */
/** @import { MatchInfo, Mode, Profile, Rating, Result } from "../net/protocol.js" */

/** @typedef {{ match: MatchInfo, result?: Result, seat: number }} Played */

/**
 * @param {Played} played
 * @returns {[word: string, tone: string]}
 */
function outcomeOf({ result, seat }) {
  if (!result) return ["Live", "alarm"];
  if (result.reason === "END_REASON_ABORTED") return ["Off", "plain"];
  if (result.winner === undefined) return [isDraw(result) ? "Draw" : "Over", "plain"];
  return result.winner === seat ? ["Won", "near"] : ["Lost", "far"];
}

/** @param {Played} played */
function row(played) {
  const { match, result, seat } = played;
  const [word, tone] = outcomeOf(played);
  const change = result?.ratingChanges[seat];
  const scores = (seat === 1 ? result?.scores.toReversed() : result?.scores)?.map(scoreText);
  const details = h("small", "aside", `${titleOf(match.rules)} · ${dateText(match.pairedAt)}`);
  return h(
    "li",
    {},
    h(
      "a",
      { class: "row", href: `#/${result ? "replay" : "watch"}/${encodeURIComponent(match.id)}` },
      h("span", `tag ${tone}`, word),
      h("span", "stack", nameAndRating(match.players[other(seat)]), details),
      h(
        "span",
        "stack figures",
        scores?.join(" – "),
        change && h("small", "aside", ratingStep(change)),
      ),
    ),
  );
}

/**
 * @param {Mode} mode
 * @param {Rating | undefined} rating
 * @param {HTMLElement} input
 */
const ratingCard = (mode, rating, input) =>
  h(
    "label",
    "card standing",
    input,
    modeName(mode),
    h("b", {}, rating ? ratingText(rating) : "–"),
    rating?.rank ? h("small", {}, `Rank ${rating.rank}`) : null,
    h("small", "aside", counted(rating?.matches ?? 0, "match", "matches")),
  );

/**
 * The cards of the ratings, and the whole history of the chosen one.
 * @param {Profile} profile
 * @param {Visit["place"]} place
 * @param {AbortSignal} signal
 */
function standings({ player, ratings }, place, signal) {
  const chart = h("div", "card history");
  const played = ratings.reduce((sum, { matches }) => sum + matches, 0);
  let charted =
    place.mode ?? ratings.toSorted((a, b) => b.matches - a.matches)[0]?.mode ?? MODES[0].id;

  const draw = () => {
    if (place.history?.played !== played) return;
    const changes = place.history.changes.filter(({ mode }) => mode === charted);
    const points = changes.length > 0 && [changes[0].before, ...changes.map(({ after }) => after)];
    const none = `No rated ${modeName(charted).toLowerCase()} yet.`;
    setChildren(chart, points ? ratingChart(points) : h("p", "aside", none));
  };
  const load = async () => {
    setChildren(chart, h("p", "aside", "Loading the history…"));
    try {
      if (place.history?.played !== played) {
        place.history = {
          played,
          changes: played > 0 ? await fetchHistory(player.name, signal) : [],
        };
      }
      draw();
    } catch (failure) {
      const text = `The history did not load. ${causeOf(failure)}`;
      setChildren(chart, h("p", "problem", text), button("Try again", load));
    }
  };

  const modes = new Set([...MODES.map(({ id }) => id), ...ratings.map(({ mode }) => mode)]);
  const cards = [...modes].map((mode) => {
    const change = () => {
      place.mode = charted = mode;
      draw();
    };
    const input = h("input", { type: "radio", name: "mode", checked: mode === charted, change });
    return ratingCard(
      mode,
      ratings.find((rating) => rating.mode === mode),
      input,
    );
  });
  chart.classList.toggle("rated", played > 0);
  load();
  return [
    h("div", { class: "standings", role: "radiogroup", "aria-label": "Rating to chart" }, ...cards),
    chart,
  ];
}

/** A profile has this many at most. */
const NEWEST_TOURNAMENTS = 10;

/** @param {Profile} profile */
function tournamentsOf({ player, tournaments = [] }) {
  if (tournaments.length === 0) return [];
  const all = `#/player/${encodeURIComponent(player.name)}/tournaments`;
  return [
    h("h2", {}, "Tournaments"),
    h("ul", "card rows", ...tournaments.map(playedRow)),
    tournaments.length >= NEWEST_TOURNAMENTS && h("div", "more", link(all, "All tournaments")),
  ];
}

/**
 * @param {string} name
 * @param {Visit} visit
 */
async function profilePage(name, { signal, place, participant }) {
  const summary = h("div", "summary");
  const tournaments = h("div", "summary");
  const solo = h("div", "summary");
  const rows = h("ul", "card rows");
  const empty = h("p", "card empty", "None yet.");
  let drawn = "";
  let drawing = new AbortController();
  signal.addEventListener("abort", () => drawing.abort());

  /** @param {Profile} profile */
  const showSummary = (profile) => {
    const { player, ratings } = profile;
    const figures = JSON.stringify(
      ratings.map((each) => [ratingText(each), each.rank, each.matches]),
    );
    if (figures === drawn || signal.aborted) return;
    drawn = figures;
    drawing.abort();
    drawing = new AbortController();
    const title = heading(player.name);
    if (player.bot) title.append(h("span", "tag plain", "Bot"));
    setChildren(
      summary,
      title,
      challengePanel(participant, profile),
      ...standings(profile, place, drawing.signal),
    );
  };
  const showSolo = () => {
    setChildren(solo, ...bestsOf(place.profile?.bests ?? []), ...(place.runs ?? []));
    solo.hidden = !solo.firstChild;
  };
  const list = new PagedList(
    rows,
    {
      async fetchPage(paging) {
        const profile = await fetchProfile(name, paging, signal);
        const { player, liveMatch, matches, nextPage } = profile;
        if (!paging.page) place.profile = profile;
        const all = liveMatch && !paging.page ? [liveMatch, ...matches] : matches;
        /** @type {Played[]} */
        const items = all.map((each) => ({
          ...each,
          seat: each.match.players[1].name === player.name ? 1 : 0,
        }));
        return { items, nextPage };
      },
      keyOf: ({ match }) => match.id,
      rowOf: row,
      onShown(matches) {
        rows.hidden = matches.length === 0;
        empty.hidden = !rows.hidden;
        if (!place.profile) return;
        showSummary(place.profile);
        redraw(tournaments, ...tournamentsOf(place.profile));
        tournaments.hidden = !tournaments.firstChild;
        showSolo();
      },
    },
    place,
  );
  const runs = newestRunsOf(name, signal).then((parts) => {
    if (signal.aborted) return;
    place.runs = parts;
    showSolo();
  });
  // What an earlier visit found is shown at once.
  await Promise.all([list.open(), place.runs ?? runs]);
  return [summary, tournaments, solo, h("h2", {}, "Matches"), empty, rows, list.more];
}

/** @param {Visit} visit */
export async function playerView(visit) {
  const { root, signal, args } = visit;
  root.className = "page";
  root.append(h("p", "loading", "Loading…"));
  try {
    setChildren(root, ...(await profilePage(args[0], visit)));
  } catch (failure) {
    const leaders = link("#/leaderboard", "Leaderboard", "primary");
    if (!signal.aborted) setChildren(root, failureNotice(failure, leaders));
  }
}
