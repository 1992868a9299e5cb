// What release 0.1.0 left in the browser, and what a newer or a troubled server may send.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import {
  challengeLink,
  deceivedProfile,
  eventually,
  follow,
  inPlay,
  isCalled,
  liveMatchId,
  newProfile,
  openTab,
  playPeer,
  playRound,
  press,
  resign,
  sees,
  takeName,
  tokenOn,
  visit,
} from "./support/browser.js";
import { FOR_A_CROWD, gatherCrowd } from "./support/crowd.js";
import { LONG_BATTLE, peerInvites, peerJoins } from "./support/peer.js";
import { atEnd, startServer } from "./support/programs.js";

const SET_ASIDE = {
  reason: "END_REASON_ABORTED",
  atMs: 0,
  scores: [],
  ratingChanges: [],
  seed: "",
  entropy: [],
};

const GAVE_UP = "The server could not go on with the match. It counts for nothing.";

/** Opens the page in a new profile whose storage has exactly these texts. */
async function openWithStorage(t, server, route, local, session = {}) {
  const page = await visit(t, `${server.url}healthz`);
  const fill = ([local, session]) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
  };
  await page.evaluate(fill, [local, session]);
  await page.goto(`${server.url}#/${route}`);
  return page;
}

const storedBy = (page, name) =>
  page.evaluate((key) => JSON.parse(localStorage.getItem(key)), `tilebout:/:${name}`);

/** Rewrites each WebSocket message to none, one or several. */
const messagesBy = (rewrite) => (text) => {
  const body = JSON.parse(text);
  return body.messages ? JSON.stringify({ messages: body.messages.flatMap(rewrite) }) : text;
};

test("a name, an open link and choices that 0.1.0 stored all open", async (t) => {
  const server = await startServer(t);
  const rules = { ...LONG_BATTLE, mode: "MODE_RACE", boardSize: 5 };
  const before = await peerInvites(t, server, { rules }, { name: "ada", wantsStatus: false });
  const { token } = before;
  const link = server.url + before.route;
  before.close();

  const page = await openWithStorage(
    t,
    server,
    "play",
    {
      "tilebout:/:identity": `{"token":"${token}","name":"ada","guest":false}`,
      "tilebout:/:match": "null",
      "tilebout:/:code": `"${link.split("/").at(-1)}"`,
      "tilebout:/:choices": '{"mode":"MODE_RACE","level":4}',
    },
    {
      "tilebout:/:request":
        '{"challenge":{"rules":{"mode":"MODE_RACE","boardSize":5,"targetTile":2048,' +
        '"timeLimitMs":3600000,"idleLimitMs":600000}}}',
    },
  );
  await sees(page, "Race to 2048 on 5×5");
  assert.equal(await page.getByLabel("Challenge link").inputValue(), link);
  await follow(page, "ada");
  assert.equal(await tokenOn(page), token);
  await page.goto(`${server.url}#/`);
  assert(await page.getByRole("radio", { name: "Race" }).isChecked());
  assert(await page.getByRole("radio", { name: "Level 4" }).isChecked());
  await peerJoins(t, server, link);
  await inPlay(page);
});

test("a guest's match that 0.1.0 stored is played on and verified, and so is no identity", async (t) => {
  const server = await startServer(t);
  const [before] = await playPeer(t, server);
  const { token, name } = await storedBy(before, "identity");
  const { info, seat, entropy } = await storedBy(before, "match");
  await before.close();

  const guest = (called) => `{"name":"${called}","guest":true,"bot":false}`;
  const storedInfo =
    `{"id":"${info.id}","rules":{"mode":"MODE_BATTLE","boardSize":4,"timeLimitMs":3600000,` +
    `"idleLimitMs":600000,"moveIntervalMs":150},` +
    `"players":[${info.players.map((player) => guest(player.name))}],"rated":false,` +
    `"seedCommitment":"${info.seedCommitment}","pairedAt":"${info.pairedAt}","rulesVersion":1}`;
  const page = await openWithStorage(
    t,
    server,
    "",
    {
      "tilebout:/:identity": `{"token":"${token}","name":"${name}","guest":true}`,
      "tilebout:/:match": `{"info":${storedInfo},"seat":${seat},"entropy":"${entropy}","over":false}`,
      "tilebout:/:code": "null",
    },
    { "tilebout:/:request": "null" },
  );
  await follow(page, "You have an unfinished match. Return to it");
  await inPlay(page);
  await playRound(page);
  await resign(page);
  await sees(page, "Verified: every tile");

  const signedOut = { "tilebout:/:identity": "null", "tilebout:/:match": "null" };
  const stranger = await openWithStorage(t, server, "", signedOut);
  await isCalled(stranger, "Take a name");
  await press(stranger, "Play the bot");
  await inPlay(stranger);
});

