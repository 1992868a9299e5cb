// Takes files that are dropped anywhere on the page to the view that opens them.

import { saved } from "../net/saved.js";
import { announce, h } from "./dom.js";
import { currentPath } from "./places.js";

/** @import { Participant } from "../net/participant.js" */

const REFUSAL_SHOWN_MS = 4000;

/**
 * The files that were last given to the page, until it is closed. So the back button finds them.
 * @type {File[]}
 */
export let givenFiles = [];

/** @param {File[]} files */
export function openFiles(files) {
  givenFiles = files;
  if (currentPath() === "open/file") dispatchEvent(new Event("hashchange"));
  else location.assign("#/open/file");
}

/** @param {Participant} participant Whether connected or not, a match's clocks may be running. */
const isInMatch = ({ isPlaying, status }) =>
  currentPath() === "play" && (isPlaying || !!status.matchId || saved.match.get()?.over === false);

/**
 * @param {File[]} files
 * @param {Participant} participant
 */
export function takeDrop(files, participant) {
  if (files.length === 0) return;
  if (!isInMatch(participant)) {
    openFiles(files);
    return;
  }
  const text = "No file is opened during a match.";
  const note = document.body.appendChild(h("p", "passing-note", text));
  announce(text);
  setTimeout(() => note.remove(), REFUSAL_SHOWN_MS);
}
