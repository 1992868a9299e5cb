// Chromium, and what a visitor does in it.

import assert from "node:assert/strict";

import { chromium } from "playwright-core";

import { peerInvites } from "./peer.js";
import { atEnd, onPath, scratchFolder } from "./programs.js";

/** Leads to loopback, but the browser does not know that, so it is an insecure context. */
export const LAN_HOST = "tilebout.test";

export const PHONE = { viewport: { width: 390, height: 664 }, isMobile: true, hasTouch: true };

export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

export const ANIMATED = { reducedMotion: "no-preference" };

/** There is no graphics card to draw with. */
const QUICK_TO_DRAW = { viewport: { width: 960, height: 600 }, reducedMotion: "reduce" };

const PATIENCE_MS = 60_000;

const FEATURES_OFF = [
  // Unseen parts of each window, which cost more to load than the page does.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // A second process for each profile, which no test uses.
  "SpareRendererForSitePerProcess",
  // The flag replaces Playwright's own, so these are repeated from its list.
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "DialMediaRouteProvider",
  "HttpsUpgrades",
  "MediaRouter",
  "PaintHolding",
  "RenderDocument",
  "Translate",
];

/** How long a browser is kept for the next test. */
const LINGER_MS = 500;

/** By whether they have a back/forward cache. */
const browsers = new Map();

