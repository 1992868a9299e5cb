// A live match for a player or a spectator: the arena, what holds play up, and the result.

import { other } from "../game/position.js";
import { modeOf, takesTurns } from "../game/rules.js";
import { Arena } from "./arena.js";
import { announce, everyTick, h, setChildren, setText, setTitle } from "./dom.js";
import { closeRules, rulesButton } from "./notice.js";
import { resultCard, seedCheck } from "./result.js";
import { SeriesLine, seriesScoreText } from "./series.js";
import { goalOf, limitsText, sentence, titleOf } from "./wording.js";

/** @import { MatchEvent } from "../game/position.js" */
/** @import { Loss } from "../net/connection.js" */
/** @import { Mirror } from "../net/mirror.js" */
/** @import { Direction, Result } from "../net/protocol.js" */

/**
 * @param {Mirror} mirror
 * @param {Loss | null} loss
 * @param {string} unsent What the player has asked for that waits for the connection.
 * @returns {[title: string, text: string, limits?: string] | null}
 */
export function holdUp(
  { result, hold, started, inTouch, position: { rules, atMs } },
  loss,
  unsent,
) {
  if (result) return null;
  if (loss?.final) return ["Disconnected", sentence(loss.cause)];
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
  if (hold?.until && started && atMs > 0) return [String(seconds), "Play goes on."];
  if (hold?.until) return [String(seconds), goalOf(rules), limitsText(rules)];
  if (!started) return ["Get ready", goalOf(rules), limitsText(rules)];
  return hold || !inTouch ? ["One moment", "Catching up with the match."] : null;
}

/** @param {Mirror} mirror */
const namesIn = ({ info }) => info.players.map(({ name }) => name).join(" against ");

export class Broadcast {
  /** For the buttons under the result. */
  waysOn = h("div", "ways-on");
  /** For a line between the result and its buttons. */
  note = h("p", { hidden: true });
  /** The row under the boards, for a hint and for buttons that are seldom needed. */
  hints = h("div", "hints");
  /** To say while the connection is lost. */
  unsent = "";

  #mirror;
  #signal;
  /** @type {Loss | null} */
  #loss = null;
  #holdTitle = h("strong");
  #holdText = h("p");
  #holdLimits = h("p", "limits");
  /** @type {((event: MatchEvent) => void)[]} */
  #observers = [];
  #status = h("p", "status");
  #wasInPlay = false;
  #wasWaiting = false;
  #ended = false;
  /** The seed check loads while the match is played, so that a first visit asks for fewer files. */
  #auditing = import("../net/audit.js").catch(() => null);

  /**
   * @param {Mirror} mirror
   * @param {AbortSignal} signal
   */
  constructor(mirror, signal) {
    this.#mirror = mirror;
    this.#signal = signal;
    this.seriesLine = mirror.info.series && new SeriesLine(signal);
    this.arena = new Arena(mirror.info, mirror.seat);
    this.arena.curtain.append(h("div", "card", this.#holdTitle, this.#holdText, this.#holdLimits));
    const warning = () => (mirror.seat !== null && mirror.isRunning ? "The clocks run on." : "");
    this.hints.append(rulesButton(() => mirror.position.rules, warning));
    this.arena.footer.append(this.#status, this.hints);
    this.element = h("div", "stage", this.arena.element);

    const names = namesIn(mirror);
    setTitle(names);
    const { rules, series } = mirror.info;
    announce(`${titleOf(rules)}: ${names}.`);
    if (!mirror.result) announce(limitsText(rules));
    if (series) announce(`Series: ${seriesScoreText(series, mirror.seat ?? 0)}.`);
    everyTick(() => this.#tick(), signal);
  }

  /**
   * The one way to learn of the match's events. Each is told once, in order, after the server has
   * confirmed it and it is drawn. Those that a snapshot jumps over are not told.
   * @param {(event: MatchEvent) => void} observer
   */
  observe(observer) {
    this.#observers.push(observer);
  }

  /**
   * @param {Loss | null} loss
   * @param {Direction} [ahead] A slide of the player's that is certain to come next.
   */
  update(loss, ahead) {
    const { position, result, away, inPlay, seat } = this.#mirror;
    if (loss && !this.#loss) announce("The connection is lost. Reconnecting.");
    if (inPlay && !this.#wasInPlay) {
      announce("Go.");
      if (seat !== null) closeRules();
    }
    this.#loss = loss;
    this.#wasInPlay = inPlay;

    if (this.arena.showNames(this.#mirror.info.players)) setTitle(namesIn(this.#mirror));
    const event = this.arena.show(position, ahead);
    this.arena.plates.forEach((plate, seat) => (plate.away = away[seat] && !result));
    this.arena.element.classList.toggle("in-play", inPlay);
    setText(this.#status, this.#statusText());
    if (seat !== null) this.#showWait(seat);
    this.#tick();
    if (event) this.#observers.forEach((observer) => observer(event));
    if (result && !this.#ended) this.#end(result);
  }

  #statusText() {
    const { info, position, seat, inPlay } = this.#mirror;
    if (!inPlay) return "";
    if (takesTurns(info.rules)) {
      return position.turn === seat ? "Your turn" : `${info.players[position.turn].name} to move`;
    }
    return goalOf(position.rules);
  }

  /**
   * Tells a player who has no move what the match still waits for.
   * @param {number} seat
   */
  #showWait(seat) {
    const { info, position, result } = this.#mirror;
    const { rules, scores } = position;
    const table = this.arena.tableOf(seat);
    const [opponent, lead] = [info.players[other(seat)].name, scores[seat] - scores[other(seat)]];
    const waits = table.locked && !result && lead >= 0;
    const text = (waits && modeOf(rules).words.whenLocked?.({ opponent, lead, rules })) || "";
    if (text && !this.#wasWaiting) announce(`No moves left. ${text}`);
    this.#wasWaiting = text !== "";
    table.showNote(text);
  }

  #tick() {
    const { arena } = this;
    const wasIdling = arena.idling;
    arena.tick(this.#mirror.nowMs, this.#mirror.isRunning);
    if (arena.idling && !wasIdling) {
      announce("Move now, or you lose.");
      closeRules();
    }

    const hold = holdUp(this.#mirror, this.#loss, this.unsent);
    arena.curtain.hidden = !hold;
    if (!hold) return;
    setText(this.#holdTitle, hold[0]);
    setText(this.#holdText, hold[1]);
    setText(this.#holdLimits, hold[2] ?? "");
    this.#holdTitle.classList.toggle("count", /^\d+$/.test(hold[0]));
  }

  /** @param {Result} result */
  #end(result) {
    this.#ended = true;
    closeRules();
    const mirror = this.#mirror;
    const audit = async () => {
      const loaded = await this.#auditing;
      if (!loaded) throw new Error("the check did not load, so reload the page");
      return loaded.audit(mirror, result, this.#signal);
    };
    const check = mirror.started && seedCheck(mirror.info, result, audit);
    const extras = [this.seriesLine?.element, this.note, this.waysOn, check];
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
