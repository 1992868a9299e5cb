// The player's name: taking one, keeping its token safe, replacing a dead one, and signing out.

import { codeOf, fetchAccount } from "../net/account-api.js";
import { fetchProfile } from "../net/api.js";
import { introduce } from "../net/connection.js";
import { identity } from "../net/identity.js";
import { registration } from "../net/registration.js";
import { canStore, saved } from "../net/saved.js";
import { server } from "../net/server-info.js";
import { tokenReplacement } from "../net/token-replacement.js";
import { challengeSetting } from "../ui/challenge-setting.js";
import { copyButton } from "../ui/copy.js";
import { announce, h, heading, setChildren, setText } from "../ui/dom.js";
import { actions, button, causeOf, isNotFound, link, notice, section } from "../ui/notice.js";
import { loadStylesheet } from "../ui/stylesheet.js";
import { REFUSAL_WORDS } from "../ui/wording.js";
import { deletionSection } from "./account/deletion.js";
import { downloadSection } from "./account/download.js";
import { newTokenSection, replacingPage } from "./account/new-token.js";
import { secondDeviceSection } from "./account/second-device.js";
import { signInCodeForm } from "./sign-in-code.js";
import { nameForm, tokenForm, unfinishedNames } from "./sign-in.js";

/** @import { Visit } from "../main.js" */
/** @import { Welcome } from "../net/protocol.js" */
/** @import { SavedIdentity } from "../net/saved.js" */

/**
 * A visit whose signal also ends when the page is drawn anew.
 * @typedef {Visit & { become: (welcome: Welcome | null, news?: string) => void }} Account
 */

await loadStylesheet("account");

const NEW_TOKEN =
  "Your token is new. Save it in place of your old copies, and sign your other devices in again.";

/** @param {string} text */
const warning = (text) => h("p", { class: "card problem", role: "alert" }, text);

/** @param {Account} account */
const newNameSection = ({ signal }) =>
  section(
    "A new name",
    "With a name, your quick matches are rated and you get a page of your own. There is no password " +
      "and no e-mail. It has 2 to 20 letters, digits, _ or -.",
    nameForm(signal),
  );

const codeSection = () =>
  section(
    "A name on another device",
    "Open this page there and press “Show a code”. Then scan the code, or type it here.",
    signInCodeForm(),
  );

/** @param {Account} account */
const guestPage = (account) => [
  heading("Take a name"),
  !canStore() &&
    warning(
      "This browser does not let the page store anything. If you take a name, do not reload or " +
        "leave until you have saved its token, or the name is lost.",
    ),
  identity.guestToken &&
    h("p", {}, "Your solo runs and bests come with you, to a new name or to one that you have."),
  newNameSection(account),
  unfinishedNames(account.signal),
  codeSection(),
  section(
    "A name that you have already",
    "Paste its token, from your password manager, this page on your other device or the " +
      "console's token file.",
    tokenForm(account.become),
  ),
];

/**
 * Only on request, because a hello takes the player over from any other tab or device.
 * @param {SavedIdentity} named
 * @param {Account} account
 */
function tokenCheck({ token }, { participant }) {
  const verdict = h("p", { class: "status-line", role: "status" });
  const check = async () => {
    setText(verdict, "Checking…");
    try {
      if (!participant.connection.isConnectedAs(token)) await introduce(token);
      setText(verdict, "The server takes this token.");
    } catch (failure) {
      setText(verdict, causeOf(failure));
    }
  };
  return { check: button("Check the token", check), verdict };
}

/**
 * @param {SavedIdentity} named
 * @param {Account} account
 */
function leaveSection({ name }, { become, participant }) {
  const forget = () => {
    const match =
      saved.match.get()?.over === false ? " Your unfinished match is left to run out." : "";
    const open = participant.status.challenge ? " Your open link will close." : "";
    const cost = `Without a copy of the token, nobody can be ${name} again.${match}${open}`;
    if (confirm(`${cost} Forget it?`)) become(null);
  };
  return section(
    "Leave this browser",
    "You become a guest in every tab, and can take another name or paste another token.",
    actions(button("Forget the token", forget, "danger")),
  );
}

/**
 * @param {SavedIdentity} named
 * @param {keyof typeof REFUSAL_WORDS} refused
 * @param {Account} account
 */
