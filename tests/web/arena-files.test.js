// Files from `tilebout arena --replays`: forfeits, solo games on any board, and the bots' notes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { checkFile } from "../../client/web/files/checked-file.js";
import { boardOn, eventually, follow, PHONE, sees, visit } from "./support/browser.js";
import { startServer } from "./support/programs.js";
import { arenaReplays, notingBot } from "./support/replays.js";
import { chooseFile } from "./support/run-files.js";

const EXITED = "forfeited because it exited with status 1.";
const MARKUP = '<img src="x" onerror="alert(1)">';

const SCREENS = [
  [320, 568],
  [390, 664],
  [667, 375],
  [1280, 800],
];

const firstOf = async (t, args, ...programs) => (await arenaReplays(t, args, ...programs))[0];

/** The program has seat 0, and exits when it is asked for its 12th move. */
const forfeitedMatch = (t, mode, opponent = "steady") =>
  firstOf(t, `--mode ${mode} --matches 2 --feedback`, notingBot(12), opponent);

const soloGame = (t, args, bot = notingBot(30)) =>
  firstOf(t, `--solo --matches 1 --feedback ${args}`.trim(), bot);

const check = (content) =>
  checkFile(new Blob([JSON.stringify(content)]), new AbortController().signal);

const openPage = async (t, options) => visit(t, `${(await startServer(t)).url}#/open`, options);

async function notesOn(page) {
  await page.getByLabel("Position").waitFor();
  return page.locator(".bot-note").allTextContents();
}

const seek = (page, seq) => page.getByLabel("Position").fill(String(seq));

const wayOf = ({ direction }) => direction.replace("DIRECTION_", "").toLowerCase();

/** What the page should say before that move of the file's. */
function noteBefore({ moves, arena }, index) {
  const { seat } = moves[index];
  const number = moves.slice(0, index + 1).filter((move) => move.seat === seat).length;
  const text = arena.notes.find(({ move }) => move === index)?.text ?? "";
  return `Next: move ${number}, ${wayOf(moves[index])}. ${text}`;
}

test("a forfeit ends a match from outside the rules, and only one that is still going", async (t) => {
  for (const mode of ["race", "battle", "duel"]) {
    const replay = await forfeitedMatch(t, mode);
    assert.equal((await check(replay)).match.result.reason, "END_REASON_FORFEIT");
    const withResult = (changes) => ({ ...replay, result: { ...replay.result, ...changes } });
    await check(withResult({ reason: 7 }));
    await assert.rejects(check(withResult({ winner: undefined })), /still going/);
    await assert.rejects(check(withResult({ forfeitCause: 1 })), /"forfeitCause".* is not text/);
  }
  const played = await firstOf(t, "steady greedy --mode duel --matches 2");
  played.result.reason = "END_REASON_FORFEIT";
  await assert.rejects(check(played), /not the one that the rules give/);
});

test("a solo game may have any board from 2x2 to 16x16, if it is the arena's", async (t) => {
  for (const [board, milestone] of [
    ["2x2", 512],
    ["3x3", 128],
    ["5x5", 512],
    ["2x16", 512],
    ["16x16", 512],
  ]) {
    const replay = await soloGame(t, `--board ${board} --max-moves 800`, "steady");
    assert.equal((await check(replay)).timeline.last.kind.milestones[0], milestone, board);
  }
  const replay = await soloGame(t, "--board 5x3");
  await assert.rejects(check({ ...replay, arena: undefined }), /one of 4x4, 3x3/);
  await assert.rejects(check({ ...replay, end: "RUN_END_LOCKED" }), /is not locked/);
  for (const board of ["17x3", "1x4", "05x3", "5x3x2", "5", ""]) {
    await assert.rejects(check({ ...replay, run: { ...replay.run, board } }), /from 2 to 16/);
  }
});

test("a forfeited match plays to its end, gives its cause as text, and is reviewed", async (t) => {
  const replay = await forfeitedMatch(t, "battle");
  const page = await openPage(t);
  await chooseFile(page, replay);
  for (const text of ["steady wins", EXITED, "Verified"]) await sees(page, text);
  await page.keyboard.press("End");
  const scores = () => page.locator(".score output").allTextContents();
  await eventually(scores, replay.result.scores.map(String));

  for (const [forfeitCause, words] of [
    [`${MARKUP}\u202e`, `forfeited because ${MARKUP}?`],
    [undefined, /forfeited\.$/],
  ]) {
    await chooseFile(page, { ...replay, result: { ...replay.result, forfeitCause } });
    await sees(page, words);
    assert.equal(await page.locator("main img").count(), 0);
  }
  await follow(page, "Review");
  await sees(page, "You forfeited.");
});

