// Parts of the lists of players and matches.

import { h, setChildren } from "./dom.js";
import { button, causeOf } from "./notice.js";
import { ratingText } from "./wording.js";

/** @import { Player } from "../net/protocol.js" */

/** Guests, house bots and deleted players have a space in their name, and no page. */
const REGISTERED_NAME = /^[\w-]+$/;

/** @param {Player} player */
export const playerName = ({ name }) =>
  REGISTERED_NAME.test(name)
    ? h("a", { class: "name", href: `#/player/${name}` }, name)
    : h("span", "name", name);

/** @param {Player} player */
export const nameAndRating = ({ name, rating }) =>
  h("span", "who", h("span", "name", name), rating && h("span", "rating", ratingText(rating)));

/**
 * @param {string} label
 * @param {[href: string, text: string, current: boolean][]} items
 */
export const tabs = (label, items) =>
  h(
    "nav",
    { class: "tabs", "aria-label": label },
    ...items.map(([href, text, current]) =>
      h("a", { href, "aria-current": current ? "true" : undefined }, text),
    ),
  );

/**
 * A button that fetches page after page, and goes when there is none left.
 * @param {string | undefined} nextPage
 * @param {(page: string) => Promise<string | undefined>} load Shows a page and names the next.
 */
export function moreButton(nextPage, load) {
  const failure = h("p", { class: "problem", role: "alert" });
  let loading = false;
  const more = button("Show more", async () => {
    if (loading || !nextPage) return;
    loading = true;
    setChildren(failure);
    try {
      nextPage = await load(nextPage);
      element.hidden = !nextPage;
    } catch (cause) {
      failure.append(causeOf(cause));
    }
    loading = false;
  });
  const element = h("div", { class: "more", hidden: !nextPage }, more, failure);
  return element;
}
