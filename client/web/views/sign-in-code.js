// Signing in by a code that another device shows. The code works once, so only a press spends it.

import { isUncertain, spendCode } from "../net/account-api.js";
import { introduce } from "../net/connection.js";
import { identity } from "../net/identity.js";
import { announce, h, setChildren, setText } from "../ui/dom.js";
import { button, causeOf, link, notice } from "../ui/notice.js";
import { costsOfLeaving } from "./sign-in.js";

/** @import { Visit } from "../main.js" */
/** @import { Credentials } from "../net/account-types.js" */

const CODE_LENGTH = 12;

/** @param {string} typed A code, or a whole link that ends in one. */
const codeIn = (typed) =>
  typed
    .replace(/^.*sign-in\//i, "")
    .replace(/[^a-z0-9]/gi, "")
    .toUpperCase();

/** @param {string} code */
export const inGroups = (code) => code.replace(/(.{4})(?=.)/g, "$1-");

export function signInCodeForm() {
  const input = h("input", {
    "aria-label": "Sign-in code",
    placeholder: "Sign-in code",
    required: true,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  const problem = h("p", { class: "status-line", role: "alert" });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    const code = codeIn(input.value);
    if (code.length === CODE_LENGTH) location.assign(`#/sign-in/${inGroups(code)}`);
    else {
      problem.classList.add("problem");
      setText(problem, `A sign-in code has ${CODE_LENGTH} letters and digits.`);
    }
  };
  const send = h("button", "button primary", "Go on");
  return h("form", { submit }, h("div", "field-row", input, send), problem);
}

function typingCard() {
  const text = "On a device that has your name, open its page and press “Show a code”.";
  const card = notice("Sign in with a code", text);
  card.lastElementChild?.replaceWith(signInCodeForm());
  return card;
}

/**
 * @param {() => void} signIn
 * @param {HTMLElement} problem
 */
function questionCard(signIn, problem) {
  const { named } = identity;
  const isReplacing = named !== null && named.refused !== "dead";
  const text = [
    "You will play as whoever made this code, so go on only if that was you.",
    ...costsOfLeaving(),
    identity.guestToken && "Your solo runs and bests go to that name.",
  ];
  const card = notice(
    isReplacing ? `Sign in, and replace ${named.name}?` : "Sign in here?",
    text.filter(Boolean).join(" "),
    isReplacing
      ? button(`Replace ${named.name}`, signIn, "danger")
      : button("Sign in", signIn, "primary"),
    link("#/account", isReplacing ? `Stay ${named.name}` : "Not now"),
  );
  card.append(problem);
  return card;
}

/** @param {Visit} visit */
export function signInCodeView({ root, args, signal, participant }) {
  const code = codeIn(args[0] ?? "");
  const problem = h("p", { class: "problem", role: "alert" });
  /** @type {Credentials | null} Outlasts a failure of the next step, since the code is spent. */
  let credentials = null;
  let isAsking = false;

  /** @param {Credentials} given */
  const become = (given) => {
    const isNew = given.token !== identity.current?.token;
    identity.become(given);
    if (isNew) participant.leave();
    announce(`You are ${given.player.name}.`);
    if (!signal.aborted) location.replace("#/account");
  };
  const signIn = async () => {
    if (isAsking) return;
    isAsking = true;
    setText(problem, "");
    try {
      credentials ??= await spendCode(code);
      const { guestToken } = identity;
      if (guestToken) await introduce(credentials.token, guestToken);
      become(credentials);
    } catch (failure) {
      if (credentials) setText(problem, `${causeOf(failure)} Try again.`);
      else if (isUncertain(failure)) {
        setText(problem, `${causeOf(failure)} Try again, and if that fails, show a new code.`);
      } else {
        const again = link("#/sign-in", "Type another code", "primary");
        setChildren(root, notice("Not signed in", causeOf(failure), again, link("#/", "Home")));
      }
    }
    isAsking = false;
  };
  const show = () => {
    if (isAsking) return;
    if (participant.isPlaying) {
      const text = "Open this link again once your match or series has ended.";
      setChildren(root, notice("You are in a match", text, link("#/play", "Return to it")));
    } else setChildren(root, code ? questionCard(signIn, problem) : typingCard());
  };
  // The question must name what the answer would replace.
  if (code) identity.addEventListener("change", show, { signal });
  show();
}
