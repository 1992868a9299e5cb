// Studying an opened file's review. What a network says is read from the server.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import { readVrs } from "../../client/web/files/vrs.js";
import { reviewedSolo } from "../../client/web/game/reviewed-game.js";
import { DIRECTIONS, slide } from "../../client/web/game/slide.js";
import { checkMatch } from "../../client/web/game/timeline.js";
import { ARROWS, eventually, hears, PHONE, press, sees, SMALL_PHONE } from "./support/browser.js";
import { visit } from "./support/browser.js";
import { startServer } from "./support/programs.js";
import { arenaReplays } from "./support/replays.js";
import { assertChances, misfitsOn, reviewFile, studiedBoard, valuesOf } from "./support/review.js";
import { valuesOn } from "./support/review.js";
import { seededRun, vrsRecord } from "./support/run-files.js";
import { pressAtOnce } from "./support/runs.js";

const [LEFT, RIGHT, UP, DOWN] = DIRECTIONS;

const wayOf = (direction) => direction.replace("DIRECTION_", "").toLowerCase();
const keyOf = (direction) => ARROWS.find((key) => key.toLowerCase().endsWith(wayOf(direction)));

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
