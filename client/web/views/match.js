// A match from a player's seat: moving, resigning, and what to do after it.

import { boardOf, other } from "../game/position.js";
import { takesTurns } from "../game/rules.js";
import { slide } from "../game/slide.js";
import { houseLevelOf } from "../game/verify.js";
import { Broadcast } from "../ui/broadcast.js";
import { isPlainKey, listenToKeys, listenToSwipes } from "../ui/controls.js";
import { copyButton, linkTo } from "../ui/copy.js";
import { animate, announce, byId, h, setChildren, setText } from "../ui/dom.js";
import { actions, button, link } from "../ui/notice.js";
import { MAX_FORESEEN } from "../ui/table.js";
import { counted, plainVerdictOf, sentence } from "../ui/wording.js";

/** @import { Mirror } from "../net/mirror.js" */
/** @import { Participant } from "../net/participant.js" */
/** @import { Direction } from "../net/protocol.js" */
/** @import { Screen } from "./play.js" */

/**
 * Asks before it resigns, and leaves the board in play meanwhile.
 * @param {Participant} participant
 * @param {string} matchId
 */
function matchTools(participant, matchId) {
  const element = actions();
  const invite = copyButton("Copy spectator link", linkTo(`#/watch/${matchId}`));
  invite.classList.add("roomy");
  const resign = button("Resign", () => {
    setChildren(element, confirm, playOn);
    playOn.focus();
  });
  const confirm = button("Yes, resign", () => participant.resign(), "danger");
  const playOn = button("Play on", () => {
    setChildren(element, invite, resign);
    byId("view").focus();
  });
  element.append(invite, resign);
  return element;
}

/**
 * @param {Participant} participant
 * @param {Mirror} mirror
 * @param {number} seat
 */
function afterMatch(participant, { info }, seat) {
  const opponent = info.players[other(seat)];
  const houseBotLevel = houseLevelOf(opponent);
  const note = h("p", { class: "rematch-note", role: "status" });
  const onRematch = () => {
    if (participant.request?.rematch) participant.cancel();
    else if (participant.canRematch) participant.ask({ rematch: {} });
    else participant.ask({ seek: { rules: info.rules, houseBotLevel } });
  };
  const rematch = button("Rematch", onRematch, "primary");
  const queue = () => participant.ask({ seek: { rules: { mode: info.rules.mode } } });
  const others = [button("New opponent", queue), link(`#/replay/${info.id}`, "Replay")];

  /** @returns {[label: string, note: string]} */
  const state = () => {
    const { request, rematchOffered, refusal, unseenEnd } = participant;
    if (request?.rematch) return ["Withdraw", `Waiting for ${opponent.name} to accept.`];
    if (rematchOffered) return ["Accept rematch", `${opponent.name} wants a rematch.`];
    if (unseenEnd) return ["Rematch", plainVerdictOf(unseenEnd.result).why];
    return ["Rematch", refusal ? sentence(refusal.error.message) : ""];
  };
  const update = () => {
    const [label, text] = state();
    rematch.hidden = !participant.canRematch && !houseBotLevel;
    setText(rematch, label);
    setText(note, text);
  };
  return { parts: [actions(rematch, ...others), note], update };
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
  const after = afterMatch(participant, mirror, seat);
  const comment = commentary(mirror, seat);
  const backlog = h("p", "backlog");
  const help = h(
    "p",
    "help",
    h("span", "keys", "Arrows or WASD"),
    h("span", "swipes", "Swipe"),
    " to move",
  );
  arena.tools.append(matchTools(participant, mirror.info.id));
  arena.footer.append(backlog, help);
  broadcast.waysOn.append(...after.parts);

  const update = () => {
    const unanswered = participant.moves.directions;
    broadcast.update(participant.loss, unanswered);
    setText(backlog, unanswered.length > MAX_FORESEEN ? `${unanswered.length} moves queued` : "");
    after.update();
    comment();
  };

  /** @param {Direction} direction */
  const steer = (direction, held = false) => {
    const { position } = mirror;
    const unanswered = participant.moves.directions;
    // A held key must not pile up moves that go on after it is let go.
    if (!mirror.inPlay || (held && unanswered.length > 0)) return;
    /** @param {Direction} way */
    const changes = (way) => slide(boardOf(position, seat), way).changed;
    if (takesTurns(position.rules) && (position.turn !== seat || unanswered.some(changes))) {
      animate(arena.plates[other(seat)].element, { scale: [1, 1.04, 1] }, 180);
      return;
    }
    // Even a slide that seems to change nothing is sent: a stone may have fallen meanwhile.
    const accepted = participant.moves.add(direction);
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
