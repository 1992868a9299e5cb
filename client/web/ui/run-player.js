// A finished run on the screen, with the controls of a replay and a button for each split.

import { LONGEST_PAUSE_MS, RunPacing } from "../game/run-pacing.js";
import { h, setTitle } from "./dom.js";
import { Counter, LoneBoard } from "./lone-board.js";
import { NotePanel } from "./note-panel.js";
import { boardName, runTimeText } from "./run-wording.js";
import { Scrubber } from "./scrubber.js";
import { counted, durationText } from "./wording.js";

/** @import { BotNotes } from "../game/bot-notes.js" */
/** @import { RunTimeline } from "../game/run-timeline.js" */
/** @import { Split } from "../game/run.js" */
/** @import { Child } from "./dom.js" */
/** @import { Show } from "./scrubber.js" */

/**
 * @typedef {object} RunCaption
 * @property {Child[]} subtitle Whose run it is.
 * @property {Child[]} below What follows the controls.
 * @property {number} [untimedMoves] How many moves took a time that is not known.
 * @property {BotNotes[]} [botNotes]
 */

/**
 * @param {Split} split
 * @param {string} time
 * @param {() => void} click
 */
function splitButton({ tile, moves }, time, click) {
  const label = `${tile} at move ${moves}${time && `, after ${time}`}`;
  const attributes = { type: "button", class: "button", "aria-label": label, click };
  return h("button", attributes, h("b", {}, String(tile)), time || `move ${moves}`);
}

/**
 * @param {RunTimeline} timeline
 * @param {RunCaption} caption
 * @param {AbortSignal} signal
 */
export function runPlayer(timeline, { subtitle, below, untimedMoves = 0, botNotes = [] }, signal) {
  const { kind, score, moves: lastSeq, atMs, splits } = timeline.last;
  const title = `${boardName(kind.name)} replay`;
  setTitle(`${title}: ${counted(score, "point")}`);
  const counter = new Counter("Move");
  const screen = new LoneBoard(kind, { title, subtitle, counter });
  const notePanel = new NotePanel(botNotes, screen.element);
  const pacing = new RunPacing(timeline);
  const hasTimes = atMs > 0 || untimedMoves === 0;
  // Where there is no room, the line breaks only between the two times.
  const ofTotal = `/ ${runTimeText(atMs, 0)}`.replaceAll(" ", "\u00a0");
  let shown = NaN;

  /** @type {Show} */
  const played = {
    eventName: "Move",
    lastSeq,
    endMs: pacing.timeOf(lastSeq),
    marks: splits.map(({ moves }) => moves),
    timeOf: (moves) => pacing.timeOf(moves),
    showAfter(moves) {
      const position = timeline.positionAt(moves);
      screen.show(position, moves === shown + 1 ? position.cause : undefined);
      counter.show((shown = moves));
      notePanel.show(moves);
      splits.forEach((split, i) => buttons[i].classList.toggle("reached", split.moves <= moves));
    },
    tick: (nowMs) => (hasTimes ? `${runTimeText(pacing.runTimeAt(nowMs), 0)} ${ofTotal}` : ""),
  };
  /** @type {HTMLElement[]} */
  const buttons = splits.map((split) =>
    splitButton(split, hasTimes ? runTimeText(split.atMs) : "", () => scrubber.seek(split.moves)),
  );
  const scrubber = new Scrubber(played, signal);

  const notes = [
    `${counted(score, "point")} from ${counted(lastSeq, "move")}.`,
    pacing.hasCuts && `Pauses are cut to ${durationText(LONGEST_PAUSE_MS)}.`,
    untimedMoves > 0 && `The file has no time for ${counted(untimedMoves, "move")}.`,
  ];
  screen.element.classList.add("run-player");
  screen.controls.append(
    scrubber.element,
    notePanel.element,
    h("div", { class: "split-marks", role: "group", "aria-label": "Splits" }, ...buttons),
    h("div", "about", h("p", "aside", notes.filter(Boolean).join(" ")), ...below),
  );
  return screen.element;
}
