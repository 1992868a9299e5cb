// Buttons, links, and the card that says what happened and offers a way on.

import { HttpFailure } from "../net/api.js";
import { announce, h, heading } from "./dom.js";
import { sentence } from "./wording.js";

/** @import { AskedRules } from "../net/protocol.js" */
/** @import { Child } from "./dom.js" */

/** @type {(label: string, click: () => void, kind?: "primary" | "danger" | "") => HTMLElement} */
export const button = (label, click, kind = "") =>
  h("button", { type: "button", class: `button ${kind}`, click }, label);

/** @type {(href: string, label: string, kind?: "primary" | "") => HTMLElement} */
export const link = (href, label, kind = "") => h("a", { href, class: `button ${kind}` }, label);

/**
 * A button that lays the rules over the page.
 * @param {() => AskedRules} rules Of a known mode.
 * @param {() => string} warning To put first, if it is not empty.
 */
export function rulesButton(rules, warning = () => "") {
  const show = async () => {
    const loaded = await import("./rules-sheet.js").catch(() => null);
    // A browser remembers that a module failed, so only a reload tries it again.
    if (!loaded) element.textContent = "Reload for the rules";
    // Inside the view, the sheet goes when the view does.
    const view = element.closest("main > div");
    if (!loaded || !view || view.querySelector(".rules-sheet[open]")) return;
    view.appendChild(loaded.rulesSheet(rules(), warning())).showModal();
  };
  const element = button("Rules", show);
  element.classList.add("quiet");
  element.ariaHasPopup = "dialog";
  return element;
}

export function closeRules() {
  for (const sheet of document.querySelectorAll("dialog")) {
    if (sheet.matches(".rules-sheet")) sheet.close();
  }
}

/** Gets the mute button once sound has loaded. Without sound it stays empty. */
export function muteSlot() {
  const slot = h("span", "mute-slot");
  import("./sound.js").then(
    ({ muteButton }) => slot.append(muteButton()),
    () => {},
  );
  return slot;
}

/** The second tap of a double tap must not press a button that the first one brought there. */
export function ignoreStrayTaps() {
  /** @type {{ target: Element | null, label?: string | null }} */
  let first = { target: null };
  /** @param {MouseEvent} event */
  const judge = (event) => {
    const target = event.target instanceof Element ? event.target.closest(".button") : null;
    if (event.detail <= 1) first = { target, label: target?.textContent };
    else if (target && (target !== first.target || target.textContent !== first.label)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", judge, { capture: true });
}

/** @param {...Child} children */
export const actions = (...children) => h("div", "actions", ...children);

/** @type {(title: string, text: string, ...children: Child[]) => HTMLElement} */
export const section = (title, text, ...children) =>
  h("section", "card option", h("h2", {}, title), h("p", {}, text), ...children);

/**
 * @param {string} title
 * @param {string} text
 * @param {...Child} waysOn
 */
export function notice(title, text, ...waysOn) {
  announce(`${title}. ${text}`);
  return h("section", "card notice", heading(title), h("p", {}, text), actions(...waysOn));
}

/** In place of a match that this page cannot show. */
export const unknownModeNotice = () =>
  notice(
    "Unknown mode",
    "This match has a mode that this page does not know. The server may have a newer page.",
    button("Reload", () => location.reload(), "primary"),
    link("#/", "Home"),
  );

/** In place of a match whose mode is known, but not its version of the rules. */
export const unknownVersionNotice = () =>
  notice(
    "Newer rules",
    "This match has a version of the rules that this page does not know. The server may have a newer page.",
    button("Reload", () => location.reload(), "primary"),
    link("#/", "Home"),
  );

/** @param {unknown} failure */
export const causeOf = (failure) => sentence(failure instanceof Error ? failure.message : "failed");

/** @param {unknown} failure */
export const isNotFound = (failure) => failure instanceof HttpFailure && failure.status === 404;

/**
 * @param {unknown} failure Of a request for a view's content.
 * @param {...Child} waysOn
 */
export function failureNotice(failure, ...waysOn) {
  if (isNotFound(failure)) return notice("Not found", causeOf(failure), ...waysOn);
  const retry = button("Try again", () => dispatchEvent(new Event("hashchange")), "primary");
  return notice("That did not load", causeOf(failure), retry, link("#/", "Home"));
}
