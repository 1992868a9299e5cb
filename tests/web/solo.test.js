// Playing a solo run in the page, and all that can come between.

import assert from "node:assert/strict";
import { test } from "node:test";

import { afterMove, runBoardNamed, seededSpawner, startRun } from "../../client/web/game/run.js";
import { slide } from "../../client/web/game/slide.js";
import {
  ARROWS,
  deceivedProfile,
  eventually,
  follow,
  hears,
  newProfile,
  openTab,
  press,
  sees,
  SMALL_PHONE,
  sumOf,
  visit,
} from "./support/browser.js";
import { connectPeer } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import { startProxy } from "./support/proxy.js";
import {
  AT_ANY_PACE,
  endedRunId,
  inRun,
  ownBoard,
  peerFinishes,
  peerPlays,
  playMove,
  playOut,
  pressAtOnce,
  visitAs,
} from "./support/runs.js";

const directionOf = (key) => `DIRECTION_${key.slice("Arrow".length).toUpperCase()}`;

const isNewDeal = async (page) => (await ownBoard(page)).filter(Boolean).length === 2;

test("tiles slide at once, and no key of a burst is lost", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await follow(page, "Play solo");
  await inRun(page);
  const dealt = await ownBoard(page);
  // More than the server lets wait, and too few to fill the board.
  const keys = [...ARROWS, ...ARROWS, ...ARROWS, "ArrowLeft"];
  const first = keys.map((key) => slide(dealt, directionOf(key))).find(({ changed }) => changed);
  const slidTo = first.destinations.filter((_, from) => dealt[from] > 0);
  assert.deepEqual((await pressAtOnce(page, keys)).sort(), slidTo.sort());

  await page.locator(".table[aria-busy=false]").waitFor();
  await press(page, "Give up");
  const replay = await server.get(`runs/${await endedRunId(page)}`);
  const spawner = seededSpawner(replay.seed, replay.entropy);
  let run = startRun(runBoardNamed("4x4"), spawner);
  for (const key of keys) run = afterMove(run, spawner, directionOf(key), 0) ?? run;
  assert.deepEqual([replay.moves.length, replay.board.cells], [run.moves, run.cells]);
  assert.deepEqual(await ownBoard(page), run.cells);
});

test("a guest plays a run to its end, is told their place, and starts again", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const page = await visit(t, `${server.url}#/solo`);
  await follow(page, "2×4");
  await eventually(async () => (await ownBoard(page)).length, 8);
  await playMove(page);
  await page.keyboard.press("b");
  await hears(page, /^Your board: (\w+ ){3}\w+; (\w+ ){3}\w+\. Score: \d+\. Time: /);
  await page.keyboard.press("r");
  await sees(page, /first move starts the timer|last run set a new best/);
  assert(await isNewDeal(page));

  await playOut(page);
  await sees(page, "Verified: every tile came from the committed seed.");
  await sees(page, "1st of all time");
  const { score, end } = await server.get(`runs/${await endedRunId(page)}`);
  assert.equal(end, "RUN_END_LOCKED");
  await hears(page, `${score.toLocaleString("en")} points from`);
  const best = (await server.get("records/2x4/score")).records[0].score.toLocaleString("en");
  await press(page, "Again");
  await inRun(page);
  assert(await isNewDeal(page));
  assert.equal(await page.locator(".run-mark").textContent(), best);

  await page.goto(`${server.url}#/solo/5x5`);
  await sees(page, "No such board");
  await follow(page, "Play solo");
  await page.waitForURL(/#\/solo\/2x4$/);
});

test("a run goes on after a reload, a crash, a silent link and a second tab", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const profile = await newProfile(t);
  const page = await openTab(profile, `${proxy.url}#/solo/3x4`);
  const goesOnFrom = async (tab, board) => {
    await inRun(tab);
    assert.deepEqual(await ownBoard(tab), board);
    return playMove(tab);
  };
  let board = await playMove(page);
  await page.reload();
  board = await goesOnFrom(page, board);

  await server.stop("SIGKILL");
  await sees(page, "Your run is kept");
  await server.start();
  board = await goesOnFrom(page, board);

  proxy.goSilent();
  await pressAtOnce(page, ARROWS);
  await sees(page, "The server does not answer.");
  proxy.comeBack();
  board = await goesOnFrom(page, board);

  const second = await openTab(profile, page.url());
  board = await goesOnFrom(second, board);
  await sees(page, "Playing elsewhere");
  await press(second, "Give up");
  await sees(second, "Verified");
  await press(page, "Play here");
  await sees(page, "from 5 moves");
  await sees(page, "Verified");
  assert.deepEqual(await ownBoard(page), board);
});

