// Showing a code by which another device signs in.

import { askForCode } from "../../net/account-api.js";
import { copyButton, linkTo } from "../../ui/copy.js";
import { everyTick, h, setChildren, setText } from "../../ui/dom.js";
import { invitedLinkTo } from "../../ui/invited-link.js";
import { actions, button, section } from "../../ui/notice.js";
import { qrCode } from "../../ui/qr-code.js";
import { clockText } from "../../ui/wording.js";
import { inGroups } from "../sign-in-code.js";
import { StatusLine } from "./status-line.js";

/** @import { SignInCode } from "../../net/account-types.js" */
/** @import { SavedIdentity } from "../../net/saved.js" */

/**
 * @param {SignInCode} made
 * @param {() => void} onExpiry
 * @param {AbortSignal} signal
 */
function codeCard({ code, expiresInMs }, onExpiry, signal) {
  // Unlike `performance.now()`, the date goes on while a phone sleeps.
  const endsAt = Date.now() + expiresInMs;
  const url = invitedLinkTo(`sign-in/${inGroups(code)}`);
  const clock = h("span", { role: "timer" });
  everyTick(() => {
    const leftMs = endsAt - Date.now();
    if (leftMs > 0) setText(clock, clockText(leftMs));
    else onExpiry();
  }, signal);
  return h(
    "div",
    "sign-in-code",
    qrCode(url, signal),
    h(
      "div",
      {},
      h("b", {}, inGroups(code)),
      h("p", {}, "Scan it, or type it at ", linkTo("#/sign-in").replace(/^https?:\/\//, "")),
      h("p", {}, "It works once. Time left: ", clock),
      copyButton("Copy link", url),
    ),
  );
}

/**
 * @param {SavedIdentity} named
 * @param {AbortSignal} signal
 */
export function secondDeviceSection({ token }, signal) {
  const slot = h("div", { hidden: true });
  const status = new StatusLine();
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());

  /** @param {string} why */
  const hide = (why) => {
    life.abort();
    setChildren(slot);
    slot.hidden = true;
    status.say(why);
  };
  let isAsking = false;
  const show = async () => {
    // With two requests under way, the code on show might be the one that was replaced.
    if (isAsking) return;
    isAsking = true;
    hide("Asking for a code…");
    life = new AbortController();
    try {
      const made = await askForCode(token, life.signal);
      const expire = () => hide("The code has expired.");
      setChildren(slot, codeCard(made, expire, life.signal));
      slot.hidden = false;
      slot.scrollIntoView({ block: "nearest" });
      setText(ask, "Show a new code");
      status.say("A new code takes the place of this one.");
    } catch (failure) {
      status.fail(failure, token);
    }
    isAsking = false;
  };
  const ask = button("Show a code", show);
  return section(
    "Play on another device",
    "A code signs it in. Whoever has the code can become you, so show it to nobody else.",
    slot,
    actions(ask),
    status.element,
  );
}
