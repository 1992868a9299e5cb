// Taking a name without losing it, and what the page says of a token.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  challengeLink,
  chooseRules,
  eventually,
  follow,
  inPlay,
  isCalled,
  LAN_HOST,
  newProfile,
  openTab,
  pasteToken,
  press,
  profileWithoutStorage,
  resign,
  sees,
  signOut,
  takeName,
  tokenOn,
  visit,
} from "./support/browser.js";
import { connectPeer, peerJoins } from "./support/peer.js";
import { startServer } from "./support/programs.js";

/** While `line.loses` is set, no answer reaches the page: it is "dropped" or "kept" waiting. */
async function faultyLine(profile, loses) {
  const line = { loses, hellos: [], lostTokens: [] };
  await profile.routeWebSocket(/\/ws$/, (socket) => {
    const upstream = socket.connectToServer();
    socket.onMessage((frame) => {
      const { hello } = JSON.parse(frame);
      if (hello) line.hellos.push(hello);
      upstream.send(frame);
    });
    upstream.onMessage((frame) => {
      if (!line.loses) return socket.send(frame);
      const [{ welcome }] = JSON.parse(frame).messages;
      if (welcome) line.lostTokens.push(welcome.token);
      if (line.loses === "dropped") socket.close();
    });
  });
  return line;
}

async function askFor(page, name) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await press(page, "Take it");
}

const storedIn = (page) => page.evaluate(() => JSON.stringify({ ...localStorage }));

const newToken = async (server, name) => /tb_\w+/.exec(await server.operate("new-token", name))[0];

test("a name whose welcome is lost is finished by itself, over plain http", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t);
  const line = await faultyLine(profile, "dropped");
  const page = await openTab(profile, `http://${LAN_HOST}:${server.port}/#/account`);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await askFor(page, "ada");
  await sees(page, "Taking the name ada. The connection was lost. This page keeps trying.");
  line.loses = null;
  await sees(page, "You are ada");
  assert.equal(await tokenOn(page), line.lostTokens[0]);

  const { registrationKey } = line.hellos[0];
  assert(registrationKey.length >= 32);
  assert(!(await storedIn(page)).includes(registrationKey), "the key goes once the token is here");
});

test("a reload or a second tab finishes taking a name", async (t) => {
  const server = await startServer(t);
  const comebacks = {
    ada: (page) => page.reload(),
    bo: (page) => openTab(page.context(), `${server.url}#/leaderboard`),
  };
  for (const [name, comeBack] of Object.entries(comebacks)) {
    const profile = await newProfile(t);
    const line = await faultyLine(profile, "kept");
    const page = await openTab(profile, `${server.url}#/account`);
    await askFor(page, name);
    await eventually(() => line.lostTokens.length > 0, true);
    line.loses = null;
    await comeBack(page);
    for (const tab of profile.pages()) await isCalled(tab, name);
    assert.equal(await tokenOn(page), line.lostTokens[0]);
  }
});

test("trying other names does not lose the first, and a refused one is not kept", async (t) => {
  const server = await startServer(t);
  await connectPeer(t, server, { name: "cy" });
  const profile = await newProfile(t);
  const line = await faultyLine(profile, "kept");
  const page = await openTab(profile, `${server.url}#/account`);
  await askFor(page, "Ada");
  await eventually(() => line.lostTokens.length > 0, true);
  line.loses = null;
  await askFor(page, "cy");
  await sees(page, "The name cy is taken.");
  await askFor(page, "bo");
  await sees(page, "You are bo");
  await sees(page, "Finish taking Ada");
  assert.equal(await page.getByRole("button", { name: /^Finish taking/ }).count(), 1);

  await signOut(page);
  await page.reload();
  await sees(page, "Finish taking Ada");
  await askFor(page, "aDA");
  await sees(page, "You are Ada");
  assert.equal(await tokenOn(page), line.lostTokens[0]);
});

