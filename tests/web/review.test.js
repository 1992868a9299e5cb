// The review of a match, a run, a file and a practice game. What a network says is read from the server.

import assert from "node:assert/strict";
import { test } from "node:test";

import { readVrs, vrsOf } from "../../client/web/files/vrs.js";
import { judgeTry, Review } from "../../client/web/game/review.js";
import { reviewedSolo } from "../../client/web/game/reviewed-game.js";
import { DIRECTIONS, slide } from "../../client/web/game/slide.js";
import { verifyRun } from "../../client/web/game/verify-run.js";
import { ARROWS, boardOn, chooseRules, eventually, follow, hears } from "./support/browser.js";
import { liveMatchId, newProfile, openTab, press, resign, sees } from "./support/browser.js";
import { SMALL_PHONE, visit } from "./support/browser.js";
import { connectPeer } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import { arenaReplays } from "./support/replays.js";
import { chooseFile, seededRun } from "./support/run-files.js";
import { AT_ANY_PACE, endedRunId, peerFinishes, peerPlays } from "./support/runs.js";
import { playOut, pressAtOnce } from "./support/runs.js";

const [LEFT, RIGHT, UP, DOWN] = DIRECTIONS;

const wayOf = (direction) => direction.replace("DIRECTION_", "").toLowerCase();
const keyOf = (direction) => ARROWS.find((key) => key.toLowerCase().endsWith(wayOf(direction)));

const studiedBoard = (page) => boardOn(page, "studied");

/** As the server writes them: -1 for no move, and percentages in hundredths. */
async function valuesOn(page) {
  const texts = await page.locator(".choice b").allTextContents();
  return texts.map((text) =>
    text === "–" ? -1 : parseFloat(text.replaceAll(",", "")) * (text.endsWith("%") ? 100 : 1),
  );
}

const valuesOf = ({ values }, move) => values.slice(4 * (move - 1), 4 * move);

/** The page writes tenths of a percent. */
async function assertChances(page, expected) {
  const shown = await valuesOn(page);
  assert(
    shown.every((value, index) => Math.abs(value - expected[index]) < 5.1),
    `${shown} for ${expected}`,
  );
}

const costliestOf = ({ mistakes }) =>
  mistakes.filter(({ turningPoint }) => turningPoint).sort((a, b) => b.loss - a.loss)[0];

async function reviewOfFile(server, content) {
  const request = {
    method: "POST",
    body: JSON.stringify(content),
    headers: { connection: "close" },
  };
  const { headers } = await fetch(`${server.url}api/v1/reviews`, request);
  const location = new URL(headers.get("location"), server.url);
  return (await fetch(location, { headers: request.headers })).json();
}

async function reviewFile(page, content) {
  await chooseFile(page, content);
  await follow(page, "Review");
}

test("a second try is judged against the best move and the one that was played", async () => {
  const { replay } = seededRun("3x3");
  const game = reviewedSolo("ada", (await verifyRun(replay)).timeline);
  const standing = game.scores.map(() => 0);
  const mistakes = [{ move: 1, best: DOWN, severity: "SEVERITY_MISTAKE" }];
  const judgements = (first) => {
    const values = [...first, ...Array(4 * game.moves.length - 4).fill(0)];
    const seats = [{ values, mistakes, spawnLuck: standing }];
    const move = new Review(game, { seats, standing, unit: "REVIEW_UNIT_POINTS" }).moveAt(0);
    return [LEFT, RIGHT, UP, DOWN].map((direction) => judgeTry(move, direction));
  };

  assert.equal(game.moves[0].direction, LEFT);
  assert.deepEqual(judgements([500, 950, 949, 1000]), ["same", "close", "better", "best"]);
  assert.deepEqual(judgements([500, 500, -1, 1000]), ["same", "no better", "no move", "best"]);
  assert.throws(() => judgements([1, 2, 3, 4, 5, 6, 7, 8]), /other moves than this game/);
});

test("a game that is written as .vrs reads the same", async () => {
  const { replay, positions } = seededRun("3x4");
  const { timeline } = await readVrs(vrsOf((await verifyRun(replay)).timeline));
  const boardsOf = (all) => [...all].map(({ cells, score }) => [cells, score]);
  assert.deepEqual(boardsOf(timeline.positionsFrom(0)), boardsOf(positions));
});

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
  const second = `Move 1 of ${seats[1].moves}, by ${match.players[1].name}`;
  await sees(page, second);
  await assertChances(page, valuesOf(seats[1], 1));

  await page.waitForURL(`**/review/match/${id}/${house}/1`);
  await page.reload();
  await sees(page, second);
  await sees(page, seats[house].verdict);
});

