// Challenging a player by name, and being challenged.

import assert from "node:assert/strict";
import { test } from "node:test";

import { isAudible, listenedTo, NOTES, notesOn, plays } from "./support/audio.js";
import {
  accept,
  eventually,
  follow,
  inPlay,
  isReminded,
  newProfile,
  openTab,
  pasteToken,
  playRound,
  press,
  sees,
  setHidden,
  SMALL_PHONE,
  takeName,
  visit,
} from "./support/browser.js";
import { connectPeer, LONG_BATTLE, peerInvites } from "./support/peer.js";
import { startServer } from "./support/programs.js";

/** The code of the challenge that the peer has received, once it has one. */
async function codeReceivedBy(peer) {
  await eventually(() => peer.status?.challengesReceived.length, 1);
  return peer.status.challengesReceived[0].code;
}

async function challengeFromProfile(page, server, name) {
  await page.goto(`${server.url}#/player/${name}`);
  await press(page, "Challenge");
  await press(page, "Send the challenge");
}

test("a challenger chooses the rules, and is told of a player who is away, busy or unwilling", async (t) => {
  const server = await startServer(t);
  const { token } = await connectPeer(t, server, { name: "ada" }).then((ada) => (ada.close(), ada));
  const page = await visit(t, server.url, SMALL_PHONE);
  await takeName(page, "bob");
  await challengeFromProfile(page, server, "ada");
  await sees(page, "They are away");

  const ada = await connectPeer(t, server, { token, rulesVersion: 2 });
  await sees(page, "Waiting for their answer.");
  ada.send({ seek: { rules: LONG_BATTLE, houseBotLevel: 1 } });
  await sees(page, "They are playing");
  await follow(page, "Leaders");
  ada.send({ decline: { code: await codeReceivedBy(ada) } });
  await follow(page, "ada declined your challenge");
  await sees(page, "ada declined");

  const cy = await connectPeer(t, server, { name: "cy", rulesVersion: 2 });
  await page.goto(`${server.url}#/player/cy`);
  await press(page, "Challenge");
  await page.getByRole("radiogroup", { name: "Mode" }).getByLabel("Race").check();
  await page.getByLabel("Board", { exact: false }).selectOption("5");
  await page.getByLabel("Length").selectOption("First to 2");
  await press(page, "Send the challenge");
  const code = await codeReceivedBy(cy);
  const [{ rules, firstTo, host }] = cy.status.challengesReceived;
  assert.deepEqual([rules.mode, rules.boardSize, firstTo, host.name], ["MODE_RACE", 5, 2, "bob"]);

  ada.send({ setPreferences: { refusesChallenges: true } });
  await eventually(() => ada.status.refusesChallenges, true);
  await page.goto(`${server.url}#/player/ada`);
  await sees(page, "ada takes no challenges.");
  cy.send({ join: { code } });
  await inPlay(page);
});

test("a player who only browses hears of a challenge, and their other device plays on", async (t) => {
  const server = await startServer(t);
  const page = await openTab(await listenedTo(await newProfile(t)), `${server.url}#/account`);
  const device = await connectPeer(t, server, { name: "ada" });
  await pasteToken(page, device.token);
  await sees(page, "You take challenges.");
  await follow(page, "Leaders");
  await isAudible(page);
  const other = await connectPeer(t, server, { token: device.token });

  await setHidden(page, true);
  const bob = await peerInvites(t, server, { opponent: "ada" }, { name: "bob" });
  await isReminded(page, "bob challenges you. Answer");
  await plays(page, NOTES.challenged);
  assert.match(await page.title(), /^▶ You are challenged/);
  await setHidden(page, false);
  await page.locator("#reminder").click();
  await sees(page, "60 min");
  await press(page, "Decline");
  await eventually(() => bob.status.declinedBy?.name, "ada");

  const cy = await peerInvites(t, server, { opponent: "ada" }, { name: "cy" });
  await sees(page, "cy challenges you");
  await press(page, "Turn challenges off");
  await sees(page, "No challenge waits for you.");
  await eventually(() => cy.status.challenge, undefined);
  await eventually(() => other.status.refusesChallenges, true);
  await page.locator("#account").click();
  await press(page, "Turn challenges on");
  await eventually(() => other.status.refusesChallenges, false);
  assert(other.heard.every(({ error }) => !error));

  await peerInvites(t, server, { opponent: "ada" }, { name: "dee" });
  await follow(page, "dee challenges you. Answer");
  await inPlay(await accept(page));
  await sees(page, "dee");
});

test("a challenge that comes during a match waits for its end", async (t) => {
  const server = await startServer(t);
  const page = await openTab(await listenedTo(await newProfile(t)), server.url);
  await takeName(page, "ada");
  const rival = await peerInvites(t, server);
  await page.goto(server.url + rival.route);
  await inPlay(await accept(page));
  await peerInvites(t, server, { opponent: "ada" }, { name: "bob" });
  await playRound(page);
  await isReminded(page, "");
  assert(!(await notesOn(page)).includes(NOTES.challenged));

  await rival.resign();
  await isReminded(page, "bob challenges you. Answer");
  await plays(page, NOTES.challenged);
});
