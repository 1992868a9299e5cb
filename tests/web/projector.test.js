// The projector's screen, the bracket, and the feed that both draw from.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  eventually,
  LAN_HOST,
  newProfile,
  openTab,
  press,
  sees,
  SMALL_PHONE,
  takeName,
  tokenOn,
  visit,
} from "./support/browser.js";
import { FOR_A_CROWD } from "./support/crowd.js";
import { gatherField } from "./support/field.js";
import { LONG_BATTLE } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import { startProxy } from "./support/proxy.js";

const SCREEN = { viewport: { width: 1280, height: 720 } };

const textsOf = (page, selector) => page.locator(selector).allTextContents();

const namesInPlay = async (page) => (await textsOf(page, ".arena.in-play .name")).sort();

const numbered = (count, stem = "p") =>
  Array.from({ length: count }, (_, index) => stem + String(index).padStart(2, "0"));

/** Gives the page's open WebSockets, and each hello that it has sent. */
function watchSockets(page) {
  const seen = { open: new Set(), hellos: [] };
  page.on("websocket", (socket) => {
    seen.open.add(socket);
    socket.on("close", () => seen.open.delete(socket));
    socket.on("framesent", ({ payload }) =>
      seen.hellos.push(...[JSON.parse(payload).hello ?? []].flat()),
    );
  });
  return seen;
}

/** Runs in the page. Whatever is off the screen, outside its match, or cut short. */
function misfits() {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const faults = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["it scrolls"] : [];
  const texts = ".one-line, .name, .tie-name, .wrapping, .score";
  for (const part of document.querySelectorAll(`#projector :is(${texts}, .board, .gauge, li)`)) {
    const box = part.getBoundingClientRect();
    const frame = part.closest(".screen-card, #projector").getBoundingClientRect();
    const isOutside = ["left", "top"].some((edge) => box[edge] < frame[edge] - 1);
    const isBeyond = ["right", "bottom"].some((edge) => box[edge] > frame[edge] + 1);
    const hiddenLines =
      (part.scrollHeight - part.clientHeight) / parseFloat(getComputedStyle(part).fontSize);
    const isCut =
      part.matches(texts) && (part.scrollWidth > part.clientWidth + 1 || hiddenLines > 0.5);
    if (box.width > 0 && (isOutside || isBeyond || isCut)) {
      faults.push(`${part.className} "${part.textContent.slice(0, 20)}"`);
    }
  }
  return faults;
}

/** Runs in the page. The drawn QR code's modules, without its margin. */
function modulesDrawn(code) {
  const path = code.querySelector("path");
  const places = Array.from({ length: code.viewBox.baseVal.width - 8 }, (_, index) => index + 4.5);
  return places.map((y) => places.map((x) => Number(path.isPointInFill({ x, y }))).join(""));
}

