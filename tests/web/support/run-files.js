// Runs and .vrs files that are the same every time, and ways to give a file to the page.

import { createHash } from "node:crypto";

import { afterMove, runBoardNamed, seededSpawner, startRun } from "../../../client/web/game/run.js";
import { slide } from "../../../client/web/game/slide.js";

const ROUND = ["DIRECTION_LEFT", "DIRECTION_DOWN", "DIRECTION_RIGHT", "DIRECTION_UP"];

/** Every position of a game that goes round the four directions. */
function positionsOf(kind, spawner, maxMoves, tookMs) {
  const positions = [startRun(kind, spawner)];
  for (let run = positions[0]; run.moves < maxMoves; positions.push(run)) {
    const ways = ROUND.map((_, turn) => ROUND[(run.moves + turn) % 4]);
    const way = ways.find((each) => slide(run.cells, each, kind.columns).changed);
    if (!way) break;
    run = afterMove(run, spawner, way, run.moves && run.atMs + tookMs(run.moves + 1));
  }
  return positions;
}

/** The first game on that board which reaches a milestone, as the server would give it once locked. */
export function seededRun(board, tookMs = () => 100) {
  for (let attempt = 0; ; attempt++) {
    const seed = createHash("sha256").update(String(attempt)).digest();
    const entropy = btoa("chance");
    const spawner = seededSpawner(seed.toString("base64"), entropy);
    const positions = positionsOf(runBoardNamed(board), spawner, Infinity, tookMs);
    const { cells, score, splits } = positions.at(-1);
    if (splits.length === 0) continue;
    const run = {
      id: "0123456789abcdef",
      board,
      player: { name: "ada" },
      seedCommitment: createHash("sha256").update(seed).digest("base64"),
      moveIntervalMs: 25,
      createdAt: "2026-01-02T03:04:05Z",
    };
    const replay = {
      run,
      moves: positions
        .slice(1)
        .map(({ cause, atMs }) => ({ direction: cause.direction, atMs: `${atMs}` })),
      score,
      end: "RUN_END_LOCKED",
      seed: seed.toString("base64"),
      entropy,
      splits: splits.map((split) => ({ ...split, atMs: `${split.atMs}` })),
      board: { cells },
    };
    return { replay, positions };
  }
}

const span = (from, to) =>
  Array.from({ length: to.charCodeAt(0) - from.charCodeAt(0) + 1 }, (_, offset) =>
    String.fromCharCode(from.charCodeAt(0) + offset),
  );

const DIGITS = [
  ...span("0", "9"),
  ...span("a", "z"),
  ...span("A", "Z"),
  ...span("À", "ÿ"),
  ..."¤¾",
];

/** One record of a .vrs file. By default its time is unknown. */
export function vrsRecord({ way = "up", tile = 0, row, column, scale = 7, count = 255 }) {
  const direction = ["up", "down", "left", "right"].indexOf(way);
  const bits = direction | (tile << 2) | (column << 4) | (row << 7) | (scale << 10) | (count << 13);
  return [14, 7, 0].map((shift) => DIGITS[(bits >> shift) & 127]).join("");
}

/** A game on 8x8, where any play lasts for long, with a 2 in the first empty cell every 100 ms. */
export function longVrs(moves) {
  const kind = { name: "8x8", rows: 8, columns: 8, milestones: [] };
  const spawner = (cells) => ({ cell: cells.indexOf(0), value: 2 });
  const positions = positionsOf(kind, spawner, moves, () => 100);
  const records = positions.slice(1).map(({ cause: { direction, spawn } }) => {
    const way = direction.replace("DIRECTION_", "").toLowerCase();
    return vrsRecord({ way, row: spawn.cell >> 3, column: spawn.cell & 7, scale: 0, count: 100 });
  });
  const start = [0, 1].map((column) => vrsRecord({ row: 0, column }));
  return { text: `8x8-1_${[...start, ...records].join("")}`, positions };
}

/** By the page's button. `content` is bytes, text, or an object to write as JSON. */
export async function chooseFile(page, content, name = "replay") {
  const isRaw = typeof content === "string" || Buffer.isBuffer(content);
  const buffer = Buffer.from(isRaw ? content : JSON.stringify(content));
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: /^(Choose|Open) (a|another) file$/ }).click(),
  ]);
  const shown = await page.locator("main > div").elementHandle();
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
  await shown.waitForElementState("hidden");
}

/** Drags files from the disk onto the page, as the browser itself reports that. */
export async function dropFiles(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}
