// The page as a whole: what it loads, its lists, small screens and the keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  eventually,
  follow,
  inPlay,
  newProfile,
  openTab,
  press,
  profileWithoutStorage,
  sees,
  SMALL_PHONE,
  visit,
} from "./support/browser.js";
import { startServer } from "./support/programs.js";

/** 40 pupils who load the page together stay well inside an address's 3,000 requests. */
const MAX_FILES = 60;

test("the page loads few files, all from its server, under a strict policy and revalidated", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t);
  const responses = [];
  const isFile = (response) => !response.url().startsWith(`${server.url}api/v1/`);
  profile.on("response", (response) => isFile(response) && responses.push(response));
  await sees(await openTab(profile, server.url), "Quick match");

  assert(responses.length > 10 && responses.length <= MAX_FILES, `${responses.length} files`);
  for (const response of responses) {
    const headers = response.headers();
    assert(response.url().startsWith(server.url) && response.ok(), response.url());
    assert.equal(headers["cache-control"], "no-cache");
    assert(headers.etag);
    assert.match(headers["content-security-policy"], /^default-src 'none'; script-src 'self';/);
  }
});

test("long lists come in pages, and no view is wider than a small phone", async (t) => {
  const server = await startServer(t, { "move-interval-ms": 0, "message-rate": 0 });
  const name = "W".repeat(20);
  const bot = (called, ...args) =>
    server.bot(
      "--name",
      called,
      "--token-file",
      `${server.folder}/${called}`,
      "--mode",
      "race",
      ...args,
    );
  assert.equal(await bot(name, "--house", 1, "--target", 8, "--matches", 52).ended, 0);
  const rivals = [name, "M".repeat(20)].map((called) => bot(called, "--strategy", "random"));
  assert.deepEqual(await Promise.all(rivals.map(({ ended }) => ended)), [0, 0]);
  const { id } = (await server.get(`players/${name}`)).matches[0].match;

  const page = await visit(t, `${server.url}#/player/${name}`, SMALL_PHONE);
  const rows = () => page.getByRole("listitem").count();
  await eventually(rows, 50);
  await press(page, "Show more");
  await eventually(rows, 53);
  assert.equal(await page.getByRole("button", { name: "Show more" }).count(), 0);

  for (const [route, words] of [
    ["", "Quick match"],
    ["account", "A new name"],
    ["watch", "Nobody is playing"],
    [`watch/${id}`, "Verified"],
    ["leaderboard/race/bots", "provisional"],
    [`replay/${id}`, "What the seed check proves"],
    [`player/${name}`, "in 1 rated match"],
  ]) {
    await page.goto(`${server.url}#/${route}`);
    await sees(page, words);
    const stickingOut = () =>
      [...document.querySelectorAll("header *, main *")]
        .filter((element) => element.getBoundingClientRect().right > 320.5)
        .map((element) => element.outerHTML.slice(0, 80));
    await eventually(() => page.evaluate(stickingOut), []);
  }
});

test("the keyboard alone starts a match, resigns it and opens its replay", async (t) => {
  const page = await visit(t, (await startServer(t)).url);
  const tabTo = (name) =>
    eventually(async () => {
      await page.keyboard.press("Tab");
      return page.evaluate(
        () => document.activeElement.ariaLabel ?? document.activeElement.textContent,
      );
    }, name);
  const activate = async (name) => {
    await tabTo(name);
    await page.keyboard.press("Enter");
  };
  await tabTo("Battle");
  await page.keyboard.press("ArrowLeft");
  await activate("Play the bot");
  await inPlay(page);
  await sees(page, /^Duel/);
  await activate("Resign");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await page.locator(".result:focus").waitFor();
  await activate("Replay");
  await sees(page, "What the seed check proves");
});

test("the back button leaves the queue, and a browser that stores nothing can play", async (t) => {
  const server = await startServer(t);
  const profile = await profileWithoutStorage(t);
  const page = await profile.newPage();
  const heard = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => heard.push(...JSON.parse(payload).messages)),
  );
  await page.goto(server.url);
  await press(page, "Quick match");
  await eventually(() => heard.some(({ waiting }) => waiting), true);
  await page.goBack();
  await eventually(() => heard.some(({ cancelled }) => cancelled), true);

  await follow(page, "Leaders");
  await sees(page, "Nobody is rated yet");
  await page.goBack();
  await press(page, "Quick match");
  await press(page, "The bot");
  await sees(page, "House bot 2");
});
