// One match on the projector, watched over a guest's connection that lasts as long as the match.

import { canFollow } from "../game/rules.js";
import { GuestConnection } from "../net/guest-connection.js";
import { Mirror } from "../net/mirror.js";
import { Arena } from "../ui/arena.js";
import { holdUp } from "../ui/broadcast.js";
import { everyTick, h, setChildren } from "../ui/dom.js";
import { plainVerdictOf, sentence, verdictOf } from "../ui/wording.js";
import { fitText, Panel } from "./projector-panel.js";

/** @import { MatchInfo, ServerMessage } from "../net/protocol.js" */
/** @import { Pairing } from "../net/tournament-types.js" */

const RETRY_MS = 3000;

export class LiveMatch {
  /**
   * By `performance.now()`.
   * @type {number | null}
   */
  endedAt = null;

  #card = h("div", "screen-card");
  #caption = new Panel("screen-caption");
  element = h("div", "screen-match", this.#card);

  /** @type {{ mirror: Mirror, arena: Arena } | null} */
  #shown = null;
  /**
   * What to say in place of the boards.
   * @type {string[]}
   */
  #excuse;
  #life = new AbortController();
  #retryTimer = 0;
  #connection;

  /**
   * @param {string} id
   * @param {Pairing} pairing
   */
  constructor(id, { number, players }) {
    this.id = id;
    this.pairing = number;
    this.#excuse = [players.map(({ name }) => name).join(" vs ")];
    this.#card.append(this.#caption.element);
    this.#connection = new GuestConnection(
      (message) => this.#receive(message),
      () => this.#connection.loss && this.#loseTouch(),
    );
    everyTick(() => this.#tick(), this.#life.signal);
  }

  close() {
    clearTimeout(this.#retryTimer);
    this.#connection.close();
    this.#life.abort();
  }

  #watch() {
    clearTimeout(this.#retryTimer);
    this.#connection.send({ watch: { matchId: this.id } });
  }

  /** A link that was only slow goes on where it was, so the boards stay in touch through a stall. */
  #loseTouch() {
    if (!this.#connection.isStalled) this.#shown?.mirror.loseTouch();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const { welcome, snapshot, matchEnded, error } = message;
    if (welcome) this.#watch();
    if (snapshot && !this.#shown) this.#open(snapshot.match);
    if (this.#shown) {
      const { mirror, arena } = this.#shown;
      mirror.apply(message);
      arena.showNames(mirror.info.players);
      arena.show(mirror.position);
      arena.element.classList.toggle("in-play", mirror.inPlay);
      arena.plates.forEach((plate, seat) => (plate.away = mirror.away[seat] && !mirror.result));
      if (snapshot) this.#tick();
      if (snapshot || message.presence || matchEnded) fitText(this.element);
    } else if (matchEnded) this.#excuse = [plainVerdictOf(matchEnded.result).headline];

    if (error?.code === "ERROR_CODE_NOT_FOUND") {
      this.#shown = null;
      this.#excuse = ["Nothing to watch", sentence(error.message)];
      this.#end();
    } else if (error) {
      this.#retryTimer = setTimeout(() => this.#watch(), Math.max(error.retryAfterMs, RETRY_MS));
    } else if (matchEnded) this.#end();
  }

  /** @param {MatchInfo} info */
  #open(info) {
    if (!canFollow(info)) {
      this.#excuse = [this.#excuse[0], "These rules are newer than this page. Reloading may help."];
      return;
    }
    const mirror = new Mirror(info, null, (message) => this.#connection.send(message));
    // The screen's header has the round already.
    const arena = new Arena({ ...info, tournament: undefined }, null);
    this.#shown = { mirror, arena };
    setChildren(this.#card, arena.element, this.#caption.element);
  }

  #end() {
    this.endedAt = performance.now();
    this.element.classList.add("ended");
    this.#tick();
    this.close();
  }

  #tick() {
    const { mirror, arena } = this.#shown ?? {};
    if (mirror) arena?.tick(mirror.nowMs, mirror.isRunning);
    const winner = mirror?.result?.winner;
    const kind = winner === undefined ? "" : ["near", "far"][winner];
    const [title, text] = this.#words() ?? [];
    this.#caption.element.hidden = !title;
    this.#caption.show([title, text], () =>
      h(
        "div",
        kind,
        h("strong", /^\d+$/.test(title) ? "count" : "one-line", title),
        text && h("p", {}, text),
      ),
    );
  }

  #words() {
    if (!this.#shown) return this.#excuse;
    const { mirror } = this.#shown;
    if (!mirror.result) return holdUp(mirror, this.#connection.loss, "");
    const { headline, why } = verdictOf(mirror.info, mirror.result, null);
    return [headline, why];
  }
}
