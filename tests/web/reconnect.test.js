// The page asks over HTTP before it opens a WebSocket.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  challengeLink,
  eventually,
  newProfile,
  NO_WORKER,
  openTab,
  press,
  sees,
  stopClock,
  visit,
} from "./support/browser.js";
import { startProxy } from "./support/proxy.js";
import { startServer } from "./support/programs.js";

const BACK_WITHIN_MS = 5000;

/** A page whose timers run only as the test says, so that a busy machine changes nothing. */
async function pageOnManualClock(t, url) {
  const profile = await newProfile(t, NO_WORKER);
  await profile.clock.install();
  await profile.addInitScript(() => {
    window.probes = { begun: 0, ended: 0 };
    const realFetch = fetch;
    window.fetch = (path, options) => {
      if (path !== "readyz") return realFetch(path, options);
      window.probes.begun++;
      return realFetch(path, options).finally(() => window.probes.ended++);
    };
  });
  const page = await openTab(profile, url);
  const sockets = [];
  page.on("websocket", (socket) => sockets.push(socket.url()));
  const probes = () => page.evaluate(() => window.probes);
  return { page, sockets, probes, pass: (ms) => profile.clock.runFor(ms) };
}

test("no WebSocket is opened while the server is away, and one within 5 s of its return", async (t) => {
  const server = await startServer(t);
  const { url } = await startProxy(t, server, { prefix: "/games/2048" });
  const { page, sockets, probes, pass } = await pageOnManualClock(t, url);
  const link = await challengeLink(page);
  await stopClock(page.context());

  await server.stop("SIGKILL");
  await sees(page, "This page keeps trying");
  for (let round = 0; round < 15; round++) {
    await pass(BACK_WITHIN_MS);
    await eventually(async () => {
      const { begun, ended } = await probes();
      return begun === ended;
    }, true);
  }
  await sees(page, "The server cannot be reached.");
  assert((await probes()).begun > 10);
  assert.equal(sockets.length, 1);

  await server.start();
  await pass(BACK_WITHIN_MS);
  await page.locator(".link-state:empty").waitFor({ state: "attached" });
  assert.equal(await page.getByLabel("Challenge link").inputValue(), link);
  assert.deepEqual(sockets, Array(2).fill(`${url.replace("http", "ws")}ws`));
});

test("a probe that hangs does not hold up the next, and one that is slow still counts", async (t) => {
  const server = await startServer(t);
  for (const answered of [1, 0]) {
    const { page, sockets, pass } = await pageOnManualClock(t, server.url);
    const held = [];
    await page.route("**/readyz", (route) => held.push(route));
    await stopClock(page.context());
    await press(page, "Quick match");
    await eventually(() => held.length, 1);
    await pass(BACK_WITHIN_MS);
    await eventually(() => held.length, 2);
    assert.equal(sockets.length, 0);
    await held[answered].continue();
    await eventually(() => sockets.length, 1);
    await page.close();
  }
});

test("a server that is not ready is waited for, but a proxy may hide /readyz", async (t) => {
  const page = await visit(t, (await startServer(t)).url, NO_WORKER);
  let sockets = 0;
  page.on("websocket", () => sockets++);
  let answer = { status: 503, json: { message: "the server is stopping" } };
  await page.route("**/readyz", (route) => route.fulfill(answer));
  await press(page, "Play the bot");
  await sees(page, "The server is stopping. This page keeps trying");
  answer = { status: 502, body: "<h1>Bad Gateway</h1>" };
  await sees(page, "The server answered with status 502.");
  assert.equal(sockets, 0);
  answer = { status: 403, body: "Forbidden" };
  await sees(page, "House bot 2");
});
