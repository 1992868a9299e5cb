// The visitor's own part in a tournament: getting in, what comes next, leaving and returning.

import { isKnownMode, RULES_VERSION } from "../../game/rules.js";
import { runBoardNamed } from "../../game/run.js";
import { entryIn, isUnfinished } from "../../net/entries.js";
import { identity } from "../../net/identity.js";
import { isOver } from "../../net/tournament-feed.js";
import { h, setText, showChildren } from "../../ui/dom.js";
import { EntryLine, runsRoute } from "../../ui/entry.js";
import { isTimeAttack, isTimed } from "../../ui/formats.js";
import { LessonOffer } from "../../ui/lesson-offer.js";
import { actions, button, link, muteSlot } from "../../ui/notice.js";
import { sentence } from "../../ui/wording.js";
import { nameForm } from "../sign-in.js";

/** @import { Participant } from "../../net/participant.js" */
/** @import { Entry, Standing, Tournament } from "../../net/tournament-types.js" */

/** @typedef {[note: string, ...controls: HTMLElement[]]} Choice */

/**
 * The player's entry. One that was stored before the tournament ended is brought up to date.
 * @param {Participant} participant
 * @param {Tournament} tournament
 * @param {Standing[]} standings
 * @returns {Entry | undefined}
 */
export function entryOf({ status, isUpToDate }, tournament, standings) {
  const entry = entryIn(status, tournament.id);
  if (!entry || isUpToDate) return entry;
  const standing = standings.find(({ entrant }) => entrant === entry.standing.entrant);
  const { state, entrants } = tournament;
  const next = isOver(tournament) ? "NEXT_NOTHING" : entry.next;
  return { ...entry, state, entrants, next, standing: standing ?? entry.standing };
}

/** @param {Entry} entry Gives "" if leaving costs nothing. */
function costOfLeaving({ state, format, next }) {
  if (state === "TOURNAMENT_STATE_OPEN" || isTimed(format)) return "";
  if (format === "TOURNAMENT_FORMAT_KNOCKOUT") return "If you leave, you cannot come back.";
  if (next === "NEXT_RESULT")
    return "If you leave, this match counts, and you get no other until you return.";
  const isPaired = next === "NEXT_MATCH" || next === "NEXT_ARRIVAL";
  return `If you leave, you ${isPaired ? "forfeit this round and " : ""}score nothing until you return.`;
}

/** @param {Tournament} tournament Gives "" if a person on this page can enter. */
function whyNotOpen({ id, settings, openToEntry, state, rulesVersion }) {
  if (!openToEntry) {
    const why = state === "TOURNAMENT_STATE_OPEN" ? "It is full" : "It takes no more players";
    return `${why}, but you can watch.`;
  }
  if (settings.eligibility === "ELIGIBILITY_BOTS") {
    const server = new URL(".", location.href).href.replace(/\/$/, "");
    return `It is for bots. To enter one, run: tilebout bot --server ${server} --tournament ${id}`;
  }
  const isKnown = isTimeAttack(settings.format)
    ? runBoardNamed(settings.board)
    : settings.rules && isKnownMode(settings.rules.mode) && rulesVersion <= RULES_VERSION;
  return isKnown ? "" : "Its rules are newer than this page. Reload it to enter.";
}

/**
 * @param {Participant} participant
 * @param {string} id Of the tournament.
 * @param {AbortSignal} signal
 */
