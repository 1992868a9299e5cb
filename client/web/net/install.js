// Starts the service worker, which lets the page open when its server cannot be reached.

/** @import { Participant } from "./participant.js" */

const SCRIPT = "service-worker.js";

/** @typedef {{ createScriptURL(url: string): string }} ScriptPolicy */

/** The one policy that the Content-Security-Policy allows, and it gives no other address. */
function trustedScript() {
  /** @type {Window & { trustedTypes?: { createPolicy(name: string, rules: ScriptPolicy): ScriptPolicy } }} */
  const { trustedTypes } = window;
  const policy = trustedTypes?.createPolicy("service-worker", { createScriptURL: () => SCRIPT });
  return policy?.createScriptURL(SCRIPT) ?? SCRIPT;
}

/**
 * The worker holds the whole page, so it is not fetched while moves may need the line.
 * @param {Participant} participant
 */
async function whenUnconnected(participant) {
  while (participant.isConnecting) {
    await new Promise((go) => participant.addEventListener("change", go, { once: true }));
  }
}

/**
 * If the browser refuses, as it does with its storage blocked, the page works as it does without one.
 * @param {Participant} participant
 */
export async function installWorker(participant) {
  await whenUnconnected(participant);
  await navigator.serviceWorker.register(trustedScript());
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage(
    document.querySelector("meta[name=tilebout-version]")?.getAttribute("content"),
  );
}
