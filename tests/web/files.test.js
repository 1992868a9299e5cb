// The replay of a run, and replay files of every kind.

import assert from "node:assert/strict";
import { readFile, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { readReplayFile } from "../../client/web/files/replay-file.js";
import { readVrs } from "../../client/web/files/vrs.js";
import { RunPacing } from "../../client/web/game/run-pacing.js";
import { RUN_BOARDS } from "../../client/web/game/run.js";
import { slide } from "../../client/web/game/slide.js";
import { verifyRun } from "../../client/web/game/verify-run.js";
import {
  boardOn,
  eventually,
  follow,
  hears,
  NO_WORKER,
  playPeer,
  playRound,
  press,
  sees,
  SMALL_PHONE,
  visit,
} from "./support/browser.js";
import { scratchFolder, startServer } from "./support/programs.js";
import { arenaReplays } from "./support/replays.js";
import { chooseFile, dropFiles, longVrs, seededRun, vrsRecord } from "./support/run-files.js";

/** 2 2 . . / . . . . becomes 4 . . . / . . . 4, then . . . 4 / 2 . . 4, then 2 2 . 8 / . . . . */
const RECORDS = [
  { row: 0, column: 0 },
  { row: 0, column: 1 },
  { way: "left", tile: 1, row: 1, column: 3, scale: 0, count: 200 },
  { way: "right", row: 1, column: 0, scale: 6, count: 2 },
  { way: "up", row: 0, column: 1 },
];

const vrsOf = (records) => `2x4-any_tag_${records.map(vrsRecord).join("")}`;

const SHORT_VRS = vrsOf(RECORDS);

const vrsIn = async (bytes) => readVrs((await readReplayFile(new Blob([bytes]))).vrs);

const moveOn = (page) => page.getByLabel("Move", { exact: true }).textContent();

test("a run's check names the first thing that is wrong", async () => {
  const { replay, positions } = seededRun("3x4");
  const differenceWith = async (changes) => (await verifyRun({ ...replay, ...changes })).difference;
  const withMove = (index, changes) => ({
    moves: replay.moves.with(index, { ...replay.moves[index], ...changes }),
  });
  const stuck = positions.findIndex(({ cells }) => !slide(cells, "DIRECTION_LEFT", 4).changed);
  const lateSplit = [{ ...replay.splits[0], atMs: "1" }];

  assert.equal(await differenceWith({}), null);
  for (const [changes, difference] of [
    [{ seed: btoa("another") }, /^the seed is not the one/],
    [{ run: { ...replay.run, board: "4x3" } }, /one of 4x4, 3x3, 3x4, 2x4/],
    [{ end: "RUN_END_UNSPECIFIED" }, /how the run ended/],
    [withMove(0, { atMs: "5" }), /^move 1 is not at 0 ms/],
    [withMove(6, { atMs: "524" }), /^move 7 is less than the pace of 25 ms/],
    [withMove(8, { direction: "DIRECTION_UNSPECIFIED" }), /^move 9 has no direction/],
    [
      withMove(stuck, { direction: "DIRECTION_LEFT" }),
      RegExp(`^move ${stuck + 1} changes nothing`),
    ],
    [{ score: replay.score + 4 }, /^the moves score/],
    [{ end: "RUN_END_GIVEN_UP" }, /^the last board is locked/],
    [{ moves: [], score: 0 }, /^the last board is not locked/],
    [{ splits: lateSplit }, /milestones/],
    [{ board: { cells: positions[0].cells } }, /another last board/],
  ]) {
    assert.match(await differenceWith(changes), difference);
  }
});

test("a timeline gives back every position, and a replay cuts long pauses", async () => {
  for (const { name } of RUN_BOARDS) {
    const { replay, positions } = seededRun(name, (move) => (move === 3 ? 2 ** 33 : 100));
    const { timeline } = await verifyRun(replay);
    assert.deepEqual(
      positions.map((_, moves) => timeline.positionAt(moves)),
      positions,
    );
    assert.deepEqual(
      [0, 99, 100, 2 ** 33].map((ms) => timeline.movesBy(ms)),
      [1, 1, 2, 2],
    );
    const pacing = new RunPacing(timeline);
    assert.deepEqual(
      [2, 3, 4].map((n) => pacing.timeOf(n) - pacing.timeOf(n - 1)),
      [100, 2000, 100],
    );
    assert.equal(pacing.runTimeAt(pacing.timeOf(3) - 1000), 100 + 2 ** 32);
  }
});

test("a .vrs file reads the same however it was saved", async () => {
  const utf16 = Buffer.from(`\ufeff${SHORT_VRS}\r\n`, "utf16le");
  for (const saved of [
    SHORT_VRS,
    Buffer.from(SHORT_VRS, "latin1"),
    `\ufeff\r\n${SHORT_VRS.replace("x", "X")} \r\n\r\n`,
    `${SHORT_VRS.slice(0, -4)}\r\n${SHORT_VRS.slice(-4)}`,
    utf16,
    Buffer.from(utf16).swap16(),
  ]) {
    const { timeline, untimedMoves } = await vrsIn(saved);
    const { cells, score, moves, atMs } = timeline.last;
    assert.deepEqual(cells, [2, 2, 0, 8, 0, 0, 0, 0]);
    assert.deepEqual([score, moves, atMs, untimedMoves], [12, 3, 200 + 266_734 + 2 * 3072, 1]);
  }
});

test("a file that cannot be played is refused with the cause", async () => {
  const withRecord = (index, changes) =>
    vrsOf(RECORDS.with(index, { ...RECORDS[index], ...changes }));
  const { replay } = seededRun("2x4");
  const run = (changes) => JSON.stringify({ ...replay, ...changes });
  for (const [text, message] of [
    [withRecord(2, { way: "up" }), "move 1 goes up, which changes nothing"],
    [withRecord(3, { column: 3 }), "move 2 puts a tile in row 2, column 4, which is not empty"],
    [withRecord(4, { row: 2 }), "move 3 puts a tile in row 3, column 2, which is off the board"],
    [withRecord(1, { tile: 2 }), "starting tile 2 spawns a tile that is neither a 2 nor a 4"],
    [SHORT_VRS.slice(0, -1), "move 3 is cut short"],
    [`${SHORT_VRS}0\u00a00`, "move 4 has U+00A0, which is not one of the format's digits"],
    ["2x4-1_", "starting tile 1 is cut short"],
    ["9x4-1_", "its board is 9x4, but each side must be from 2 to 8"],
    ["2x4", /does not begin with a board and a tag/],
    [SHORT_VRS.padEnd(4 * 2 ** 20), "it is over the limit of 4 MiB"],
    [" \n", "it is empty"],
    ["<html>", /neither a JSON object nor a \.vrs/],
    [run({}).slice(0, -9), /its JSON is broken or cut short/],
    ['{"code": "ERROR_CODE_NOT_FOUND"}', /neither a "match" nor a "run"/],
    ['{"match": {}}', /it has no "result"/],
    ['{"match": {}, "result": {}}', /has not two players/],
    [run({ moves: [{}, { atMs: -1 }] }), /^"atMs" of move 2 is not a whole number/],
    [run({ moves: [null] }), "move 1 is not an object"],
    [run({ seed: "%" }), '"seed" of the file is not base64'],
  ]) {
    await assert.rejects(vrsIn(text), { message });
  }
});

test("a run's replay steps, leaps to its splits, plays through a pause of days, and fits a phone", async (t) => {
  const server = await startServer(t);
  const { replay, positions } = seededRun("3x4", (move) => (move === 5 ? 2 ** 28 : 100));
  const page = await visit(t, server.url, { ...SMALL_PHONE, ...NO_WORKER });
  let served = replay;
  await page.route("**/api/v1/runs/*", (route) => route.fulfill({ json: served }));
  await page.goto(`${server.url}#/run/${replay.run.id}/replay`);
  await sees(page, "Verified: every tile");
  await sees(page, "Pauses are cut to 2 s.");
  assert.deepEqual(await boardOn(page), positions[0].cells);
  const splits = await page.getByRole("group", { name: "Splits" }).boundingBox();
  assert(splits.y + splits.height <= 568 && splits.x + splits.width <= 320);

  await press(page, "Step forward");
  assert.deepEqual(await boardOn(page), positions[1].cells);
  const [{ moves }] = replay.splits;
  await page.getByRole("button", { name: `256 at move ${moves}, after 3 d` }).click();
  assert.deepEqual(await boardOn(page), positions[moves].cells);
  await page.keyboard.press("Shift+ArrowLeft");
  assert.deepEqual(await boardOn(page), positions[moves - 100].cells);
  await page.keyboard.press("Home");
  await page.getByLabel("Speed").selectOption("64");
  await press(page, "Play");
  await sees(page, "No moves left");
  assert.deepEqual(await boardOn(page), replay.board.cells);

  served = { ...replay, moves: replay.moves.with(9, { ...replay.moves[9], atMs: "0" }) };
  await page.reload();
  await sees(page, "Not verified: move 10 is less than the pace");
  await page.keyboard.press("End");
  assert.equal(await moveOn(page), "9");
});

test("a run that the server refereed verifies, and its two downloads end on the same board", async (t) => {
  const server = await startServer(t, { "move-interval-ms": 0, "message-rate": 0 });
  const page = await visit(t, server.url);
  const bots = RUN_BOARDS.map(({ name }) =>
    server.bot("--solo", "--board", name, "--strategy", "random"),
  );
  let replay;
  for (const bot of bots) {
    assert.equal(await bot.ended, 0, bot.output);
    replay = await server.get(`runs/${/^\w+/.exec(bot.output)}`);
    await page.goto(`${server.url}#/run/${replay.run.id}/replay`);
    await sees(page, `${replay.run.board.replace("x", "×")} replay`);
    await sees(page, "Verified: every tile");
  }

  const files = [];
  for (const label of ["Download", "As .vrs"]) {
    const [download] = await Promise.all([page.waitForEvent("download"), follow(page, label)]);
    files.push(await readFile(await download.path()));
  }
  await page.goto(`${server.url}#/open`);
  for (const file of files) {
    await chooseFile(page, file);
    await sees(page, `from ${replay.moves.length} moves`);
    await page.keyboard.press("End");
    assert.deepEqual(await boardOn(page), replay.board.cells);
  }
});

/** Another spelling that protobuf reads: snake_case, no zeros, and a direction as its number. */
const respelled = (replay) =>
  JSON.stringify(replay, null, 2)
    .replace(/"[a-z]\w+":/g, (key) => key.replace(/[A-Z]/g, (sign) => `_${sign.toLowerCase()}`))
    .replace(/^ *"seat": 0,\n/gm, "")
    .replaceAll('"DIRECTION_LEFT"', "1");

test("the button opens the arena's match, a run and a .vrs, and names stay text", async (t) => {
  const server = await startServer(t);
  const [match] = await arenaReplays(t, "random greedy --matches 2 --mode race --target 64");
  const page = await visit(t, `${server.url}#/watch`);
  await follow(page, "Open a replay file");

  const markup = "<img src=x onerror=alert(1)>";
  match.match.players[0].name = `${markup}\u202e`;
  await chooseFile(page, `\ufeff${respelled(match)}`);
  await sees(page, "Verified: every tile");
  await sees(page, `${markup}?`);
  assert.equal(await page.locator("main :is(img, a.name)").count(), 0);
  assert.doesNotMatch(await page.locator("main").textContent(), /Invalid Date|undefined|NaN/);
  await page.keyboard.press("End");
  await sees(page, match.result.scores[0].toLocaleString("en"));

  await chooseFile(page, { ...match, moves: match.moves.with(4, { seat: 2 }) }, markup);
  await sees(page, `${markup} is refused`);
  await sees(page, "Move 5 has no valid seat or direction.");

  const { replay } = seededRun("3x3");
  await chooseFile(page, { ...replay, moves: replay.moves.with(2, { direction: 1 }) });
  await sees(page, "Move 3 is less than the pace");
  await chooseFile(page, respelled(replay));
  await sees(page, "Verified: every tile");
  await page.keyboard.press("End");
  assert.deepEqual(await boardOn(page), replay.board.cells);

  await chooseFile(page, Buffer.from(SHORT_VRS, "latin1"));
  await sees(page, "The chance cannot be checked");
  await sees(page, "12 points from 3 moves");
  await page.reload();
  await sees(page, "Choose a file");
});

test("a game of 130,000 moves is checked with the page alive, and scrubs to any move", async (t) => {
  const { text, positions } = longVrs(130_000);
  const page = await visit(t, `${(await startServer(t)).url}#/open`);
  await page.evaluate(() => {
    window.turnsWhileChecking = 0;
    const count = () =>
      (window.turnsWhileChecking += /^Checking/.test(document.querySelector("main").textContent));
    setInterval(count);
  });
  await chooseFile(page, text);
  await sees(page, "130,000 moves");
  assert((await page.evaluate(() => window.turnsWhileChecking)) >= 20);
  for (const moves of [129_999, 127, 65_536, 130_000]) {
    await page.getByLabel("Position").fill(String(moves));
    assert.deepEqual(await boardOn(page), positions[moves].cells);
  }
});

test("a drop opens a file from any page, but leaves a player in their match", async (t) => {
  const server = await startServer(t);
  const folder = await scratchFolder(t);
  const [file, huge] = [join(folder, "game.vrs"), join(folder, "huge.json")];
  await writeFile(file, SHORT_VRS);
  await writeFile(huge, "{");
  await truncate(huge, 256 * 2 ** 20 + 1);

  const [page, peer] = await playPeer(t, server);
  await dropFiles(page, file);
  await hears(page, "No file is opened during a match.");
  assert.match(page.url(), /#\/play$/);
  assert.equal(page.context().pages().length, 1);
  await playRound(page);

  await peer.resign();
  await sees(page, "You win");
  await dropFiles(page, file);
  await sees(page, "game.vrs");
  await sees(page, "12 points from 3 moves");
  await page.keyboard.press("End");
  await eventually(() => moveOn(page), "3");
  await dropFiles(page, huge);
  await sees(page, "It is over the limit of 256 MiB.");
  await dropFiles(page, file, huge);
  await sees(page, "One file at a time");
});
