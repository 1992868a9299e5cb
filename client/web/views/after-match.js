// The ways on from a player's result: the next match of a series, the tournament, a rematch, the queue,
// another opponent, the review, or the run that has waited.

import { other } from "../game/position.js";
import { houseLevelOf } from "../game/rules.js";
import { entryIn, isUnfinished, tournamentIdOf } from "../net/entries.js";
import { saved } from "../net/saved.js";
import { h, setText, showChildren } from "../ui/dom.js";
import { actions, button, link } from "../ui/notice.js";
import { reviewRoute, tournamentRoute } from "../ui/places.js";
import { plainVerdictOf, sentence } from "../ui/wording.js";

/** @import { Mirror } from "../net/mirror.js" */
/** @import { Participant } from "../net/participant.js" */
/** @import { Status } from "../net/protocol.js" */
/** @import { Entry } from "../net/tournament-types.js" */

/** @typedef {[note: string, ...buttons: HTMLElement[]]} Choice */

/** @param {NonNullable<Status["rematch"]>} rematch */
function rematchNote({ opponent: { name }, opponentIs, offered, received }) {
  const isAway = opponentIs === "AVAILABILITY_AWAY";
  if (offered) return `Waiting for ${name} to ${isAway ? "come back" : "accept"}.`;
  if (received) return `${name} wants a rematch${isAway ? ", and is away just now" : ""}.`;
  return isAway ? `${name} is away just now.` : "";
}

/**
 * @param {Participant} participant
 * @param {Mirror} mirror
 * @param {AbortSignal} signal
 */
