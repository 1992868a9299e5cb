// An entrant gets to their match from wherever they are, and a withdrawal stands.

import assert from "node:assert/strict";
import { test } from "node:test";

import { isAudible, listenedTo, NOTES, plays } from "./support/audio.js";
import {
  chooseRules,
  eventually,
  follow,
  inPlay,
  isReminded,
  newProfile,
  openTab,
  playRound,
  press,
  resign,
  sees,
  setHidden,
  visit,
} from "./support/browser.js";
import { enterAs, gatherField } from "./support/field.js";
import { startServer } from "./support/programs.js";
import { startProxy } from "./support/proxy.js";

const isSeated = (page) => page.locator(".seated.in-play").waitFor();

test("a paired entrant is taken from a lesson, a reloaded page, a hidden tab and a new one", async (t) => {
  const server = await startServer(t);
  const field = await gatherField(t, server, { format: "ARENA" }, ["ann"]);
  const profile = await listenedTo(await newProfile(t));
  const page = await openTab(profile, `${server.url}#/t/${field.id}`);
  await enterAs(page, "pia");
  await press(page, "Learn");
  await isReminded(page, "You are in a tournament that has not started");
  await isAudible(page);
  await field.manage("START");
  await isSeated(page);
  await plays(page, NOTES.found);

  const winAndWait = async (tab) => {
    await field.manage("HOLD");
    await field.resign("ann");
    await sees(tab, "The host holds the next round");
    await follow(tab, "Leaders");
  };
  await winAndWait(page);
  await page.reload();
  await isReminded(
    page,
    "Tournament: The host holds the next round. You are 1st of 2 with 2 points.",
  );
  await field.manage("RESUME");
  await isSeated(page);

  await winAndWait(page);
  await setHidden(page, true);
  await field.manage("RESUME");
  await eventually(async () => (await page.title()).startsWith("▶ Match begun"), true);
  const second = await openTab(profile, `${server.url}#/watch`);
  await isSeated(second);
  await playRound(second);

  await winAndWait(second);
  await setHidden(second, true);
  await setHidden(page, false);
  await sees(page, "The host holds the next round");
  await field.manage("RESUME");
  await isSeated(page);

  await winAndWait(page);
  await Promise.all([page.close(), second.close()]);
  await field.manage("RESUME");
  await isSeated(await openTab(profile, server.url));
});

test("a pause made offline stands through a restart, and the entrant can return", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const field = await gatherField(t, server, { format: "ARENA" });
  await field.manage("START");
  const page = await visit(t, `${proxy.url}#/t/${field.id}`);
  await press(page, "Enter as a guest");
  await sees(page, "Waiting for an opponent");

  await server.stop("SIGKILL");
  await sees(page, "What is shown may be old.");
  await press(page, "Pause");
  await sees(page, "Leaving as soon as the server can be reached.");
  const profile = page.context();
  await page.close();
  await server.start();
  await field.enter("ann");
  const again = await openTab(profile, `${proxy.url}#/t/${field.id}`);
  await sees(again, "You have paused");
  assert.deepEqual((await server.get(`tournaments/${field.id}/pairings`)).pairings, []);

  await press(again, "Return");
  await inPlay(again);
});

test("an entrant who is in another match is told who waits, and goes on from its result", async (t) => {
  const server = await startServer(t);
  const field = await gatherField(t, server, { format: "KNOCKOUT", unlisted: true }, ["ann"]);
  const page = await visit(t, `${server.url}#/t/${field.id}`);
  await enterAs(page, "pia");
  await follow(page, "Play");
  await chooseRules(page, {});
  await press(page, "Play the bot");
  await inPlay(page);
  await field.manage("START");
  await sees(page, "ann waits a minute for you in your tournament.");
  await resign(page);
  await sees(page, "Tournament round 1");
  await field.resign("ann");
  await page.reload();
  await follow(page, "Tournament");
  await sees(page, "You came 1st of 2.");
});

test("the opponent of an entrant who is removed is told of the win by forfeit", async (t) => {
  const server = await startServer(t);
  const field = await gatherField(t, server, { format: "ARENA" }, ["ann"]);
  const page = await visit(t, `${server.url}#/t/${field.id}`);
  await enterAs(page, "pia");
  await field.manage("START");
  await isSeated(page);
  await field.manage("REMOVE", 0);
  await sees(page, "Called off");
  await sees(page, "You win by forfeit.");
  await page.reload();
  await sees(page, "You win by forfeit.");
});
