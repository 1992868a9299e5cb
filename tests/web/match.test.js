// Whole matches, in each way of meeting an opponent.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import {
  accept,
  ANIMATED,
  ARROWS,
  boardOn,
  challengeLink,
  chooseRules,
  eventually,
  follow,
  hears,
  inPlay,
  LAN_HOST,
  liveMatchId,
  playRound,
  press,
  resign,
  sees,
  startMatch,
  takeName,
  visit,
} from "./support/browser.js";
import { startProxy } from "./support/proxy.js";
import { startServer } from "./support/programs.js";

test("two play by a link, one reloads, a third watches, and the replay verifies", async (t) => {
  const server = await startServer(t, { "countdown-ms": 300 });
  const [host, friend] = await startMatch(t, server.url, { size: 5 }, ANIMATED);
  const id = await liveMatchId(server);
  await playRound(host);
  await playRound(friend);

  await friend.reload();
  await inPlay(friend);
  const spectator = await visit(t, server.url);
  await follow(spectator, "Watch");
  await spectator.getByRole("link", { name: "Battle on 5×5" }).click();
  await inPlay(spectator);
  await playRound(friend);
  await playRound(host);
  await resign(friend);

  await hears(host, /^You win\. Guest \d+ resigned\. Score/);
  await hears(friend, /^You lose\. You resigned\./);
  await sees(spectator, /^Guest \d+ wins$/);
  const [first, second] = (await server.get(`matches/${id}`)).boards.map(({ cells }) => cells);
  const bothBoards = async (page) => [await boardOn(page, "near"), await boardOn(page, "far")];
  for (const page of [host, friend, spectator]) {
    await sees(page, "Verified: every tile");
    assert.deepEqual((await bothBoards(page)).sort(), [first, second].sort());
  }

  await follow(spectator, "Replay");
  await spectator.getByLabel("Position").waitFor();
  await sees(spectator, "Verified: every tile");
  assert.equal(spectator.url(), `${server.url}#/replay/${id}`);
  const opening = await bothBoards(spectator);
  assert.equal(opening.flat().filter(Boolean).length, 4);
  await press(spectator, "Step forward");
  assert.notDeepEqual(await bothBoards(spectator), opening);
  await spectator.keyboard.press("End");
  assert.deepEqual(await bothBoards(spectator), [first, second]);
  await spectator.getByLabel("Position").fill("0");
  assert.deepEqual(await bothBoards(spectator), opening);
  await spectator.getByLabel("Speed").selectOption("16");
  await press(spectator, "Play");
  await eventually(() => bothBoards(spectator), [first, second]);

  await press(host, "Rematch");
  await sees(friend, "wants a rematch");
  await press(friend, "Accept rematch");
  await Promise.all([inPlay(host), inPlay(friend)]);
  assert.notEqual(await liveMatchId(server), id);
});

test("over plain http and under a prefix, copying and the seed check work", async (t) => {
  const proxy = await startProxy(t, await startServer(t), { prefix: "/games/tilebout" });
  const url = proxy.url.replace("127.0.0.1", LAN_HOST);
  const host = await visit(t, url);
  const powers = () => [isSecureContext, "subtle" in crypto, "clipboard" in navigator];
  assert.deepEqual(await host.evaluate(powers), [false, false, false]);

  const friend = await visit(t, url);
  const copied = async (label) => {
    await press(host, label);
    await host.getByRole("button", { name: "Copied" }).waitFor();
    const field = friend.getByLabel("A friend's code");
    await field.clear();
    await field.press("Control+V");
    return field.inputValue();
  };
  await takeName(host, "ada");
  assert.match(await copied("Copy token"), /^tb_[0-9a-f]+$/);
  await host.goto(`${url}#/`);
  const link = await challengeLink(host);
  assert(link.startsWith(`${url}#/join/`), link);
  assert.equal(await copied("Copy link"), link);

  await press(friend, "Join");
  await accept(friend);
  await inPlay(host);
  await playRound(host);
  await resign(host);
  await sees(host, "Verified: every tile");
  await follow(friend, "Replay");
  await friend.getByLabel("Position").waitFor();
  await sees(friend, "Verified: every tile");
});

