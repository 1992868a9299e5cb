// Taking a name, and carrying its token to another device or to the console.

import { introduce } from "../net/connection.js";
import { saved } from "../net/saved.js";
import { copyButton } from "../ui/copy.js";
import { announce, h, heading, setChildren } from "../ui/dom.js";
import { actions, button, causeOf, link, notice } from "../ui/notice.js";

/** @import { Visit } from "../main.js" */
/** @import { Hello, Welcome } from "../net/protocol.js" */
/** @import { Child } from "../ui/dom.js" */

/** @typedef {(welcome: Welcome | null) => void} Become */

/** @type {(title: string, text: string, ...children: Child[]) => HTMLElement} */
const section = (title, text, ...children) =>
  h("section", "card option", h("h2", {}, title), h("p", {}, text), ...children);

/**
 * @param {string} label
 * @param {string} action
 * @param {(typed: string) => Hello} helloOf
 * @param {Become} become
 */
function helloForm(label, action, helloOf, become) {
  const input = h("input", {
    "aria-label": label,
    placeholder: label,
    required: true,
    pattern: ".*\\S.*",
    maxlength: 200,
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
  });
  const send = h("button", "button primary", action);
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    setChildren(problem);
    try {
      become(await introduce(helloOf(input.value)));
    } catch (failure) {
      problem.append(causeOf(failure));
      input.focus();
    }
    send.disabled = false;
  };
  return h("form", { submit }, h("div", "field-row", input, send), problem);
}

/** @param {Become} become */
const guestPage = (become) => [
  heading("Take a name"),
  section(
    "A new name",
    "With a name, your quick matches are rated and you get a page of your own. There is no password " +
      "and no e-mail. It has 2 to 20 letters, digits, _ or -.",
    helloForm("Name", "Take it", (typed) => ({ name: typed.trim() }), become),
  ),
  section(
    "A name that you have already",
    "Paste its token, from this page on your other device or from the console's token file.",
    helloForm(
      "Token",
      "Use it",
      (typed) => ({ token: typed.replace(/\s/g, "").toLowerCase() }),
      become,
    ),
  ),
];

/**
 * @param {{ name: string, token: string }} identity
 * @param {Become} become
 * @param {AbortSignal} signal
 */
function namedPage({ name, token }, become, signal) {
  const field = h("input", {
    type: "password",
    readonly: true,
    value: token,
    "aria-label": "Token",
  });
  const reveal = button("Show", () => {
    field.type = field.type === "text" ? "password" : "text";
    reveal.textContent = field.type === "text" ? "Hide" : "Show";
  });
  const fileName = `${name}.token`;
  const file = URL.createObjectURL(new Blob([`${token}\n`]));
  signal.addEventListener("abort", () => URL.revokeObjectURL(file));
  const server = new URL(".", location.href).href.replace(/\/$/, "");
  const command = `tilebout play --server ${server} --name=${name} --token-file=${fileName}`;
  const forget = () => {
    if (confirm(`Without a copy of the token, nobody can be ${name} again. Forget it?`))
      become(null);
  };
  return [
    heading(`You are ${name}`),
    actions(
      link("#/", "Play", "primary"),
      link(`#/player/${encodeURIComponent(name)}`, "Your ratings and matches"),
    ),
    section(
      "Your token",
      "It is the only proof of your name, and only this browser has it. Keep a copy, show it to " +
        "nobody, and paste it on another device to play there.",
      h("div", "field-row", field, reveal, copyButton("Copy token", token)),
    ),
    section(
      "In the console",
      "Save the token as a file, and run this beside it.",
      h("code", "command", ...command.split(" ").flatMap((word) => [h("span", {}, word), " "])),
      actions(
        h("a", { class: "button", href: file, download: fileName }, "Save the token file"),
        copyButton("Copy command", command),
      ),
    ),
    section(
      "Leave this browser",
      "You become a guest here, and can take another name or paste another token.",
      actions(button("Forget the token", forget, "danger")),
    ),
  ];
}

/** @param {Visit} visit */
export function accountView({ root, signal, participant }) {
  const show = () => {
    const identity = saved.identity.get();
    setChildren(
      root,
      ...(identity?.guest === false ? namedPage(identity, become, signal) : guestPage(become)),
    );
  };
  /** @type {Become} */
  const become = (welcome) => {
    participant.become(welcome);
    announce(welcome ? `You are ${welcome.player.name}.` : "You are a guest.");
    if (welcome?.matchId) location.assign("#/play");
    else if (!signal.aborted) show();
  };

  root.className = "page narrow";
  if (participant.inMatch && !participant.loss?.final) {
    const text = "Your name and token can be seen and changed once it has ended.";
    root.append(notice("You are in a match", text, link("#/play", "Return to it", "primary")));
    return;
  }
  // Or this tab could write over a name that was just taken in another.
  addEventListener("storage", ({ key }) => key?.endsWith("identity") && show(), { signal });
  show();
}