test("an opened battle shows each player's own board before each of their mistakes", async (t) => {
  const server = await startServer(t);
  const [replay] = await arenaReplays(t, "greedy greedy --mode battle --matches 2");
  const { seats, notMeasured } = await reviewOfFile(server, replay);
  const page = await visit(t, `${server.url}#/open`);
  await reviewFile(page, replay);
  await sees(page, notMeasured);

  const loser = 1 - replay.result.winner;
  for (const [place, seat] of [loser, 1 - loser].entries()) {
    const card = page.locator(".reviewed").nth(place);
    await card.click();
    const accuracy = parseFloat(await card.locator("b").textContent());
    assert(Math.abs(accuracy - seats[seat].accuracy) < 0.1);
    const turningPoints = seats[seat].mistakes.filter(({ turningPoint }) => turningPoint);
    assert(turningPoints.length > 0);
    for (const { move, played, best } of turningPoints) {
      const name = RegExp(`^Move ${move} \\w+ Played ${wayOf(played)} Better ${wayOf(best)}`);
      await page.getByRole("button", { name }).click();
      const values = valuesOf(seats[seat], move);
      await assertChances(page, values);
      const cells = await studiedBoard(page);
      assert.deepEqual(
        DIRECTIONS.map((way) => slide(cells, way).changed),
        values.map((value) => value >= 0),
      );
    }
    await page.keyboard.press("End");
    assert.deepEqual(await studiedBoard(page), replay.boards[seat].cells);
  }
});

test("on a small phone the graph leads to any move, and a mistake can be tried again", async (t) => {
  const server = await startServer(t);
  const { replay, positions } = seededRun("3x4");
  const [own] = (await reviewOfFile(server, replay)).seats;
  const page = await visit(t, `${server.url}#/open`, SMALL_PHONE);
  await reviewFile(page, replay);
  await hears(page, own.verdict);
  await sees(page, "Final score with best play");
  const { move, played, best } = costliestOf(own);
  const { cells } = positions[move - 1];
  assert.deepEqual(await studiedBoard(page), cells);
  assert.deepEqual(await valuesOn(page), valuesOf(own, move));
  const overflowing = () =>
    [...document.querySelectorAll(".review *")]
      .filter((each) => each.getBoundingClientRect().right > innerWidth)
      .map((each) => each.outerHTML);
  assert.deepEqual(await page.evaluate(overflowing), []);

  await press(page, "Try it again");
  assert.doesNotMatch(await page.locator(".choices").ariaSnapshot(), /\d|best/i);
  assert.equal(
    await page.locator('[data-grade="best"], .better').filter({ visible: true }).count(),
    0,
  );
  await page.keyboard.press(keyOf(played));
  await hears(page, /is the move that was played\. It costs [\d,]+ points\. Try another\./);
  await eventually(() => studiedBoard(page), cells);
  const board = await page.locator(".studied").boundingBox();
  const [x, y] = [board.x + board.width / 2, board.y + board.height / 2];
  const [across, down] = { [LEFT]: [-60, 0], [RIGHT]: [60, 0], [UP]: [0, -60], [DOWN]: [0, 60] }[
    best
  ];
  const touch = await page.context().newCDPSession(page);
  for (const [type, ...touchPoints] of [
    ["touchStart", { x, y }],
    ["touchMove", { x: x + across, y: y + down }],
    ["touchEnd"],
  ]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await sees(page, `Yes: ${wayOf(best)} is the best move.`);
  assert.deepEqual(await studiedBoard(page), slide(cells, best, 4).cells);
  assert.deepEqual(await valuesOn(page), valuesOf(own, move));
  await page.keyboard.press("Enter");
  await sees(page, `Move ${move} of ${own.moves}`);
  assert.deepEqual(await studiedBoard(page), cells);

  const graph = page.getByRole("slider", { name: "How the game stood" });
  await graph.hover({ position: { x: 20, y: 20 } });
  const plot = await graph.boundingBox();
  await page.mouse.down();
  await page.mouse.move(plot.x + plot.width / 2, plot.y);
  await page.mouse.up();
  const ply = Number(await graph.getAttribute("aria-valuenow"));
  assert(Math.abs(ply - own.moves / 2) <= 2, `${ply} of ${own.moves}`);
  assert.deepEqual(await studiedBoard(page), positions[ply].cells);
  await page.keyboard.press("Home");
  await page.keyboard.press("n");
  await sees(page, `Move ${own.mistakes.find((each) => each.move > 1).move} of`);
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
  let answer = { status: 503, json: { code: "ERROR_CODE_UNAVAILABLE", message: "the queue is full" } };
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
