// Sound, muting, and the title of a hidden tab.

import assert from "node:assert/strict";
import { test } from "node:test";

import { contextsOn, isAudible, listenedTo, NOTES, notesOn, plays } from "./support/audio.js";
import {
  accept,
  ARROWS,
  challengeLink,
  eventually,
  inPlay,
  newProfile,
  openTab,
  PHONE,
  playPeer,
  profileWithoutStorage,
  resign,
  sees,
  setHidden,
} from "./support/browser.js";
import { peerInvites, peerJoins } from "./support/peer.js";
import { startServer } from "./support/programs.js";

const muteOn = (page) => page.getByRole("button", { name: "Mute" });

const isMuted = (page, muted) =>
  eventually(() => muteOn(page).getAttribute("aria-pressed"), String(muted));

/** Calls the page's own module, as a match would. */
const playSounds = (page, names) =>
  page.evaluate(async (names) => {
    const { playSound } = await import("./ui/sound.js");
    for (const name of names) playSound(name);
  }, names);

test("a match sounds when it is found, counts down, merges and ends, but not when looked up", async (t) => {
  const server = await startServer(t, { "countdown-ms": 1500 });
  const peer = await peerInvites(t, server);
  const page = await openTab(await listenedTo(await newProfile(t)), server.url + peer.route);
  await sees(page, "invites you");
  await page.getByRole("heading").click();
  await isAudible(page);
  await inPlay(await accept(page));
  for (const sound of ["found", "countdown", "go"]) await plays(page, NOTES[sound]);

  const before = await notesOn(page);
  let moves = 0;
  await eventually(async () => {
    await page.keyboard.press(ARROWS[moves++ % 4]);
    return /^, triangle (262|294|330)/.test((await notesOn(page)).slice(before.length));
  }, true);
  await resign(page);
  await plays(page, NOTES.lost);
  const loudest = await page.evaluate(() => window.audio.loudest);
  assert(loudest > 0 && loudest <= 0.1, `${loudest}`);

  // The result is held back until sound is possible.
  let release;
  const released = new Promise((go) => (release = go));
  await page.route("**/readyz", (route) => released.then(() => route.continue()));
  await page.reload();
  await page.locator("main").click({ position: { x: 1, y: 1 } });
  await isAudible(page);
  release();
  await sees(page, "Verified");
  assert.equal(await notesOn(page), "");
});

test("the last seconds of a clock tick, once each", async (t) => {
  const server = await startServer(t);
  const peer = await peerInvites(t, server, { rules: { mode: "MODE_RACE", timeLimitMs: 4000 } });
  const page = await openTab(await listenedTo(await newProfile(t)), server.url + peer.route);
  await sees(page, "invites you");
  await page.getByRole("heading").click();
  await isAudible(page);
  await accept(page);
  await plays(page, NOTES.drawn);
  // A loaded machine may miss some.
  const ticks = (await notesOn(page)).split(NOTES.lowTime).length - 1;
  assert(ticks >= 1 && ticks <= 4, `${ticks} ticks`);
});

test("no sound is kept for a suspended context, and none piles up", async (t) => {
  const server = await startServer(t);
  const page = await openTab(await listenedTo(await newProfile(t)), server.url);
  await page.getByRole("heading", { level: 1 }).click();
  await isAudible(page);
  await page.evaluate(() => window.audio.contexts[0].suspend());
  await playSounds(page, ["won", "merge"]);
  await page.keyboard.press("x");
  await isAudible(page);
  assert.equal(await notesOn(page), "");

  await playSounds(page, Array(5000).fill("merge"));
  const notes = await page.evaluate(() => window.audio.notes);
  assert(notes.length > 0);
  notes.slice(1).forEach(({ start }, index) => assert(start >= notes[index].stop));
  assert.deepEqual(await contextsOn(page), ["running"]);
});

test("one tap in a match on a phone mutes every tab, and outlives a reload", async (t) => {
  const server = await startServer(t);
  const profile = await listenedTo(await newProfile(t, PHONE));
  const other = await openTab(profile, `${server.url}#/learn/race`);
  await other.getByRole("heading", { level: 1 }).tap();
  await isAudible(other);
  const [page] = await playPeer(t, server, { profile });
  await isAudible(page);

  await muteOn(page).tap();
  for (const tab of [page, other]) {
    await isMuted(tab, true);
    await eventually(() => contextsOn(tab), ["closed"]);
  }
  await page.reload();
  await inPlay(page);
  await isMuted(page, true);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await contextsOn(page), []);

  await muteOn(page).tap();
  await isAudible(page);
  await isAudible(other);
});

test("with storage refused, muting reaches the tabs that are open and those opened later", async (t) => {
  const { url } = await startServer(t);
  const profile = await profileWithoutStorage(t);
  const first = await openTab(profile, `${url}#/learn/race`);
  const second = await openTab(profile, `${url}#/learn/race`);
  await isMuted(second, false);
  await muteOn(first).click();
  await isMuted(second, true);
  await second.reload();
  await isMuted(second, true);
});

test("a hidden tab's title says that a match has begun, even with no audio at all", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t);
  await profile.addInitScript(() => delete window.AudioContext);
  const page = await openTab(profile, server.url);
  const link = await challengeLink(page);
  await setHidden(page, true);
  assert.equal(await page.title(), "Send this link to a friend · Tilebout");

  const peer = await peerJoins(t, server, link);
  const names = (await peer.next("matchFound")).match.players.map(({ name }) => name);
  const plain = `${names.join(" against ")} · Tilebout`;
  await eventually(() => page.title(), `▶ Match begun · ${plain}`);
  await setHidden(page, false);
  assert.equal(await page.title(), plain);
  await setHidden(page, true);
  await peer.resign();
  await eventually(() => page.title(), plain);
});
