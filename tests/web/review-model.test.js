// What the page works out from a review, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { readVrs, vrsOf } from "../../client/web/files/vrs.js";
import { judgeTry, Review } from "../../client/web/game/review.js";
import { reviewedSolo } from "../../client/web/game/reviewed-game.js";
import { DIRECTIONS } from "../../client/web/game/slide.js";
import { verifyRun } from "../../client/web/game/verify-run.js";
import { commentOnNoMistake } from "../../client/web/views/review/wording.js";
import { seededRun } from "./support/run-files.js";

const [LEFT, RIGHT, UP, DOWN] = DIRECTIONS;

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