export function ownEntry(participant, id, signal) {
  let isAskingToLeave = false;
  let redraw = () => {};
  /** @param {boolean} isAsking */
  const askToLeave = (isAsking) => {
    isAskingToLeave = isAsking;
    redraw();
  };
  const enter = () => participant.enter(id);
  const leave = () => {
    isAskingToLeave = false;
    participant.withdraw(id);
  };
  const to = {
    enter: button("Enter", enter, "primary"),
    enterAsGuest: button("Enter as a guest", enter),
    comeBack: button("Return", enter, "primary"),
    playHere: button("Play here", () => participant.reconnect(), "primary"),
    play: link("#/play", "Go to your match", "primary"),
    runs: link(runsRoute(id), "Go to your runs", "primary"),
    account: link("#/account", "Sign in", "primary"),
    takeBack: button("Cancel", leave),
    leave: button("Leave", leave),
    pause: button("Pause", leave),
    askToLeave: button("Leave", () => askToLeave(true)),
    reallyLeave: button("Yes, leave", leave, "danger"),
    stay: button("Stay", () => askToLeave(false)),
    mute: muteSlot(),
  };
  to.enterAsGuest.classList.add("quiet");
  const form = nameForm(signal, { label: "Enter", onTaken: enter });
  const line = new EntryLine(participant, signal);
  const lessons = new LessonOffer();
  const note = h("p", { class: "entry-note", role: "status" });
  const problem = h("p", { class: "problem", role: "alert" });
  const row = actions();
  const element = h("section", { class: "card own-entry", "aria-label": "Your entry" });
  element.append(line.element, note, form, problem, row, lessons.element);

  /** @type {(entry: Entry) => Choice} */
  const whileEntered = (entry) => {
    if (entry.next === "NEXT_RETURN") return ["", to.comeBack];
    if (!isUnfinished(entry)) return [""];
    if (entry.next === "NEXT_RUNS") return ["", to.runs, to.pause];
    const { isConnecting, isUpToDate } = participant;
    if (!isConnecting && !isUpToDate) return ["This tab is not connected as you.", to.playHere];
    if (entry.next === "NEXT_RESULT" && entry.standing?.state === "ENTRANT_STATE_WITHDRAWN") {
      const wayBack = entry.format === "TOURNAMENT_FORMAT_KNOCKOUT" ? [] : [to.comeBack];
      return ["You have left, but this match still counts.", to.play, ...wayBack];
    }
    const cost = costOfLeaving(entry);
    if (cost && isAskingToLeave) return [cost, to.stay, to.reallyLeave];
    const pauses = entry.format === "TOURNAMENT_FORMAT_ARENA" && entry.next !== "NEXT_START";
    const way = cost ? to.askToLeave : pauses ? to.pause : to.leave;
    const text = isConnecting
      ? ""
      : `Your ${isTimeAttack(entry.format) ? "runs" : "matches"} open in another tab.`;
    if (entry.next === "NEXT_RESULT") return [text, to.play, way];
    return isConnecting ? [text, way, to.mute] : [text, to.playHere, way];
  };

  /** @type {(tournament: Tournament, standings: Standing[]) => Choice} */
  const beforeEntering = (tournament, standings) => {
    const { named } = identity;
    if (isOver(tournament)) return [""];
    const listed = named && standings.find(({ player }) => player.name === named.name);
    if (named?.refused) return ["The server does not take your name's token.", to.account];
    if (listed?.state === "ENTRANT_STATE_ACTIVE" && !participant.isUpToDate) {
      if (isTimeAttack(tournament.settings.format)) return ["You are in.", to.playHere];
      return ["You are in. Your matches open on the device that was connected last.", to.playHere];
    }
    const mayReturn =
      tournament.settings.format !== "TOURNAMENT_FORMAT_KNOCKOUT" &&
      (listed?.state === "ENTRANT_STATE_WITHDRAWN" || listed?.state === "ENTRANT_STATE_NO_SHOW");
    if (mayReturn) return ["You are not paired until you return.", to.comeBack];
    if (listed?.state === "ENTRANT_STATE_REMOVED") return ["You were removed from the tournament."];
    const obstacle = whyNotOpen(tournament);
    const mayBeIn = named && !participant.isUpToDate && standings.length < tournament.entrants;
    if (obstacle && mayBeIn && !listed && !tournament.openToEntry) {
      return [`${obstacle} If you entered on another device, you can play on here.`, to.playHere];
    }
    if (obstacle) return [obstacle];
    if (named) return [`Play in it as ${named.name}.`, to.enter];
    const asGuest = tournament.settings.rated ? [] : [to.enterAsGuest];
    if (participant.isPlaying)
      return ["You can take a name once your match has ended.", ...asGuest];
    return ["Type a name to play. It needs no password.", form, ...asGuest];
  };

  /** @type {(tournament: Tournament, standings: Standing[]) => void} */
  const update = (tournament, standings) => {
    redraw = () => update(tournament, standings);
    const entry = entryOf(participant, tournament, standings);
    const request = participant.entryRequests.about(id);
    const isSending = request !== undefined && !request.refusal;
    const { trouble } = participant;

    let choice = entry ? whileEntered(entry) : beforeEntering(tournament, standings);
    if (isSending) {
      const when = trouble ? " as soon as the server can be reached." : "…";
      if (request.enters) choice = [`Entering${when}`, ...(trouble ? [to.takeBack] : [])];
      else choice = [`Leaving${when}`];
    }
    const [text, ...controls] = choice;
    line.show(isSending ? undefined : entry);
    setText(note, text);
    const isCutOff = trouble && !trouble.final && (entry || isSending);
    const cause = isCutOff ? `${sentence(trouble.cause)} This page keeps trying.` : "";
    setText(problem, request?.refusal ? sentence(request.refusal) : cause);
    form.hidden = !controls.includes(form);
    showChildren(
      row,
      controls.filter((control) => control !== form),
    );
    lessons.show(entry?.next === "NEXT_START" ? tournament.settings.rules?.mode : undefined);
    element.hidden = !entry && !text && !problem.textContent;
  };

  participant.entryRequests.forgetRefusals();
  return { element, update };
}
