// Copying a link or a token.

import { announce, h } from "./dom.js";
import { button } from "./notice.js";

const LABEL_RESET_MS = 2500;

/** @param {string} route Such as `#/replay/ID`. */
export const linkTo = (route) => new URL(route, location.href).href;

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain http there is no `navigator.clipboard`, but the older command still works.
    const focused = document.activeElement;
    const scratch = h("textarea", { class: "unseen pinned", readonly: true }, text);
    document.body.append(scratch);
    scratch.select();
    const copied = document.execCommand("copy");
    scratch.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

/**
 * @param {string} label
 * @param {string | (() => string)} content
 * @param {"primary" | ""} kind
 */
export function copyButton(label, content, kind = "") {
  const onClick = async () => {
    const text = typeof content === "string" ? content : content();
    if (!(await copy(text))) {
      prompt("This browser does not let the page copy. Copy it from here:", text);
      return;
    }
    element.textContent = "Copied";
    announce("Copied.");
    setTimeout(() => (element.textContent = label), LABEL_RESET_MS);
  };
  const element = button(label, onClick, kind);
  element.classList.add("copy");
  return element;
}

/**
 * A link to read, and buttons to copy it and, where the device can, to share it.
 * @param {string} label
 * @param {string} url
 */
export function linkField(label, url) {
  const field = h("input", { readonly: true, value: url, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  // It fails when the user thinks better of it.
  const share = () => navigator.share({ url }).catch(() => {});
  return h(
    "div",
    "field-row",
    field,
    copyButton("Copy link", url, "primary"),
    "share" in navigator && button("Share", share),
  );
}