function launchOptions(backForwardCache) {
  return {
    executablePath: onPath(process.env.TILEBOUT_CHROMIUM || "chromium"),
    ignoreDefaultArgs: backForwardCache ? ["--disable-back-forward-cache"] : [],
    args: [
      `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      `--disable-features=${FEATURES_OFF}`,
      // Without it, Debian 12's Chromium 150 keeps no page that has a socket for the back button.
      ...(backForwardCache ? ["--enable-features=DisconnectWebSocketOnBFCache"] : []),
      "--no-proxy-server",
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  };
}

/** The tests of a file share it. An open one would keep the process alive, so it closes when idle. */
function browserFor(t, backForwardCache) {
  if (!browsers.has(backForwardCache)) {
    const launched = chromium.launch(launchOptions(backForwardCache));
    browsers.set(backForwardCache, { launched, users: 0 });
  }
  const shared = browsers.get(backForwardCache);
  const shutDown = async () => {
    browsers.delete(backForwardCache);
    await (await shared.launched).close();
  };
  shared.users++;
  clearTimeout(shared.timer);
  atEnd(t, () => {
    if (--shared.users === 0) shared.timer = setTimeout(shutDown, LINGER_MS);
  });
  return shared.launched;
}

/** For a test that adds a route to an open page: as a worker takes control, requests can pass it by. */
export const NO_WORKER = { serviceWorkers: "block" };

/** A browser profile of its own. Any exception or breach of the page's policy fails the test. */
export async function newProfile(t, { backForwardCache = false, ...options } = {}) {
  const browser = await browserFor(t, backForwardCache);
  const context = await browser.newContext({ ...QUICK_TO_DRAW, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("weberror", (thrown) => faults.push(thrown.error().stack));
  context.on("console", (line) => {
    if (/Content Security Policy|Trusted/i.test(line.text())) faults.push(line.text());
  });
  atEnd(t, async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/** One that is kept on the disk. The others count as private windows, where nothing can be installed. */
export async function lastingProfile(t) {
  const context = await chromium.launchPersistentContext(
    await scratchFolder(t),
    launchOptions(false),
  );
  context.setDefaultTimeout(PATIENCE_MS);
  atEnd(t, () => context.close());
  return context;
}

export async function profileWithoutStorage(t, options) {
  const profile = await newProfile(t, options);
  await profile.addInitScript(() => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("Storage is blocked", "SecurityError");
        },
      });
    }
  });
  return profile;
}

/** A profile to which all that the server says, by WebSocket or by the API, comes rewritten. */
export async function deceivedProfile(t, rewrite) {
  const profile = await newProfile(t);
  await profile.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((frame) => socket.send(rewrite(frame)));
  });
  await profile.route("**/api/**", async (route) => {
    // A request may outlive its test's server.
    const response = await fetch(route.request().url()).catch(() => null);
    if (response)
      await route.fulfill({ status: response.status, body: rewrite(await response.text()) });
  });
  return profile;
}

export async function openTab(profile, url) {
  const page = await profile.newPage();
  await page.goto(url);
  return page;
}

export const visit = async (t, url, options) => openTab(await newProfile(t, options), url);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** Waits for text in the view. What is only announced does not count. */
export const sees = (page, text) =>
  page.locator("main").getByText(text).filter({ visible: true }).first().waitFor();

/** Waits for text that a screen reader would be given. */
export const hears = (page, text) => page.getByRole("log").getByText(text).first().waitFor();

export const inPlay = (page) => page.locator(".arena.in-play").waitFor();

/** Waits until `read` gives `expected`, and fails with the difference if it never does. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    const wanted = typeof expected === "function" ? await expected() : expected;
    try {
      return assert.deepEqual(await read(), wanted);
    } catch (difference) {
      if (Date.now() > deadline) throw difference;
    }
    await new Promise((go) => setTimeout(go, 25));
  }
}

/** The cells as they are drawn. `corner` is "near", "far", or "" in a duel. */
export const boardOn = (page, corner = "") =>
  page.locator(`.table${corner && `.${corner}`}`).evaluate((table) => {
    const cells = [...table.querySelectorAll(".socket")].map(() => 0);
    for (const { dataset } of table.querySelectorAll(".piece:not(.leaving)")) {
      cells[dataset.cell] = Number(dataset.value);
    }
    return cells;
  });

export const sumOf = (cells) => cells.reduce((sum, value) => sum + Math.max(value, 0), 0);

/** Fills in the home page. The clocks are long, so that a slow machine loses no match by them. */
export async function chooseRules(
  page,
  { mode = "Battle", size, target, time = 3600, idle = 600 },
) {
  await page.getByRole("radio", { name: mode }).check();
  await page.locator("summary", { hasText: "Other rules" }).click();
  if (size) await page.getByLabel("Board").selectOption(String(size));
  if (target) await page.getByLabel("Target tile").selectOption(String(target));
  await page.getByLabel("Time, in seconds").fill(String(time));
  if (mode !== "Duel") await page.getByLabel("Idle limit").fill(String(idle));
}

export async function challengeLink(page, rules = {}) {
  await chooseRules(page, rules);
  await press(page, "Get a challenge link");
  return page.getByLabel("Challenge link").inputValue();
}

/** From the queue's screen, with long clocks. It goes home by another page, which keeps the place. */
export async function playHouseMeanwhile(page) {
  await follow(page, "Leaders");
  await isReminded(page, "In the queue: Battle");
  await follow(page, "Play");
  await chooseRules(page, {});
  await press(page, "Play the bot");
  await inPlay(page);
}

/** Accepts the invitation that the page shows, or is about to. */
export async function accept(page) {
  await press(page, "Accept");
  return page;
}

/** A visitor in a match with a peer. `url` is the server's, or a proxy's. */
export async function playPeer(t, server, { url = server.url, profile, hello, ...challenge } = {}) {
  const peer = await peerInvites(t, server, challenge, hello);
  const page = await accept(await openTab(profile ?? (await newProfile(t)), url + peer.route));
  await inPlay(page);
  return [page, peer];
}

/** From now on the page's timers run only as the test says. The profile's clock is installed. */
export async function stopClock(profile) {
  // Setting the date fires no timer, and keeps the pause from being in the past.
  await profile.clock.setFixedTime(0);
  await profile.clock.pauseAt(1);
}

/** Waits for the banner to say this, or to go if it is "". */
export const isReminded = (page, text) =>
  eventually(() => page.evaluate(() => document.getElementById("reminder").textContent), text);

/** Headless tabs all count as visible, so this tells the page otherwise. */
export const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

/** Two visitors in a match. */
export async function startMatch(t, url, rules, hostOptions) {
  const host = await visit(t, url, hostOptions);
  const friend = await accept(await visit(t, await challengeLink(host, rules)));
  await Promise.all([inPlay(host), inPlay(friend)]);
  return [host, friend];
}

export const ARROWS = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];

/** Presses all four arrows, of which some must move, and waits for a tile to spawn. */
export async function playRound(page) {
  const before = sumOf(await boardOn(page, "near"));
  for (const key of ARROWS) await page.keyboard.press(key);
  await eventually(async () => sumOf(await boardOn(page, "near")) > before, true);
}

export async function resign(page) {
  await press(page, "Resign");
  await press(page, "Yes, resign");
}

export async function takeName(page, name) {
  await page.locator("#account").click();
  await page.getByLabel("Name", { exact: true }).fill(name);
  await press(page, "Take it");
  await sees(page, `You are ${name.trim()}`);
}

export const tokenOn = (page) => page.getByLabel("Token", { exact: true }).inputValue();

export async function pasteToken(page, token) {
  await page.getByLabel("Token", { exact: true }).fill(token);
  await press(page, "Use it");
}

export async function signOut(page) {
  await page.locator("#account").click();
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Forget the token");
  await sees(page, "A name that you have already");
}

/** Waits for the masthead to say who the visitor is. */
export const isCalled = (page, name) =>
  eventually(() => page.evaluate(() => document.getElementById("account").textContent), name);

export const liveMatchId = async (server) => (await server.get("live")).matches[0].match.id;

/** Gives the link that the page's QR code has, once it is drawn. */
export async function linkInQrCode(page) {
  const code = page.locator(".qr-code:has(path)").first();
  return (await code.getAttribute("aria-label")).replace("QR code of ", "");
}

export const scrollsSideways = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("body, main, main > div")].some(
      (part) => part.scrollWidth > part.clientWidth,
    ),
  );

/** Saves a picture of the page, if TILEBOUT_SCREENSHOTS names a folder. */
export async function picture(page, name) {
  const folder = process.env.TILEBOUT_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, fullPage: true });
}