export function afterMatch(participant, mirror, signal) {
  const { id, players, rules, series, tournament } = mirror.info;
  const houseBotLevel = houseLevelOf(players[other(mirror.seat ?? 0)]);
  let isAskingToLeave = false;
  let hasDeclined = false;
  let hasWonByForfeit = false;
  /** The player's wins in the tournament when the page last looked for a forfeit. */
  let winsLookedAt = 0;
  const soloPath = saved.soloPath.get();
  const soloLabel = soloPath?.startsWith("practice") ? "Back to practice" : "Back to your run";
  const waysBack = soloPath ? [link(`#/${soloPath}`, soloLabel)] : [];

  const offer = () => participant.ask({ rematch: {} });
  /** @param {boolean} isAsking */
  const askToLeave = (isAsking) => {
    isAskingToLeave = isAsking;
    update();
  };
  const decline = () => {
    hasDeclined = true;
    participant.cancel({ only: "ACTIVITY_REMATCH" });
  };
  const leave = () => participant.cancel({ only: "ACTIVITY_SERIES", subject: series?.id });
  const houseAgain = { seek: { rules, houseBotLevel, firstTo: series?.firstTo } };
  const to = {
    offer: button("Rematch", offer, "primary"),
    playHouse: button("Rematch", () => participant.ask(houseAgain), "primary"),
    accept: button("Accept rematch", offer, "primary"),
    decline: button("Decline", decline),
    withdraw: button("Withdraw", () => participant.cancel({ only: "ACTIVITY_REMATCH_OFFER" })),
    askToLeave: button("Leave the series", () => askToLeave(true)),
    leave: button("Yes, leave", leave, "danger"),
    stay: button("Stay", () => askToLeave(false)),
    showLink: link("#/link", "Show your link"),
    showChallenge: link("#/link", "Show your challenge"),
    joinAgain: link(`#/join/${participant.joinedCode}`, "Open the link again", "primary"),
    seek: button("New opponent", () => participant.ask({ seek: { rules: { mode: rules.mode } } })),
    queue: button("Back to the queue", () => participant.returnToQueue()),
    tournament: link("#/tournaments", "Tournament", "primary"),
    pause: button("Pause", () => participant.withdraw(tournamentIdOf(mirror.info))),
    comeBack: button("Return", () => participant.enter(tournamentIdOf(mirror.info))),
    look: series ? link(`#/series/${series.id}`, "Replays") : link(`#/replay/${id}`, "Replay"),
    review: link(`${reviewRoute("match", id)}/${mirror.seat ?? 0}`, "Review"),
  };

  /** @returns {Choice} */
  const inSeries = () => {
    if (participant.requests.isCancelling("ACTIVITY_SERIES")) return ["Leaving the series."];
    if (isAskingToLeave) return ["If you leave, you lose the series.", to.stay, to.leave];
    return ["", to.askToLeave];
  };
  /** @returns {Choice} */
  const again = () => {
    const { status, setback, isUpToDate, hasBusiness, joinedCode } = participant;
    const refusal = setback?.error && sentence(setback.error.message);
    const problem = setback?.result ? plainVerdictOf(setback.result).why : refusal;
    const rematch = isUpToDate || hasBusiness ? status.rematch : undefined;
    if (rematch?.matchId === id) {
      const note = problem ?? rematchNote(rematch);
      if (rematch.offered) return [note, to.withdraw];
      return rematch.received ? [note, to.accept, to.decline] : [note, to.offer];
    }
    if (status.matchId) return [""];
    if (houseBotLevel) return [problem ?? "", to.playHouse];
    if (mirror.result?.reason === "END_REASON_ABORTED") {
      if (!mirror.result.noStart) return [""];
      const open = `Your ${status.challenge?.opponent ? "challenge" : "link"} is open.`;
      return joinedCode ? ["", to.joinAgain] : [status.challenge ? open : ""];
    }
    if (hasDeclined) return ["You declined the rematch."];
    return [isUpToDate ? "Your opponent has left or declined." : ""];
  };
  /** @param {Entry} entry */
  const lookForForfeit = async (entry) => {
    const { wins } = entry.standing;
    if (mirror.result?.reason !== "END_REASON_ABORTED" || wins === winsLookedAt) return;
    winsLookedAt = wins;
    // If this fails, the standing under the result still counts the win.
    hasWonByForfeit ||= await import("../net/forfeit.js")
      .then(({ isWonByForfeit }) => isWonByForfeit(mirror.info, entry, signal))
      .catch(() => false);
    update();
  };
  /** @returns {Choice} */
  const inTournament = () => {
    const tournamentId = tournamentIdOf(mirror.info);
    if (tournamentId) to.tournament.setAttribute("href", tournamentRoute(tournamentId));
    const entry = entryIn(participant.status, tournamentId);
    const refusal = participant.entryRequests.about(tournamentId)?.refusal;
    const ways = [to.tournament, to.look];
    if (entry?.next === "NEXT_RETURN") ways.push(to.comeBack);
    if (entry?.format === "TOURNAMENT_FORMAT_ARENA" && isUnfinished(entry)) ways.push(to.pause);
    if (entry) lookForForfeit(entry);
    const forfeit = hasWonByForfeit ? "You win by forfeit." : "";
    return [refusal ? sentence(refusal) : forfeit, ...ways];
  };
  /** @returns {Choice} */
  const choice = () => {
    const { series, challenge } = participant.status;
    if (series?.finished === false) return inSeries();
    if (tournament) return inTournament();
    if (participant.requests.queued) return ["You are still in the queue.", to.playHouse, to.queue];
    const open = challenge?.opponent ? to.showChallenge : to.showLink;
    return [...again(), challenge ? open : to.seek, to.look];
  };

  const row = actions();
  const note = h("p", { class: "rematch-note", role: "status" });
  const update = () => {
    if (!mirror.result) return;
    const [text, ...buttons] = choice();
    const wasPlayed = mirror.result.reason !== "END_REASON_ABORTED";
    if (wasPlayed && !buttons.includes(to.leave)) buttons.push(to.review);
    const { trouble } = participant;
    setText(note, trouble ? `${sentence(trouble.cause)} This page keeps trying.` : text);
    showChildren(row, participant.isPlaying ? buttons : [...buttons, ...waysBack]);
  };
  return { parts: [row, note], update };
}
