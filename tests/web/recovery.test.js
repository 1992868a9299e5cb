// Getting back to a match or a challenge.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  accept,
  boardOn,
  challengeLink,
  eventually,
  follow,
  inPlay,
  liveMatchId,
  newProfile,
  openTab,
  PHONE,
  playPeer,
  playRound,
  press,
  resign,
  sees,
  setHidden,
  startMatch,
  takeName,
  visit,
} from "./support/browser.js";
import { peerJoins } from "./support/peer.js";
import { startProxy } from "./support/proxy.js";
import { startServer } from "./support/programs.js";

test("players and a spectator come back by themselves after a crash and a restart", async (t) => {
  const server = await startServer(t);
  const { url } = await startProxy(t, server);
  const [host, friend] = await startMatch(t, url, { mode: "Race" });
  const pages = [host, friend, await visit(t, `${url}#/watch/${await liveMatchId(server)}`)];
  await inPlay(pages[2]);
  await playRound(host);

  for (const signal of ["SIGKILL", "SIGTERM"]) {
    await server.stop(signal);
    await Promise.all(pages.map((page) => sees(page, /^Reconnecting$/)));
    await server.start();
    await Promise.all(pages.map(inPlay));
    await playRound(host);
    await eventually(
      () => boardOn(friend, "far"),
      () => boardOn(host, "near"),
    );
  }
  await resign(friend);
  await Promise.all(pages.map((page) => sees(page, "Verified: every tile")));
});

test("a silent connection is replaced, and a match that ended meanwhile is shown", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const profile = await newProfile(t);
  await profile.clock.install();
  const [host, friend] = await playPeer(t, server, { url: proxy.url, profile });

  proxy.holdAnswers();
  for (let beat = 0; beat < 4; beat++) await profile.clock.fastForward(3000);
  await sees(host, "The server does not answer.");
  await friend.resign();
  proxy.release();
  await sees(host, "You win");
  await sees(host, "Verified: every tile");

  await host.reload();
  await sees(host, "You win");
});

test("a challenge outlives its host's page, and a restart", async (t) => {
  const server = await startServer(t);
  const { url } = await startProxy(t, server);
  const host = await visit(t, url);
  const link = await challengeLink(host, { size: 7 });
  await host.reload();
  assert.equal(await host.getByLabel("Challenge link").inputValue(), link);

  await host.goto("about:blank");
  await server.stop("SIGTERM");
  await server.start();
  const friend = await peerJoins(t, server, link);
  await host.goBack();
  await inPlay(host);
  assert.equal((await friend.next("snapshot")).boards[0].cells.length, 49);
});

test("a challenge that a restored backup lacks is renewed", async (t) => {
  const server = await startServer(t);
  const { url } = await startProxy(t, server);
  assert.equal(await server.backUp("before.db"), 0);
  const host = await visit(t, url);
  const first = await challengeLink(host, { size: 7 });

  await server.stop("SIGTERM");
  await server.start("before.db");
  await sees(host, "Your last link has expired or the server lost it");
  const second = await host.getByLabel("Challenge link").inputValue();
  assert.notEqual(second, first);
  const friend = await peerJoins(t, server, second);
  await inPlay(host);
  assert.equal((await friend.next("snapshot")).boards[0].cells.length, 49);
});

test("while a phone is in another app, the friend waits for it", async (t) => {
  const server = await startServer(t);
  const host = await visit(t, server.url, PHONE);
  const [socket, link] = await Promise.all([host.waitForEvent("websocket"), challengeLink(host)]);
  await Promise.all([socket.waitForEvent("close"), setHidden(host, true)]);

  const friend = await accept(await visit(t, link));
  await sees(friend, /The match starts as soon as they are back/);
  assert.deepEqual((await server.get("live")).matches, []);
  await setHidden(host, false);
  await Promise.all([inPlay(host), inPlay(friend)]);
});

test("a second tab takes the match only when asked, and the first can take it back", async (t) => {
  const server = await startServer(t);
  const [first, friend] = await startMatch(t, server.url, { mode: "Race" });
  const second = await openTab(
    first.context(),
    `${server.url}#/watch/${await liveMatchId(server)}`,
  );
  await inPlay(second);
  await playRound(first);

  await follow(second, "You have an unfinished match. Return to it");
  await sees(first, "Another tab or device has taken over");
  await inPlay(second);
  await playRound(second);
  await press(first, "Play here");
  await sees(second, "Another tab or device has taken over");
  await inPlay(first);
  await playRound(first);
  await eventually(
    () => boardOn(friend, "far"),
    () => boardOn(first, "near"),
  );

  await first.goBack();
  await follow(first, "Your match is running. Return to it");
  await resign(first);
  await sees(first, "Verified: every tile");

  await follow(second, "Home");
  await press(first, "Rematch");
  await press(friend, "Accept rematch");
  await Promise.all([inPlay(first), inPlay(friend)]);
  await first.close();
  // With the other tab gone, this one takes the match up by itself.
  await follow(second, "Your match is running. Return to it");
  await inPlay(second);
});

test("on a new database a guest just plays, and a name is told", async (t) => {
  const server = await startServer(t);
  const { url } = await startProxy(t, server);
  const [guest, ada] = [await visit(t, url), await visit(t, url)];
  await challengeLink(guest);
  await takeName(ada, "ada");
  await server.stop("SIGTERM");
  await server.start("another.db");
  await sees(guest, "Your last link has expired or the server lost it");

  const link = await guest.getByLabel("Challenge link").inputValue();
  await ada.goto(link);
  await sees(ada, "This server does not know that token.");
  await follow(ada, "Change your name or token");
  ada.once("dialog", (dialog) => dialog.accept());
  await press(ada, "Forget the token");
  await ada.goto(link);
  await inPlay(await accept(ada));
});