function refusedPage(named, refused, account) {
  const { title, text } = REFUSAL_WORDS[refused](named.name);
  const { check, verdict } = tokenCheck(named, account);
  return [
    heading(title),
    h("p", {}, text),
    codeSection(),
    section(
      "Another token",
      "Paste a new token from the server's operator, or that of another name of yours.",
      tokenForm(account.become),
    ),
    newNameSection(account),
    unfinishedNames(account.signal),
    section(
      "The old token",
      "This browser still has it, in case the operator undoes this.",
      actions(check),
      verdict,
    ),
    leaveSection(named, account),
  ];
}

/**
 * Password managers pass over read-only fields, so this one undoes each edit instead.
 * @param {string} value
 * @param {Record<string, string>} attributes
 */
function fixedField(value, attributes) {
  const field = h("input", { ...attributes, value, "aria-readonly": "true", spellcheck: "false" });
  field.addEventListener("input", () => (field.value = value));
  return field;
}

/**
 * A password manager offers to save a form that is submitted and then leaves the page.
 * @param {SavedIdentity} named
 * @returns {HTMLElement}
 */
function keepForm(named, note = "") {
  const { name, token } = named;
  const username = fixedField(name, {
    name: "username",
    autocomplete: "username",
    "aria-label": "Your name",
  });
  const password = fixedField(token, {
    type: "password",
    name: "password",
    autocomplete: "new-password",
    "aria-label": "Token",
  });
  const reveal = button("Show", () => {
    password.type = password.type === "text" ? "password" : "text";
    reveal.textContent = password.type === "text" ? "Hide" : "Show";
  });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    password.type = "password";
    // Chromium can be asked outright, over https. If it declines, the note says what to do.
    const Credential = Reflect.get(window, "PasswordCredential");
    if (Credential) {
      navigator.credentials.store(new Credential({ id: name, password: token })).catch(() => {});
    }
    const advice = "If nothing offered to save it, copy the token into your password manager.";
    const next = keepForm(named, advice);
    form.replaceWith(next);
    next.querySelector("button")?.focus();
    announce(advice);
  };
  const form = h(
    "form",
    { class: "option", method: "post", submit },
    h("div", "field-row", username, password),
    actions(
      h("button", "button primary", "Save as a password"),
      copyButton("Copy token", token),
      reveal,
    ),
    note && h("p", {}, note),
  );
  return form;
}

/**
 * @param {SavedIdentity} named
 * @param {AbortSignal} signal
 */
function consoleSection({ name, token }, signal) {
  const fileName = `${name}.token`;
  const file = URL.createObjectURL(new Blob([`${token}\n`]));
  signal.addEventListener("abort", () => URL.revokeObjectURL(file));
  const address = new URL(".", location.href).href.replace(/\/$/, "");
  const invitation = server.invitationCode && ` --invitation=${server.invitationCode}`;
  const command = `tilebout play --server ${address}${invitation} --name=${name} --token-file=${fileName}`;
  return section(
    "In the console",
    "Save the token as a file, and run this beside it.",
    h("code", "command", ...command.split(" ").flatMap((word) => [h("span", {}, word), " "])),
    actions(
      h("a", { class: "button", href: file, download: fileName }, "Save the token file"),
      copyButton("Copy command", command),
    ),
  );
}

/**
 * @param {SavedIdentity} named
 * @param {Account} account
 */
function replaceSection(named, account) {
  const { check, verdict } = tokenCheck(named, account);
  const another = button("Use another token", () => {
    const form = tokenForm(account.become);
    another.remove();
    verdict.after(form);
    form.querySelectorAll("input")[1].focus();
  });
  return section(
    "Is it still good?",
    "The server's operator can replace a token. A check, like playing here, takes over from your " +
      "other tabs and devices.",
    actions(check, another, link("#/sign-in", "Use a code")),
    verdict,
  );
}

/**
 * @param {SavedIdentity} named
 * @param {Account} account
 */
