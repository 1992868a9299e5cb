// A match from a player's seat: moving and resigning.

import { boardOf, other } from "../game/position.js";
import { canFollow, takesTurns } from "../game/rules.js";
import { slide } from "../game/slide.js";
import { entryIn, isUnfinished, mostUrgentEntry, tournamentIdOf } from "../net/entries.js";
import { saved } from "../net/saved.js";
import { Broadcast } from "../ui/broadcast.js";
import {
  crossLetters,
  isLetter,
  isPlainKey,
  listenToKeys,
  listenToSwipes,
} from "../ui/controls.js";
import { copyButton, linkTo } from "../ui/copy.js";
import { animate, announce, byId, h, setChildren, setText } from "../ui/dom.js";
import { actions, button, muteSlot, unknownVersionNotice } from "../ui/notice.js";
import { hasCounted } from "../ui/series.js";
import { counted } from "../ui/wording.js";
import { afterMatch } from "./after-match.js";

/** @import { MatchEvent, Position } from "../game/position.js" */
/** @import { Mirror } from "../net/mirror.js" */
/** @import { Participant } from "../net/participant.js" */
/** @import { Direction, MatchInfo } from "../net/protocol.js" */
/** @import { EntryLine } from "../ui/entry.js" */
/** @import { Screen } from "./play.js" */

const REFUSALS = { pace: "Too fast", lag: "Waiting for the server" };

/**
 * Asks before it resigns, and leaves the board in play meanwhile.
 * @param {Participant} participant
 * @param {MatchInfo} info
 */
function matchTools(participant, { series }) {
  const element = actions();
  const resign = button("Resign", () => {
    setChildren(element, series && leave, confirm, playOn);
    playOn.focus();
  });
  const confirm = button("Yes, resign", () => participant.resign(), "danger");
  const leaveSeries = () => participant.cancel({ only: "ACTIVITY_SERIES", subject: series?.id });
  const leave = button("Leave the series", leaveSeries, "danger");
  const playOn = button("Play on", () => {
    setChildren(element, resign);
    byId("view").focus({ preventScroll: true });
  });
  element.append(resign);
  return element;
}

/** @param {Participant} participant */
function unsentText({ match, requests }) {
  const when = "as soon as it is back.";
  if (requests.isCancelling("ACTIVITY_SERIES")) return `You leave the series ${when}`;
  if (match.isResigning) return `Your resignation is sent ${when}`;
  return match.mirror?.isRunning ? "The clocks run on." : "";
}

/**
 * Tells a screen reader what needs an answer, and what the player's own throw did.
 * @param {MatchEvent} event
 * @param {Position} position After it.
 * @param {number} you
 */
function narrate({ seat, direction, cancelled, sent }, { rules, incoming }, you) {
  if (seat === you) {
    if (cancelled > 0) announce(`Blocked ${counted(cancelled, "stone")}.`);
    if (sent > 0) announce(`Threw ${counted(sent, "stone")}.`);
  } else if (direction && takesTurns(rules)) {
    announce(`They moved ${direction.replace("DIRECTION_", "").toLowerCase()}. Your turn.`);
  } else if (sent > 0) announce(`${counted(incoming[you].length, "stone")} incoming.`);
}

/**
 * The entry to speak of under a result: that of the match's tournament, or any that goes on.
 * @param {Participant} participant
 * @param {MatchInfo} info
 */
function entryAfter({ status }, info) {
  // The series has a line of its own.
  if (info.tournament && status.series?.finished === false) return undefined;
  const urgent = mostUrgentEntry(status);
  const other = urgent && isUnfinished(urgent) ? urgent : undefined;
  const entry = entryIn(status, tournamentIdOf(info)) ?? other;
  return entry?.next === "NEXT_RESULT" ? undefined : entry;
}

/**
 * @param {Participant} participant
 * @param {MatchInfo} info
 * @param {HTMLElement} place For the line that says what comes next.
 * @param {AbortSignal} signal
 */
function entryShower(participant, info, place, signal) {
  /** @type {Promise<EntryLine | null> | undefined} */
  let line;
  return async () => {
    if (!line && !entryAfter(participant, info)) return;
    line ??= import("../ui/entry.js").then(
      ({ EntryLine }) => new EntryLine(participant, signal, place),
      () => null,
    );
    (await line)?.show(entryAfter(participant, info));
  };
}

