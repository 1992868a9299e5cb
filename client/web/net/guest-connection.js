// A connection as a new guest, for watching and following. It never replaces a player's connection,
// and it gives up only when the operator has shut it out.

import { ABILITIES, Connection } from "./connection.js";

/** @import { Loss } from "./connection.js" */
/** @import { ClientMessage, ServerMessage } from "./protocol.js" */
/** @import { TournamentMessage, TournamentRequest } from "./tournament-types.js" */

const NEW_GUEST_AFTER_MS = 2000;

export class GuestConnection {
  /**
   * Why the server cannot be heard just now.
   * @type {Loss | null}
   */
  loss = null;

  #onMessage;
  #onLossChange;
  #connection;
  #timer = 0;

  /**
   * @param {(message: ServerMessage & TournamentMessage) => void} onMessage After each welcome, ask
   *   again for what is wanted.
   * @param {() => void} onLossChange
   */
  constructor(onMessage, onLossChange) {
    this.#onMessage = onMessage;
    this.#onLossChange = onLossChange;
    this.#connection = this.#connect();
  }

  /** Whether the loss is only an overdue answer, so that the same socket may yet speak again. */
  get isStalled() {
    return this.#connection.stall !== null;
  }

  /** @param {ClientMessage & TournamentRequest} message */
  send(message) {
    this.#connection.send(message);
  }

  close() {
    clearTimeout(this.#timer);
    this.#connection.close();
  }

  /** @returns {Connection} */
  #connect() {
    return new Connection(
      ABILITIES,
      (message) => {
        if (message.welcome) this.send({ caughtUp: {} });
        if (this.loss) this.#setLoss(null);
        this.#onMessage(message);
      },
      (loss) => {
        // A server that has lost its database refuses the tokens of its earlier guests.
        const renew = () => (this.#connection = this.#connect());
        const final = loss.code === "ERROR_CODE_SHUT_OUT";
        if (loss.final && !final) this.#timer = setTimeout(renew, NEW_GUEST_AFTER_MS);
        this.#setLoss({ ...loss, final });
      },
      () => this.#setLoss(this.#connection.stall),
    );
  }

  /** @param {Loss | null} loss */
  #setLoss(loss) {
    this.loss = loss;
    this.#onLossChange();
  }
}
