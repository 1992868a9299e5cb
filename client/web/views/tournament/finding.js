// Finding the tournament that an address names.

import { TournamentFeed } from "../../net/tournament-feed.js";
import { link, notice } from "../../ui/notice.js";
import { sentence } from "../../ui/wording.js";

/** @type {(typed: string, signal: AbortSignal) => TournamentFeed} */
export const feedOf = (typed, signal) =>
  new TournamentFeed(typed.replace(/[^a-z0-9]/gi, "") || "-", signal);

/** @param {TournamentFeed} feed That has no tournament yet. */
export function feedObstacle({ error, loss }) {
  const list = link("#/tournaments", "Tournaments", "primary");
  if (error?.code === "ERROR_CODE_NOT_FOUND") {
    return notice("Not found", sentence(error.message), list, link("#/", "Home"));
  }
  const cause = sentence(loss?.cause ?? error?.message ?? "");
  if (loss?.final) return notice("You are shut out", cause, link("#/", "Home"));
  return notice("No way in yet", `${cause} This page keeps trying.`, link("#/", "Home"));
}
