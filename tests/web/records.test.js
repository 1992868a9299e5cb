// Finished runs: racing their recordings, their pages, the record tables, and whose they are.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { verifyRun } from "../../client/web/game/verify-run.js";
import {
  boardOn,
  eventually,
  follow,
  isCalled,
  newProfile,
  openTab,
  pasteToken,
  press,
  sees,
  SMALL_PHONE,
  visit,
} from "./support/browser.js";
import { connectPeer } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import {
  AT_ANY_PACE,
  endedRunId,
  inRun,
  ownBoard,
  peerFinishes,
  peerPlays,
  playMove,
  playOut,
} from "./support/runs.js";

const DAY_MS = 24 * 3_600_000;

const scores = ({ score }) => score > 0;

const rowsOf = (page, part = "tbody") =>
  page
    .locator(`.records ${part} tr`)
    .evaluateAll((rows) => rows.map(({ cells }) => [0, 1, 4].map((at) => cells[at].textContent)));

async function playUntilScoring(page) {
  while ((await page.locator(".run-score").textContent()) === "0") await playMove(page);
}

test("a recording starts with your first move, skips a pause of days, and waits for your return", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const ann = await connectPeer(t, server, { name: "ann" });
  const { id } = await peerFinishes(ann, { board: "4x4" }, ({ moveCount }) => moveCount === 10);
  const replay = await server.get(`runs/${id}`);
  replay.moves.forEach((move, at) => (move.atMs = String(1000 * at + (at >= 5 ? 3 * DAY_MS : 0))));
  const { timeline } = await verifyRun(replay);
  const profile = await newProfile(t);
  await profile.route(`**/runs/${id}`, (route) => route.fulfill({ json: replay }));
  const began = Date.now();
  await profile.clock.setFixedTime(began);
  const page = await openTab(profile, `${server.url}#/ghost/${id}`);
  const showsMove = (moves) =>
    eventually(() => boardOn(page, "far"), timeline.positionAt(moves).cells);

  await sees(page, "You race a recording of that, with tiles of your own.");
  await sees(page, "it is unrated. Its pauses are cut to 30 s.");
  await press(page, "Start the race");
  await inRun(page);
  await showsMove(0);
  await profile.clock.setFixedTime(began + 60_000);
  const board = await playMove(page);
  await showsMove(1);
  await profile.clock.setFixedTime(began + 62_500);
  await showsMove(3);
  await profile.clock.setFixedTime(began + 74_000);
  await sees(page, "A pause of 3 days. It goes on in 20 s.");
  await showsMove(5);
  await profile.clock.setFixedTime(began + 100_000);
  await showsMove(10);
  await sees(page, "It has ended.");

  await page.reload();
  await inRun(page);
  assert.deepEqual(await ownBoard(page), board);
});

test("a run's page has its files and its link, and lists who raced it", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const ann = await connectPeer(t, server, { name: "ann" });
  const ghost = await peerFinishes(ann, { board: "2x4" }, scores);
  const page = await visit(t, `${server.url}#/run/${ghost.id}`, SMALL_PHONE);
  await sees(page, `${ghost.score} points on 2×4`);
  await sees(page, "Verified");
  await sees(page, "Nobody has raced it yet.");
  const download = async (name) => {
    const [file] = await Promise.all([page.waitForEvent("download"), follow(page, name)]);
    return readFile(await file.path(), "utf8");
  };
  assert.equal(JSON.parse(await download("Download as JSON")).run.id, ghost.id);
  assert.match(await download("As .vrs"), /^2x4-/);

  await page.goto(await page.getByLabel("“Beat this” link").inputValue());
  await press(page, "Start the race");
  await playOut(page);
  const { score, seed } = await server.get(`runs/${await endedRunId(page)}`);
  assert.notEqual(seed, (await server.get(`runs/${ghost.id}`)).seed);
  await sees(page, score > ghost.score ? "You beat it" : "No moves left");
  await sees(page, "Your best try is 1st.");
  await follow(page, "Who else tried");
  await page.locator(".records .you", { hasText: score.toLocaleString("en") }).waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);

  await page.goto(`${server.url}#/ghost/nosuchrun`);
  await sees(page, "is deleted after a while");
});

