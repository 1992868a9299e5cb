// What the host can do to a tournament. It asks before anything that cannot be undone.

import { HostConnection } from "../../net/host-connection.js";
import { h, setText, showChildren } from "../../ui/dom.js";
import { formatOf, isTimeAttack, isTimed } from "../../ui/formats.js";
import { actions, button, causeOf } from "../../ui/notice.js";
import { counted, sentence } from "../../ui/wording.js";

/** @import { HostAction, Standing, Tournament } from "../../net/tournament-types.js" */

/** @typedef {{ action: HostAction, entrant?: number, question: string, yes: string }} Question */

/** @type {(tournament: Tournament) => Question} */
const finishing = ({ settings }) => ({
  action: "ACTION_FINISH",
  question: isTimeAttack(settings.format)
    ? "Finish it now? Open runs end, and count as they stand."
    : "Finish it now? Running matches count, and no others are played.",
  yes: "Yes, finish",
});

/** @type {(tournament: Tournament) => Question} */
const cancelling = ({ settings }) => ({
  action: "ACTION_CANCEL",
  question: isTimeAttack(settings.format)
    ? "Cancel it? Its runs end, nobody wins, and it leaves every list."
    : "Cancel it? Its matches are called off, nobody wins, and it leaves every list.",
  yes: "Yes, cancel",
});

/** @param {Tournament} tournament Gives how many more it needs to start. */
function missingFrom({ settings: { format }, entrants }) {
  const least = isTimed(format) ? 0 : (formatOf(format)?.field[0] ?? 0);
  return Math.max(least - entrants, 0);
}

/** @param {Tournament} tournament */
function adviceOn(tournament) {
  const { state, held, end, settings } = tournament;
  if (state === "TOURNAMENT_STATE_OPEN") {
    const missing = missingFrom(tournament);
    if (missing > 0) return `Share the link. It needs ${counted(missing, "more player")} to start.`;
    return settings.startsAt
      ? "It starts by itself, or sooner if you say."
      : "Start when all are in.";
  }
  if (end !== "TOURNAMENT_END_UNSPECIFIED") return "It ends with its last results.";
  if (held) return "You hold the next round, for up to an hour.";
  return "It runs by itself. To remove a player, press their name in the standings.";
}

export class HostControls {
  #note = h("p", { role: "status" });
  #problem = h("p", { class: "problem", role: "alert" });
  #row = actions();
  element = h(
    "section",
    "card host-controls",
    h("h2", {}, "You are the host"),
    this.#note,
    this.#problem,
    this.#row,
  );

  #start = button("Start now", () => this.#send("ACTION_START"), "primary");
  #hold = button("Hold the next round", () => this.#send("ACTION_HOLD"));
  #resume = button("Resume", () => this.#send("ACTION_RESUME"), "primary");
  #finish = button("Finish early", () => this.#ask(finishing(this.#tournament)));
  #cancel = button("Cancel the tournament", () => this.#ask(cancelling(this.#tournament)));
  #no = button("No", () => this.#ask(null));
  #yes = button("", () => this.#send(this.#question?.action, this.#question?.entrant), "danger");

  #connection;
  #tournament;
  /** @type {Question | null} */
  #question = null;
  #isSending = false;
  #refusal = "";

  /**
   * @param {Tournament} tournament
   * @param {string} token The host's.
   * @param {AbortSignal} signal
   */
  constructor(tournament, token, signal) {
    this.#tournament = tournament;
    this.#connection = new HostConnection(token, signal);
    this.#connection.addEventListener("change", () => this.update(this.#tournament));
  }

  /** @param {Standing} standing */
  askToRemove({ entrant, player }) {
    const cost = isTimeAttack(this.#tournament.settings.format)
      ? "play no more runs"
      : "forfeit any match that they are in";
    const question = `Remove ${player.name}? They ${cost}, and cannot come back.`;
    this.#ask({ action: "ACTION_REMOVE", entrant, question, yes: "Yes, remove" });
  }

  /** @param {Tournament} tournament That is not over. */
  update(tournament) {
    this.#tournament = tournament;
    const { trouble } = this.#connection;
    const when = trouble ? "It is sent as soon as the server can be reached." : "Sending…";
    setText(
      this.#note,
      this.#isSending ? when : (this.#question?.question ?? adviceOn(tournament)),
    );
    const cause =
      trouble && `${sentence(trouble.cause)}${trouble.final ? "" : " This page keeps trying."}`;
    setText(this.#problem, cause ?? this.#refusal);
    this.#start.toggleAttribute("disabled", missingFrom(tournament) > 0);
    this.#row.ariaBusy = String(this.#isSending);
    showChildren(this.#row, this.#buttons());
  }

  #buttons() {
    const { state, end, held, settings } = this.#tournament;
    if (this.#question) return [this.#no, this.#yes];
    if (state === "TOURNAMENT_STATE_OPEN") return [this.#start, this.#cancel];
    if (end !== "TOURNAMENT_END_UNSPECIFIED") return [this.#cancel];
    if (isTimeAttack(settings.format)) return [this.#finish, this.#cancel];
    return [held ? this.#resume : this.#hold, this.#finish, this.#cancel];
  }

  /** @param {Question | null} question */
  #ask(question) {
    this.#question = question;
    this.#refusal = "";
    if (question) setText(this.#yes, question.yes);
    this.update(this.#tournament);
    if (question) this.#no.focus();
  }

  /**
   * @param {HostAction | undefined} action
   * @param {number} [entrant]
   */
  async #send(action, entrant) {
    if (!action || this.#isSending) return;
    this.#isSending = true;
    this.#ask(null);
    try {
      await this.#connection.manage(this.#tournament.id, action, entrant);
    } catch (failure) {
      this.#refusal = causeOf(failure);
    }
    this.#isSending = false;
    this.update(this.#tournament);
  }
}
