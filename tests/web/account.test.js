// A player's own account: a second device, a new token, a download and deleting.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import {
  challengeLink,
  eventually,
  follow,
  inPlay,
  isCalled,
  linkInQrCode,
  newProfile,
  NO_WORKER,
  openTab,
  picture,
  playPeer,
  playRound,
  press,
  profileWithoutStorage,
  scrollsSideways,
  sees,
  SMALL_PHONE,
  takeName,
  tokenOn,
  visit,
} from "./support/browser.js";
import { fieldOf, gatherField } from "./support/field.js";
import { connectPeer } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import { AT_ANY_PACE, peerFinishes, peerPlays, playMove, visitAs } from "./support/runs.js";

async function named(t, server, name, profile) {
  const page = await openTab(profile ?? (await newProfile(t)), server.url);
  await takeName(page, name);
  return page;
}

/** The server gets each such request, and the page no answer. Gives the answers that were lost. */
async function loseAnswers(pageOrProfile, path) {
  const lost = [];
  await pageOrProfile.route(`**/api/v1/${path}`, async (route) => {
    const request = route.request();
    const headers = { authorization: request.headers().authorization ?? "" };
    const asked = fetch(request.url(), { method: "POST", body: request.postData(), headers });
    // A request may outlive its test's server.
    lost.push(await asked.then((answer) => answer.json()).catch(() => null));
    await route.abort().catch(() => {});
  });
  return lost;
}

async function replaceToken(page) {
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Replace the token");
}

test("a code signs a phone in once, with its runs, and a wrong or used one is refused", async (t) => {
  const server = await startServer(t);
  const laptop = await named(t, server, "ada");
  await press(laptop, "Show a code");
  const link = await linkInQrCode(laptop);
  const code = await laptop.locator(".sign-in-code b").textContent();
  assert.equal(link, `${server.url}#/sign-in/${code}`);
  assert.match(await laptop.getByRole("timer").textContent(), /^(10:00|9:\d\d)$/);
  await picture(laptop, "account");

  const phone = await visit(t, `${server.url}#/solo`, SMALL_PHONE);
  await playMove(phone);
  await phone.goto(`${server.url}#/account`);
  const type = async (typed) => {
    await phone.getByLabel("Sign-in code").fill(typed);
    await press(phone, "Go on");
  };
  await type("FFFF");
  await sees(phone, "A sign-in code has 12 letters and digits.");
  await picture(phone, "guest-phone");
  await type("FFFF FFFF FFFF");
  await press(phone, "Sign in");
  await sees(phone, "That code is wrong");
  await follow(phone, "Type another code");
  await type(code.toLowerCase().replaceAll("-", " "));
  await press(phone, "Sign in");
  await sees(phone, "You are ada");
  assert.equal(await tokenOn(phone), await tokenOn(laptop));
  assert.equal(phone.url(), `${server.url}#/account`);
  assert.equal((await server.get("runs?player=ada")).runs.length, 1);

  await phone.goto(link);
  await press(phone, "Replace ada");
  await sees(phone, "has been used");
  await isCalled(phone, "ada");
});

test("a code is not spent until the browser's own name is given up, and it runs out", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t, SMALL_PHONE);
  await profile.clock.install();
  const phone = await named(t, server, "ada", profile);
  await press(phone, "Show a code");
  const link = await linkInQrCode(phone);
  await press(phone, "Delete my account");
  assert.equal(await scrollsSideways(phone), false);
  await picture(phone, "account-phone");

  const other = await named(t, server, "bo", await newProfile(t, SMALL_PHONE));
  const tab = await openTab(other.context(), link);
  await sees(tab, "will forget the token of bo");
  await picture(tab, "sign-in-phone");
  await follow(tab, "Stay bo");
  await sees(tab, "You are bo");
  await tab.goBack();
  await press(tab, "Replace bo");
  await sees(other, "You are ada");

  await profile.clock.fastForward("10:01");
  await sees(phone, "The code has expired.");
  assert.equal(await phone.locator(".qr-code").count(), 0);
});

test("a sign-in whose answer is lost says so, and the browser keeps its name", async (t) => {
  const server = await startServer(t);
  const laptop = await named(t, server, "ada");
  await press(laptop, "Show a code");
  const other = await named(t, server, "bo", await newProfile(t, NO_WORKER));
  await loseAnswers(other, "sign-in");
  await other.goto(await linkInQrCode(laptop));
  await press(other, "Replace bo");
  await sees(other, "show a new code");
  await isCalled(other, "bo");
});

test("a new token signs out another device, and another tab plays on", async (t) => {
  const server = await startServer(t);
  const page = await named(t, server, "ada");
  const old = await tokenOn(page);
  const phone = await visitAs(t, server, { token: old, name: "ada" }, "#/account");
  const [tab] = await playPeer(t, server, { profile: page.context() });
  const reconnected = tab.waitForEvent("websocket");

  await replaceToken(page);
  await sees(page, "Your token is new.");
  assert.notEqual(await tokenOn(page), old);
  await reconnected;
  await phone.reload();
  await sees(phone, "The token of ada is dead");
  await assert.rejects(connectPeer(t, server, { token: old }));
  await inPlay(tab);
  await playRound(tab);
  await isCalled(tab, "ada");
});

