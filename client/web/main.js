// Ties the address to a view, and keeps the masthead in step with the player.

import { MODES } from "./game/rules.js";
import { identity } from "./net/identity.js";
import { Participant } from "./net/participant.js";
import { Registration } from "./net/registration.js";
import { saved } from "./net/saved.js";
import { byId, setText } from "./ui/dom.js";
import { button, link, notice } from "./ui/notice.js";
import { enterPlace } from "./ui/places.js";
import { REFUSAL_WORDS } from "./ui/wording.js";
import { homeView } from "./views/home.js";
import { joinView, playView } from "./views/play.js";

/** @import { Place } from "./ui/places.js" */

/**
 * @typedef {object} Visit
 * @property {HTMLElement} root For the view to fill.
 * @property {string[]} args What the route captured.
 * @property {AbortSignal} signal Aborted when the visitor leaves the view.
 * @property {Place} place What the view keeps for the back button.
 * @property {Participant} participant
 * @property {Registration} registration
 */

/**
 * A view that has to load something settles its promise when that is shown.
 * @typedef {(visit: Visit) => void | Promise<void>} View
 */

const LADDERS = MODES.map(({ name }) => name.toLowerCase()).join("|");

/** @type {[route: RegExp, section: string, view: View][]} */
const ROUTES = [
  [/^$/, "play", homeView],
  [/^play$/, "play", playView],
  [/^join\/([^/]{1,64})$/, "play", joinView],
  [/^watch$/, "watch", onDemand(async () => (await import("./views/live.js")).liveView)],
  [
    /^watch\/([^/]{1,64})$/,
    "watch",
    onDemand(async () => (await import("./views/watch.js")).watchView),
  ],
  [
    /^replay\/([^/]{1,64})$/,
    "watch",
    onDemand(async () => (await import("./views/replay.js")).replayView),
  ],
  [
    new RegExp(`^leaderboard(?:/(${LADDERS})(/bots)?)?$`),
    "leaderboard",
    onDemand(async () => (await import("./views/leaderboard.js")).leaderboardView),
  ],
  [
    /^player\/([^/]{1,64})$/,
    "leaderboard",
    onDemand(async () => (await import("./views/player.js")).playerView),
  ],
  [/^account$/, "account", onDemand(async () => (await import("./views/account.js")).accountView)],
  [/(?:)/, "", lostView],
];

const participant = new Participant();
const registration = new Registration();
let visit = new AbortController();

/**
 * For a view that playing does not need, so that a first visit asks for fewer files.
 * @param {() => Promise<View>} load
 * @returns {View}
 */
function onDemand(load) {
  return async (visit) => {
    const view = await load().catch(() => unloadedView);
    if (!visit.signal.aborted) await view(visit);
  };
}

/**
 * A browser remembers that a module failed, so only a reload tries it again.
 * @param {Visit} visit
 */
function unloadedView({ root }) {
  const text = "The server cannot be reached, or it has a newer page.";
  const reload = button("Reload", () => location.reload(), "primary");
  root.append(notice("That did not load", text, reload, link("#/", "Home")));
}

/** @param {Visit} visit */
function lostView({ root }) {
  root.append(notice("No such page", "The link may have been cut short.", link("#/", "Play")));
}

function currentPath() {
  const path = location.hash.replace(/^#\/?|\/$/g, "");
  try {
    return decodeURIComponent(path).trim();
  } catch {
    return path;
  }
}

async function showView() {
  visit.abort();
  visit = new AbortController();
  const path = currentPath();
  const [route, section, view] = ROUTES.find(([pattern]) => pattern.test(path)) ?? ROUTES[0];
  for (const item of document.querySelectorAll("nav [data-section]")) {
    item.ariaCurrent = item.getAttribute("data-section") === section ? "page" : null;
  }
  // A root of its own, so that a late answer for an earlier view shows nowhere.
  const root = document.createElement("div");
  byId("view").replaceChildren(root);
  byId("view").focus();
  scrollTo(0, 0);
  document.title = "Tilebout";
  const { signal } = visit;
  const { place, restoreScroll } = enterPlace(signal);
  const args = route.exec(path)?.slice(1) ?? [];
  const shown = view({ root, args, signal, place, participant, registration });
  showPlayer();
  await shown;
  restoreScroll();
}

/** @returns {[text: string, href: string]} */
function reminder() {
  const path = currentPath();
  const { named } = identity;
  const isPlaying = /^(play$|join\/)/.test(path);
  if (named?.refused) {
    const isSaid = path === "account" || (isPlaying && participant.loss?.final);
    const { title } = REFUSAL_WORDS[named.refused](named.name);
    return [isSaid ? "" : `${title}. See what you can do`, "#/account"];
  }
  if (isPlaying) return ["", "#/play"];
  if (named && !saved.identity.isStored && path !== "account" && !matchReminder()) {
    return ["This browser has not stored your token. Keep a copy", "#/account"];
  }
  return [matchReminder(), "#/play"];
}

function matchReminder() {
  if (participant.inMatch && !participant.loss?.final) return "Your match is running. Return to it";
  if (saved.match.get()?.over === false) return "You have an unfinished match. Return to it";
  return participant.code && !participant.loss ? "Your challenge is open. Show its link" : "";
}

function showPlayer() {
  const { named } = identity;
  setText(byId("account"), named?.refused ? "Sign in" : (named?.name ?? "Take a name"));
  const [text, href] = reminder();
  setText(byId("reminder"), text);
  byId("reminder").setAttribute("href", href);
  byId("reminder").hidden = !text;
}

addEventListener("hashchange", showView);
addEventListener("storage", showPlayer);
document.addEventListener("visibilitychange", () => {
  if (matchMedia("(pointer: coarse)").matches) participant.setAsleep(document.hidden);
  if (!document.hidden) registration.resume();
});
identity.addEventListener("change", showPlayer);
participant.addEventListener("change", showPlayer);
participant.addEventListener("paired", () => {
  // A link is used up by its match, so the back button must not lead to it again.
  if (currentPath().startsWith("join/")) location.replace("#/play");
  else location.assign("#/play");
});
registration.resume();
showView();
