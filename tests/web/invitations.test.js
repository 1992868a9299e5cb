// A link, for its host and for the friend, through accidents on either side.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  accept,
  challengeLink,
  chooseRules,
  eventually,
  follow,
  inPlay,
  isReminded,
  openTab,
  press,
  resign,
  sees,
  SMALL_PHONE,
  takeName,
  visit,
} from "./support/browser.js";
import {
  codeIn,
  connectPeer,
  isOpen,
  LONG_BATTLE,
  peerInvites,
  peerJoins,
} from "./support/peer.js";
import { startProxy } from "./support/proxy.js";
import { startServer } from "./support/programs.js";

const OPEN = "Your challenge is open. Show its link";

const linkOn = (page) => page.getByLabel("Challenge link").inputValue();

const hasPlayed = (peer) => peer.heard.some(({ snapshot }) => snapshot?.boards.length > 0);

test("a link that is cancelled on a silent line starts no match", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const host = await visit(t, proxy.url);

  // The server takes the host for present, and opens the match.
  const link = await challengeLink(host);
  proxy.goSilent();
  await press(host, "Cancel");
  const friend = await peerJoins(t, server, link);
  await friend.next("matchFound");
  await isReminded(host, "Your link is cancelled as soon as the server can be reached");
  proxy.comeBack();
  assert.equal((await friend.next("matchEnded")).result.reason, "END_REASON_ABORTED");
  await isReminded(host, "");
  assert.equal(await isOpen(t, server, link), false);
  assert.deepEqual([host.url(), hasPlayed(friend)], [`${proxy.url}#/`, false]);

  // The server knows that the host has gone, and the page is closed before the cancel gets out.
  const second = await challengeLink(host);
  proxy.goSilent();
  proxy.cut();
  await sees(host, "This page keeps trying");
  await press(host, "Cancel");
  await host.close();
  const waiting = await connectPeer(t, server);
  waiting.send({ look: { code: codeIn(second) } });
  await eventually(() => waiting.status?.invitation?.hostIs, "AVAILABILITY_AWAY");
  waiting.send({ join: { code: codeIn(second) } });
  await waiting.next("waiting");
  proxy.comeBack();
  await openTab(host.context(), proxy.url);
  await assert.rejects(waiting.next("matchFound"), /no longer open/);
});

test("a host who opens the site again is joined to the friend, or told that the link has gone", async (t) => {
  const server = await startServer(t);
  const host = await visit(t, server.url);
  const link = await challengeLink(host);
  await host.goto("about:blank");
  const friend = await peerInvites(t, server);
  friend.send({ look: { code: codeIn(link) } });
  await eventually(() => friend.status.invitation?.hostIs, "AVAILABILITY_AWAY");
  friend.send({ join: { code: codeIn(link) } });
  await friend.next("waiting");
  await host.goto(`${server.url}#/leaderboard`);
  await inPlay(host);
  await friend.resign();
  await sees(host, "You win");

  await follow(host, "Play");
  const second = await challengeLink(host);
  const { token } = await host.evaluate(() => JSON.parse(localStorage["tilebout:/:identity"]));
  await host.goto("about:blank");
  // To the page this is the same as ten minutes away.
  const elsewhere = await connectPeer(t, server, { token });
  elsewhere.send({ cancel: {} });
  await elsewhere.next("cancelled");
  await host.goto(second);
  await sees(host, "This link is dead");
  await follow(host, "Start a match");
  await follow(host, "Your link is no longer open. Get a new one");
  await sees(host, "Your last link has expired");
  assert(await isOpen(t, server, await linkOn(host)));
});

test("every tab shows the link through a mistyped code, and none after a cancel", async (t) => {
  const server = await startServer(t);
  const first = await visit(t, server.url);
  const link = await challengeLink(first);
  await first.goto(`${server.url}#/join/FFFFF`);
  await sees(first, "This link is dead");
  await follow(first, "Start a match");
  await follow(first, OPEN);
  assert.equal(await linkOn(first), link);

  const second = await openTab(first.context(), server.url);
  await follow(second, OPEN);
  await sees(second, "Another tab is waiting for your friend.");
  await press(second, "Wait in this tab");
  await sees(first, "Another tab is waiting for your friend.");
  await press(first, "Cancel");
  await sees(second, "No open link");
  await eventually(() => isOpen(t, server, link), false);
  await second.reload();
  await sees(second, "Your link was cancelled or used");
  await isReminded(first, "");
});