test("a new token whose answer is lost is fetched after a reload, or by another tab", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t, NO_WORKER);
  const page = await named(t, server, "ada", profile);
  const tab = await openTab(profile, server.url);
  await challengeLink(tab);
  const lost = await loseAnswers(profile, "account/token");
  await replaceToken(page);
  await sees(page, "This page keeps trying.");
  await sees(tab, "Your token is being replaced.");
  await page.reload();
  await sees(page, "Replacing your token");
  await isCalled(tab, "ada");
  await page.close();

  await profile.unrouteAll({ behavior: "ignoreErrors" });
  await tab.locator("main").getByText("being replaced").waitFor({ state: "hidden" });
  await tab.locator("#account").click();
  assert.equal(await tokenOn(tab), lost[0].token);

  const lostAgain = await loseAnswers(profile, "account/token");
  await replaceToken(tab);
  await sees(tab, "This page keeps trying.");
  await tab.goto(`${server.url}healthz`);
  await profile.unrouteAll({ behavior: "ignoreErrors" });
  await tab.goto(`${server.url}#/account`);
  assert.equal(await tokenOn(tab), lostAgain[0].token);
});

test("a token is not replaced where its key cannot be stored, or once it is dead", async (t) => {
  const server = await startServer(t);
  const forgetful = await named(t, server, "ada", await profileWithoutStorage(t));
  await replaceToken(forgetful);
  await sees(forgetful, "a lost answer could cost you the name");
  await connectPeer(t, server, { token: await tokenOn(forgetful) });

  const page = await named(t, server, "bo");
  await server.operate("new-token", "bo");
  await replaceToken(page);
  await sees(page, "The token of bo is dead");
});

test("a download has every match, run and tournament, at no more than 50 requests a second", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const field = await gatherField(t, server, { format: "SWISS" });
  const entrants = fieldOf(t, server, field.id);
  await entrants.enter("ada");
  await entrants.leave("ada");
  const ada = entrants.peers.get("ada");
  for (let match = 0; match < 3; match++) {
    ada.send({ seek: { rules: { mode: "MODE_DUEL", timeLimitMs: 3_600_000 }, houseBotLevel: 1 } });
    await ada.resign();
  }
  const run = await peerFinishes(ada, { board: "4x4" }, ({ moveCount }) => moveCount === 12);
  await peerPlays(ada, { board: "3x3" }, () => true);

  const page = await visitAs(t, server, ada, "#/account", NO_WORKER);
  // Lists come two rows at a time, and one request fails.
  await page.route("**/api/v1/players/**", (route) =>
    route.continue({ url: route.request().url().replace("limit=200", "limit=2") }),
  );
  await page.route("**/api/v1/matches/*", (route) => route.abort(), { times: 1 });
  await page.evaluate(() => {
    const { fetch } = window;
    window.askedAt = [];
    window.fetch = (path, options) => {
      if (path.startsWith("api/")) window.askedAt.push(performance.now());
      return fetch(path, options);
    };
  });
  const downloading = page.waitForEvent("download");
  await press(page, "Download my data");
  await sees(page, /^\d of \d$/);
  const download = await downloading;
  await sees(page, "The file has 3 matches, 2 runs");

  assert.equal(download.suggestedFilename(), "tilebout-ada.json");
  const text = await readFile(await download.path(), "utf8");
  const file = JSON.parse(text);
  assert.equal(file.account.player.name, "ada");
  const ids = file.profile.matches.map(({ match }) => match.id);
  assert.equal(ids.length, 3);
  assert.deepEqual(
    file.matchReplays,
    await Promise.all(ids.map((id) => server.get(`matches/${id}`))),
  );
  assert.deepEqual(file.runReplays, [await server.get(`runs/${run.id}`)]);
  assert.deepEqual(
    file.tournaments.map(({ id }) => id),
    [field.id],
  );
  assert(!text.includes(ada.token));
  const times = await page.evaluate(() => window.askedAt);
  assert(times.slice(1).every((at, index) => at - times[index] >= 20));

  await page.route("**/api/v1/matches/*", () => {});
  await press(page, "Download my data");
  await press(page, "Stop");
  await sees(page, "Nothing was saved.");
});

test("deleting needs the name, reaches every tab, and survives a lost answer", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, NO_WORKER);
  const tab = await openTab(page.context(), server.url);
  for (const isAnswerLost of [false, true]) {
    await takeName(page, "Ada");
    await isCalled(tab, "Ada");
    if (isAnswerLost) await loseAnswers(page, "account/deletion");
    await press(page, "Delete my account");
    await page.keyboard.type("ad\n");
    assert(await page.getByRole("button", { name: "Delete for good" }).isDisabled());
    assert.equal((await server.get("players/Ada")).player.name, "Ada");

    await page.keyboard.type("a\n");
    await sees(page, "Ada is deleted.");
    await isCalled(tab, "Take a name");
    await eventually(async () => (await server.get("players/Ada")).code, "ERROR_CODE_NOT_FOUND");
  }
});
