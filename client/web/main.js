// Ties the address to a view, and keeps the masthead in step with the player.

import { MODES } from "./game/rules.js";
import { identity } from "./net/identity.js";
import { Participant } from "./net/participant.js";
import { keepPresent } from "./net/presence.js";
import { saved } from "./net/saved.js";
import { server } from "./net/server-info.js";
import { listenToDrops } from "./ui/controls.js";
import { announce, byId, setText, setTitle } from "./ui/dom.js";
import { noteNewcomer } from "./ui/lesson-offer.js";
import { button, ignoreStrayTaps, link, notice } from "./ui/notice.js";
import { currentPath, enterPlace } from "./ui/places.js";
import { showReminder } from "./ui/reminder.js";
import { showServerWords } from "./ui/server-words.js";
import { homeView } from "./views/home.js";
import { joinView, linkView, playView } from "./views/play.js";

/** @import { Place } from "./ui/places.js" */

/**
 * @typedef {object} Visit
 * @property {HTMLElement} root For the view to fill.
 * @property {string[]} args What the route captured.
 * @property {AbortSignal} signal Aborted when the visitor leaves the view.
 * @property {Place} place What the view keeps for the back button.
 * @property {Participant} participant
 */

/**
 * A view that has to load something settles its promise when that is shown.
 * @typedef {(visit: Visit) => void | Promise<void>} View
 */

const LADDERS = MODES.map(({ name }) => name.toLowerCase()).join("|");

/** The service worker marks the page that it gives in place of the server's. */
const IS_OFFLINE_COPY = document.documentElement.hasAttribute("data-offline");

/** The service worker can wait until the page has what it needs. */
const INSTALL_DELAY_MS = 1000;

const offlineView = onDemand(async () => (await import("./views/offline.js")).offlineView);

const invitationCodeView = onDemand(
  async () => (await import("./views/invitation-code.js")).invitationCodeView,
);

/** @type {[route: RegExp, section: string, view: View][]} */
const ROUTES = [
  [/^$/, "play", IS_OFFLINE_COPY ? offlineView : homeView],
  [/^play$/, "play", playView],
  [/^link$/, "play", linkView],
  [/^join\/(.{1,64})$/, "play", joinView],
  [
    /^learn\/([a-z]{1,32})(?:\/(link|(?:join|t)\/.{1,64}))?$/,
    "play",
    onDemand(async () => (await import("./views/lesson.js")).lessonView),
  ],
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
    /^run\/([^/]{1,64})\/replay$/,
    "watch",
    onDemand(async () => (await import("./views/run-replay.js")).runReplayView),
  ],
  [
    /^review\/(file|(?:match|run|practice)\/[\w-]{1,64})(?:\/([01])(?:\/(\d{1,9}))?)?$/i,
    "watch",
    onDemand(async () => (await import("./views/review/review.js")).reviewView),
  ],
  [/^open$/, "watch", onDemand(async () => (await import("./views/open.js")).openView)],
  [/^open\/file$/, "watch", onDemand(async () => (await import("./views/open.js")).fileView)],
  [
    /^practice(?:\/(4x4|3x3|3x4|2x4))?$/i,
    "play",
    onDemand(async () => (await import("./views/practice.js")).practiceView),
  ],
  [
    /^series\/([^/]{1,64})$/,
    "watch",
    onDemand(async () => (await import("./views/series.js")).seriesView),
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
  [
    /^player\/([^/]{1,64})\/tournaments$/,
    "leaderboard",
    onDemand(async () => (await import("./views/tournament/list.js")).playedTournamentsView),
  ],
  [
    /^player\/([^/]{1,64})\/runs$/,
    "leaderboard",
    onDemand(async () => (await import("./views/solo/history.js")).playedRunsView),
  ],
  [
    /^solo(?:\/([^/]{1,16}))?$/i,
    "solo",
    onDemand(async () => (await import("./views/solo/solo.js")).soloView),
  ],
  [
    /^ghost\/([^/]{1,64})$/,
    "solo",
    onDemand(async () => (await import("./views/solo/ghost.js")).ghostView),
  ],
  [
    /^run\/([^/]{1,64})$/,
    "watch",
    onDemand(async () => (await import("./views/solo/run-page.js")).runView),
  ],
  [
    /^records(?:\/(\w{1,16})(?:\/(score|\d{1,8}))?(?:\/(day|week|all))?(\/bots)?)?$/i,
    "leaderboard",
    onDemand(async () => (await import("./views/solo/records.js")).recordsView),
  ],
  [
    /^t\/([^/]{1,64})\/runs$/i,
    "tournaments",
    onDemand(async () => (await import("./views/solo/time-attack.js")).timeAttackView),
  ],
  [
    /^tournaments$/,
    "tournaments",
    onDemand(async () => (await import("./views/tournament/list.js")).tournamentsView),
  ],
  [
    /^tournaments\/new$/,
    "tournaments",
    onDemand(async () => (await import("./views/tournament/create.js")).createView),
  ],
  [
    /^t\/([^/]{1,64})$/i,
    "tournaments",
    onDemand(async () => (await import("./views/tournament/page.js")).tournamentView),
  ],
  [
    /^challenges$/,
    "play",
    onDemand(async () => (await import("./views/challenges.js")).challengesView),
  ],
  [/^account$/, "account", onDemand(async () => (await import("./views/account.js")).accountView)],
  [
    /^sign-in(?:\/([^/]{1,64}))?$/i,
    "account",
    onDemand(async () => (await import("./views/sign-in-code.js")).signInCodeView),
  ],
  [
    /^invite\/([^/]+)(?:\/(.*))?$/i,
    "",
    onDemand(async () => (await import("./views/invitation-code.js")).invitationLinkView),
  ],
  [
    /^t\/([^/]{1,64})\/screen$/i,
    "tournaments",
    onDemand(async () => (await import("./views/projector.js")).projectorView),
  ],
  [/(?:)/, "", lostView],
];