test("a link whose host or friend dropped silently is open again", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const host = await visit(t, proxy.url);
  const link = await challengeLink(host);
  const friend = await visit(t, link.replace(proxy.url, server.url));
  // The same for a second pair at once, since each takes the server's ten seconds.
  const otherHost = await visit(t, server.url);
  const otherLink = await challengeLink(otherHost);
  const otherLine = await startProxy(t, server);
  const dropped = await connectPeer(t, otherLine);
  dropped.isSlow = true;

  proxy.goSilent();
  await accept(friend);
  dropped.send({ join: { code: codeIn(otherLink) } });
  await dropped.next("matchFound");
  otherLine.goSilent();

  await sees(otherHost, `${dropped.name} did not get to the start in time.`);
  await follow(otherHost, "Show your link");
  assert.equal(await linkOn(otherHost), otherLink);
  await peerJoins(t, server, otherLink);
  await inPlay(otherHost);

  await sees(friend, "did not get to the start in time.");
  await follow(friend, "Open the link again");
  await friend.getByRole("button", { name: "Accept" }).waitFor();
  proxy.comeBack();
  await host.locator(".link-state:empty").waitFor({ state: "attached" });
  assert.equal(await linkOn(host), link);
  await accept(friend);
  await Promise.all([inPlay(host), inPlay(friend)]);
});

test("the friend sees the host and all the rules, whatever ends the link, and accepts with a tap", async (t) => {
  const server = await startServer(t);
  const rules = { ...LONG_BATTLE, mode: "MODE_RACE", boardSize: 5, idleLimitMs: 450_000 };
  const host = await peerInvites(t, server, { rules, firstTo: 3 }, { name: "ada" });
  const page = await visit(t, `${server.url}${host.route}.`, SMALL_PHONE);
  await sees(page, "ada invites you");
  assert.deepEqual(await page.locator(".briefing dl > *").allTextContents(), [
    ...["Board", "5×5", "Target tile", "2048", "Time", "60 min"],
    ...["Idle limit", "7 min 30 s with no move loses", "Fastest pace", "A move every 50 ms"],
    ...["Length", "A series, first to 3"],
  ]);
  for (const end of [").", "%E2%80%9D,", "/", "!%20"]) {
    await press(page, "Not now");
    await sees(page, "Quick match");
    await page.goto(`${server.url}${host.route.toLowerCase()}${end}`);
    await sees(page, "ada invites you");
  }
  assert.deepEqual((await server.get("live")).matches, []);

  const { y, height } = await page.getByRole("button", { name: "Accept" }).boundingBox();
  assert(y + height <= SMALL_PHONE.viewport.height, "the button is in view without scrolling");
  await page.getByRole("button", { name: "Accept" }).tap();
  await inPlay(page);
});

test("the friend is told where the host is, and a double tap accepts once", async (t) => {
  const server = await startServer(t);
  const host = await peerInvites(t, server);
  const page = await visit(t, server.url + host.route);
  await sees(page, `${host.name} invites you`);
  host.send({ seek: { rules: { mode: "MODE_DUEL", timeLimitMs: 3_600_000 }, houseBotLevel: 1 } });
  await sees(page, "They are playing. If you accept, the match starts when they are done.");

  // Cancel takes the place of Accept.
  await accept(page);
  const { x, y } = await page.getByRole("button", { name: "Cancel" }).boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await eventually(() => host.status.challenge.waiting.length, 1);
  assert.equal(page.url(), server.url + host.route);
  await press(page, "Cancel");
  await eventually(() => host.status.challenge.waiting.length, 0);

  await page.goto(server.url + host.route);
  await sees(page, "invites you");
  host.send({ cancel: { only: "ACTIVITY_CHALLENGE" } });
  await sees(page, "This link is dead");
});

test("a link outlasts the bot and a second asking, and other rules or a name ask first", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  const link = await challengeLink(page);
  await follow(page, "Play");
  await chooseRules(page, { mode: "Duel" });
  await press(page, "Play the bot");
  await inPlay(page);
  await resign(page);
  await follow(page, "Show your link");
  assert.equal(await linkOn(page), link);
  await follow(page, "Play");
  assert.equal(await challengeLink(page), link);

  await follow(page, "Take a name");
  const questions = [];
  page.once("dialog", (dialog) => questions.push(dialog.message()) && dialog.dismiss());
  await page.getByLabel("Name", { exact: true }).fill("ada");
  await press(page, "Take it");
  assert.match(questions[0], /^Your open link will close/);

  const askForAnother = async (answer) => {
    await follow(page, "Play");
    await chooseRules(page, { size: 5 });
    await press(page, "Get a challenge link");
    await sees(page, "You have an open link");
    await press(page, answer);
    return linkOn(page);
  };
  assert.equal(await askForAnother("Keep the old link"), link);
  assert(await isOpen(t, server, link));
  const second = await askForAnother("Get a new link");
  assert.deepEqual([await isOpen(t, server, link), await isOpen(t, server, second)], [false, true]);

  page.once("dialog", (dialog) => dialog.accept());
  await takeName(page, "ada");
  await eventually(() => isOpen(t, server, second), false);
});

test("a friend who accepts while the host plays the bot is announced, and is next", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  const link = await challengeLink(page);
  await follow(page, "Play");
  await chooseRules(page, { mode: "Duel" });
  await press(page, "Play the bot");
  await inPlay(page);
  const ada = await peerJoins(t, server, link, { name: "ada" });
  await sees(page, "ada has accepted your link, and is next.");
  await resign(page);
  await page.locator(".paired.in-play").waitFor();
  await ada.resign();
  await sees(page, "ada resigned.");
});