function namedPage(named, account) {
  const { isStored } = saved.identity;
  const keeping = isStored
    ? "This browser has stored it, but a browser may clear what it stores: Safari does after a " +
      "week away. "
    : "";
  return [
    heading(`You are ${named.name}`),
    !isStored &&
      warning(
        "This browser did not let the page store your token. Save it now: it is gone from here " +
          "when you reload or leave.",
      ),
    actions(
      link("#/", "Play", "primary"),
      link(`#/player/${encodeURIComponent(named.name)}`, "Your ratings and matches"),
    ),
    section(
      "Your token",
      `It is the only proof of your name. ${keeping}Keep a copy, and show it to nobody.`,
      keepForm(named),
    ),
    unfinishedNames(account.signal),
    secondDeviceSection(named, account.signal),
    challengeSetting(account.signal),
    consoleSection(named, account.signal),
    replaceSection(named, account),
    newTokenSection(named, account.signal),
    downloadSection(named, account.signal),
    leaveSection(named, account),
    deletionSection(named, () => {
      // Another tab may have taken another name meanwhile.
      if (identity.current?.token === named.token)
        account.become(null, `${named.name} is deleted.`);
    }),
  ];
}

/** @param {Account} account */
function accountPage(account) {
  const { named } = identity;
  const { participant } = account;
  if (participant.isPlaying) {
    const text = "Your name and token can be seen and changed once it has ended.";
    return [notice("You are in a match", text, link("#/play", "Return to it", "primary"))];
  }
  if (!named) return guestPage(account);
  if (identity.isBeingReplaced(named.token)) {
    return [...replacingPage(account.signal), leaveSection(named, account)];
  }
  return named.refused ? refusedPage(named, named.refused, account) : namedPage(named, account);
}

/**
 * Finds a new name, a dead token or a ban without a hello, and so disturbs nothing.
 * @param {AbortSignal} signal
 */
async function lookForChanges(signal) {
  const { named } = identity;
  if (!named || named.refused) return;
  const { token, name } = named;
  try {
    identity.noteName(token, (await fetchAccount(token, signal)).player.name);
  } catch (failure) {
    // Version 0.1.0 has no such route. It renames nobody, so a name without a page is deleted.
    const code =
      isNotFound(failure) && (await fetchProfile(name, { limit: 1 }, signal).catch(codeOf));
    identity.noteRefusal(
      token,
      code === "ERROR_CODE_NOT_FOUND" ? "ERROR_CODE_BAD_TOKEN" : codeOf(failure),
    );
  }
}

/** @param {Visit} visit */
export function accountView(visit) {
  const { root, signal, participant } = visit;
  let drawing = new AbortController();
  let shownToken = identity.current?.token;
  let wasReplacing = false;
  /** What has just been done, for as long as the identity stays as that left it. */
  let news = "";
  const show = () => {
    drawing.abort();
    if (signal.aborted) return;
    drawing = new AbortController();
    const { token, formerToken } = identity.current ?? {};
    if (token !== shownToken) news = formerToken && formerToken === shownToken ? NEW_TOKEN : "";
    if (identity.current?.refused) news = "";
    shownToken = token;
    wasReplacing = identity.isBeingReplaced(token);
    const [title, ...rest] = accountPage({ ...visit, signal: drawing.signal, become });
    setChildren(root, title, news && h("p", "card news", news), ...rest);
    if (news) announce(news);
  };
  const showReplacement = () => {
    if (wasReplacing === identity.isBeingReplaced(identity.current?.token)) return;
    show();
    scrollTo(0, 0);
    // A refusal is told beside the button that led to it.
    root.querySelector(".status-line.problem")?.scrollIntoView({ block: "center" });
  };
  const greet = () => {
    participant.leave();
    announce(identity.named ? `You are ${identity.named.name}.` : "You are a guest.");
    show();
    scrollTo(0, 0);
  };
  /** @type {Account["become"]} */
  const become = (welcome, whatWasDone = "") => {
    identity.become(welcome);
    news = whatWasDone;
    greet();
    if (welcome?.matchId) location.assign("#/play");
  };

  root.className = "page narrow";
  identity.addEventListener("change", show, { signal });
  tokenReplacement.addEventListener("change", showReplacement, { signal });
  addEventListener("storage", showReplacement, { signal });
  registration.addEventListener("taken", () => participant.isPlaying || greet(), { signal });
  signal.addEventListener("abort", () => drawing.abort());
  registration.resume();
  lookForChanges(signal);
  show();
}
