// The end of a match and its rematch, on other pages, in other tabs and on a bad line.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  eventually,
  follow,
  inPlay,
  isReminded,
  newProfile,
  openTab,
  playPeer,
  press,
  resign,
  sees,
  stopClock,
  takeName,
  visit,
} from "./support/browser.js";
import { connectPeer } from "./support/peer.js";
import { startProxy } from "./support/proxy.js";
import { startServer } from "./support/programs.js";

const ADA = { hello: { name: "ada" } };

const buttonsOn = (page) => page.locator(".ways-on button").allTextContents();

test("both see the true state of an offer, on any page and after a takeover", async (t) => {
  const server = await startServer(t);
  const [page, ada] = await playPeer(t, server, ADA);
  await ada.resign();
  ada.send({ rematch: {} });
  await sees(page, "ada wants a rematch.");
  ada.send({ cancel: { only: "ACTIVITY_REMATCH_OFFER" } });
  await eventually(() => buttonsOn(page), ["Rematch", "New opponent"]);
  assert.equal(await page.locator(".rematch-note").textContent(), "");

  await press(page, "Rematch");
  await eventually(() => ada.status.rematch.received, true);
  await press(page, "Withdraw");
  await eventually(() => ada.status.rematch.received, false);

  await follow(page, "Leaders");
  ada.send({ rematch: {} });
  await isReminded(page, "ada wants a rematch. Answer");
  const tab = await openTab(page.context(), server.url);
  await follow(tab, "ada wants a rematch. Answer");
  await sees(tab, "You win");
  await press(tab, "Accept rematch");
  await inPlay(tab);
  await isReminded(page, "You have an unfinished match. Return to it");

  await ada.resign();
  ada.send({ rematch: {} });
  await press(tab, "Decline");
  await assert.rejects(ada.next("matchFound"), /your opponent has left/);
  await eventually(() => buttonsOn(tab), ["New opponent"]);
});

test("a rematch outlives a reload and a silent line", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const [page, ada] = await playPeer(t, server, { ...ADA, url: proxy.url });
  await ada.resign();
  await press(page, "Rematch");
  await eventually(() => ada.status.rematch?.received, true);
  await page.reload();
  await sees(page, "Waiting for ada to accept.");

  proxy.goSilent();
  await press(page, "Withdraw");
  await sees(page, "The server does not answer.");
  proxy.comeBack();
  await eventually(() => ada.status.rematch.received, false);

  proxy.goSilent();
  ada.send({ rematch: {} });
  await eventually(() => ada.status.rematch.offered, true);
  proxy.comeBack();
  await press(page, "Accept rematch");
  await inPlay(page);
});

test("a match that is dodged earns no rematch", async (t) => {
  const server = await startServer(t, { "countdown-ms": 60_000 });
  const ada = await connectPeer(t, server, ADA.hello);
  const page = await visit(t, server.url);
  await takeName(page, "bo");
  await page.goto(`${server.url}#/`);
  ada.send({ seek: { rules: {} } });
  await press(page, "Quick match");
  await sees(page, /^Rated$/);
  await resign(page);
  await sees(page, "You withdrew before the start.");
  await ada.next("matchEnded");
  ada.send({ rematch: {} });
  await assert.rejects(ada.next("waiting"), /no finished match to play again/);
  await page.reload();
  await sees(page, "Called off");
  assert.deepEqual(await buttonsOn(page), ["New opponent"]);
});

test("a silent line shows within 2.5 s of a key, the clock runs on, and a resignation is kept", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const profile = await newProfile(t);
  await profile.clock.install();
  const [page, peer] = await playPeer(t, server, { url: proxy.url, profile });
  await stopClock(profile);
  const secondsLeft = async () => {
    const [minutes, seconds] = (await page.getByLabel("Time left").textContent()).split(":");
    return 60 * Number(minutes) + Number(seconds);
  };

  await profile.setOffline(true);
  await sees(page, "This device is offline.");
  await profile.setOffline(false);
  await inPlay(page);

  proxy.goSilent();
  await page.keyboard.press("ArrowLeft");
  await profile.clock.runFor(2500);
  await sees(page, "The server does not answer. This page keeps trying. The clocks run on.");
  const before = await secondsLeft();
  await profile.clock.runFor(15_000);
  assert.equal(await secondsLeft(), before - 15);

  await resign(page);
  await sees(page, "Your resignation is sent as soon as it is back.");
  proxy.comeBack({ resetsWebSockets: false });
  await profile.clock.resume();
  await sees(page, "You resigned.");
  assert.equal((await peer.next("matchEnded")).result.reason, "END_REASON_RESIGNED");
});

test("a match that ends while its player is on another page, or on none, shows its result", async (t) => {
  const server = await startServer(t);
  const [page, ada] = await playPeer(t, server, ADA);
  await follow(page, "Leaders");
  await isReminded(page, "Your match is running. Return to it");
  await ada.resign();
  await follow(page, "You won your match. See the result");
  await sees(page, "ada resigned.");
  await follow(page, "Leaders");
  await sees(page, "Nobody is rated yet");
  await isReminded(page, "");

  ada.send({ rematch: {} });
  await follow(page, "ada wants a rematch. Answer");
  await press(page, "Accept rematch");
  await inPlay(page);
  await page.goto("about:blank");
  await ada.resign();
  await page.goto(server.url);
  await follow(page, "You won your match. See the result");
  await sees(page, "ada resigned.");
});
