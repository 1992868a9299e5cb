// A match from a player's seat: moving and resigning.

import { boardOf, other } from "../game/position.js";
import { takesTurns } from "../game/rules.js";
import { slide } from "../game/slide.js";
import { saved } from "../net/saved.js";
import { Broadcast } from "../ui/broadcast.js";
import { isPlainKey, listenToKeys, listenToSwipes } from "../ui/controls.js";
import { copyButton, linkTo } from "../ui/copy.js";
import { animate, announce, byId, h, setChildren, setText } from "../ui/dom.js";
import { actions, button } from "../ui/notice.js";
import { hasCounted } from "../ui/series.js";
import { MAX_FORESEEN } from "../ui/table.js";
import { counted } from "../ui/wording.js";
import { afterMatch } from "./after-match.js";

/** @import { Mirror } from "../net/mirror.js" */
/** @import { Participant } from "../net/participant.js" */
/** @import { Direction, MatchInfo } from "../net/protocol.js" */
/** @import { Screen } from "./play.js" */

/**
 * Asks before it resigns, and leaves the board in play meanwhile.
 * @param {Participant} participant
 * @param {MatchInfo} info
 */
function matchTools(participant, { id, series }) {
  const element = actions();
  const invite = copyButton("Copy spectator link", linkTo(`#/watch/${id}`));
  invite.classList.add("roomy");
  const resign = button("Resign", () => {
    setChildren(element, series && leave, confirm, playOn);
    playOn.focus();
  });
  const confirm = button("Yes, resign", () => participant.resign(), "danger");
  const leaveSeries = () => participant.cancel({ only: "ACTIVITY_SERIES", subject: series?.id });
  const leave = button("Leave the series", leaveSeries, "danger");
  const playOn = button("Play on", () => {
    setChildren(element, invite, resign);
    byId("view").focus();
  });
  element.append(invite, resign);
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
 * Tells a screen reader what the opponent did that needs an answer.
 * @param {Mirror} mirror
 * @param {number} seat
 */
function commentary(mirror, seat) {
  let last = mirror.position;
  return () => {
    const { position } = mirror;
    const { cause, incoming, rules } = position;
    if (position !== last && cause?.seat === other(seat)) {
      const way = cause.direction.replace("DIRECTION_", "").toLowerCase();
      const stones = incoming[seat].length;
      if (takesTurns(rules)) announce(`They moved ${way}. Your turn.`);
      if (stones > last.incoming[seat].length) announce(`${counted(stones, "stone")} incoming.`);
    }
    last = position;
  };
}

/**
 * @param {Participant} participant
 * @param {Mirror} mirror
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function matchScreen(participant, mirror, signal) {
  const seat = mirror.seat ?? 0;
  const broadcast = new Broadcast(mirror, signal);
  const { arena } = broadcast;
  const after = afterMatch(participant, mirror);
  const comment = commentary(mirror, seat);
  const nextGuest = h("p", { class: "next-guest", role: "status" });
  const backlog = h("p", "backlog");
  const help = h(
    "p",
    "help",
    h("span", "keys", "Arrows or WASD"),
    h("span", "swipes", "Swipe"),
    " to move",
  );
  arena.tools.append(matchTools(participant, mirror.info));
  arena.footer.append(nextGuest, backlog, help);
  broadcast.waysOn.append(...after.parts);

  const update = () => {
    const unanswered = participant.match.moves.directions;
    const { series, side, challenge } = participant.status;
    broadcast.unsent = unsentText(participant);
    broadcast.update(participant.trouble, unanswered);
    if (mirror.result) {
      saved.unseenEnd.set(null);
      if (series && hasCounted(series, mirror.info.id)) {
        broadcast.seriesLine?.show(series, side, participant.toldAt);
      }
    }
    const guest = challenge?.waiting[0];
    setText(nextGuest, guest ? `${guest.name} has accepted your link, and is next.` : "");
    setText(backlog, unanswered.length > MAX_FORESEEN ? `${unanswered.length} moves queued` : "");
    after.update();
    comment();
  };

  /** @param {Direction} direction */
  const steer = (direction, held = false) => {
    const { position } = mirror;
    const unanswered = participant.match.moves.directions;
    // A held key must not pile up moves that go on after it is let go.
    if (!mirror.inPlay || (held && unanswered.length > 0)) return;
    /** @param {Direction} way */
    const changes = (way) => slide(boardOf(position, seat), way).changed;
    if (takesTurns(position.rules) && (position.turn !== seat || unanswered.some(changes))) {
      animate(arena.plates[other(seat)].element, { scale: [1, 1.04, 1] }, 180);
      return;
    }
    // Even a slide that seems to change nothing is sent: a stone may have fallen meanwhile.
    const accepted = participant.match.moves.add(direction);
    const isFutile = unanswered.length === 0 && !changes(direction);
    if (!accepted || (isFutile && !held)) arena.tableOf(seat).board.nudge(direction);
    update();
  };
  /** @param {KeyboardEvent} event */
  const readBoard = (event) => {
    if (event.key.toLowerCase() !== "b" || !isPlainKey(event)) return;
    const { scores } = mirror.position;
    announce(
      `${arena.tableOf(seat).description} Score: ${scores[seat]} to ${scores[other(seat)]}.`,
    );
  };
  listenToKeys(steer, signal);
  listenToSwipes(broadcast.element, steer);
  addEventListener("keydown", readBoard, { signal });
  if (!mirror.result) announce("Arrow keys move, and B reads the board.");
  return { element: broadcast.element, update };
}
