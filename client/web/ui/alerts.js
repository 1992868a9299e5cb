// Tells the player what their own match does and who challenges them, by sound and in a hidden
// tab's title, on any view.

import { eventBetween, moveDeadline } from "../game/position.js";
import { playEvent, playSound } from "./sound.js";

/** @import { Position } from "../game/position.js" */
/** @import { Mirror } from "../net/mirror.js" */
/** @import { Participant } from "../net/participant.js" */

/** @typedef {{ sound: "countdown" | "lowTime", leftMs: number, fromMs: number }} Count */

/** The last seconds that are counted aloud. */
const COUNTED_MS = 5000;

const BEGUN = "▶ Match begun · ";
const CHALLENGED = "▶ You are challenged · ";

/**
 * What is running out for the player, if anything is.
 * @param {Mirror} mirror
 * @returns {Count | null}
 */
function countIn({ hold, inPlay, position, seat, nowMs }) {
  if (hold?.reason === "HOLD_REASON_COUNTDOWN" && hold.until) {
    return { sound: "countdown", leftMs: hold.until - performance.now(), fromMs: COUNTED_MS };
  }
  if (!inPlay) return null;
  const { timeLimitMs, idleLimitMs = Infinity } = position.rules;
  const deadline = moveDeadline(position, seat ?? 0);
  if (!position.traits.takesTurns && timeLimitMs <= deadline) {
    return { sound: "lowTime", leftMs: timeLimitMs - nowMs, fromMs: COUNTED_MS };
  }
  if (deadline === Infinity) return null;
  // A short idle limit must not be counted after every move.
  const fromMs = Math.min(COUNTED_MS, idleLimitMs / 2);
  return { sound: "lowTime", leftMs: deadline - nowMs, fromMs };
}

/** @param {Participant} participant */
function countSeconds(participant) {
  let timer = 0;
  let lastSecond = 0;
  const update = () => {
    clearTimeout(timer);
    const { mirror } = participant.match;
    const count = mirror && countIn(mirror);
    if (!count || count.leftMs <= 0) {
      lastSecond = 0;
      return;
    }
    const { sound, leftMs, fromMs } = count;
    const second = leftMs <= fromMs ? Math.ceil(leftMs / 1000) : 0;
    if (second > 0 && second !== lastSecond) playSound(sound);
    lastSecond = second;
    const nextAtMs = second > 0 ? 1000 * (second - 1) : fromMs;
    timer = setTimeout(update, Math.ceil(leftMs - nextAtMs));
  };
  participant.addEventListener("change", update);
  update();
}

/** @param {Participant} participant */
function soundEvents(participant) {
  /**
   * The live match as the last change left it. A result that is only looked up makes no sound.
   * @type {{ mirror: Mirror, position: Position, wasCounting: boolean } | null}
   */
  let last = null;
  const update = () => {
    const { mirror, isLive } = participant.match;
    if (mirror && mirror === last?.mirror) {
      const { position, result, inPlay } = mirror;
      const isCalledAway = participant.requests.queued && result?.reason === "END_REASON_ABORTED";
      const seat = mirror.seat ?? 0;
      const event = eventBetween(last.position, position);
      if (event) playEvent(event, seat);
      if (last.wasCounting && inPlay) playSound("go");
      if (result?.winner !== undefined) playSound(result.winner === seat ? "won" : "lost");
      else if (result && !isCalledAway) playSound("drawn");
    }
    const wasCounting = mirror?.hold?.reason === "HOLD_REASON_COUNTDOWN";
    last = mirror && isLive ? { mirror, position: mirror.position, wasCounting } : null;
  };
  participant.addEventListener("paired", () => playSound("found"));
  participant.addEventListener("change", update);
  update();
}

/** @param {Participant} participant */
function soundChallenges(participant) {
  /** @type {string[]} */
  let told = [];
  const update = () => {
    // One that comes during a match is told after it.
    if (participant.isPlaying || participant.status.matchId) return;
    const codes = participant.challenges.map(({ code }) => code);
    if (codes.some((code) => !told.includes(code))) playSound("challenged");
    told = codes;
  };
  participant.addEventListener("change", update);
  update();
}

/** @param {Participant} participant */
function markHiddenTab(participant) {
  const update = () => {
    const { challenges, isPlaying, match } = participant;
    let mark = challenges.length > 0 ? CHALLENGED : "";
    if (isPlaying && match.isLive) mark = BEGUN;
    const shown = [BEGUN, CHALLENGED].find((each) => document.title.startsWith(each)) ?? "";
    const wanted = document.hidden ? mark : "";
    if (wanted !== shown) document.title = wanted + document.title.slice(shown.length);
  };
  participant.addEventListener("change", update);
  document.addEventListener("visibilitychange", update);
  // Each view sets a title of its own.
  new MutationObserver(update).observe(document.head, { childList: true, subtree: true });
  update();
}

/** @param {Participant} participant */
export function keepAlerting(participant) {
  countSeconds(participant);
  soundEvents(participant);
  soundChallenges(participant);
  markHiddenTab(participant);
}
