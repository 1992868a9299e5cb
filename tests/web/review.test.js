// The ways to a review from a match, a run and a practice game, and its refusals.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DIRECTIONS, slide } from "../../client/web/game/slide.js";
import { ARROWS, boardOn, chooseRules, eventually, follow } from "./support/browser.js";
import { liveMatchId, newProfile, openTab, press, resign, sees } from "./support/browser.js";
import { SMALL_PHONE, visit } from "./support/browser.js";
import { gatherField } from "./support/field.js";
import { connectPeer, LONG_BATTLE } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import { arenaReplays } from "./support/replays.js";
import { assertChances, misfitsOn, reviewFile, studiedBoard, valuesOf } from "./support/review.js";
import { AT_ANY_PACE, endedRunId, peerFinishes, peerPlays, playOut } from "./support/runs.js";
import { pressAtOnce } from "./support/runs.js";

test("a duel against the master leads to its review, which has both players' moves", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const page = await visit(t, server.url);
  await chooseRules(page, { mode: "Duel" });
  await page.getByRole("radio", { name: "Level 6" }).check();
  await press(page, "Play the bot");
  await sees(page, "House bot 6");
  const id = await liveMatchId(server);
  let pressed = 0;
  await eventually(async () => {
    await page.keyboard.press(ARROWS[pressed++ % 4]);
    return (
      (await page
        .getByRole("log")
        .getByText(/They moved/)
        .count()) >= 2
    );
  }, true);
  await resign(page);
  await follow(page, "Review");

  const { match, boards } = await server.get(`matches/${id}`);
  const { seats } = await server.get(`matches/${id}/review`);
  const house = match.players.findIndex(({ name }) => name === "House bot 6");
  await sees(page, seats[1 - house].verdict);
  await page.getByRole("button", { name: /^House bot 6/ }).click();
  await sees(page, seats[house].verdict);
  await page.keyboard.press("End");
  assert.deepEqual(await studiedBoard(page), boards[0].cells);
  await page.keyboard.press("Home");
  await assertChances(page, valuesOf(seats[0], 1));
  await page.keyboard.press("ArrowRight");
  const second = `Move 1 by ${match.players[1].name}`;
  await sees(page, second);
  await assertChances(page, valuesOf(seats[1], 1));

  await page.waitForURL(`**/review/match/${id}/${house}/1`);
  await page.reload();
  await sees(page, second);
  await sees(page, seats[house].verdict);

  await page.setViewportSize(SMALL_PHONE.viewport);
  assert.deepEqual(await misfitsOn(page), []);
});

test("a spectator and a tournament's replay lead to the review of a race", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const rules = { ...LONG_BATTLE, mode: "MODE_RACE" };
  const field = await gatherField(t, server, { format: "KNOCKOUT", rules }, ["ann", "bob"]);
  await field.manage("START");
  const { match, boards } = await field.inPlay("ann");
  const page = await visit(t, `${server.url}#/watch/${match.id}`);
  await sees(page, "ann");
  const { cells } = boards[match.players.findIndex(({ name }) => name === "ann")];
  const direction = DIRECTIONS.find((way) => slide(cells, way).changed);
  field.peers.get("ann").send({ move: { id: 1, direction } });
  await field.peers.get("ann").next("delta");
  await field.resign("ann");
  await follow(page, "Review");
  await sees(page, "You resigned.");
  await sees(page, "Chance to reach 2048 with each move");

  await page.goto(`${server.url}#/t/${field.id}`);
  await page.locator(`a[href="#/replay/${match.id}"]`).first().click();
  await follow(page, "Review");
  await sees(page, "You resigned.");
});

test("a run's end and a locked practice game lead to their reviews", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const page = await visit(t, `${server.url}#/solo/2x4`);
  await playOut(page);
  const id = await endedRunId(page);
  await follow(page, "Review");
  await sees(page, (await server.get(`runs/${id}/review`)).seats[0].verdict);

  await page.goto(`${server.url}#/practice/2x4`);
  await sees(page, "Sets no record");
  await pressAtOnce(page, [...ARROWS, "u", "u"]);
  await eventually(async () => {
    await pressAtOnce(page, [...ARROWS, ...ARROWS]);
    return page.getByRole("link", { name: "Review" }).count();
  }, 1);
  const last = await boardOn(page);
  await follow(page, "Review");
  await sees(page, "Moves that were undone are left out");
  await page.keyboard.press("End");
  assert.deepEqual(await studiedBoard(page), last);
});

test("each refusal has its words, and leaving stops the asking", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const profile = await newProfile(t, { serviceWorkers: "block" });
  await profile.clock.install();
  const page = await openTab(profile, `${server.url}#/open`);
  await reviewFile(
    page,
    (await arenaReplays(t, "random random --mode race --size 5 --matches 2"))[0],
  );
  await sees(page, "There is no network for a race on 5x5.");

  const peer = await connectPeer(t, server);
  const { id } = await peerFinishes(peer, { board: "4x4" }, ({ moveCount }) => moveCount === 20);
  const unfinished = await peerPlays(peer, { board: "3x3" }, () => true);
  await page.goto(`${server.url}#/review/run/${unfinished.id}`);
  await sees(page, "A game can be reviewed once it is over.");

  await profile.setOffline(true);
  await page.goto(`${server.url}#/review/run/${id}`);
  await sees(page, "You are offline");
  await profile.setOffline(false);
  await sees(page, "The board's safety");

  // Only a machine's worth of reviews would keep the real server busy for long enough.
  let answer = {
    status: 503,
    json: { code: "ERROR_CODE_UNAVAILABLE", message: "the queue is full" },
  };
  let asked = 0;
  await page.route("**/review?*", (route) => (asked++, answer && route.fulfill(answer)));
  await page.reload();
  await sees(page, "The queue is full. This page keeps trying.");
  answer = { status: 202, json: { movesDone: 5, moves: 20, ahead: 0 } };
  await profile.clock.fastForward(5000);
  await sees(page, "5 of 20 moves");
  await follow(page, "Cancel");
  await sees(page, "Verified: every tile");
  const before = asked;
  await profile.clock.runFor(3000);
  await page.evaluate(() => fetch("readyz"));
  assert.equal(asked, before);

  answer = null;
  await follow(page, "Review");
  await eventually(() => asked, before + 1);
  await profile.clock.fastForward(12_000);
  await sees(page, "The server cannot be reached. Reviews are made on the server.");
  await page.unroute("**/review?*");
  await press(page, "Ask again");
  await sees(page, "The board's safety");
});