test("an unknown mode is shown as unknown, and is not played", async (t) => {
  const server = await startServer(t, FOR_A_CROWD);
  const crowd = gatherCrowd(t, server);
  await crowd.beat("ada", "bo", "MODE_RACE");
  const ended = (await server.get("players/ada")).matches[0].match.id;
  const live = await crowd.start("ada", "bo");
  const profile = await deceivedProfile(t, (text) => text.replaceAll("MODE_RACE", "MODE_SIEGE"));
  const page = await openTab(profile, server.url);
  for (const [route, words] of [
    ["watch", /^Unknown mode$/],
    [`watch/${live}`, "a mode that this page does not know"],
    [`replay/${ended}`, "Not checked. This page does not know the match's rules."],
    ["player/ada", /^Unknown mode · /],
  ]) {
    await page.goto(`${server.url}#/${route}`);
    await sees(page, words);
  }
  assert(await page.getByRole("radio", { name: "Unknown mode" }).isChecked());

  const host = await peerInvites(t, server, { rules: { mode: "MODE_RACE" } });
  await page.goto(server.url + host.route);
  await sees(page, "a mode that this page does not know");
  assert.equal(await page.getByRole("button", { name: "Accept" }).count(), 0);

  // Another page of this player's has opened a link, and this one gets its match.
  const { token } = await storedBy(page, "identity");
  const other = await peerInvites(t, server, { rules: { mode: "MODE_RACE" } }, { token });
  other.close();
  const friend = await peerJoins(t, server, other.route);
  await press(page, "Play here");
  await sees(page, "a mode that this page does not know");
  assert.equal((await friend.next("matchEnded")).result.reason, "END_REASON_ABORTED");

  const choices = { "tilebout:/:choices": '{"mode":"MODE_SIEGE","level":2}' };
  await sees(await openWithStorage(t, server, "", choices), "Quick match");
});

test("an unknown end, hold or message is not taken for another", async (t) => {
  const server = await startServer(t, { "countdown-ms": 60_000 });
  let end = { winner: 0, reason: "END_REASON_SURROUNDED" };
  const profile = await deceivedProfile(t, (text) =>
    messagesBy((message) => [{ gossip: {} }, message])(text)
      .replaceAll("HOLD_REASON_COUNTDOWN", "HOLD_REASON_TEA")
      .replace(/("winner":\d,)?"reason":"END_REASON_\w+"/g, JSON.stringify(end).slice(1, -1)),
  );
  const page = await openTab(profile, server.url);
  await takeName(page, "ada");
  await page.goto(`${server.url}#/`);
  await press(page, "Play the bot");
  await sees(page, "for a reason that this page does not know");
  const id = await liveMatchId(server);
  await resign(page);
  await sees(page, "It ended in a way that this page does not know.");

  end = { reason: 99 };
  await page.goto(`${server.url}#/replay/${id}`);
  await sees(page, "The match is over");
  await sees(page, "Not checked. This page does not know how the match ended.");
  await page.goto(`${server.url}#/player/ada`);
  await sees(page, /^Over$/);
});

test("a match that is set aside is called off, and only an abort may lack its seed", async (t) => {
  const server = await startServer(t);
  let spoil = () => SET_ASIDE;
  const profile = await deceivedProfile(t, (text) =>
    JSON.stringify(JSON.parse(text), (key, value) => (key === "result" ? spoil(value) : value)),
  );
  const page = await openTab(profile, server.url);
  await takeName(page, "ada");
  await page.goto(`${server.url}#/`);
  const friend = await peerJoins(t, server, await challengeLink(page));
  await inPlay(page);
  const id = await liveMatchId(server);
  await friend.resign();
  await sees(page, GAVE_UP);
  await sees(page, "Not checked. The server gave no seed for this match.");
  await page.goto(`${server.url}#/player/ada`);
  await page.getByRole("link", { name: /^Off Guest/i }).click();
  await sees(page, GAVE_UP);
  await sees(page, "Not checked.");

  spoil = (result) => ({ ...result, seed: "" });
  await page.goto("about:blank");
  await page.goto(`${server.url}#/replay/${id}`);
  await sees(page, "Not verified: the seed has 0 bytes");
});

