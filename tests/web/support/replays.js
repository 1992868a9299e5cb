// Replays that the engine itself has played, with no server and no waiting.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

import { scratchFolder, tilebout } from "./programs.js";

/** The same on every run. `args` are those of `tilebout arena`, in one string. */
export async function arenaReplays(t, args) {
  const folder = await scratchFolder(t);
  const fixed = ["--seed", 1, "--threads", 1, "--replays", folder];
  const arena = tilebout(t, "arena", ...args.split(" "), ...fixed);
  assert.equal(await arena.ended, 0, arena.output);
  const read = async (name) => JSON.parse(await readFile(join(folder, name), "utf8"));
  return Promise.all((await readdir(folder)).sort().map(read));
}

/** Opens a replay's page, as if the server had stored it. */
export async function openReplay(page, server, replay) {
  const match = { ...replay.match, pairedAt: "2026-01-02T03:04:05Z" };
  await page.route("**/api/v1/matches/*", (route) => route.fulfill({ json: { ...replay, match } }));
  await page.goto(`${server.url}#/replay/${match.id}`);
  await page.getByLabel("Position").waitFor();
}
