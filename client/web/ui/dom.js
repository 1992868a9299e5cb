// Builds elements. A string child is always text, so nothing from the server can become markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | EventListener>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event of that name.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (typeof value === "boolean") element.toggleAttribute(name, value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  setChildren(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} attributes A string is the class.
 * @param {...Child} children
 */
export const h = (tag, attributes = {}, ...children) =>
  fill(
    document.createElement(tag),
    typeof attributes === "string" ? { class: attributes } : attributes,
    children,
  );

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(element: Element, ...children: Child[]) => void} */
export const setChildren = (element, ...children) =>
  element.replaceChildren(...children.flatMap((child) => child || []));

/**
 * For a row of buttons that are built once. If the row had the focus, its first button gets it.
 * @param {HTMLElement} row
 * @param {HTMLElement[]} children
 */
export function showChildren(row, children) {
  const isSame = children.every((each, index) => each === row.children[index]);
  if (isSame && children.length === row.childElementCount) return;
  const hadFocus = row.contains(document.activeElement);
  setChildren(row, ...children);
  if (hadFocus) children[0]?.focus();
}

/** @param {[term: string, text: string][]} terms */
export const definitions = (terms) =>
  h("dl", {}, ...terms.flatMap(([term, text]) => [h("dt", {}, term), h("dd", {}, text)]));

/** @param {string} id Of an element in index.html. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Cheap enough for every tick, and does not make a screen reader say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Sets CSS variables.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Record<string, number | string>} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    const [property, text] = [`--${name}`, String(value)];
    if (element.style.getPropertyValue(property) !== text)
      element.style.setProperty(property, text);
  }
  return element;
}

const title = { view: "", site: "" };

const showTitle = () =>
  (document.title = [title.view, title.site || "Tilebout"].filter(Boolean).join(" · "));

/** @param {string} text Names the tab, before the server's name. */
export function setTitle(text) {
  title.view = text;
  showTitle();
}

/** @param {string} name The server's, which may be empty. */
export function setSiteName(name) {
  title.site = name;
  showTitle();
}

/**
 * A view's main heading, which also names the tab.
 * @param {string} text
 */
export function heading(text) {
  setTitle(text);
  return h("h1", {}, text);
}

/** Often enough for clocks, at a fraction of the battery that every frame would take. */
const TICK_MS = 50;

/**
 * @param {() => void} draw
 * @param {AbortSignal} signal
 */
export function everyTick(draw, signal) {
  if (signal.aborted) return;
  draw();
  setTimeout(everyTick, TICK_MS, draw, signal);
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Plays an animation, unless the user has asked for less motion.
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {number} duration
 */
export function animate(element, frames, duration, delay = 0) {
  if (reducedMotion.matches) return;
  element.animate(frames, { duration, delay, easing: "ease-out", fill: "backwards" });
}

/**
 * Shows an element for as long as its animation takes.
 * @param {Element} parent
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {number} duration
 */
export function flash(parent, element, frames, duration, delay = 0) {
  if (reducedMotion.matches || document.hidden) return;
  parent.append(element);
  const animation = element.animate(frames, { duration, delay, easing: "ease-out" });
  animation.onfinish = animation.oncancel = () => element.remove();
}

const MAX_ANNOUNCEMENTS = 8;

/** @param {string} text For a screen reader to say. */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", {}, text));
  if (log.childElementCount > MAX_ANNOUNCEMENTS) log.firstElementChild?.remove();
}