test("the screen goes from the invitation to the winners untouched, and only as guests", async (t) => {
  const server = await startServer(t);
  const title = "<b>Кубок</b> & 大会";
  const field = await gatherField(t, server, { format: "SWISS", rounds: 2, title });
  const profile = await newProfile(t, SCREEN);
  await profile.clock.install();
  const page = await profile.newPage();
  const sockets = watchSockets(page);
  await page.goto(server.url);
  await takeName(page, "ann");
  const token = await tokenOn(page);
  await page.goto(`${server.url}#/t/${field.id}`);
  await press(page, "Enter");
  await eventually(async () => (await field.get()).entrants, 1);

  // The tab lets go of the player's connection, and does not take it again when it is loaded.
  await page.goto(server.url + field.route);
  await sees(page, "1 player has entered");
  await eventually(() => sockets.open.size, 1);
  await field.reconnect("ann", token);
  sockets.hellos.length = 0;
  sockets.open.clear();
  await page.reload();
  await sees(page, "when the host says");
  assert.equal(await page.locator("h1").textContent(), title);
  await sees(page, "Only this computer can reach this address");
  const link = encodeURIComponent(`${server.url}#/t/${field.id}`);
  await page.locator(".qr-code path").waitFor();
  assert.deepEqual(
    await page.locator(".qr-code").evaluate(modulesDrawn),
    (await server.get(`qr?text=${link}`)).rows,
  );
  for (const name of ["bob", "cy", "di"]) await field.enter(name);
  await eventually(() => textsOf(page, ".screen-entrants li"), ["di", "cy", "bob", "ann"]);

  await field.manage("START");
  await eventually(() => namesInPlay(page), ["ann", "bob", "cy", "di"]);
  await sees(page, "Round 1 of 2");
  await field.manage("HOLD");
  const [[first, second], [third, fourth]] = (await field.get()).current.map(({ players }) =>
    players.map(({ name }) => name),
  );
  await field.resign(second);
  await sees(page, `${first} wins`);
  await field.resign(fourth);
  await sees(page, `${fourth} resigned.`);
  await profile.clock.fastForward(5000);
  await sees(page, "Results: Round 1");
  await sees(page, "The host is holding the next round");
  await eventually(() => textsOf(page, "li .screen-points"), ["1", "1", "0", "0"]);
  await eventually(() => sockets.open.size, 1);

  await field.manage("RESUME");
  await sees(page, "Round 2 of 2");
  await field.resign(third);
  await field.resign(fourth);
  await sees(page, "Finished");
  await profile.clock.fastForward(7000);
  await eventually(() => textsOf(page, ".screen-winner"), [`${first} wins`]);
  const { standings } = await field.get();
  assert.deepEqual(
    await textsOf(page, ".screen-podium .name"),
    standings.filter(({ rank }) => rank <= 3).map(({ player }) => player.name),
  );
  await eventually(() => sockets.open.size, 0);
  assert(sockets.hellos.length >= 3);
  assert(sockets.hellos.every((hello) => hello.token !== token));
});

test("a finished match gives way to the next, and the screen outlives a silence and a restart", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const names = numbered(10);
  const field = await gatherField(t, server, { format: "ROUND_ROBIN" }, names);
  await field.manage("START");
  await Promise.all(names.map(field.inPlay));
  const pairs = (await field.get()).current.map(({ players }) => players.map(({ name }) => name));

  const profile = await newProfile(t, SCREEN);
  await profile.clock.install();
  const page = await profile.newPage();
  const sockets = watchSockets(page);
  await page.goto(proxy.url.replace("127.0.0.1", LAN_HOST) + field.route);
  await eventually(() => namesInPlay(page), pairs.slice(0, 4).flat().sort());
  await field.resign(pairs[0][0]);
  await sees(page, `${pairs[0][1]} wins`);
  await profile.clock.fastForward(5000);
  const playing = pairs.slice(1).flat().sort();
  await eventually(() => namesInPlay(page), playing);
  await eventually(() => sockets.open.size, 5);

  proxy.goSilent();
  await profile.clock.runFor(5500);
  await sees(page, "This screen keeps trying");
  await server.stop("SIGKILL");
  await server.start();
  proxy.comeBack();
  for (const name of playing) await field.reconnect(name);
  await field.resign(pairs[1][0]);
  await eventually(async () => (await textsOf(page, "li .screen-points")).join(""), "1100000000");
  await eventually(() => namesInPlay(page), pairs.slice(2).flat().sort());
  await eventually(() => sockets.open.size, 4);
  assert.equal(await page.locator(".troubled").count(), 0);

  await field.reconnectHost();
  await field.manage("CANCEL");
  await sees(page, "The host has cancelled this tournament.");
  await eventually(() => sockets.open.size, 0);
  await page.evaluate(() => (location.hash = "#/t/NOSUCHID/screen"));
  await sees(page, "Not found");
  await page.evaluate(() => (location.hash = "#/"));
  await eventually(() => sockets.open.size, 0);
});

test("every mode fits, with the longest names and title and the largest board", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, SCREEN);
  const cases = [
    ["MODE_BATTLE", "KNOCKOUT", 8, "W".repeat(80), { firstTo: 3 }],
    ["MODE_RACE", "SWISS", 4, "大会".repeat(40), {}],
    ["MODE_DUEL", "ARENA", 2, "بطولة ".repeat(13).trim(), {}],
  ];
  for (const [mode, format, count, title, more] of cases) {
    const rules = { ...LONG_BATTLE, mode, boardSize: 8 };
    const names = numbered(count, `${"W".repeat(17)}${count}`);
    const field = await gatherField(t, server, { format, title, rules, ...more }, names);
    await page.goto(server.url + field.route);
    await sees(page, `${count} players have entered`);
    await eventually(() => page.evaluate(misfits), []);
    await field.manage("START");
    await eventually(() => namesInPlay(page), names);
    for (const [width, height] of [
      [1920, 1080],
      [1024, 768],
      [1280, 590],
    ]) {
      await page.setViewportSize({ width, height });
      await eventually(() => page.evaluate(misfits), []);
    }
  }
});