/** The views from which a match may call the player away, and to which its result leads back. */
const SOLO_PATHS = /^((solo|practice)(\/|$)|ghost\/|t\/[^/]+\/runs$)/i;

/** The views that work without the server's invitation code. */
const UNINVITED_PATHS = /^(practice|open|learn|invite)(\/|$)/i;

const needsCode = () => server.lack !== null && !UNINVITED_PATHS.test(currentPath());

const isProjector = () => /^t\/.*\/screen$/i.test(currentPath());

const participant = new Participant();
let visit = new AbortController();
let isAskingForCode = false;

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

async function showView() {
  visit.abort();
  visit = new AbortController();
  const path = currentPath();
  if (path === "" || SOLO_PATHS.test(path)) saved.soloPath.set(path || null);
  const [route, section, view] = ROUTES.find(([pattern]) => pattern.test(path)) ?? ROUTES[0];
  for (const item of document.querySelectorAll("nav [data-section]")) {
    item.ariaCurrent = item.getAttribute("data-section") === section ? "page" : null;
  }
  // A root of its own, so that a late answer for an earlier view shows nowhere.
  const root = document.createElement("div");
  byId("view").replaceChildren(root);
  byId("view").focus({ preventScroll: true });
  scrollTo(0, 0);
  setTitle("");
  const { signal } = visit;
  const { place, restoreScroll } = enterPlace(signal);
  const args = route.exec(path)?.slice(1) ?? [];
  isAskingForCode = needsCode();
  const shown = (isAskingForCode ? invitationCodeView : view)({
    root,
    args,
    signal,
    place,
    participant,
  });
  showPlayer();
  await shown;
  restoreScroll();
}

function showPlayer() {
  const { named } = identity;
  setText(byId("account"), named?.refused ? "Sign in" : (named?.name ?? "Take a name"));
  showReminder(participant);
}

async function finishTakingName() {
  if (!saved.wantedName.get()) return;
  // If the file does not load, the name stays stored for the next visit.
  const loaded = await import("./net/registration.js").catch(() => null);
  loaded?.registration.resume();
}

async function finishReplacingToken() {
  if (!saved.tokenReplacement.get()) return;
  // If the file does not load, the key stays stored for the next visit.
  (await import("./net/token-replacement.js").catch(() => null))?.tokenReplacement.resume();
}

/** Only a player with a name can be challenged. */
async function listenForChallenges() {
  if (!identity.named) {
    identity.addEventListener("change", listenForChallenges, { once: true });
    return;
  }
  // If the file does not load, a challenge waits for the next visit.
  (await import("./net/inbox.js").catch(() => null))?.inbox.open(participant, isProjector);
}

/**
 * At the first sign of a player. That is most often before the tap which asks for a match, and
 * Safari lets sound begin only in a tap or a key.
 */
function loadAlertsInTime() {
  const waiting = new AbortController();
  const { signal } = waiting;
  const load = async () => {
    waiting.abort();
    // If the file does not load, the page plays in silence.
    (await import("./ui/alerts.js").catch(() => null))?.keepAlerting(participant);
  };
  for (const type of ["pointermove", "pointerdown", "keydown"]) {
    addEventListener(type, load, { signal });
  }
  const hasNews = () => participant.isConnecting || participant.challenges.length > 0;
  participant.addEventListener("change", () => hasNews() && load(), { signal });
}

addEventListener("hashchange", showView);
document.addEventListener("visibilitychange", () => document.hidden || finishTakingName());
document.addEventListener("visibilitychange", () => document.hidden || finishReplacingToken());
identity.addEventListener("void", finishReplacingToken);
server.addEventListener("change", () => isAskingForCode === needsCode() || showView());
participant.addEventListener("change", showPlayer);
participant.addEventListener("paired", () => {
  // A link is used up by its match, so the back button must not lead to it again.
  if (/^(link$|join\/|learn\/)/.test(currentPath())) location.replace("#/play");
  else location.assign("#/play");
});
listenToDrops(async (files) =>
  (await import("./ui/dropped-files.js").catch(() => null))?.takeDrop(files, participant),
);
// Browsers have no service workers over plain http, except on loopback.
if ("serviceWorker" in navigator) {
  const install = async () => (await import("./net/install.js")).installWorker(participant);
  setTimeout(() => install().catch(() => {}), INSTALL_DELAY_MS);
}
byId("leave-queue").addEventListener("click", () => {
  participant.abandon();
  announce("You have left the queue.");
  byId("view").focus({ preventScroll: true });
});
ignoreStrayTaps();
loadAlertsInTime();
noteNewcomer(participant);
finishTakingName();
finishReplacingToken();
showServerWords();
server.refresh();
showView();
keepPresent(participant, isProjector);
listenForChallenges();
