// A tournament's own page, which is the link that its host shares.

import { identity } from "../../net/identity.js";
import { isOver } from "../../net/tournament-feed.js";
import { copyButton, linkTo } from "../../ui/copy.js";
import { everyTick, h, heading, setChildren, setText } from "../../ui/dom.js";
import { formatOf, isTimeAttack } from "../../ui/formats.js";
import { actions } from "../../ui/notice.js";
import { pairingRow, roundName } from "../../ui/pairings.js";
import { tournamentRoute } from "../../ui/places.js";
import { playerName } from "../../ui/plate.js";
import { redraw } from "../../ui/redraw.js";
import { podium } from "../../ui/standings.js";
import { loadStylesheet } from "../../ui/stylesheet.js";
import { kindOf, stateTag, timeText } from "../../ui/tournament-summary.js";
import { counted, sentence, waitText } from "../../ui/wording.js";
import { briefing } from "../waiting.js";
import { entrantSheet } from "./entrant-sheet.js";
import { feedObstacle, feedOf } from "./finding.js";
import { HostControls } from "./host-controls.js";
import { entryOf, ownEntry } from "./own-entry.js";
import { Results } from "./results.js";

/** @import { Visit } from "../../main.js" */
/** @import { TournamentFeed } from "../../net/tournament-feed.js" */
/** @import { Tournament, TournamentEnd } from "../../net/tournament-types.js" */

await loadStylesheet("tournament");

/** @type {Partial<Record<TournamentEnd, string>>} */
const ENDS = {
  TOURNAMENT_END_NO_PAIRING: "Too few were left, or they had all met.",
  TOURNAMENT_END_HOST: "The host ended it.",
  TOURNAMENT_END_OPERATOR: "The server's operator ended it.",
  TOURNAMENT_END_TOO_FEW: "Too few had entered by its time.",
  TOURNAMENT_END_EXPIRED: "The host did not start it within 7 days.",
  TOURNAMENT_END_LIMIT: "It reached the most matches that one can have.",
};

/**
 * @param {Tournament} tournament
 * @param {number} ageMs Since the server told it.
 */
function progressOf(tournament, ageMs) {
  const { state, end, held, round, rounds, unfinished, settings } = tournament;
  const { startsInMs = 0, endsInMs = 0, endedAt } = tournament;
  if (state === "TOURNAMENT_STATE_OPEN") {
    if (!settings.startsAt) return "It starts when the host says.";
    return `It starts in ${waitText(startsInMs - ageMs)}, on ${timeText(settings.startsAt)}.`;
  }
  const why = ENDS[end] ?? "";
  if (state === "TOURNAMENT_STATE_CANCELLED") return `Cancelled. ${why}`;
  if (isOver(tournament)) return `Finished${endedAt ? ` on ${timeText(endedAt)}` : ""}. ${why}`;
  if (end !== "TOURNAMENT_END_UNSPECIFIED") {
    if (isTimeAttack(settings.format)) return `${why} Counting the last runs.`;
    return `${why} Waiting for ${counted(unfinished, "last result")}.`;
  }
  const name = round > 0 ? roundName(tournament, round) : "";
  let stage = name === `Round ${round}` ? `${name} of ${rounds}` : name;
  if (rounds === 0) stage = `${waitText(endsInMs - ageMs)} left`;
  return `${stage || "Starting"}.${held ? " The host holds the next round." : ""}`;
}

/** @param {Tournament} tournament */
function currentMatches(tournament) {
  const { current, unfinished, settings } = tournament;
  if (current.length === 0) return [];
  const namesRounds = settings.format === "TOURNAMENT_FORMAT_KNOCKOUT";
  const others = unfinished - current.length;
  return [
    h("h2", {}, "Playing now"),
    h("ul", "card rows", ...current.map((pairing) => pairingRow(pairing, tournament, namesRounds))),
    others > 0 && h("p", "aside", `And ${counted(others, "other match", "other matches")}.`),
  ];
}

/** @param {Tournament} tournament */
function sharing({ id }) {
  const route = tournamentRoute(id);
  const screen = { class: "button quiet", href: `${route}/screen`, target: "_blank" };
  const csv = `api/v1/tournaments/${encodeURIComponent(id)}?format=csv`;
  const file = { class: "button quiet", href: csv, download: `tilebout-${id}.csv` };
  const row = actions(
    copyButton("Copy link", linkTo(route)),
    h("span", "aside", "Code ", h("b", "tournament-id", id)),
    h("a", screen, "Projector view"),
    h("a", file, "Download CSV"),
  );
  row.classList.add("sharing");
  return row;
}

/** @param {Tournament} tournament */
function about({ settings, rulesVersion }) {
  const { format, rules, firstTo, unlisted, rounds, durationMs } = settings;
  const sentences = [
    formatOf(format)?.idea,
    durationMs > 0 && `It lasts ${waitText(durationMs)}.`,
    rounds > 0 && `It has ${counted(rounds, "round")}.`,
    isTimeAttack(format)
      ? "A run is the classic game, and you can restart as often as you like."
      : "A player who is away when their match is due has a minute to come.",
    unlisted && "It is in no list, so only its link or code leads here.",
  ];
  return h(
    "section",
    "card option",
    h("h2", {}, "How it is played"),
    h("p", {}, sentences.filter(Boolean).join(" ")),
    briefing({ rules, firstTo, rulesVersion }),
  );
}

