// Replays that the engine itself has played, with no server and no waiting.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { scratchFolder, tilebout } from "./programs.js";

/** The command of a bot that adds notes to its moves, and exits when it is asked for that move. */
export const notingBot = (lastMove = "") =>
  `'${process.execPath}' '${fileURLToPath(new URL("noting-bot.js", import.meta.url))}' ${lastMove}`;

/** The same on every run. `args` are those of `tilebout arena`, in one string, after any `programs`. */
export async function arenaReplays(t, args, ...programs) {
  const folder = await scratchFolder(t);
  const fixed = ["--seed", 1, "--threads", 1, "--replays", folder];
  const arena = tilebout(t, "arena", ...programs, ...args.split(" "), ...fixed);
  assert.equal(await arena.ended, 0, arena.output);
  const read = async (name) => JSON.parse(await readFile(join(folder, name), "utf8"));
  const names = (await readdir(folder)).filter((name) => name.endsWith(".json"));
  return Promise.all(names.sort().map(read));
}

/** Opens a replay's page, as if the server had stored it. */
export async function openReplay(page, server, replay) {
  const match = { ...replay.match, pairedAt: "2026-01-02T03:04:05Z" };
  await page.route("**/api/v1/matches/*", (route) => route.fulfill({ json: { ...replay, match } }));
  await page.goto(`${server.url}#/replay/${match.id}`);
  await page.getByLabel("Position").waitFor();
}
