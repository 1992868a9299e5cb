// The review of a match, a run, a file and a practice game. What a network says is read from the server.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { readVrs, vrsOf } from "../../client/web/files/vrs.js";
import { judgeTry, Review } from "../../client/web/game/review.js";
import { reviewedSolo } from "../../client/web/game/reviewed-game.js";
import { DIRECTIONS, slide } from "../../client/web/game/slide.js";
import { checkMatch } from "../../client/web/game/timeline.js";
import { verifyRun } from "../../client/web/game/verify-run.js";
import { commentOnNoMistake } from "../../client/web/views/review/wording.js";
import { ARROWS, boardOn, chooseRules, eventually, follow, hears } from "./support/browser.js";
import { liveMatchId, newProfile, openTab, press, resign, sees } from "./support/browser.js";
import { PHONE, SMALL_PHONE, visit } from "./support/browser.js";
import { gatherField } from "./support/field.js";
import { connectPeer, LONG_BATTLE } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import { arenaReplays } from "./support/replays.js";
import { chooseFile, seededRun, vrsRecord } from "./support/run-files.js";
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

/** The first of the arena's battles in which each player has a turning point, with its review. */
async function eventfulBattle(t, server) {
  for (const replay of await arenaReplays(t, "greedy greedy --mode battle --matches 20")) {
    const review = await reviewOfFile(server, replay);
    if (review.seats.every(costliestOf)) return { replay, ...review };
  }
  assert.fail("no battle has a turning point for each player");
}

async function reviewFile(page, content) {
  await chooseFile(page, content);
  await follow(page, "Review");
}

/** The text of each part that is cut short, or that sticks out of its box or of the window. */
const misfitsOn = (page) =>
  page
    .locator(".comment-head > *, .mistakes li, .mistakes li button > *, .choice, .balance b")
    .evaluateAll((parts) =>
      parts
        .filter(
          (part) =>
            part.scrollWidth > part.clientWidth + 1 ||
            part.getBoundingClientRect().right > innerWidth,
        )
        .map((part) => part.textContent),
    );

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

test("a game with no clear mistake opens at its costliest move, and sums its losses", async () => {
  const game = reviewedSolo("ada", (await verifyRun(seededRun("3x3").replay)).timeline);
  const standing = game.scores.map(() => 0);
  const values = game.moves.flatMap(({ direction }, ply) =>
    DIRECTIONS.map((way) => (way === direction && ply === 7 ? 60 : 100)),
  );
  const seats = [{ values, mistakes: [], spawnLuck: standing, loss: 40 }];
  const review = new Review(game, { seats, standing, unit: "REVIEW_UNIT_POINTS" });

  assert.equal(review.costliestMoveOf(0).ply, 7);
  assert.match(commentOnNoMistake(review, 0), /Smaller losses added up to 40 points\.$/);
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

test("an opened battle shows each player's own board before each of their mistakes", async (t) => {
  const server = await startServer(t);
  const { replay, seats, notMeasured } = await eventfulBattle(t, server);
  const page = await visit(t, `${server.url}#/open`);
  await reviewFile(page, replay);
  await sees(page, notMeasured);

  await sees(page, "Chance to win with each move");
  const { timeline } = await checkMatch(replay, t.signal);
  const { boards } = timeline.positionAt(timeline.lastSeq);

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
    assert.deepEqual(await studiedBoard(page), boards[seat]);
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

test("a long game on 4x4 reads right on a small phone, up to its 65536", async (t) => {
  const server = await startServer(t);
  const file = gunzipSync(await readFile(new URL("support/65536.vrs.gz", import.meta.url)));
  const { timeline } = await readVrs(file.toString());
  const { moves } = reviewedSolo("", timeline);
  const played = moves.at(-1).direction;
  const best = DIRECTIONS.find((way) => way !== played);
  // The real review would take a core for half a minute.
  const seat = {
    accuracy: 90,
    loss: 5998.2,
    luck: 4490,
    moves: moves.length,
    verdict: "You made 1 blunder.",
    values: moves.flatMap(() => DIRECTIONS.map((way) => (way === best ? 10_000 : 5630))),
    spawnLuck: moves.map(() => -1234),
    mistakes: [
      { move: moves.length, played, best, severity: "SEVERITY_BLUNDER", turningPoint: true },
    ],
  };
  const standing = Array(moves.length + 1).fill(10_000);
  const page = await visit(t, `${server.url}#/open`, { ...SMALL_PHONE, serviceWorkers: "block" });
  await page.route("**/reviews?*", (route) =>
    route.fulfill({ json: { seats: [seat], standing, unit: "REVIEW_UNIT_PERCENT" } }),
  );
  await reviewFile(page, file);

  await sees(page, "The board's safety with each move");
  assert.doesNotMatch(await page.locator("main").innerText(), /to win|Left and right step/);
  await sees(page, "−5,998%");
  await sees(page, "a blunder that cost 43.7%");
  assert.equal(await page.locator(".graph-caption b").innerText(), " 100.0%");
  assert.deepEqual(
    (await valuesOn(page)).map(Math.round),
    DIRECTIONS.map((way) => (way === best ? 10_000 : 5630)),
  );
  assert.deepEqual(await misfitsOn(page), []);
  const dot = await page.locator(".dots i").boundingBox();
  const label = await page.getByText("Safe", { exact: true }).boundingBox();
  assert(label.x + label.width < dot.x);

  await page.keyboard.press("End");
  assert.deepEqual(await studiedBoard(page), timeline.last.cells);
  await page.locator(".studied").getByText("65536").waitFor();
});

test("a game with no moves has nowhere to step, and no slope in its graph", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, `${server.url}#/open`);
  await reviewFile(page, `4x4-1_${[0, 1].map((column) => vrsRecord({ row: 0, column })).join("")}`);
  await sees(page, "You made no move.");
  await sees(page, "The review found no mistake.");
  assert.equal(await page.locator('.stepper button:not([aria-disabled="true"])').count(), 0);
  assert.equal(await page.locator(".graph polygon").evaluate((area) => area.getBBox().width), 0);
});

test("a low window shows all of a second try, and fast keys leave it sound", async (t) => {
  const server = await startServer(t);
  const { replay } = await eventfulBattle(t, server);
  const page = await visit(t, `${server.url}#/open`, PHONE);
  await reviewFile(page, replay);
  const outOfSight = (parts) =>
    parts
      .filter((part) => {
        const { top, right, bottom } = part.getBoundingClientRect();
        return top < 0 || right > innerWidth || bottom > innerHeight;
      })
      .map((part) => part.className);
  for (const viewport of [
    { width: 960, height: 600 },
    { width: 568, height: 320 },
    { width: 844, height: 390 },
  ]) {
    await page.keyboard.press("Escape");
    await page.setViewportSize(viewport);
    await press(page, "Try them again");
    await eventually(() => page.locator(".studied, .choices, .retry").evaluateAll(outOfSight), []);
  }

  const cells = await studiedBoard(page);
  await pressAtOnce(page, Array(10).fill(ARROWS).flat());
  await page.locator('.choice[data-grade="best"]').waitFor();
  await page.keyboard.press("Escape");
  await eventually(() => studiedBoard(page), cells);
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
