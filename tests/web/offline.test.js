// Installing the page, and its service worker: without a server, through an upgrade, and after a rollback.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import {
  ARROWS,
  boardOn,
  eventually,
  follow,
  LAN_HOST,
  lastingProfile,
  newProfile,
  openTab,
  sees,
  sumOf,
  visit,
} from "./support/browser.js";
import { atEnd, startServer } from "./support/programs.js";
import { startProxy } from "./support/proxy.js";
import { chooseFile, seededRun } from "./support/run-files.js";

const HOME = "Quick match";
const OFFLINE = "No connection to the server";
const VERSION_TAG = /<meta name="tilebout-version" content="(\w+)"/;

/** Waits until the worker knows the tab, which is the last step of installing it. */
const isInstalled = (page) =>
  eventually(
    () =>
      page.evaluate(async () => {
        const [store] = await caches.keys();
        return !!store && (await (await caches.open(store)).keys()).length > 0;
      }),
    true,
  );

/** That is for the module that starts the worker, a second after the load. */
const hasMadeItsLastRequest = (page) =>
  eventually(
    () =>
      page.evaluate(() =>
        performance.getEntriesByType("resource").some(({ name }) => name.endsWith("/install.js")),
      ),
    true,
  );

async function installedAt(t, url) {
  const page = await visit(t, url);
  await isInstalled(page);
  return page;
}

/** As the browser does when a worker has been idle for half a minute. */
async function stopWorker(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.stopAllWorkers");
  await session.detach();
}

/** A web server in front of the real one. `answer` may change the status, headers and text. */
async function startFront(t, server) {
  const front = { answer: (_path, reply) => reply };
  const listener = createServer(async ({ url }, response) => {
    const real = await fetch(server.url + url.slice(1));
    const kept = ["content-type", "content-security-policy", "cache-control"];
    const headers = Object.fromEntries(kept.map((name) => [name, real.headers.get(name)]));
    const reply = front.answer(url, { status: real.status, headers, text: await real.text() });
    response.writeHead(reply.status, reply.headers).end(reply.text);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => {
    listener.close();
    listener.closeAllConnections();
  });
  return Object.assign(front, { url: `http://127.0.0.1:${listener.address().port}/` });
}

const badGateway = () => ({ status: 502, headers: {}, text: "Bad gateway" });

/** The answers of a newer release, which has other words on the home page and in practice. */
async function newerRelease(server) {
  const [, version] = VERSION_TAG.exec(await (await fetch(server.url)).text());
  return (_path, reply) => ({
    ...reply,
    text: reply.text
      .replaceAll(version, "newer")
      .replaceAll(HOME, "Newer match")
      .replaceAll("Sets no record", "Newer practice"),
  });
}

test("Chromium finds the page installable under a prefix, with icons of the sizes that it names", async (t) => {
  const proxy = await startProxy(t, await startServer(t), { prefix: "/games" });
  const page = await openTab(await lastingProfile(t), proxy.url);
  await isInstalled(page);
  const session = await page.context().newCDPSession(page);
  assert.deepEqual(await session.send("Page.getInstallabilityErrors"), {
    installabilityErrors: [],
  });
  const { errors, data, manifest } = await session.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl], [[], proxy.url]);

  const forApple = await page.locator("link[rel=apple-touch-icon]").getAttribute("href");
  for (const { src, sizes } of [...JSON.parse(data).icons, { src: forApple, sizes: "180x180" }]) {
    const response = await fetch(proxy.url + src);
    const png = Buffer.from(await response.arrayBuffer());
    assert.equal(response.headers.get("content-type"), "image/png");
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
});