test("the page says whether the token is stored, in forms that a password manager knows", async (t) => {
  const server = await startServer(t);
  const fieldsOn = (page) =>
    page
      .locator("form:has([type=password]):has(button:not([type])) input")
      .evaluateAll((all) => all.map((each) => [each.autocomplete, each.value, each.readOnly]));

  const profile = await profileWithoutStorage(t);
  await profile.addInitScript(() => {
    if (!navigator.credentials) return;
    navigator.credentials.store = async ({ id, password }) => (window.offered = [id, password]);
  });
  const page = await openTab(profile, `${server.url}#/account`);
  await sees(page, "This browser does not let the page store anything.");
  await takeName(page, "ada");
  await sees(page, "This browser did not let the page store your token.");
  assert.doesNotMatch(await page.locator("main").textContent(), /has stored it/);
  const token = await tokenOn(page);
  await page.getByLabel("Token").fill("a manager's own suggestion");
  assert.deepEqual(await fieldsOn(page), [
    ["username", "ada", false],
    ["new-password", token, false],
  ]);
  await press(page, "Save as a password");
  await sees(page, "If nothing offered to save it");
  assert.deepEqual(await page.evaluate(() => window.offered), ["ada", token]);
  assert.equal(page.url(), `${server.url}#/account`);
  await follow(page, "Leaders");
  await follow(page, "This browser has not stored your token. Keep a copy");

  const other = await visit(t, `${server.url}#/account`);
  await eventually(
    () => fieldsOn(other),
    [
      ["username", "", false],
      ["current-password", "", false],
    ],
  );
  await pasteToken(other, token);
  await sees(other, /This browser has stored it, .* Safari/);
  assert.equal(await other.locator("main .problem").count(), 0);
});

test("a token that dies during a match is called dead in every tab, and a new one plays on", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await takeName(page, "ada");
  const tab = await openTab(page.context(), `${server.url}#/account`);
  await page.goto(`${server.url}#/`);
  await peerJoins(t, server, await challengeLink(page));
  await inPlay(page);

  const token = await newToken(server, "ada");
  await sees(page, "The token of ada is dead");
  await sees(tab, "The token of ada is dead");
  await tab.reload();
  await sees(tab, "The token of ada is dead");
  await follow(page, "Change your name or token");
  await pasteToken(page, token);
  await inPlay(page);
  await sees(tab, "You are ada");
  assert.equal(await tokenOn(tab), token);
});

test("a token that dies while the page is away or at a result is called dead", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await takeName(page, "ada");
  await press(page, "Check the token");
  await sees(page, "The server takes this token.");

  let token = await newToken(server, "ada");
  await press(page, "Check the token");
  await sees(page, "The token of ada is dead");
  await pasteToken(page, token);
  await sees(page, "You are ada");

  token = await newToken(server, "ada");
  await press(page, "Use another token");
  await page.keyboard.type(`${token}\n`);
  await eventually(() => page.getByLabel("Token").count(), 1);
  assert.equal(await tokenOn(page), token);

  token = await newToken(server, "ada");
  await page.goto(`${server.url}#/`);
  await press(page, "Quick match");
  await sees(page, "The token of ada is dead");
  await follow(page, "Sign in");
  await pasteToken(page, token);
  await sees(page, "You are ada");

  await page.goto(`${server.url}#/`);
  await chooseRules(page, { mode: "Race" });
  await press(page, "Play the bot");
  await inPlay(page);
  await resign(page);
  await sees(page, "You lose");
  await newToken(server, "ada");
  await follow(page, "The token of ada is dead. See what you can do");
  await sees(page, "Another token");
});

test("a deleted name can be taken again, and a banned one is kept until the ban is lifted", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await takeName(page, "ada");
  await server.operate("delete-player", "ada");
  await page.reload();
  await sees(page, "The token of ada is dead");
  await askFor(page, "ada");
  await sees(page, "You are ada");
  const token = await tokenOn(page);

  await page.goto(`${server.url}#/`);
  await challengeLink(page);
  await server.operate("ban", "ada");
  await sees(page, "ada is banned");
  await follow(page, "Change your name or token");
  const questions = [];
  page.once("dialog", (dialog) => questions.push(dialog.message()) && dialog.dismiss());
  await askFor(page, "bo");
  assert.match(questions[0], /will forget the token of ada/);

  await server.operate("unban", "ada");
  await press(page, "Check the token");
  await sees(page, "You are ada");
  assert.equal(await tokenOn(page), token);
});
