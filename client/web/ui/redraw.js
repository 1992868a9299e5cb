// Brings a part of the page up to date, and leaves in place all that has not changed. So a press, the
// focus and a scroll position outlive a change elsewhere in that part.

/** @import { Child } from "./dom.js" */

/** @type {(old: Node, fresh: Node) => boolean} */
const isAlike = (old, fresh) => old.cloneNode().isEqualNode(fresh.cloneNode());

/** @type {(parent: Node, children: Node[]) => void} */
function match(parent, children) {
  const before = [...parent.childNodes];
  children.forEach((fresh, index) => {
    const old = before[index];
    if (!old) parent.appendChild(fresh);
    else if (!isAlike(old, fresh)) old.replaceWith(fresh);
    else if (!old.isEqualNode(fresh)) match(old, [...fresh.childNodes]);
  });
  for (const old of before.slice(children.length)) old.remove();
}

/**
 * An element that stays keeps its old listeners, so two with the same attributes must do the same.
 * @param {HTMLElement} container
 * @param {...Child} children All newly built.
 */
export function redraw(container, ...children) {
  const focused = container.querySelector(":focus");
  const nodes = children.flatMap((child) => child || []);
  match(
    container,
    nodes.map((node) => (typeof node === "string" ? new Text(node) : node)),
  );
  if (!focused || focused.isConnected) return;
  const moved = [...container.querySelectorAll("a, button")].find((each) => isAlike(each, focused));
  if (moved instanceof HTMLElement) moved.focus({ preventScroll: true });
}