test("a solo game says why it stopped, and is reviewed if its board has a network", async (t) => {
  const page = await openPage(t);
  const wide = await soloGame(t, "--board 7x16 --max-moves 50", "steady");
  await chooseFile(page, wide);
  for (const text of ["7×16 replay", "was cut off", "Verified"]) await sees(page, text);
  await page.keyboard.press("End");
  await eventually(() => boardOn(page), wide.board.cells);
  assert.deepEqual(await notesOn(page), []);
  await follow(page, "Review");
  await sees(page, "No review of this game");
  await follow(page, "Replay");

  await chooseFile(page, await soloGame(t, ""));
  await sees(page, EXITED);
  await follow(page, "Review");
  await page.locator(".review-head", { hasText: EXITED }).waitFor();
});

test("a review is sent without the notes, which may be more than a server takes", async (t) => {
  const page = await openPage(t);
  const [match, solo] = [await forfeitedMatch(t, "duel"), await soloGame(t, "--board 3x3")];
  for (const replay of [match, solo]) {
    replay.arena.notes[0].text = "x".repeat(9 << 20);
    await chooseFile(page, replay);
    await sees(page, /x{250}…$/);
    await follow(page, "Review");
    await page.locator(".review-body").waitFor();
    await follow(page, "Replay");
  }
});

test("a note shows on the position that its move was made from", async (t) => {
  const page = await openPage(t);
  const solo = await soloGame(t, "");
  await chooseFile(page, solo);
  assert.deepEqual(await notesOn(page), [`Next: move 1, ${wayOf(solo.moves[0])}. <b>note 1</b>`]);
  for (const index of [1, 2, 28, 3]) {
    await seek(page, index);
    assert.deepEqual(await notesOn(page), [noteBefore(solo, index)]);
  }
  await page.keyboard.press("End");
  assert.deepEqual(await notesOn(page), ["No more moves. "]);

  // Stones fall between the moves of a battle, so its events are numbered apart from its moves.
  const battle = await firstOf(t, "steady --matches 2 --pace 1000,200 --feedback", notingBot());
  const { moves } = (await check(battle)).timeline;
  const index = battle.arena.notes.at(-1).move;
  assert(moves[index].seq > index + 1, "a stone has fallen");
  await chooseFile(page, battle);
  await seek(page, moves[index].seq - 1);
  assert.deepEqual(await notesOn(page), [noteBefore(battle, index)]);

  const duel = await forfeitedMatch(t, "duel", notingBot());
  await chooseFile(page, duel);
  await seek(page, 7);
  assert.deepEqual(await notesOn(page), [noteBefore(duel, 8), noteBefore(duel, 7)]);

  const notes = [
    { move: 4e9, text: "of no move" },
    { text: "replaced" },
    { text: `${MARKUP}\n\u202e` },
  ];
  await chooseFile(page, { ...solo, arena: { notes } });
  assert.deepEqual(await notesOn(page), [`Next: move 1, ${wayOf(solo.moves[0])}. ${MARKUP}??`]);
  await chooseFile(page, { ...solo, arena: { notes: [{ move: -1 }] } });
  await sees(page, '"move" of note 1 is not a whole number');
});

/** Runs in the page. Where the boards, the controls and the notes are, and which notes are cut. */
function layoutOfReplay() {
  const parts = [...document.querySelectorAll(".board, .scrubber, .bot-note")];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  return {
    places: boxes.map(({ x, y, width, height }) => [x, y + scrollY, width, height]),
    cut: parts.filter((part) => part.matches("p") && part.scrollHeight > part.clientHeight).length,
    outOfView: boxes.filter(({ right, bottom }) => right > innerWidth || bottom > innerHeight)
      .length,
  };
}

test("notes of any length move nothing, and the arena's longest is whole and in view", async (t) => {
  const page = await openPage(t, PHONE);
  for (const [name, replay] of Object.entries({
    battle: await forfeitedMatch(t, "battle"),
    race: await forfeitedMatch(t, "race", notingBot()),
    duel: await forfeitedMatch(t, "duel"),
    solo: await soloGame(t, ""),
  })) {
    await chooseFile(page, replay);
    await notesOn(page);
    for (const [width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => scrollTo(0, 0));
      await page.keyboard.press("Home");
      const { places } = await page.evaluate(layoutOfReplay);
      for (const key of [...Array(5).fill("ArrowRight"), "End"]) {
        await page.keyboard.press(key);
        const where = `${name} at ${width}x${height}`;
        const found = await page.evaluate(layoutOfReplay);
        assert.deepEqual({ where, ...found }, { where, places, cut: 0, outOfView: 0 });
      }
    }
  }
});
