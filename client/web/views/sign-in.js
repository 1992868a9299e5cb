// The forms for taking a name and for pasting a token.

import { introduce } from "../net/connection.js";
import { isUnfinished } from "../net/entries.js";
import { identity } from "../net/identity.js";
import { registration } from "../net/registration.js";
import { tabs } from "../net/tabs.js";
import { h, setChildren, setText } from "../ui/dom.js";
import { actions, button, causeOf, section } from "../ui/notice.js";
import { sentence } from "../ui/wording.js";

/** @import { Welcome } from "../net/protocol.js" */

const AS_TYPED = { maxlength: 200, autocapitalize: "none", spellcheck: "false" };
const NOT_BLANK = { required: true, pattern: ".*\\S.*" };

/** @param {string} label */
const labelled = (label) => ({ "aria-label": label, placeholder: label, ...AS_TYPED });

/** What becoming another player would cost: a token that may still be good, a link or an entry. */
export function costsOfLeaving() {
  const { named } = identity;
  if (named?.refused === "dead") return [];
  return [
    named &&
      `This browser will forget the token of ${named.name}. Without a copy of it, nobody can be ` +
        `${named.name} again.`,
    tabs.status.challenge && "Your open link will close, even if you have sent it to someone.",
    !named &&
      tabs.status.entries?.some(isUnfinished) &&
      "You will leave the tournament that you entered as a guest.",
  ].filter(Boolean);
}

/** @param {string} newName Asks first if it costs anything. */
function mayBecome(newName) {
  const costs = identity.named?.name === newName ? [] : costsOfLeaving();
  return costs.length === 0 || confirm(`${costs.join(" ")} Go on as ${newName}?`);
}

/**
 * @param {string} name
 * @returns {Promise<boolean>} Once no name is being taken: whether this browser has this one.
 */
export function takeName(name) {
  if (!mayBecome(name)) return Promise.resolve(false);
  registration.take(name);
  return new Promise((resolve) => {
    const look = () => {
      if (registration.name) return;
      registration.removeEventListener("change", look);
      resolve(
        !identity.named?.refused && identity.named?.name.toLowerCase() === name.toLowerCase(),
      );
    };
    registration.addEventListener("change", look);
  });
}

export const nameInput = () =>
  h("input", { ...labelled("Name"), ...NOT_BLANK, autocomplete: "off", value: registration.name });

/**
 * @param {AbortSignal} signal
 * @param {{ label?: string, onTaken?: () => void }} purpose If the name is a step to something else.
 */
export function nameForm(signal, { label = "Take it", onTaken } = {}) {
  const input = nameInput();
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    if (await takeName(input.value.trim())) onTaken?.();
  };
  const send = h("button", "button primary", label);
  return h("form", { submit }, h("div", "field-row", input, send), registrationStatus(signal));
}

/** @param {AbortSignal} signal */
export function registrationStatus(signal) {
  const status = h("p", { class: "status-line", role: "alert" });
  const update = () => {
    const { name, problem } = registration;
    const parts = [
      name && `Taking the name ${name}.`,
      problem && sentence(problem),
      name && problem && "This page keeps trying.",
    ];
    status.classList.toggle("problem", problem !== "");
    setText(status, parts.filter(Boolean).join(" "));
  };
  registration.addEventListener("change", update, { signal });
  update();
  return status;
}

/**
 * The names that were asked for with no final answer.
 * @param {AbortSignal} signal
 */
export function unfinishedNames(signal) {
  const list = h("div", "option");
  const element = section(
    "Unfinished names",
    "The server has not said whether these are yours. This browser can still finish taking them.",
    list,
    identity.named && !identity.named.refused && registrationStatus(signal),
  );
  /** @param {string} name */
  const row = (name) => {
    const warning = `If the server has registered ${name}, nobody can have it again. Give it up?`;
    return actions(
      button(`Finish taking ${name}`, () => mayBecome(name) && registration.take(name)),
      button("Give it up", () => confirm(warning) && registration.giveUp(name)),
    );
  };
  let shown = "";
  const update = () => {
    const { unfinished, name, problem } = registration;
    const hasNews = list.nextElementSibling !== null && (name !== "" || problem !== "");
    element.hidden = unfinished.length === 0 && !hasNews;
    if (shown !== JSON.stringify(unfinished)) setChildren(list, ...unfinished.map(row));
    shown = JSON.stringify(unfinished);
  };
  registration.addEventListener("change", update, { signal });
  update();
  return element;
}

/**
 * A sign-in form as a password manager knows one. The name is only for the manager to file it under.
 * @param {(welcome: Welcome) => void} become
 */
export function tokenForm(become) {
  const username = h("input", {
    ...labelled("Your name"),
    name: "username",
    autocomplete: "username",
    value: identity.named?.name,
  });
  const password = h("input", {
    ...labelled("Token"),
    ...NOT_BLANK,
    type: "password",
    name: "password",
    autocomplete: "current-password",
  });
  const send = h("button", "button primary", "Use it");
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    setChildren(problem);
    try {
      const welcome = await introduce(password.value.replace(/\s/g, "").toLowerCase());
      if (mayBecome(welcome.player.name)) {
        // Only now, because a guest's runs cannot be given back.
        const { guestToken } = identity;
        if (guestToken && !welcome.player.guest) await introduce(welcome.token, guestToken);
        become(welcome);
      }
    } catch (failure) {
      problem.append(causeOf(failure));
      password.focus();
    }
    send.disabled = false;
  };
  return h(
    "form",
    { method: "post", submit },
    h("div", "field-row", username, password, send),
    problem,
  );
}
