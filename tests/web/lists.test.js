// The ladder, the live list and a profile: paging, refreshing, and coming back to them.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  eventually,
  follow,
  newProfile,
  openTab,
  pasteToken,
  press,
  sees,
  visit,
} from "./support/browser.js";
import { FOR_A_CROWD, gatherCrowd } from "./support/crowd.js";
import { startServer } from "./support/programs.js";

const namesOn = (page) => page.locator("tbody th").allTextContents();
const linksOn = (page) => page.locator("a.row").evaluateAll((rows) => rows.map(({ hash }) => hash));
const scrollOf = (page) => page.evaluate(() => scrollY);
const ownRowOn = (page) => page.locator("tr.you > *").allTextContents();

async function crowdedServer(t) {
  const server = await startServer(t, FOR_A_CROWD);
  return [server, gatherCrowd(t, server)];
}

/** Opens a link far down a list, and gives the scroll from which it did. */
async function leaveBy(page, link) {
  await link.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const scroll = await scrollOf(page);
  assert(scroll > 1000, `${scroll}`);
  await link.click();
  return scroll;
}

test("the ladder has one row each, your own row, and its place after Back", async (t) => {
  const [server, crowd] = await crowdedServer(t);
  for (let pair = 0; pair < 55; pair++) await crowd.beat(`won${pair}`, `lost${pair}`);
  const ladder = async () =>
    (await server.get("leaderboard/battle?limit=200")).players.map(({ name }) => name);
  const you = (await ladder())[106];
  const page = await visit(t, `${server.url}#/account`);
  await pasteToken(page, await crowd.token(you));
  await follow(page, "Your ratings and matches");
  await sees(page, "Rank 107");

  await follow(page, "Leaders");
  await eventually(() => ownRowOn(page), ["107", you, "1", "1338?"]);
  const { y, height } = await page.locator("tr.you").boundingBox();
  assert(y + height <= page.viewportSize().height + 1, "the row is in view without scrolling");
  assert.equal((await namesOn(page)).length, 50);

  // One falls from the first page to the second, and one rises the other way.
  await crowd.beat("won54", "won3");
  await press(page, "Show more");
  await eventually(() => namesOn(page), (await ladder()).slice(0, 100));
  await press(page, "Show more");
  await eventually(() => namesOn(page), await ladder());
  assert.deepEqual(await ownRowOn(page), ["107", you, "1", "1338?"]);

  const scroll = await leaveBy(page, page.getByRole("link", { name: "lost30", exact: true }));
  await sees(page, "in 1 rated match");
  await page.context().setOffline(true);
  await page.goBack();
  await sees(page, "This list may be old.");
  assert.deepEqual([await namesOn(page), await scrollOf(page)], [await ladder(), scroll]);

  await page.context().setOffline(false);
  await page.reload();
  await eventually(
    async () => [await namesOn(page), await scrollOf(page)],
    [await ladder(), scroll],
  );

  await follow(page, "Bots");
  await sees(page, "No bot has a rank yet");
  await follow(page, "People");
  await eventually(async () => [(await namesOn(page)).length, await scrollOf(page)], [50, 0]);
});

test("the live list goes on refreshing after Show more, and keeps its place", async (t) => {
  const [server, crowd] = await crowdedServer(t);
  for (let pair = 0; pair < 56; pair++) await crowd.start(`a${pair}`, `b${pair}`);
  const live = async () =>
    (await server.get("live?limit=200")).matches.map(({ match }) => `#/watch/${match.id}`);
  const page = await visit(t, `${server.url}#/watch`);
  await page.getByRole("button", { name: "Show more" }).press("Enter");
  await eventually(() => linksOn(page), live);

  const row = page.getByRole("link", { name: /\ba2\b/ });
  await row.focus();
  await crowd.end("a0", "b0");
  await crowd.end("a40", "b40");
  await crowd.start("late", "later");
  await eventually(() => linksOn(page), await live());
  assert(await row.evaluate((link) => link === document.activeElement), "the focus stays");

  const scroll = await leaveBy(page, row);
  await sees(page, "Copy link");
  await page.goBack();
  await eventually(async () => [await linksOn(page), await scrollOf(page)], [await live(), scroll]);
  await crowd.end("a1", "b1");
  await eventually(() => linksOn(page), await live());
});

test("a profile charts every match, shows the running one, and keeps its place", async (t) => {
  const [server, crowd] = await crowdedServer(t);
  await crowd.beat("rival0", "ada", "MODE_DUEL");
  await crowd.beat("rival1", "ada", "MODE_DUEL");
  for (let rival = 0; rival < 60; rival++) await crowd.beat("ada", `rival${rival}`);
  const id = await crowd.start("ada", "bo");
  const { ratings } = await server.get("players/ada");
  const ratingIn = (mode) => Math.round(ratings.find((rating) => rating.mode === mode).value);

  const profile = await newProfile(t);
  await profile.route("**/history/**", (route) =>
    route.continue({ url: route.request().url().replace("limit=2000", "limit=25") }),
  );
  const page = await openTab(profile, `${server.url}#/player/ADA`);
  await sees(page, `From 1500 to ${ratingIn("MODE_BATTLE")} in 60 rated matches`);
  assert.equal((await linksOn(page))[0], `#/watch/${id}`);
  assert.match(await page.locator("a.row").first().textContent(), /^Livebo/);

  const duels = `From 1500 to ${ratingIn("MODE_DUEL")} in 2 rated matches`;
  await page.getByRole("radio", { name: "Duel" }).check();
  await sees(page, duels);
  await crowd.end("ada", "bo");
  await press(page, "Show more");
  const played = (await server.get("players/ada?limit=200")).matches;
  const replays = played.map(({ match }) => `#/replay/${match.id}`);
  await eventually(() => linksOn(page), replays);

  const scroll = await leaveBy(page, page.locator("a.row").nth(55));
  await sees(page, "ada wins");
  await page.goBack();
  await eventually(async () => [await linksOn(page), await scrollOf(page)], [replays, scroll]);
  await sees(page, duels);
});

test("a history of 50,000 matches is drawn whole with few points, and never in part", async (t) => {
  const [server, crowd] = await crowdedServer(t);
  await crowd.beat("ada", "bo");
  const total = 50_000;
  const ratingAfter = (match) => (match === 31_337 ? 2390 : 1500 + (match % 7) + match / 500);
  let failsAt = 4000;
  const profile = await newProfile(t);
  await profile.route("**/history/**", (route) => {
    const newest = Number(new URL(route.request().url()).searchParams.get("page") ?? total);
    if (newest === failsAt) return route.abort();
    const changes = Array.from({ length: 2000 }, (_, age) => ({
      mode: "MODE_BATTLE",
      before: ratingAfter(newest - age - 1),
      after: ratingAfter(newest - age),
    }));
    return route.fulfill({ json: { changes, nextPage: newest > 2000 ? `${newest - 2000}` : "" } });
  });
  const page = await openTab(profile, `${server.url}#/player/ada`);
  await sees(page, "The history did not load.");
  assert.equal(await page.locator(".chart").count(), 0);

  failsAt = null;
  await press(page, "Try again");
  await sees(page, "From 1500 to 1606 in 50,000 rated matches");
  const heights = await page
    .locator("polyline")
    .evaluate(({ points }) => [...points].map(({ y }) => y));
  assert(heights.length <= 1602, `${heights.length} points`);
  assert.equal(Math.round(Math.min(...heights)), 11, "the one peak, on a scale of 1500 to 2500");
});