test("a browser player races a console player, whose code is typed carelessly", async (t) => {
  const server = await startServer(t);
  const rules = ["--mode", "race", "--target", 32, "--idle", 600];
  const bot = server.bot("--challenge", "--strategy", "steady", ...rules);
  const [code] = await bot.says(/\b[FHKLMQRTWXY234679]{6}\b/);
  const page = await visit(t, server.url);
  await page
    .getByLabel("A friend's code")
    .fill(` ${code.slice(0, 3)}-${code.slice(3)} `.toLowerCase());
  await page.keyboard.press("Enter");
  await accept(page);

  await sees(page, /Guest \d+ reached 32\./);
  await sees(page, "Verified: every tile");
  assert.equal(await bot.ended, 0, bot.output);
  await sees(page, "Your opponent has left or declined.");
  assert.equal(await page.getByRole("button", { name: "Rematch" }).count(), 0);
});

test("a duel against the house takes turns, and so does its rematch", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await chooseRules(page, { mode: "Duel", size: 5 });
  await page.getByRole("radio", { name: "Level 5" }).check();
  await press(page, "Play the bot");
  await sees(page, "House bot 5");
  const id = await liveMatchId(server);
  await sees(page, "Your turn");
  await page.locator(".plate.near.to-move").waitFor();

  let pressed = 0;
  const answers = page.getByRole("log").getByText(/They moved \w+\. Your turn\./);
  await eventually(async () => {
    await page.keyboard.press(ARROWS[pressed++ % 4]);
    return (await answers.count()) >= 2;
  }, true);
  await resign(page);
  await sees(page, "Verified: every tile");
  assert.deepEqual(await boardOn(page), (await server.get(`matches/${id}`)).boards[0].cells);

  await press(page, "Rematch");
  await inPlay(page);
  assert.equal((await boardOn(page)).length, 25);
});

test("names meet in a rated quick match, and a token travels", async (t) => {
  const server = await startServer(t);
  const [ada, bo] = [await visit(t, server.url), await visit(t, server.url)];
  await takeName(ada, " ada ");
  const token = await ada.getByLabel("Token").inputValue();
  const tokenFile = join(server.folder, "ada.token");
  const [download] = await Promise.all([
    ada.waitForEvent("download"),
    follow(ada, "Save the token file"),
  ]);
  await download.saveAs(tokenFile);
  await takeName(bo, "bo");
  for (const page of [ada, bo]) {
    await page.goto(`${server.url}#/`);
    await page.getByRole("radio", { name: "Duel" }).check();
    await press(page, "Quick match");
  }
  await inPlay(bo);
  await resign(bo);
  await sees(ada, "Your rating: 1662 (+162)");
  await sees(bo, "Your rating: 1338 (−162)");

  await follow(bo, "Leaders");
  await follow(bo, "Duel");
  await eventually(() => bo.getByRole("rowheader").allTextContents(), ["ada", "bo"]);
  await follow(bo, "ada");
  await sees(bo, "From 1500 to 1662 in 1 rated match");
  await bo.getByRole("link", { name: /^Won bo/i }).click();
  await sees(bo, "ada wins");
  await bo.goBack();
  await sees(bo, "From 1500 to 1662");

  const phone = await visit(t, `${server.url}#/account`);
  await phone.getByLabel("Token").fill(`  ${token.slice(0, 9)} ${token.slice(9)}\t`.toUpperCase());
  await press(phone, "Use it");
  await sees(phone, "You are ada");
  const race = ["--mode", "race", "--target", 8, "--house", 1];
  const terminal = server.bot("--name=ada", `--token-file=${tokenFile}`, ...race);
  assert.equal(await terminal.ended, 0, terminal.output);
  assert.equal((await server.get("players/ada")).matches.length, 2);
});
