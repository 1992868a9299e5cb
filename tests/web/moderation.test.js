// What the operator does, as the page shows it: a name and a notice, renaming, refusing and shutting out.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import {
  challengeLink,
  eventually,
  follow,
  inPlay,
  isCalled,
  liveMatchId,
  newProfile,
  openTab,
  picture,
  playPeer,
  playRound,
  press,
  resign,
  scrollsSideways,
  sees,
  SMALL_PHONE,
  takeName,
  visit,
} from "./support/browser.js";
import { gatherField } from "./support/field.js";
import { peerJoins } from "./support/peer.js";
import { scratchFolder, startServer } from "./support/programs.js";
import { startProxy } from "./support/proxy.js";

const namesOn = (page) => page.locator(".plate .name").allTextContents();

const identityOn = (page) => page.evaluate(() => localStorage.getItem("tilebout:/:identity"));

test("the server's name and notice are text, and leave a small phone's match alone", async (t) => {
  const name = "<b>St Mary's</b> School of Mathematics, Puzzles & Board Games".slice(0, 60);
  const notice = `<img src=x> ${"The final is on Friday in room 12. ".repeat(8)}`.trim();
  const server = await startServer(t, { "server-name": name, notice });
  const proxy = await startProxy(t, server);
  const page = await visit(t, proxy.url, SMALL_PHONE);
  const strip = page.locator("#server-words");
  await eventually(() => strip.locator("b, p").allTextContents(), [name, notice]);
  assert.equal(await page.title(), name);
  assert((await strip.boundingBox()).height < 70);
  assert.equal(await scrollsSideways(page), false);
  await picture(page, "notice-phone");
  await press(page, "More");
  assert(await strip.locator("p").evaluate((text) => text.scrollHeight === text.clientHeight));
  await press(page, "Less");

  await peerJoins(t, server, await challengeLink(page), { name: "bo" });
  await inPlay(page);
  assert.equal(await strip.isVisible(), false);
  assert((await page.title()).endsWith(` · ${name}`));

  // Only the welcome tells an open page of this.
  await server.stop("SIGTERM");
  Object.assign(server.options, { "server-name": "Puzzle Club", notice: "Closed on Monday." });
  await server.start();
  await eventually(
    () => strip.locator("b, p").allTextContents(),
    ["Puzzle Club", "Closed on Monday."],
  );
  await picture(await visit(t, proxy.url, { viewport: { width: 1280, height: 800 } }), "notice");
});

test("a new name reaches the match, its spectator and the player's other tab", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t);
  const tab = await openTab(profile, server.url);
  await takeName(tab, "Rude99");
  const [page] = await playPeer(t, server, { profile, hello: { name: "Crude" } });
  const spectator = await visit(t, `${server.url}#/watch/${await liveMatchId(server)}`);
  await inPlay(spectator);

  await server.operate("rename-player", "Rude99", "ada");
  await server.operate("rename-player", "Crude", "bo");
  for (const each of [page, spectator]) {
    await eventually(async () => (await namesOn(each)).sort(), ["ada", "bo"]);
    assert.doesNotMatch((await each.title()) + (await each.locator("main").innerHTML()), /rude/i);
  }
  await sees(tab, "You are ada");
  await playRound(page);
  await resign(page);
  await sees(page, "Verified: every tile");
  await sees(spectator, "bo wins");
});

test("a player who was renamed while away adopts the name, and is not taken for deleted", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await takeName(page, "Rude99");
  for (const [from, to, route] of [
    ["Rude99", "ada", "#/account"],
    ["ada", "eve", "#/"],
  ]) {
    await page.goto(`${server.url}healthz`);
    await server.operate("rename-player", from, to);
    await page.goto(server.url + route);
    await isCalled(page, to);
    assert.equal(JSON.parse(await identityOn(page)).refused, undefined);
  }
});

test("a blocked name or title is refused in the server's words, and another is taken", async (t) => {
  const words = join(await scratchFolder(t), "blocked.txt");
  await writeFile(words, "rude\n");
  const server = await startServer(t, { "blocked-names": words });
  const page = await visit(t, `${server.url}#/tournaments/new`);
  const refusal = page.locator(".status-line.problem");
  const name = page.getByLabel("Name", { exact: true });
  await name.fill("so_RUDE");
  await press(page, "Create it");
  assert.match(await refusal.textContent(), /name/);

  await name.fill("ada");
  await page.getByLabel("Title").fill("The Rude Cup");
  await press(page, "Create it");
  await refusal.filter({ hasText: "title" }).waitFor();
  await page.getByLabel("Title").fill("The Kind Cup");
  await press(page, "Create it");
  await page.getByRole("heading", { name: "The Kind Cup" }).waitFor();
});

test("a guest who is shut out is told for how long, and is the same guest afterwards", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, SMALL_PHONE);
  await challengeLink(page);
  const before = await identityOn(page);
  const { name } = JSON.parse(before);

  await server.operate("shut-out", name, "--minutes", 45);
  await sees(page, /shut you.* for another 4\d min/);
  await picture(page, "shut-out-phone");
  await page.goto(`${server.url}#/solo`);
  await sees(page, /shut you.* for another 4\d min/);
  assert.equal(await identityOn(page), before);

  await server.operate("let-in", name);
  await eventually(async () => {
    if (await page.locator(".solo.in-play").count()) return true;
    return page.getByRole("button", { name: "Try again" }).click({ timeout: 500 }).catch(String);
  }, true);
  assert.equal(await identityOn(page), before);
});

test("at an address that is shut out, no page keeps knocking and the name stays good", async (t) => {
  const server = await startServer(t);
  const field = await gatherField(t, server, { format: "SWISS" });
  const profile = await newProfile(t);
  await profile.clock.install();
  const page = await openTab(profile, server.url);
  await takeName(page, "ada");
  const before = await identityOn(page);
  await follow(page.getByRole("main"), "Play");
  await challengeLink(page);
  const screen = await openTab(profile, server.url + field.route);
  await sees(screen, "Nobody has entered yet");

  await server.operate("shut-out", "127.0.0.1", "--minutes", 180);
  await sees(page, "for another 3 hours");
  await sees(screen, "for another 3 hours");
  let probes = 0;
  profile.on("request", (request) => request.url().endsWith("/readyz") && probes++);
  for (let step = 0; step < 10; step++) await profile.clock.fastForward(10_000);
  await follow(page, "Leaders");
  await page.getByRole("link", { name: "You are shut out of this server" }).waitFor();
  assert.equal(probes, 0);
  assert.equal(await identityOn(page), before);
  await isCalled(page, "ada");
});
