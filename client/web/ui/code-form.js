// The field for a friend's code or a tournament's, which differ in length.

import { h } from "./dom.js";
import { tournamentRoute } from "./entry.js";

const TOURNAMENT_ID_LENGTH = 8;

/** @param {string} text A code, or a whole link. */
function routeOfCode(text) {
  const tidy = text.replace(/^.*\/(join|t)\/|\/screen\W*$/gi, "").replace(/[^a-z0-9]/gi, "");
  const code = tidy.slice(0, 64).toUpperCase();
  return code.length === TOURNAMENT_ID_LENGTH ? tournamentRoute(code) : `#/join/${code}`;
}

/** @param {string} label */
export function codeForm(label) {
  const code = h("input", {
    "aria-label": label,
    placeholder: "Have a code?",
    required: true,
    pattern: ".*[A-Za-z0-9].*",
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    location.assign(routeOfCode(code.value));
  };
  return h("form", { class: "field-row", submit }, code, h("button", "button", "Join"));
}
