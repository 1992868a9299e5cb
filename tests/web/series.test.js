// A series: choosing one, its score, leaving it, watching it, and its page.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  accept,
  challengeLink,
  chooseRules,
  eventually,
  follow,
  inPlay,
  isReminded,
  playRound,
  press,
  resign,
  sees,
  SMALL_PHONE,
  visit,
} from "./support/browser.js";
import { peerJoins } from "./support/peer.js";
import { startProxy } from "./support/proxy.js";
import { startServer } from "./support/programs.js";

const scoreIs = (page, text) =>
  page.locator(".arena.in-play .series-score").getByText(text).waitFor();

test("a series with a friend is played and watched to its end, and its page opens the replays", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await page.getByLabel("Length with a friend").selectOption("First to 2");
  const link = await challengeLink(page);
  await sees(page, "A series, first to 2");
  const ada = await peerJoins(t, server, link, { name: "ada" });
  await scoreIs(page, "0–0, first to 2");
  await ada.resign();
  await scoreIs(page, "1–0, first to 2");

  const { id } = ada.status.series;
  const spectator = await visit(t, `${server.url}#/series/${id}`);
  await sees(spectator, /^Guest \d+ leads the series 1–0$/);
  await follow(spectator, "Watch to the end");
  await inPlay(spectator);
  await resign(page);
  await ada.next("matchEnded");
  await scoreIs(page, "1–1, first to 2");
  await scoreIs(spectator, "1–1, first to 2");
  await ada.resign();
  await sees(page, "You win the series 2–1");
  await sees(spectator, /^Guest \d+ wins the series 2–1$/);

  await follow(spectator, "Replays");
  const { matchIds } = await server.get(`series/${id}`);
  const rows = spectator.locator("a.row");
  await eventually(
    () => rows.evaluateAll((all) => all.map(({ hash }) => hash)),
    matchIds.map((matchId) => `#/replay/${matchId}`),
  );
  await rows.filter({ hasText: "ada won" }).click();
  await sees(spectator, "Verified: every tile");
  await follow(spectator, "Series");
  await sees(spectator, "wins the series 2–1");
  assert.equal(spectator.url(), `${server.url}#/series/${id}`);
  await spectator.goto(`${server.url}#/series/0123456789abcdef`);
  await sees(spectator, "There is no such series.");

  ada.send({ rematch: {} });
  await press(page, "Accept rematch");
  await scoreIs(page, "0–0, first to 2");
});

test("a series against the house can be left, even on a silent line", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const page = await visit(t, proxy.url, SMALL_PHONE);
  await chooseRules(page, { mode: "Duel" });
  await page.getByLabel("Length with the bot").selectOption("First to 3");
  await press(page, "Play the bot");
  await scoreIs(page, "0–0, first to 3");
  await resign(page);
  await scoreIs(page, "0–1, first to 3");

  proxy.goSilent();
  await press(page, "Resign");
  const { x } = await page.getByRole("button", { name: "Leave the series" }).boundingBox();
  assert(x >= 0, "all three buttons fit a small phone");
  await press(page, "Leave the series");
  await sees(page, "You leave the series as soon as it is back.");
  proxy.comeBack();
  await sees(page, "You lose the series");
  await sees(page, "You left it.");
  assert.deepEqual((await server.get("live")).matches, []);
  await follow(page, "Play");
  assert.equal(await page.getByLabel("Length with the bot").inputValue(), "3");
});

test("a series goes on after kill -9 in a match and between two, and can be left between two", async (t) => {
  const server = await startServer(t);
  const { url } = await startProxy(t, server);
  const host = await visit(t, url);
  await host.getByLabel("Length with a friend").selectOption("First to 3");
  const friend = await accept(await visit(t, await challengeLink(host)));
  await scoreIs(friend, "0–0, first to 3");
  // The pause is twice the countdown, so a long countdown holds the series between two matches.
  const crash = async (countdownMs) => {
    await server.stop("SIGKILL");
    await sees(friend, "This page keeps trying");
    server.options["countdown-ms"] = countdownMs;
    await server.start();
  };

  await playRound(friend);
  await crash(60_000);
  await sees(friend, "Play goes on.");
  await resign(friend);
  await sees(host, "You lead the series 1–0");
  await sees(friend, /^Guest \d+ leads the series 1–0$/);
  await sees(friend, /^Next match in \d+ s\.$/);
  await host.reload();
  await sees(host, "You lead the series 1–0");
  await follow(host, "Leaders");
  await isReminded(host, "Your series goes on. Return to it");
  const { series } = await friend.evaluate(() => JSON.parse(localStorage["tilebout:/:match"]).info);
  const spectator = await visit(t, `${url}#/series/${series.id}`);
  await follow(spectator, "Watch to the end");
  await sees(spectator, /^Next match in \d+ s\.$/);

  await crash(0);
  await scoreIs(host, "1–0, first to 3");
  await scoreIs(friend, "0–1, first to 3");
  await scoreIs(spectator, /^(1–0|0–1), first to 3$/);

  await playRound(friend);
  await crash(60_000);
  await sees(host, "Play goes on.");
  await resign(host);
  await sees(friend, "The series is level at 1–1");
  await press(friend, "Leave the series");
  await press(friend, "Yes, leave");
  await sees(friend, "You lose the series 1–1");
  await sees(host, "You win the series 1–1");
  await sees(host, /^Guest \d+ left it\.$/);
  await sees(spectator, /^Guest \d+ wins the series 1–1$/);
});
