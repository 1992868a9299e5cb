// Deleting the account, once its name has been typed.

import { askForDeletion, codeOf, fetchAccount, isUncertain } from "../../net/account-api.js";
import { h } from "../../ui/dom.js";
import { actions, button, section } from "../../ui/notice.js";
import { StatusLine } from "./status-line.js";

/** @import { SavedIdentity } from "../../net/saved.js" */

/**
 * If the answer is lost, a token that no longer works tells that it was done.
 * @param {string} token
 * @param {string} name
 */
async function deleteAccount(token, name) {
  try {
    await askForDeletion(token, name);
  } catch (failure) {
    const code = isUncertain(failure) && (await fetchAccount(token).catch(codeOf));
    if (code !== "ERROR_CODE_BAD_TOKEN") throw failure;
  }
}

/**
 * @param {SavedIdentity} named
 * @param {() => void} onDeleted
 */
export function deletionSection({ name, token }, onDeleted) {
  const status = new StatusLine();
  const input = h("input", { autocapitalize: "none", autocomplete: "off", spellcheck: "false" });
  const send = h("button", { class: "button danger", disabled: true }, "Delete for good");
  let isAsking = false;
  const judge = () => {
    send.disabled = isAsking || input.value.trim().toLowerCase() !== name.toLowerCase();
  };
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    isAsking = true;
    judge();
    status.say("Deleting…");
    await deleteAccount(token, name).then(onDeleted, (failure) => status.fail(failure, token));
    isAsking = false;
    judge();
  };
  const label = h("label", {}, `Type ${name} to confirm`, input);
  const form = h("form", { class: "deletion", submit, input: judge }, label, send);
  const opener = actions(
    button("Delete my account", () => {
      opener.replaceWith(form);
      input.focus();
    }),
  );
  return section(
    "Delete your account",
    "This removes your name, ratings, runs and records, and cannot be undone. Anybody may then " +
      "take the name. Your matches stay for your opponents, as “Deleted player”.",
    opener,
    status.element,
  );
}