test("the tables keep bots apart, and say which entry has no replay yet", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const has64 = ({ cells }) => cells.cells.includes(64);
  const ann = await connectPeer(t, server, { name: "ann" });
  await peerFinishes(ann, { board: "2x4" }, has64);
  const bot = await connectPeer(t, server, { name: "robo", bot: true });
  await peerPlays(bot, { board: "2x4" }, has64);

  const page = await visit(t, `${server.url}#/leaderboard`);
  await follow(page, "Solo records");
  await sees(page, "Nobody has set one yet.");
  for (const tab of ["2×4", "64", "This week"]) {
    const link = page.getByRole("link", { name: tab, exact: true });
    await link.click();
    await link.and(page.locator("[aria-current]")).waitFor();
  }
  await eventually(() => rowsOf(page), [["1", "ann", "View"]]);
  await follow(page, "Bots");
  await page.waitForURL(/#\/records\/2x4\/64\/week\/bots$/);
  await eventually(async () => (await rowsOf(page)).map((row) => row[1]), ["robo"]);
  // An earlier run of the bot's may have made the tile with its last move.
  const [{ open }] = (await server.get("records/2x4/64?bots=true")).records;
  assert.equal((await rowsOf(page))[0][2], open ? "Playing" : "View");
  assert.equal(await page.getByText("has no replay yet").isVisible(), open);

  await page.goto(`${server.url}#/records/2x4/2048`);
  await sees(page, "2×4 has tables of the score and of 64, 128, 256, 512.");
});

test("a guest has a place, and keeps their bests under a name whose welcome is lost", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const page = await visit(t, `${server.url}#/solo`);
  await playUntilScoring(page);
  await press(page, "Give up");
  await sees(page, "New best");
  const id = await endedRunId(page);
  await follow(page, "Records");
  await page.locator(".records .you").waitFor();
  await sees(page, "You are listed as a guest.");

  await page.locator("main").getByRole("link", { name: "Take a name" }).click();
  await sees(page, "Your solo runs and bests come with you");
  let hasReloaded = false;
  await page.context().routeWebSocket(/\/ws$/, (socket) => {
    const isLost = !hasReloaded;
    socket.connectToServer().onMessage((frame) => isLost || socket.send(frame));
  });
  await page.reload();
  await page.getByLabel("Name", { exact: true }).fill("gil");
  await press(page, "Take it");
  const holders = async () =>
    (await server.get("records/4x4/score")).records.map(({ player, runId }) => [
      player.name,
      runId,
    ]);
  await eventually(holders, [["gil", id]]);
  hasReloaded = true;
  await page.reload();
  await isCalled(page, "gil");

  await page.goto(`${server.url}#/player/gil`);
  await sees(page, "Solo bests");
  assert.equal(await page.locator(".bests .splits a").getAttribute("href"), `#/run/${id}`);
  await page.locator(".run-row", { hasText: "Given up" }).click();
  await sees(page, "points on 4×4");
});

test("a guest who pastes a token brings their open run to that name", async (t) => {
  const server = await startServer(t);
  const ann = await connectPeer(t, server, { name: "ann" });
  const page = await visit(t, `${server.url}#/solo/3x3`);
  const board = await playMove(page, 3);
  await page.goto(`${server.url}#/account`);
  await pasteToken(page, ann.token);
  await isCalled(page, "ann");
  await page.goto(`${server.url}#/solo`);
  await inRun(page);
  assert.deepEqual(await ownBoard(page), board);
  await page.goto(`${server.url}#/player/ann/runs`);
  await sees(page, "Still open");
});