test("a match that ends with no word of its start leaves no page waiting", async (t) => {
  const server = await startServer(t);
  const [first, friend] = await playPeer(t, server);
  const id = await liveMatchId(server);
  const [identity, match] = [await storedBy(first, "identity"), await storedBy(first, "match")];
  await first.close();
  // As from the server, the status names a match until after its end.
  const onlyEnds = () => {
    let [told, endedId] = [null, ""];
    return messagesBy((message) => {
      const { matchFound, snapshot, welcome, pong, waiting, status } = message;
      const matchId = matchFound?.match.id ?? (snapshot?.seat === undefined && snapshot?.match.id);
      if (!matchId && !status) return welcome || pong || waiting ? message : [];
      told = status ?? told;
      endedId = matchId || endedId;
      const now = { status: told.matchId === endedId ? { ...told, matchId: "" } : told };
      return matchId ? [{ matchEnded: { matchId, result: SET_ASIDE } }, now] : now;
    });
  };
  const open = async (route, stored) => {
    const page = await openTab(await deceivedProfile(t, onlyEnds()), `${server.url}healthz`);
    for (const [name, value] of Object.entries(stored)) {
      const item = [`tilebout:/:${name}`, JSON.stringify(value)];
      await page.evaluate((item) => localStorage.setItem(...item), item);
    }
    await page.goto(`${server.url}#/${route}`);
    return page;
  };

  await sees(await open(`watch/${id}`, {}), GAVE_UP);
  await sees(await open("play", { identity }), GAVE_UP);
  const returned = await open("play", { identity, match });
  await sees(returned, GAVE_UP);
  assert.equal((await storedBy(returned, "match")).over, true);
  await friend.resign();

  const seeker = await open("", {});
  await press(seeker, "Play the bot");
  await sees(seeker, GAVE_UP);
  await sees(seeker, "Try again");
});

test("a replay may come in slow chunks, be cut short, or be damaged", async (t) => {
  const server = await startServer(t, FOR_A_CROWD);
  await gatherCrowd(t, server).beat("ada", "bo");
  const { id } = (await server.get("players/ada")).matches[0].match;
  const replay = JSON.stringify(await server.get(`matches/${id}`));
  const answers = [];
  const relay = createServer(async ({ url }, response) => {
    if (url.includes("/matches/")) return answers.push(response);
    const file = await fetch(new URL(url, server.url), { headers: { connection: "close" } });
    response.setHeader("content-type", file.headers.get("content-type")).end(await file.text());
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => {
    relay.close();
    relay.closeAllConnections();
  });
  const nextAnswer = async () => {
    await eventually(() => answers.length, 1);
    return answers.pop();
  };
  const profile = await newProfile(t);
  await profile.clock.install();
  await profile.addInitScript(() => {
    const { read } = ReadableStreamDefaultReader.prototype;
    window.reads = 0;
    ReadableStreamDefaultReader.prototype.read = function () {
      window.reads++;
      return read.call(this);
    };
  });
  const page = await openTab(profile, `http://127.0.0.1:${relay.address().port}/#/replay/${id}`);
  const sendPart = async (answer, part) => {
    const reads = () => page.evaluate(() => window.reads);
    const before = (await reads()) + (answer.headersSent ? 0 : 1);
    answer.write(part);
    await eventually(async () => (await reads()) > before, true);
  };

  const cut = await nextAnswer();
  await sendPart(cut, replay.slice(0, 100));
  cut.destroy();
  await sees(page, "The server's answer was cut short.");

  await press(page, "Try again");
  const slow = await nextAnswer();
  for (const start of [0, 100, 200]) {
    await sendPart(slow, replay.slice(start, start + 100));
    await profile.clock.fastForward(15_000);
  }
  slow.end(replay.slice(300));
  await sees(page, "Verified: every tile");

  await page.reload();
  const damaged = { code: "ERROR_CODE_NOT_FOUND", message: "that match's record is damaged" };
  (await nextAnswer()).writeHead(404).end(JSON.stringify(damaged));
  await sees(page, "That match's record is damaged.");

  await page.reload();
  const unwanted = await nextAnswer();
  await Promise.all([once(unwanted, "close"), follow(page, "Play")]);
});
