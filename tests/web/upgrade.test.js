// The page against a server that sends no status, as during a rolling upgrade from 0.1.0.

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
  liveMatchId,
  newProfile,
  openTab,
  pasteToken,
  playRound,
  press,
  resign,
  sees,
} from "./support/browser.js";
import { connectPeer, isOpen, peerInvites, peerJoins } from "./support/peer.js";
import { atEnd, startServer } from "./support/programs.js";

const NEWER_KEYS =
  /"(wantsStatus|rulesVersion|requestId|caughtUp|look|follow|only|subject|firstTo|asHost|also|meanwhile|opponent|decline|setPreferences|\w+Tournament|\w+Run|runMove)"/;

const UNKNOWN_KEY = {
  code: "ERROR_CODE_BAD_MESSAGE",
  message: "unknown key",
  closing: true,
  retryAfterMs: 0,
  moveId: 0,
};

/**
 * The server treats this profile as a client of 0.1.0. An old node refuses a hello that asks for a
 * status, and a new node with an old lobby ignores the wish. Any other newer key fails the test.
 */
async function profileOnOldServer(t, { refusesHello }) {
  const profile = await newProfile(t);
  const tooNew = [];
  await profile.routeWebSocket(/\/ws$/, (socket) => {
    const upstream = socket.connectToServer();
    socket.onMessage((frame) => {
      const { hello } = JSON.parse(frame);
      if (hello && NEWER_KEYS.test(frame) && refusesHello) {
        socket.send(JSON.stringify({ messages: [{ error: UNKNOWN_KEY }] }));
      } else if (hello) upstream.send(JSON.stringify({ hello: { token: hello.token } }));
      else if (NEWER_KEYS.test(frame)) tooNew.push(frame);
      else upstream.send(frame);
    });
  });
  await profile.route("**/api/v1/activity", (route) => route.fulfill({ status: 404 }));
  atEnd(t, () => assert.deepEqual(tooNew, []));
  return profile;
}

test("with an old node a link is cancelled, kept through a reload, played and played again", async (t) => {
  const server = await startServer(t);
  const page = await openTab(await profileOnOldServer(t, { refusesHello: true }), server.url);
  const cancelled = await challengeLink(page);
  await press(page, "Cancel");
  await eventually(() => isOpen(t, server, cancelled), false);

  const link = await challengeLink(page);
  await page.reload();
  await page.locator(".link-state:empty").waitFor({ state: "attached" });
  assert.equal(await page.getByLabel("Challenge link").inputValue(), link);
  const ada = await peerJoins(t, server, link, { name: "ada", wantsStatus: false });
  await inPlay(page);
  await playRound(page);
  await ada.resign();
  await sees(page, "Verified: every tile");
  ada.send({ rematch: {} });
  await press(page, "Accept rematch");
  await inPlay(page);
  await ada.resign();
  await press(page, "Rematch");
  await ada.next("rematchOffered");
  ada.close();
  await sees(page, "Your opponent has left or declined.");
});

test("with an old lobby a friend accepts, a match is watched, and a series is refused", async (t) => {
  const server = await startServer(t);
  const profile = await profileOnOldServer(t, { refusesHello: false });
  const ada = await peerInvites(t, server, {}, { wantsStatus: false });
  const page = await openTab(profile, `${server.url}#/join/FFFFF`);
  await accept(page);
  await sees(page, "This link is dead");
  await page.goto(server.url + ada.route);
  await sees(page, "This server cannot show the rules before the match.");
  await inPlay(await accept(page));
  await page.goto(`${server.url}#/watch/${await liveMatchId(server)}`);
  await page.locator(".watching.in-play").waitFor();
  await ada.resign();
  await sees(page, /^Guest \d+ wins$/);

  await follow(page, "Play");
  await page.getByLabel("Length with the bot").selectOption("First to 2");
  await press(page, "Play the bot");
  await sees(page, "This server is too old for a series");
  await follow(page, "Home");
  await press(page, "Quick match");
  await press(page, "The bot");
  await sees(page, "House bot 2");
  await isReminded(page, "In the queue after this match");
  await resign(page);
  await isReminded(page, "In the queue: Battle");
  await page.goto(`${server.url}#/solo`);
  await sees(page, "This server is too old for solo runs");
  ada.send({ seek: { rules: { mode: "MODE_BATTLE" } } });
  await inPlay(page);
});

test("an old node is said to have no tournaments, and a host's hello replaces nobody", async (t) => {
  const server = await startServer(t);
  const profile = await profileOnOldServer(t, { refusesHello: true });
  const page = await openTab(profile, `${server.url}#/t/FFFFFFFF`);
  await sees(page, "This server has no tournaments");
  await page.locator("#account").click();
  await pasteToken(page, (await connectPeer(t, server, { name: "hal" })).token);
  await sees(page, "You are hal");
  await page.goto(server.url);
  await chooseRules(page, {});
  await press(page, "Play the bot");
  await inPlay(page);

  const other = await openTab(profile, `${server.url}#/tournaments/new`);
  await press(other, "Create it");
  await sees(other, "This server is too old for tournaments.");
  await playRound(page);
  await profile.route("**/api/v1/tournaments?*", (route) => route.fulfill({ status: 404 }));
  await follow(other, "Back to the list");
  await sees(other, "No tournaments here");
});
