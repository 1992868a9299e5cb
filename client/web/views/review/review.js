// The review of a match, a run, an opened file or a practice game, from its address to its screen.

import { Review } from "../../game/review.js";
import { copyButton } from "../../ui/copy.js";
import { announce, h, setChildren, setTitle } from "../../ui/dom.js";
import { actions, link } from "../../ui/notice.js";
import { currentPath } from "../../ui/places.js";
import { loadStylesheet } from "../../ui/stylesheet.js";
import { ReviewScreen } from "./screen.js";
import { SOURCES } from "./sources.js";
import { refusalNotice, Waiting } from "./waiting.js";

/** @import { Visit } from "../../main.js" */

const STYLED_PARTS = ["summary", "graph", "position", "moves", "mistakes"];
await Promise.all(["review", ...STYLED_PARTS.map((part) => `review-${part}`)].map(loadStylesheet));

/** Browsers refuse to change the address many times a second. */
const ADDRESS_DELAY_MS = 400;

/** @param {Visit} visit */
export async function reviewView({ root, signal, args: [game, seat, ply] }) {
  const [kind, name = ""] = game.toLowerCase().split("/");
  const source = SOURCES[kind](name);
  const waiting = new Waiting(source);
  root.append(waiting.element);

  let place = "";
  let timer = 0;
  const address = () => new URL(`#/review/${game}${place}`, location.href).href;
  // A link changes the address a moment before the view is told to leave.
  const writeAddress = () =>
    currentPath().startsWith(`review/${game}`) &&
    history.replaceState(history.state, "", address());
  signal.addEventListener("abort", () => clearTimeout(timer));
  /** @type {(seat: number, ply: number) => void} */
  const keepPlace = (seat, ply) => {
    place = `/${seat}/${ply}`;
    clearTimeout(timer);
    timer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
  };

  try {
    const loaded = await source.load(signal);
    const answer = await waiting.fetch(loaded.subject, signal);
    signal.throwIfAborted();
    const review = new Review(loaded.game(), answer);
    const start = {
      seat: Number(seat) in review.seats ? Number(seat) : loaded.seat,
      ply: ply === undefined ? undefined : Number(ply),
    };
    const screen = new ReviewScreen(review, start, loaded.caveat, keepPlace, signal);
    const head = h(
      "header",
      "review-head",
      h("h1", {}, "Review"),
      h("p", "aside", loaded.caption),
      actions(link(...source.back), source.isShared && copyButton("Copy link", address)),
    );
    setTitle(`Review: ${review.game.names.join(" against ")}`);
    root.className = "review";
    setChildren(root, head, screen.element);
    announce(`The review is ready. ${review.seats[start.seat].verdict}`);
  } catch (failure) {
    if (!signal.aborted) setChildren(root, refusalNotice(failure, source, signal));
  }
}