/** Runs in the page. Draws the bracket as the whole view. */
async function drawBracket([tournament, pairings, options]) {
  const { bracket } = await import("./ui/bracket.js");
  document.querySelector("main > div").replaceChildren(bracket(tournament, pairings, options));
}

test("a bracket has its seeds, byes, forfeits and scores, and the winners known so far", async (t) => {
  const server = await startServer(t);
  const field = await gatherField(t, server, { format: "KNOCKOUT", firstTo: 2 }, numbered(6));
  await field.manage("START");
  const { standings } = await field.get();
  const seeded = (seed) => standings.find((standing) => standing.seed === seed);
  const [one, two, three, four, five, six] = [1, 2, 3, 4, 5, 6].map((n) => seeded(n).player.name);
  await field.resign(four);
  await field.inPlay(four);
  await field.manage("REMOVE", seeded(6).entrant);
  await field.inPlay(three);

  const page = await visit(t, server.url, SMALL_PHONE);
  await sees(page, "Quick match");
  const { pairings } = await server.get(`tournaments/${field.id}/pairings`);
  const options = { links: true, highlight: seeded(3).entrant };
  const tournament = await field.get();
  await page.evaluate(drawBracket, [tournament, pairings, options]);
  const unknown = "Not known yet";
  assert.deepEqual(await textsOf(page, ".tie-side"), [
    ...[`1${one}`, "Bye", `4${four}0`, `5${five}1`, `2${two}`, "Bye", `3${three}✓`, `6${six}FF`],
    ...[`1${one}`, unknown, `2${two}0`, `3${three}0`],
    ...[unknown, unknown],
  ]);
  assert.deepEqual(await textsOf(page, ".own > .tie-name"), [three, three]);
  assert.deepEqual(
    await page.locator(".tie.live").evaluateAll((ties) => ties.map(({ hash }) => hash)),
    [four, three].map((name) => `#/watch/${field.peers.get(name).status.matchId}`),
  );

  await field.leave(one);
  await page.evaluate(drawBracket, [await field.get(), pairings, { firstRound: 2 }]);
  assert.equal((await textsOf(page, ".tie-side"))[0], `1${one}Left`);

  await page.evaluate(drawBracket, [{ ...tournament, rounds: 8 }, [], {}]);
  assert.equal(await page.locator(".tie").count(), 255);
  const widths = await page.evaluate(() =>
    ["html", ".bracket"].map((selector) => document.querySelector(selector).scrollWidth),
  );
  assert(widths[0] === 320 && widths[1] > 1000, `${widths}`);
});

test("the feed fetches a small field's lists by itself, and a large one's only when asked", async (t) => {
  const server = await startServer(t, FOR_A_CROWD);
  const names = numbered(66);
  const field = await gatherField(t, server, { format: "SWISS" }, names.slice(0, 21));
  const profile = await newProfile(t);
  await profile.clock.install();
  const page = await openTab(profile, server.url);
  await page.evaluate(async (id) => {
    const { TournamentFeed } = await import("./net/tournament-feed.js");
    window.feed = new TournamentFeed(id, new AbortController().signal, { standings: true });
  }, field.id);
  const counts = () =>
    page.evaluate(() => [window.feed.tournament?.entrants, window.feed.standings.length]);
  await eventually(counts, [21, 21]);

  await Promise.all(names.slice(21, 65).map(field.enter));
  await eventually(async () => (await counts())[0], 65);
  let requests = 0;
  page.on("request", (request) => (requests += request.url().includes("/tournaments/")));
  await field.enter(names[65]);
  await eventually(async () => (await counts())[0], 66);
  await profile.clock.runFor(2000);
  await page.evaluate(() => window.feed.refresh());
  await eventually(counts, [66, 66]);
  assert.equal(requests, 1);
});