/**
 * The host's controls, for as long as the visitor is the host and there is anything to control.
 * @param {AbortSignal} signal
 */
function hostSlot(signal) {
  const element = h("div", { hidden: true });
  /** @type {{ controls: HostControls, token: string, life: AbortController } | null} */
  let shown = null;
  signal.addEventListener("abort", () => shown?.life.abort());
  /** @param {Tournament} tournament */
  const update = (tournament) => {
    const { named } = identity;
    const isHost = named?.name === tournament.host.name && !named.refused && !isOver(tournament);
    const token = isHost ? named.token : undefined;
    if (token !== shown?.token) {
      shown?.life.abort();
      const life = new AbortController();
      shown = token
        ? { controls: new HostControls(tournament, token, life.signal), token, life }
        : null;
      setChildren(element, shown?.controls.element);
      element.hidden = !shown;
    }
    shown?.controls.update(tournament);
  };
  return { element, update, controls: () => shown?.controls };
}

/**
 * @param {Visit} visit
 * @param {TournamentFeed} feed
 * @param {Tournament} first
 * @returns {() => void} Draws it again.
 */
function showTournament({ root, signal, place, participant }, feed, first) {
  const latest = () => feed.tournament ?? first;
  const title = heading(first.settings.title);
  title.dir = "auto";
  const kind = h("p", "aside");
  const tag = h("span");
  const progress = h("b", { role: "timer" });
  const problem = h("p", { class: "problem", role: "status" });
  const own = ownEntry(participant, first.id, signal);
  const host = hostSlot(signal);
  const news = h("section", "tournament-news");
  const results = new Results(feed, first, place, signal);

  const ownRow = () =>
    entryOf(participant, latest(), feed.standings)?.standing ??
    feed.standings.find(({ player }) => player.name === identity.named?.name);

  /** @param {number | undefined} entrant */
  const showEntrant = (entrant) => {
    const standing = [...feed.standings, ownRow()].find((each) => each && each.entrant === entrant);
    if (!standing || root.querySelector("dialog[open]")) return;
    const controls = standing.state === "ENTRANT_STATE_REMOVED" ? undefined : host.controls();
    const remove = controls ? () => controls.askToRemove(standing) : null;
    const sheet = entrantSheet(feed, latest(), standing, remove, signal);
    place.entrant = entrant;
    sheet.addEventListener("close", () => (place.entrant = undefined));
    root.appendChild(sheet).showModal();
  };
  results.element.addEventListener("click", ({ target }) => {
    const entrant = target instanceof HTMLElement ? target.dataset.entrant : undefined;
    if (entrant) showEntrant(Number(entrant));
  });

  const update = () => {
    const tournament = latest();
    redraw(kind, `${kindOf(tournament)} · Hosted by `, playerName(tournament.host));
    redraw(tag, stateTag(tournament.state));
    const cause = feed.loss?.cause ?? feed.error?.message;
    setText(problem, cause ? `${sentence(cause)} What is shown may be old.` : "");
    own.update(tournament, feed.standings);
    host.update(tournament);
    const isFinished = tournament.state === "TOURNAMENT_STATE_FINISHED";
    redraw(news, ...(isFinished ? [podium(tournament)] : currentMatches(tournament)));
    results.update(tournament, ownRow());
  };

  root.className = "page tournament";
  setChildren(
    root,
    h("header", {}, title, kind, h("p", "tournament-progress", tag, progress)),
    problem,
    own.element,
    host.element,
    sharing(first),
    news,
    results.element,
    about(first),
  );
  everyTick(() => setText(progress, progressOf(latest(), performance.now() - feed.toldAt)), signal);
  update();
  showEntrant(place.entrant);
  return update;
}

/** @param {Visit} visit */
export function tournamentView(visit) {
  const { root, signal, args, participant } = visit;
  const feed = feedOf(args[0], signal);
  /** @type {(() => void) | null} */
  let update = null;
  let lastCause = "";
  let seen = "";

  root.append(h("p", "loading", "Finding the tournament…"));
  /** @type {Promise<void>} */
  const shown = new Promise((resolve) => {
    feed.addEventListener("change", () => {
      const cause = feed.loss?.cause ?? feed.error?.message ?? "";
      if (update) update();
      else if (feed.tournament) update = showTournament(visit, feed, feed.tournament);
      else if (cause && cause !== lastCause) setChildren(root, feedObstacle(feed));
      lastCause = cause;
      if (update || cause) resolve();
    });
  });
  // The participant also changes with each move of a match, which this page does not show.
  const onOwnChange = () => {
    const { status, trouble, isConnecting, isUpToDate, isPlaying, entryRequests } = participant;
    const request = entryRequests.about(feed.tournament?.id ?? "");
    const now = JSON.stringify([
      status,
      trouble,
      isConnecting,
      isUpToDate,
      isPlaying,
      request,
      identity.named,
    ]);
    if (now !== seen) update?.();
    seen = now;
  };
  participant.addEventListener("change", onOwnChange, { signal });
  return shown;
}