test("after one visit, practice and files work with the server gone, and the page comes back by itself", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server, { prefix: "/games" });
  const page = await installedAt(t, proxy.url);
  await page.evaluate(() => fetch("api/v1/live"));
  await server.stop("SIGKILL");
  await stopWorker(page);
  await page.goto(`${proxy.url}#/open`);
  await chooseFile(page, seededRun("2x4").replay);
  await sees(page, "Verified: every tile");

  const later = await page.context().newPage();
  const response = await later.goto(`${proxy.url}?from=home-screen`);
  assert.match(response.headers()["content-security-policy"], /require-trusted-types-for/);
  await sees(later, OFFLINE);
  await assert.rejects(
    later.evaluate(() => fetch("api/v1/live")),
    /Failed to fetch/,
  );
  await stopWorker(later);
  await follow(later, "Practice");
  const before = sumOf(await boardOn(later));
  for (const key of ARROWS) await later.keyboard.press(key);
  assert(sumOf(await boardOn(later)) > before);

  await later.goBack();
  await sees(later, OFFLINE);
  await server.start();
  await sees(later, HOME);
});

test("a silent link gives the copy too", async (t) => {
  const proxy = await startProxy(t, await startServer(t));
  const page = await installedAt(t, proxy.url);
  proxy.goSilent();
  await page.reload();
  await sees(page, OFFLINE);
  proxy.comeBack();
  await sees(page, HOME);
});

test("the first load after an upgrade is the new page, and no tab mixes two versions", async (t) => {
  const server = await startServer(t);
  const front = await startFront(t, server);
  const newer = await newerRelease(server);
  const old = await installedAt(t, front.url);
  front.answer = badGateway;
  const fromCopy = await openTab(old.context(), front.url + "#/nowhere");
  await sees(fromCopy, "No such page");

  // For now the browser is kept from updating the worker.
  front.answer = (path, reply) =>
    path === "/service-worker.js" ? badGateway() : newer(path, reply);
  await old.goto(`${front.url}#/practice`);
  await sees(old, "Sets no record");
  const page = await openTab(old.context(), front.url);
  await sees(page, "Newer match");
  front.answer = badGateway;
  await page.goto(`${front.url}#/practice`);
  await sees(page, "That did not load");

  // A request that wakes the old worker just as the new one is to take over makes Chromium put that
  // off until the old one is idle, and it lets none fall idle while a test is attached.
  for (const tab of [fromCopy, page]) await hasMadeItsLastRequest(tab);
  await fromCopy.evaluate(() => {
    navigator.serviceWorker.oncontrollerchange = () => (window.hasNewWorker = true);
  });
  front.answer = newer;
  await eventually(
    () =>
      fromCopy.evaluate(async () => {
        await (await navigator.serviceWorker.ready).update().catch(() => {});
        return window.hasNewWorker;
      }),
    true,
  );
  await fromCopy.goto(`${front.url}#/practice`);
  await sees(fromCopy, "That did not load");
  front.answer = badGateway;
  await page.reload();
  await sees(page, "Newer practice");
});

test("a full server's answer is shown, and a release with no worker removes it", async (t) => {
  const front = await startFront(t, await startServer(t));
  const page = await installedAt(t, front.url);
  front.answer = () => ({ status: 503, headers: { refresh: "600" }, text: "the server is full" });
  await page.reload();
  await page.getByText("the server is full").waitFor();

  front.answer = (path, reply) => {
    if (/service-worker|install\.js/.test(path)) return { ...reply, status: 404, text: "" };
    return { ...reply, text: reply.text.replace(VERSION_TAG, "<meta") };
  };
  await page.reload();
  await sees(page, HOME);
  const workers = async () => (await navigator.serviceWorker.getRegistrations()).length;
  await eventually(() => page.evaluate(workers), 0);
});

test("over plain http on a local network there is no worker, and practice works", async (t) => {
  const server = await startServer(t);
  const page = await openTab(await newProfile(t), `http://${LAN_HOST}:${server.port}/#/practice`);
  assert.equal(await page.evaluate(() => "serviceWorker" in navigator), false);
  assert.equal((await boardOn(page)).filter(Boolean).length, 2);
});
