// A live match for a player or a spectator: the arena, what holds play up, and the result.

import { modeOf, takesTurns } from "../game/rules.js";
import { audit } from "../net/audit.js";
import { Arena } from "./arena.js";
import { announce, everyTick, h, setChildren, setText } from "./dom.js";
import { resultCard, seedCheck } from "./result.js";
import { SeriesLine, seriesScoreText } from "./series.js";
import { goalOf, sentence, titleOf } from "./wording.js";

/** @import { Loss } from "../net/connection.js" */
/** @import { Mirror } from "../net/mirror.js" */
/** @import { Direction, Result } from "../net/protocol.js" */

/**
 * @param {Mirror} mirror
 * @param {Loss | null} loss
 * @param {string} unsent What the player has asked for that waits for the connection.
 * @returns {[title: string, text: string] | null}
 */
function holdUp({ result, hold, started, inTouch, info }, loss, unsent) {
  if (result) return null;
  if (loss) return ["Reconnecting", `${sentence(loss.cause)} This page keeps trying. ${unsent}`];
  const seconds = Math.max(Math.ceil(((hold?.until ?? 0) - performance.now()) / 1000), 1);
  if (hold?.reason === "HOLD_REASON_PLAYERS") {
    return ["Paused", `The server restarted. Waiting up to ${seconds} s for both players.`];
  }
  if (hold?.reason === "HOLD_REASON_STORAGE") {
    return ["Paused", "The server is in trouble just now. The clocks stand still."];
  }
  if (hold && hold.reason !== "HOLD_REASON_COUNTDOWN") {
    return ["Paused", "The server holds the match, for a reason that this page does not know."];
  }
  if (hold?.until) return [String(seconds), started ? "Play goes on." : goalOf(info.rules)];
  if (!started) return ["Get ready", goalOf(info.rules)];
  return hold || !inTouch ? ["One moment", "Catching up with the match."] : null;
}

export class Broadcast {
  /** For the buttons under the result. */
  waysOn = h("div", "ways-on");
  /** To say while the connection is lost. */
  unsent = "";

  #mirror;
  #signal;
  /** @type {Loss | null} */
  #loss = null;
  #holdTitle = h("strong");
  #holdText = h("p");
  #status = h("p", "status");
  #wasInPlay = false;
  #ended = false;

  /**
   * @param {Mirror} mirror
   * @param {AbortSignal} signal
   */
  constructor(mirror, signal) {
    this.#mirror = mirror;
    this.#signal = signal;
    this.seriesLine = mirror.info.series && new SeriesLine(signal);
    this.arena = new Arena(mirror.info, mirror.seat);
    this.arena.curtain.append(h("div", "card", this.#holdTitle, this.#holdText));
    this.arena.footer.append(this.#status);
    this.element = h("div", "stage", this.arena.element);

    const names = mirror.info.players.map(({ name }) => name).join(" against ");
    document.title = `${names} · Tilebout`;
    const { rules, series } = mirror.info;
    announce(`${titleOf(rules)}: ${names}.`);
    if (series) announce(`Series: ${seriesScoreText(series, mirror.seat ?? 0)}.`);
    everyTick(() => this.#tick(), signal);
  }

  /**
   * @param {Loss | null} loss
   * @param {Direction[]} unanswered
   */
  update(loss, unanswered = []) {
    const { position, result, away, inPlay } = this.#mirror;
    if (loss && !this.#loss) announce("The connection is lost. Reconnecting.");
    if (inPlay && !this.#wasInPlay) announce("Go.");
    this.#loss = loss;
    this.#wasInPlay = inPlay;

    this.arena.show(position, unanswered);
    this.arena.plates.forEach((plate, seat) => (plate.away = away[seat] && !result));
    this.arena.element.classList.toggle("in-play", inPlay);
    setText(this.#status, this.#statusText());
    this.#tick();
    if (result && !this.#ended) this.#end(result);
  }

  #statusText() {
    const { info, position, seat, inPlay } = this.#mirror;
    if (!inPlay) return "";
    if (takesTurns(info.rules)) {
      return position.turn === seat ? "Your turn" : `${info.players[position.turn].name} to move`;
    }
    const isLocked = seat !== null && this.arena.tableOf(seat).locked;
    return (isLocked && modeOf(info.rules).words.whenLocked) || goalOf(info.rules);
  }

  #tick() {
    const { arena } = this;
    const wasIdling = arena.idling;
    arena.tick(this.#mirror.nowMs, this.#mirror.isRunning);
    if (arena.idling && !wasIdling) announce("Move now, or you lose.");

    const hold = holdUp(this.#mirror, this.#loss, this.unsent);
    arena.curtain.hidden = !hold;
    if (!hold) return;
    setText(this.#holdTitle, hold[0]);
    setText(this.#holdText, hold[1]);
    this.#holdTitle.classList.toggle("count", /^\d+$/.test(hold[0]));
  }

  /** @param {Result} result */
  #end(result) {
    this.#ended = true;
    const mirror = this.#mirror;
    const check =
      mirror.started && seedCheck(mirror.info, result, () => audit(mirror, result, this.#signal));
    const extras = [this.seriesLine?.element, this.waysOn, check];
    const card = resultCard(mirror.info, result, mirror.seat, ...extras);
    setChildren(this.arena.tools);
    this.arena.element.classList.replace("seated", "watching");
    this.element.classList.add("over");
    this.element.prepend(card);
    // Not on a button, where a key that was meant for the board could press it.
    card.focus();
    announce(card.ariaLabel ?? "");
  }
}
