// What cannot be done gets a plain message and a way on, and a lying server gets nowhere.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";

import {
  accept,
  challengeLink,
  chooseRules,
  deceivedProfile,
  eventually,
  follow,
  inPlay,
  liveMatchId,
  openTab,
  playRound,
  press,
  resign,
  sees,
  takeName,
  visit,
} from "./support/browser.js";
import { connectPeer, peerInvites, peerJoins } from "./support/peer.js";
import { startProxy } from "./support/proxy.js";
import { atEnd, startServer } from "./support/programs.js";

test("one's own link says so, in this browser or on another device, and stays good", async (t) => {
  const server = await startServer(t);
  const host = await visit(t, server.url);
  await takeName(host, "ada");
  const token = await host.getByLabel("Token").inputValue();
  await host.goto(`${server.url}#/`);
  const link = await challengeLink(host);

  const tab = await openTab(host.context(), link.toLowerCase());
  await sees(tab, "This is your own link");
  await sees(host, "Send this link to a friend");

  const phone = await visit(t, `${server.url}#/account`);
  await phone.getByLabel("Token").fill(token);
  await press(phone, "Use it");
  await sees(phone, "You are ada");
  await phone.goto(link);
  await sees(phone, "This is your own link");
  assert.equal(await phone.getByLabel("Challenge link").inputValue(), link);

  await press(tab, "Play here");
  await sees(tab, "Send this link to a friend");
  await peerJoins(t, server, link);
  await inPlay(tab);
});

test("dead links, wrong names and wrong rules are explained", async (t) => {
  const server = await startServer(t);
  const host = await visit(t, server.url);
  const link = await challengeLink(host);
  await press(host, "Cancel");
  await press(host, "Quick match");
  await sees(host, "Looking for an opponent");
  await host.goBack();
  // Messages are served in order, so with a new link the old one is certainly gone.
  await challengeLink(host);
  await connectPeer(t, server, { name: "ada" });

  const page = await visit(t, link);
  await sees(page, "This link is dead");
  await follow(page, "Start a match");
  await chooseRules(page, { time: 3601 });
  await press(page, "Play the bot");
  assert.equal(await page.locator("input:invalid:focus").inputValue(), "3601");

  for (const [route, words] of [
    ["watch/0123456789abcdef", "There is no such match."],
    ["player/nobody", "There is no such player."],
    ["replay/0123456789abcdef", "There is no such match."],
    ["%E0%A4%A", "No such page"],
  ]) {
    await page.goto(`${server.url}#/${route}`);
    await sees(page, words);
    await page.locator(".notice a").first().waitFor();
  }

  await page.goto(`${server.url}#/account`);
  for (const [field, typed, words] of [
    ["Name", "ADA", "The name ADA is taken."],
    ["Name", "<b>é</b>", "A name has 2 to 20 characters"],
    ["Token", "tb_00", "This server does not know that token."],
  ]) {
    await page.getByLabel(field, { exact: true }).fill(typed);
    await page.keyboard.press("Enter");
    await sees(page, words);
  }
});

test("a full server is named as such, and the page gets in when there is room", async (t) => {
  const places = 12;
  const server = await startServer(t, {
    "max-connections": places,
    "handshake-timeout-ms": 600_000,
  });
  const proxy = await startProxy(t, server);
  const page = await visit(t, proxy.url);
  await chooseRules(page, {});

  const crowd = [];
  const disperse = () => crowd.forEach((socket) => socket.destroy());
  atEnd(t, disperse);
  await eventually(async () => {
    proxy.cut();
    const socket = connect(server.port, "127.0.0.1");
    socket.write("GET /healthz HTTP/1.1\r\nHost: tilebout\r\n\r\n");
    const [answer] = await once(socket, "data");
    if (String(answer).startsWith("HTTP/1.1 200")) crowd.push(socket);
    else socket.destroy();
    return crowd.length;
  }, places);

  await press(page, "Play the bot");
  await sees(page, "The server is full. This page keeps trying");
  disperse();
  await inPlay(page);
});

test("when the house is busy, the page says so and can try again", async (t) => {
  const server = await startServer(t, { "max-house-matches": 1 });
  const [first, second] = [await connectPeer(t, server), await visit(t, server.url)];
  first.send({ seek: { rules: { mode: "MODE_DUEL", timeLimitMs: 3_600_000 }, houseBotLevel: 2 } });
  await first.next("matchFound");
  await press(second, "Play the bot");
  await sees(second, "All the house bots are busy.");
  await first.resign();
  await press(second, "Try again");
  await sees(second, "House bot 2");
});

test("markup in names and in the server's words is only ever text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const server = await startServer(t);
  const profile = await deceivedProfile(t, (text) =>
    text.replace(/mallory|no such|no challenge/g, markup),
  );
  const mallory = await peerInvites(t, server, { firstTo: 1 }, { name: "mallory" });
  const page = await openTab(profile, server.url + mallory.route);
  const showsAsText = async () => {
    await sees(page, markup);
    assert.equal(await page.locator("main img, #announcer img").count(), 0);
  };
  await showsAsText();
  await inPlay(await accept(page));
  await showsAsText();
  const id = await liveMatchId(server);
  await follow(page, "Watch");
  await sees(page, "Live matches");
  await showsAsText();
  await mallory.resign();
  const { series } = (await server.get(`matches/${id}`)).match;

  for (const route of [
    "play",
    `watch/${id}`,
    `replay/${id}`,
    `series/${series.id}`,
    "player/mallory",
    "player/xx",
    "join/FFFFFF",
  ]) {
    const before = await page.locator("main > div").elementHandle();
    await page.goto(`${server.url}#/${route}`);
    await before.waitForElementState("hidden");
    await showsAsText();
  }
});

test("a server that deals other tiles than its seed's is found out", async (t) => {
  const server = await startServer(t);
  const profile = await deceivedProfile(t, (text) => {
    const body = JSON.parse(text);
    const first = body.messages?.find(({ delta }) => delta?.seq === 1)?.delta;
    if (first) first.values[0] = 64;
    return JSON.stringify(body);
  });
  const page = await openTab(profile, server.url);
  const friend = await accept(await visit(t, await challengeLink(page)));
  await inPlay(friend);
  const id = await liveMatchId(server);
  await playRound(friend);
  await resign(friend);
  await sees(friend, "Verified: every tile");
  await sees(page, "Not verified: event 1 was not what the seed and the moves give.");

  const forged = await deceivedProfile(t, (text) => text.replace(/"scores":\[/, "$&1"));
  await sees(await openTab(forged, `${server.url}#/replay/${id}`), "Not verified: the scores");
});
