// A series: how it stands, and the way to each of its matches.

import { fetchSeries } from "../net/api.js";
import { copyButton, linkTo } from "../ui/copy.js";
import { h, heading, setChildren, setText } from "../ui/dom.js";
import { actions, causeOf, failureNotice, link } from "../ui/notice.js";
import { standingOf } from "../ui/series.js";
import { scoreText, titleOf } from "../ui/wording.js";

/** @import { Visit } from "../main.js" */
/** @import { Series, SeriesMatch } from "../net/protocol.js" */

const REFRESH_MS = 3000;

/** @type {(series: Series, match: SeriesMatch, index: number) => HTMLElement} */
function row({ players }, { id, reason, winner, scores }, index) {
  const isLive = reason === "END_REASON_UNSPECIFIED";
  let outcome = reason === "END_REASON_ABORTED" ? "Called off" : "A draw";
  if (winner !== undefined) outcome = `${players[winner].name} won`;
  const tone = winner === undefined ? "plain" : ["near", "far"][winner];
  return h(
    "li",
    {},
    h(
      "a",
      { class: "row", href: `#/${isLive ? "watch" : "replay"}/${encodeURIComponent(id)}` },
      isLive ? h("span", "tag alarm", "Live") : h("span", `tag ${tone}`, String(index + 1)),
      h("span", "name", isLive ? "Being played" : outcome),
      h("span", "figures", scores.map(scoreText).join(" – ")),
    ),
  );
}

/** @param {Series} series */
function seriesPage(series) {
  const { id, players, rules, firstTo, finished, matches } = series;
  const { headline, why } = standingOf(series, null);
  const latest = finished ? undefined : matches.at(-1);
  return [
    heading(players.map(({ name }) => name).join(" against ")),
    h("p", "aside", `${titleOf(rules)} · A series, first to ${firstTo}`),
    h("p", "series-line", h("b", {}, headline), finished && h("span", {}, why)),
    actions(
      latest && link(`#/watch/${encodeURIComponent(latest.id)}`, "Watch to the end", "primary"),
      copyButton("Copy link", linkTo(`#/series/${encodeURIComponent(id)}`)),
    ),
    matches.length > 0 && h("h2", {}, "Matches and replays"),
    matches.length > 0 && h("ul", "card rows", ...matches.map((each, at) => row(series, each, at))),
  ];
}

/** @param {Visit} visit */
export async function seriesView({ root, signal, args }) {
  const problem = h("p", { class: "problem", role: "status" });
  let shown = "";
  const refresh = async () => {
    if (signal.aborted) return;
    try {
      const series = await fetchSeries(args[0].toLowerCase(), signal);
      const latest = JSON.stringify(series);
      if (latest !== shown) setChildren(root, ...seriesPage(series), problem);
      shown = latest;
      setText(problem, "");
      if (series.finished) return;
    } catch (failure) {
      if (signal.aborted) return;
      if (!shown) {
        setChildren(root, failureNotice(failure, link("#/", "Home")));
        return;
      }
      setText(problem, `${causeOf(failure)} This page keeps trying.`);
    }
    setTimeout(refresh, REFRESH_MS);
  };
  root.className = "page narrow series";
  root.append(h("p", "loading", "Loading…"));
  await refresh();
}