/** @param {Participant} participant Who waits for the player's match to end, in words. */
function waitingText({ status: { entries, challenge } }) {
  const opponent = entries?.find(({ next }) => next === "NEXT_ARRIVAL")?.opponent;
  if (opponent) return `${opponent.name} waits a minute for you in your tournament.`;
  const guest = challenge?.waiting[0];
  const what = challenge?.opponent ? "challenge" : "link";
  return guest ? `${guest.name} has accepted your ${what}, and is next.` : "";
}

/** It names letters only where the browser tells what is printed on those keys. */
function movingHint() {
  const keys = h("span", "keys", "Arrow keys");
  crossLetters().then((letters) => letters && setText(keys, `Arrows or ${letters}`));
  return h("p", "help", keys, h("span", "swipes", "Swipe"), " to move");
}

/**
 * @param {Participant} participant
 * @param {Mirror} mirror
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function matchScreen(participant, mirror, signal) {
  if (!canFollow(mirror.info)) return { element: unknownVersionNotice() };
  const seat = mirror.seat ?? 0;
  const broadcast = new Broadcast(mirror, signal);
  const { arena } = broadcast;
  const after = afterMatch(participant, mirror, signal);
  const nextGuest = h("p", { class: "next-guest", role: "status" });
  const invite = copyButton("Copy spectator link", linkTo(`#/watch/${mirror.info.id}`));
  invite.classList.add("quiet");
  arena.tools.append(matchTools(participant, mirror.info));
  arena.footer.prepend(nextGuest);
  broadcast.hints.prepend(movingHint());
  broadcast.hints.append(invite, muteSlot());
  broadcast.observe((event) => narrate(event, mirror.position, seat));
  broadcast.waysOn.append(...after.parts);
  const showEntry = entryShower(participant, mirror.info, broadcast.note, signal);

  const update = () => {
    const { position } = mirror;
    const ahead = participant.match.moves.certainSlide(
      boardOf(position, seat),
      position.incoming[seat][0],
    );
    const { series, side } = participant.status;
    broadcast.unsent = unsentText(participant);
    broadcast.update(participant.trouble, ahead);
    if (mirror.result) {
      saved.unseenEnd.set(null);
      if (series && hasCounted(series, mirror.info.id)) {
        broadcast.seriesLine?.show(series, side, participant.toldAt);
      } else if (!series) broadcast.seriesLine?.element.setAttribute("hidden", "");
      showEntry();
    }
    setText(nextGuest, waitingText(participant));
    after.update();
  };

  // A key that is still down from the run or the match before is not meant for this board.
  let hasPressed = false;
  /** @param {Direction} direction */
  const steer = (direction, held = false) => {
    hasPressed ||= !held;
    if (!hasPressed) return;
    const { position, nowMs } = mirror;
    const { moves } = participant.match;
    const { unanswered } = moves;
    const table = arena.tableOf(seat);
    // A held key must not pile up moves that go on after it is let go.
    if (!mirror.inPlay || table.locked || (held && unanswered.length > 0)) return;
    /** @param {Direction} way */
    const changes = (way) => slide(boardOf(position, seat), way).changed;
    const isChanging = unanswered.some((move) => changes(move.direction));
    if (takesTurns(position.rules) && (position.turn !== seat || isChanging)) {
      animate(arena.plates[other(seat)].element, { scale: [1, 1.04, 1] }, 180);
      return;
    }
    // Even a slide that seems to change nothing is sent: a stone may have fallen meanwhile.
    const isFutile = !isChanging && !changes(direction);
    const [paceMs, movedAtMs] = [position.rules.moveIntervalMs, position.movedAtMs[seat]];
    const refusal = moves.add(direction, isFutile, { nowMs, paceMs, movedAtMs });
    if (!held) {
      table.showRefusal(refusal ? REFUSALS[refusal] : "");
      if (refusal || isFutile) table.board.nudge(direction);
    }
    update();
  };
  /** @param {KeyboardEvent} event */
  const readBoard = (event) => {
    if (!isLetter(event, "B") || !isPlainKey(event)) return;
    const { scores, traits, loadedAtMs } = mirror.position;
    const score = `Score: ${scores[seat]} to ${scores[other(seat)]}.`;
    const loading = mirror.nowMs < loadedAtMs[seat] ? " Reloading." : " Loaded.";
    announce(`${arena.tableOf(seat).description} ${score}${traits.reloadMs ? loading : ""}`);
  };
  listenToKeys(steer, signal);
  listenToSwipes(broadcast.element, steer);
  addEventListener("keydown", readBoard, { signal });
  if (!mirror.result) announce("Arrow keys move, and B reads the board.");
  return { element: broadcast.element, update };
}
