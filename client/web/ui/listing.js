// Parts of the lists of players and matches.

import { h, setChildren } from "./dom.js";
import { button, causeOf } from "./notice.js";
import { ratingText } from "./wording.js";

/** @import { Paging } from "../net/api.js" */
/** @import { Player } from "../net/protocol.js" */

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
 * @template Item
 * @typedef {{ items: Item[], nextPage?: string }} Page
 */

/**
 * @template Item
 * @typedef {object} Source
 * @property {(paging: Paging) => Promise<Page<Item>>} fetchPage
 * @property {(list: Page<Item>) => Item[]} [arrange] Gives the rows, if they are not just the items.
 * @property {(item: Item) => string} keyOf
 * @property {(item: Item, index: number) => HTMLElement} rowOf
 * @property {(items: Item[]) => void} onShown
 */

/**
 * What a list keeps for the back button.
 * @typedef {{ rows?: number, list?: Page<any> }} ListMemory
 */

const ROWS_A_STEP = 50;
const LARGEST_PAGE = 200;

/**
 * A list that the server gives in pages, with its "Show more" button.
 *
 * Rows move on the server between one request and the next. So each load starts from the top again:
 * adding a page to older rows would list some twice and miss others.
 * @template Item
 */
export class PagedList {
  #container;
  #source;
  #memory;
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #loads = 0;
  #isGrowing = false;
  #failure = h("p", { class: "problem", role: "alert" });
  more = h(
    "div",
    { class: "more", hidden: true },
    button("Show more", () => this.#grow()),
    this.#failure,
  );

  /**
   * @param {HTMLElement} container For the rows.
   * @param {Source<Item>} source
   * @param {ListMemory} memory
   */
  constructor(container, source, memory) {
    this.#container = container;
    this.#source = source;
    this.#memory = memory;
  }

  /** Shows the rows of an earlier visit at once, and brings them up to date behind that. */
  async open() {
    const { list } = this.#memory;
    if (!list) return this.refresh();
    this.#show(list);
    this.refresh().catch((failure) => this.#fail(`This list may be old. ${causeOf(failure)}`));
  }

  async refresh() {
    if (!this.#isGrowing) await this.#load(this.#memory.rows ?? ROWS_A_STEP);
  }

  async #grow() {
    if (this.#isGrowing) return;
    this.#isGrowing = true;
    this.#fail("");
    try {
      await this.#load((this.#memory.rows ?? ROWS_A_STEP) + ROWS_A_STEP);
    } catch (failure) {
      this.#fail(causeOf(failure));
    }
    this.#isGrowing = false;
  }

  /** @param {number} rows */
  async #load(rows) {
    const load = ++this.#loads;
    const { fetchPage, keyOf } = this.#source;
    /** @type {Map<string, Item>} */
    const found = new Map();
    let page = "";
    do {
      const limit = Math.min(rows - found.size, LARGEST_PAGE);
      const { items, nextPage = "" } = await fetchPage({ page, limit });
      if (load !== this.#loads) return;
      for (const item of items) {
        // Of two rows for one thing, the later is the newer.
        found.delete(keyOf(item));
        found.set(keyOf(item), item);
      }
      page = nextPage;
    } while (page && found.size < rows);
    this.#memory.rows = rows;
    this.#memory.list = { items: [...found.values()], nextPage: page };
    this.#show(this.#memory.list);
  }

  /**
   * Leaves unchanged rows in the document, so that focus and scroll stay where they are.
   * @param {Page<Item>} list
   */
  #show(list) {
    const { items, nextPage } = list;
    const { arrange, keyOf, rowOf, onShown } = this.#source;
    const rows = new Map(
      (arrange?.(list) ?? items).map((item, index) => {
        const [old, fresh] = [this.#rows.get(keyOf(item)), rowOf(item, index)];
        return [keyOf(item), old?.isEqualNode(fresh) ? old : fresh];
      }),
    );
    const focused = this.#container.querySelector(":focus");
    for (const [key, old] of this.#rows) if (rows.get(key) !== old) old.remove();
    let next = this.#container.firstElementChild;
    for (const row of rows.values()) {
      if (row === next) next = row.nextElementSibling;
      else this.#container.insertBefore(row, next);
    }
    this.#rows = rows;
    this.more.firstElementChild?.toggleAttribute("hidden", !nextPage);
    this.#fail("");
    onShown(items);
    if (focused && focused !== document.activeElement) this.#refocus(focused);
  }

  /** @param {Element} link That had the focus, in a row which has changed or gone. */
  #refocus(link) {
    const links = [...this.#container.querySelectorAll("a")];
    const same = links.find((each) => each.getAttribute("href") === link.getAttribute("href"));
    same?.focus({ preventScroll: true });
  }

  /** @param {string} text Empty for no failure. */
  #fail(text) {
    setChildren(this.#failure, text);
    this.more.hidden = !text && !this.#memory.list?.nextPage;
  }
}
