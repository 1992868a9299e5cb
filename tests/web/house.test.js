// The house on the bots' ladder, and a bot's rated match against it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, follow, inPlay, openTab, press, sees, visit } from "./support/browser.js";
import { FOR_A_CROWD, gatherCrowd } from "./support/crowd.js";
import { connectPeer } from "./support/peer.js";
import { startServer, tilebout } from "./support/programs.js";

const rowsOn = (page) =>
  page
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent)));

/** The rows of `tilebout leaderboard --bots`, with the columns in the page's order. */
async function printedRows(t, server, top) {
  const flags = ["--server", server.url, "--mode", "battle", "--bots", "--top", top];
  const printer = tilebout(t, "leaderboard", ...flags);
  assert.equal(await printer.ended, 0, printer.output);
  const rows = printer.output.matchAll(/^ +(\d*) {2}(House bot \d|\w+).*? (\d+\??) +(\w+)$/gm);
  return [...rows].map(([, rank, name, rating, matches]) => [
    rank,
    name,
    matches.replace("fixed", "Fixed"),
    rating,
  ]);
}

test("the house stands among the bots as the console prints it, on every page", async (t) => {
  const server = await startServer(t, FOR_A_CROWD);
  const page = await visit(t, `${server.url}#/leaderboard/battle/bots`);
  await sees(page, "No bot has a rank yet");
  const levels = await printedRows(t, server, 50);
  assert.deepEqual([levels.length, levels[0]], [6, ["", "House bot 6", "Fixed", "3400"]]);
  assert.deepEqual(await rowsOn(page), levels);
  assert.equal(await page.locator("tbody a").count(), 0);
  await follow(page, "People");
  await sees(page, "Nobody is rated yet");
  assert.deepEqual(await rowsOn(page), []);

  const crowd = gatherCrowd(t, server, { bot: true });
  for (let pair = 0; pair < 30; pair++) await crowd.beat(`won${pair}`, `lost${pair}`);
  await follow(page, "Bots");
  const [first, all] = [await printedRows(t, server, 50), await printedRows(t, server, 100)];
  assert.deepEqual([first.length, all.length], [54, 66]);
  await eventually(() => rowsOn(page), first);
  await press(page, "Show more");
  await eventually(() => rowsOn(page), all);

  await follow(page, "lost3");
  await sees(page, "in 1 rated match");
  await page.context().setOffline(true);
  await page.goBack();
  await sees(page, "This list may be old.");
  assert.deepEqual(await rowsOn(page), all);
});

test("a rated match against the house moves only the bot's rating", async (t) => {
  const server = await startServer(t);
  const bot = await connectPeer(t, server, { name: "ada", bot: true });
  bot.send({ seek: { rules: { mode: "MODE_DUEL" }, orHouse: true } });
  const profile = await visit(t, `${server.url}#/player/ada`);
  const { match } = await bot.next("snapshot");
  const page = await openTab(profile.context(), `${server.url}#/watch/${match.id}`);
  await inPlay(page);
  await sees(page, /^Rated$/);
  const house = page.locator(".plate", { hasText: "House bot 3" });
  assert.equal(await house.locator(".rating").textContent(), "1500");

  bot.send({ resign: {} });
  const { ratingChanges } = (await bot.next("matchEnded")).result;
  const after = Math.round(Math.min(...ratingChanges.map((change) => change.after)));
  const changes = async () => (await page.locator(".rating-change").allTextContents()).sort();
  const expected = ["House bot 3: 1500 (fixed)", `ada: ${after} (−${1500 - after})`];
  await eventually(changes, expected);
  await follow(page, "Replay");
  await sees(page, "What the seed check proves");
  await sees(page, "Verified");
  assert.deepEqual(await changes(), expected);

  await profile.reload();
  await sees(profile, `From 1500 to ${after} in 1 rated match`);
  const row = await profile.locator("a.row").textContent();
  assert.match(row, RegExp(`^LostHouse bot 31500Duel.*−${1500 - after}$`));
});
