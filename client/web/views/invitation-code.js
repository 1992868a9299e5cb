// Asking for the server's invitation code, and taking it from a link.
//
// The form stands in for whatever the address names, so main.js shows that once the code is right.

import { server } from "../net/server-info.js";
import { h, setText } from "../ui/dom.js";
import { notice } from "../ui/notice.js";

/** @import { Visit } from "../main.js" */
/** @import { Lack } from "../net/server-info.js" */

/** The code may be given in another tab, or the operator may do away with it. */
const ASK_AGAIN_MS = 5000;

/** @type {Record<Lack, string>} */
const PROBLEMS = {
  missing: "",
  wrong: "That code is wrong, or has been changed. Check it with whoever invited you.",
  changed: "The code has been changed since you were last here. Ask for the new one.",
  unstored: "This browser does not let the page keep the code. Allow cookies for this site.",
};

/** @param {Visit} visit */
export function invitationCodeView({ root, signal }) {
  const input = h("input", {
    "aria-label": "Invitation code",
    placeholder: "Invitation code",
    required: true,
    pattern: ".*[A-Za-z0-9].*",
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
  });
  const send = h("button", "button primary", "Come in");
  const problem = h("p", { class: "problem status-line", role: "alert" });
  const showLack = () => setText(problem, server.lack ? PROBLEMS[server.lack] : "");
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    setText(problem, "");
    if (await server.enter(input.value)) showLack();
    else setText(problem, "The server cannot be reached. This page keeps trying.");
    send.disabled = false;
    input.focus();
  };

  const card = notice("This server is by invitation", "Type its code. This browser remembers it.");
  card.lastElementChild?.replaceWith(
    h("form", { submit }, h("div", "field-row", input, send), problem),
    h(
      "p",
      "aside",
      "Without it you can ",
      h("a", { href: "#/practice" }, "practise"),
      " and ",
      h("a", { href: "#/open" }, "open a replay file"),
      ".",
    ),
  );
  root.append(card);
  showLack();
  input.focus({ preventScroll: true });

  const askAgain = async () => !document.hidden && (await server.refresh()) && showLack();
  const timer = setInterval(askAgain, ASK_AGAIN_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", askAgain, { signal });
}

/** @param {Visit} visit */
export async function invitationLinkView({ root, args: [code, path = ""], signal }) {
  root.append(h("p", "loading", "Checking the invitation…"));
  await server.enter(code);
  if (!signal.aborted) location.replace(`#/${path}`);
}
