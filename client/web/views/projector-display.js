// What the projector asks of the device: the whole screen, and that it stays on.

import { button } from "../ui/notice.js";

const BUTTON_SHOWN_MS = 4000;

/**
 * The button and the pointer show only for a moment after the pointer has moved.
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
export function fullScreenButton(screen, signal) {
  const leave = () => document.fullscreenElement && document.exitFullscreen();
  // A browser may refuse, and then the window is all that there is.
  const toggle = () => (leave() ?? document.documentElement.requestFullscreen()).catch(() => {});
  const element = button("Full screen", toggle, "primary");
  element.classList.add("screen-button");
  element.hidden = !document.fullscreenEnabled;
  const label = () =>
    (element.textContent = document.fullscreenElement ? "Leave full screen" : "Full screen");

  let timer = 0;
  const wake = () => {
    screen.classList.add("touched");
    clearTimeout(timer);
    timer = setTimeout(() => screen.classList.remove("touched"), BUTTON_SHOWN_MS);
  };
  for (const type of ["pointermove", "pointerdown", "keydown"]) {
    addEventListener(type, wake, { signal });
  }
  document.addEventListener("fullscreenchange", label, { signal });
  signal.addEventListener("abort", leave);
  wake();
  return element;
}

/**
 * Browsers offer this only over https and on loopback, and take it back whenever the tab is hidden.
 * @param {AbortSignal} signal
 */
export function keepAwake(signal) {
  /** @type {WakeLockSentinel | null | undefined} */
  let lock = null;
  const ask = async () => {
    if (document.hidden) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
  };
  document.addEventListener("visibilitychange", ask, { signal });
  signal.addEventListener("abort", () => lock?.release());
  ask();
}