test("a long run comes from another device, with its splits, and is not given up unasked", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const ann = await connectPeer(t, server, { name: "ann" });
  const has64 = ({ cells }) => cells.cells.includes(64);
  await peerFinishes(ann, { board: "2x4" }, has64);
  const hasRoom = ({ cells }) => cells.cells.filter((value) => value === 0).length > 1;
  const long = await peerPlays(ann, { board: "4x4" }, (at) => at.moveCount >= 100 && hasRoom(at));
  const page = await visitAs(t, server, ann, "#/solo/4x4");
  await inRun(page);
  assert.deepEqual(await ownBoard(page), long.cells.cells);

  const question = "Give up this run for a new one?";
  await page.keyboard.press("r");
  await sees(page, question);
  await playMove(page);
  assert(!(await page.locator("main").getByText(question).isVisible()));
  await press(page, "New run");
  await sees(page, question);
  await page.keyboard.press("r");
  await eventually(() => isNewDeal(page), true);
  assert.equal((await server.get(`runs/${long.id}`)).moves.length, long.moveCount + 1);

  await follow(page, "2×4");
  const split = page.getByRole("listitem").filter({ hasText: /^64/ });
  await split.filter({ hasText: /^64\d:\d\d\.\d\dbest$/ }).waitFor();
  await eventually(async () => {
    await pressAtOnce(page, (await page.locator(".run-result").count()) ? ["r"] : ARROWS);
    return /^64\d:\d\d\.\d\d[+−]\d/.test(await split.textContent());
  }, true);
  await hears(page, /^64 in \d:\d\d\.\d\d/);
});

test("a tile that the seed does not give, or other entropy, is not verified", async (t) => {
  const server = await startServer(t);
  const lies = [
    [/("runDelta".*?"score":)\d+/, (_, start) => `${start}999`, "move 1 was not shown as"],
    [/"entropy":\s*"[^"]+"/, () => '"entropy":""', "the server did not use your entropy"],
  ];
  for (const [truth, lie, difference] of lies) {
    const profile = await deceivedProfile(t, (text) => text.replace(truth, lie));
    const page = await openTab(profile, `${server.url}#/solo`);
    await playMove(page);
    await press(page, "Give up");
    await sees(page, `Not verified: ${difference}`);
  }
});

test("a hold is said, and with no server practice is offered", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t);
  let toPage;
  await profile.routeWebSocket(/\/ws$/, (socket) => (toPage = socket).connectToServer());
  const hold = (held) => toPage.send(JSON.stringify({ messages: [{ runHold: { held } }] }));
  await profile.route("**/readyz", (route) => route.abort());
  const page = await openTab(profile, `${server.url}#/solo`);
  await sees(page, "No server");
  const offer = page.getByRole("link", { name: "Practice offline" });
  assert.equal(await offer.getAttribute("href"), "#/practice");

  await profile.unroute("**/readyz");
  const board = await playMove(page);
  hold(true);
  await sees(page, "The server cannot store moves just now.");
  await pressAtOnce(page, ARROWS);
  hold(false);
  assert(sumOf(await playMove(page)) > sumOf(board));
  await sees(page, "2 moves");
});

test("a run and a race fit the smallest phones, and a swipe moves", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const peer = await connectPeer(t, server, { name: "W".repeat(20) });
  const ghost = await peerFinishes(peer, { board: "4x4" }, ({ score }) => score > 0);
  const page = await visit(t, `${server.url}#/solo`, SMALL_PHONE);
  await inRun(page);
  const touch = await page.context().newCDPSession(page);
  const dealt = sumOf(await ownBoard(page));
  for (const [x, y] of [
    [60, 0],
    [-60, 0],
    [0, 60],
  ]) {
    const at = (share) => [{ x: 160 + share * x, y: 300 + share * y }];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(1) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await eventually(async () => sumOf(await ownBoard(page)) > dealt, true);

  const fits = async () => {
    for (const [width, height] of [
      [320, 520],
      [568, 280],
      [960, 600],
    ]) {
      await page.setViewportSize({ width, height });
      const measures = () => {
        const { scrollWidth, scrollHeight } = document.documentElement;
        const isLarge = document.querySelector(".near .board").clientWidth >= 200;
        return [scrollWidth, scrollHeight, isLarge];
      };
      await eventually(() => page.evaluate(measures), [width, height, true]);
    }
  };
  await fits();
  await page.goto(`${server.url}#/ghost/${ghost.id}`);
  await press(page, "Start the race");
  await playMove(page);
  await fits();
});
