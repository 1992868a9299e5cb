// A player's ratings, how they came about, and past matches.

import { other } from "../game/position.js";
import { MODES } from "../game/rules.js";
import { fetchProfile } from "../net/api.js";
import { ratingChart } from "../ui/chart.js";
import { h, heading, setChildren } from "../ui/dom.js";
import { moreButton, nameAndRating } from "../ui/listing.js";
import { failureNotice, link } from "../ui/notice.js";
import {
  counted,
  dateText,
  MODE_NAMES,
  ratingStep,
  ratingText,
  scoreText,
  titleOf,
} from "../ui/wording.js";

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
  if (result.winner === undefined) return ["Draw", "plain"];
  return result.winner === seat ? ["Won", "near"] : ["Lost", "far"];
}

/** @param {Played} played */
function row(played) {
  const { match, result, seat } = played;
  const [word, tone] = outcomeOf(played);
  const change = result?.ratingChanges[seat];
  const scores = result && [seat, other(seat)].map((whose) => scoreText(result.scores[whose]));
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
 * @param {Played[]} history Newest first.
 * @param {Mode} mode
 */
function chartOf(history, mode) {
  const changes = history
    .filter(({ match }) => match.rules.mode === mode)
    .flatMap(({ result, seat }) => result?.ratingChanges[seat] ?? [])
    .reverse();
  if (changes.length === 0) {
    return h("p", "aside", `No rated ${MODE_NAMES[mode].toLowerCase()} among the matches below.`);
  }
  return ratingChart([changes[0].before, ...changes.map(({ after }) => after)]);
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
    MODE_NAMES[mode],
    h("b", {}, rating ? ratingText(rating) : "–"),
    h("small", "aside", counted(rating?.matches ?? 0, "match", "matches")),
  );

/** @param {Profile} profile Its first page. */
function profilePage(profile) {
  const { player, ratings } = profile;
  /** @type {Played[]} */
  const history = [];
  const list = h("ul", "card rows");
  const chart = h("div", "card");
  let charted = ratings.toSorted((a, b) => b.matches - a.matches)[0]?.mode ?? MODES[0];

  /** @param {Profile} page */
  const add = ({ matches, nextPage }) => {
    for (const summary of matches) {
      const played = { ...summary, seat: summary.match.players[1].name === player.name ? 1 : 0 };
      history.push(played);
      list.append(row(played));
    }
    setChildren(chart, chartOf(history, charted));
    return nextPage;
  };
  const more = moreButton(add(profile), async (page) => add(await fetchProfile(player.name, page)));
  const cards = MODES.map((mode) => {
    const change = () => setChildren(chart, chartOf(history, (charted = mode)));
    const input = h("input", { type: "radio", name: "mode", checked: mode === charted, change });
    return ratingCard(
      mode,
      ratings.find((rating) => rating.mode === mode),
      input,
    );
  });

  const title = heading(player.name);
  if (player.bot) title.append(h("span", "tag plain", "Bot"));
  return [
    title,
    h("div", { class: "standings", role: "radiogroup", "aria-label": "Rating to chart" }, ...cards),
    chart,
    h("h2", {}, "Matches"),
    history.length > 0 ? list : h("p", "card empty", "None yet."),
    more,
  ];
}

/** @param {Visit} visit */
export async function playerView({ root, signal, args: [name] }) {
  root.className = "page";
  root.append(h("p", "loading", "Loading…"));
  try {
    const profile = await fetchProfile(name, "");
    if (!signal.aborted) setChildren(root, ...profilePage(profile));
  } catch (failure) {
    const leaders = link("#/leaderboard", "Leaderboard", "primary");
    if (!signal.aborted) setChildren(root, failureNotice(failure, leaders));
  }
}
