// Under a replay's controls: each bot's next move, with the note that it added to that move.

import { h, setText, styled } from "./dom.js";
import { loadStylesheet } from "./stylesheet.js";
import { scoreText } from "./wording.js";

/** @import { BotNotes } from "../game/bot-notes.js" */

await loadStylesheet("note-panel");

/** About what a line holds on the narrowest phone, and how much of it the move's own words take. */
const [SIGNS_A_LINE, SIGNS_OF_MOVE] = [40, 22];
const MAX_LINES = 4;

/** @param {BotNotes} bot */
function boxFor(bot) {
  const [move, text] = [h("b"), h("bdi")];
  const attributes = {
    class: `bot-note ${bot.seat === 0 ? "near" : "far"}`,
    role: "group",
    "aria-label": `Notes of ${bot.name}`,
    title: bot.name,
  };
  return { bot, move, text, element: h("p", attributes, move, " ", text) };
}

export class NotePanel {
  #boxes;

  /**
   * @param {BotNotes[]} bots With none, the panel is hidden.
   * @param {HTMLElement} screen It keeps room for the longest note, so nothing moves as notes change.
   */
  constructor(bots, screen) {
    this.#boxes = bots.map(boxFor);
    const attributes = { class: "note-panel", hidden: bots.length === 0 };
    this.element = h("div", attributes, ...this.#boxes.map(({ element }) => element));
    if (bots.length === 0) return;
    const signs = SIGNS_OF_MOVE + Math.max(...bots.map(({ longest }) => longest));
    const lines = Math.min(Math.ceil(signs / SIGNS_A_LINE), MAX_LINES);
    screen.classList.add("noted");
    styled(screen, { bots: bots.length, narrow: lines, wide: Math.ceil(lines / 2) });
  }

  /** @param {number} seq The event after which the boards stand. */
  show(seq) {
    for (const { bot, move, text } of this.#boxes) {
      const next = bot.moveAfter(seq);
      const way = next?.direction.replace("DIRECTION_", "").toLowerCase();
      setText(move, next ? `Next: move ${scoreText(next.number)}, ${way}.` : "No more moves.");
      setText(text, next?.text ?? "");
    }
  }
}
