// How the room gets in: the address, the id and a QR code, and who has entered.

import { server } from "../net/server-info.js";
import { linkTo } from "../ui/copy.js";
import { h, setChildren } from "../ui/dom.js";
import { invitedLinkTo } from "../ui/invited-link.js";
import { qrCode } from "../ui/qr-code.js";
import { counted } from "../ui/wording.js";
import { fitText, Panel } from "./projector-panel.js";

/** @import { Standing, Tournament } from "../net/tournament-types.js" */

const MAX_NAMES = 40;

/** The hosts by which a computer means itself. */
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** @param {string} text To show if other devices cannot use this page's address. */
const warning = (text) => LOOPBACK.test(location.hostname) && h("p", "screen-warning", text);

/**
 * @param {number} count
 * @param {Standing[]} standings Perhaps only some of them.
 */
function entrantList(count, standings) {
  // The newest come first, so that each sees their name arrive.
  const newest = standings.toSorted((one, another) => another.entrant - one.entrant);
  const names = newest.slice(0, MAX_NAMES).map(({ player }) => h("li", {}, player.name));
  const more = count - names.length;
  const rest = more > 0 && h("li", "screen-more", `and ${more.toLocaleString("en")} more`);
  const title = count > 0 ? `${counted(count, "player has", "players have")} entered` : "";
  return [h("h2", {}, title || "Nobody has entered yet"), h("ul", "wrapping", ...names, rest)];
}

export class Invitation {
  /** For before the start. */
  large = h("div", "screen-invitation");
  entrants = new Panel("screen-entrants");
  /** For beside the play. */
  small = h("div", "screen-late-entry");

  #signal;
  #shownLink = "";

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  /**
   * @param {Tournament} tournament
   * @param {Standing[]} standings
   */
  show({ id, entrants }, standings) {
    const link = invitedLinkTo(`t/${id}`);
    if (link !== this.#shownLink) this.#drawWaysIn(id, link);
    const names = standings.map(({ player }) => player.name);
    this.entrants.show([entrants, names], () => entrantList(entrants, standings));
  }

  /** @type {(id: string, link: string) => void} */
  #drawWaysIn(id, link) {
    this.#shownLink = link;
    const { invitationCode } = server;
    const address = linkTo(`#/t/${id}`).replace(/^https?:\/\//, "");
    setChildren(
      this.large,
      qrCode(link, this.#signal),
      h(
        "div",
        "screen-address",
        h("h2", {}, "Scan the code, or go to"),
        h("b", "one-line", address),
        h("p", {}, "Code ", h("b", "screen-id", id)),
        invitationCode && h("p", "one-line", "Invitation code ", h("b", {}, invitationCode)),
        warning(
          "Only this computer can reach this address. Open this screen by the address that the " +
            "players will use.",
        ),
      ),
    );
    setChildren(
      this.small,
      qrCode(link, this.#signal),
      h(
        "div",
        {},
        h("h2", "one-line", "You can still enter"),
        h("b", "one-line", address.slice(0, address.indexOf("#"))),
        h("b", "one-line", `#/t/${id}`),
        warning("Only this computer can reach it."),
      ),
    );
    [this.large, this.small].forEach(fitText);
  }
}
