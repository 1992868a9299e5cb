// What is tested in each browser other than Chromium: a link, a match, a reload, a replay, and
// practice with no server.
//
// The page's logic is the same in all of them. This looks for what an engine can get wrong: a missing
// feature, input, storage and layout. It is one visit, because starting a browser costs the most.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { ARROWS, eventually, sumOf } from "./browser.js";
import { isOpen, peerInvites } from "./peer.js";
import { startServer } from "./programs.js";

/** Long enough for an animation to end and be drawn. Only screenshots wait for it. */
const SETTLING_MS = 1000;

// The next five functions run in the page.

function collectFaults() {
  if (window.faults) return;
  window.faults = [];
  const note = (text) => window.faults.push(text);
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(String(reason)));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
}

/** WebKit scrolls to a focused element only when it next draws. */
async function scrollAfterDrawing() {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  return scrollY;
}

/** The middle of the control with that name, once a click there would reach it. */
function middleOf(name) {
  const control = [...document.querySelectorAll("button, a")].find(
    (each) => (each.getAttribute("aria-label") ?? each.textContent) === name && each.offsetWidth,
  );
  if (!control) return null;
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const middle = { x: x + width / 2, y: y + height / 2 };
  return control.contains(document.elementFromPoint(middle.x, middle.y)) ? middle : null;
}

/** Each board's cells, read from where its pieces are drawn. The player's own is first. */
function drawnBoards() {
  const tables = [...document.querySelectorAll(".table.near, .table.far")];
  tables.sort((a, b) => b.classList.contains("near") - a.classList.contains("near"));
  return tables.map((table) => {
    const field = table.querySelector(".field").getBoundingClientRect();
    const size = Math.sqrt(table.querySelectorAll(".socket").length);
    const cells = Array(size * size).fill(0);
    for (const piece of table.querySelectorAll(".piece:not(.leaving)")) {
      const { x, y, width } = piece.getBoundingClientRect();
      const [column, row] = [x - field.x, y - field.y].map((offset) => Math.round(offset / width));
      cells[row * size + column] = Number(piece.dataset.value);
    }
    return cells;
  });
}

/** The boards that are not square, or not wholly in view. */
function misplacedBoards() {
  return [...document.querySelectorAll(".table .board")]
    .filter((board) => getComputedStyle(board).visibility === "visible")
    .map((board) => board.getBoundingClientRect().toJSON())
    .filter(({ left, top, right, bottom, width, height }) => {
      const isInView = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      return !isInView || width < 80 || Math.abs(width - height) > 1;
    });
}

/** What a visitor does in a window of other-browsers.js. */
function visitorIn(window, browserName) {
  const noFaults = async () => assert.deepEqual(await window.evaluate(() => self.faults ?? []), []);
  const load = async (navigate) => {
    await noFaults();
    await navigate();
    await window.evaluate(collectFaults);
  };
  const text = () => window.evaluate(() => document.querySelector("main").innerText);
  return {
    noFaults,
    open: (url) => load(() => window.open(url)),
    reload: () => load(window.reload),
    boards: () => window.evaluate(drawnBoards),
    sees: (words) =>
      eventually(() => text().then((all) => (all.includes(words) ? words : all)), words),
    has: (selector) =>
      eventually(() => window.evaluate((s) => document.querySelector(s) && s, selector), selector),
    async press(name) {
      let middle;
      await eventually(async () => (middle = await window.evaluate(middleOf, name)) && name, name);
      await window.point(middle);
    },
    async photograph(name) {
      const folder = process.env.TILEBOUT_SCREENSHOTS;
      if (!folder) return;
      await sleep(SETTLING_MS);
      await writeFile(join(folder, `${browserName}-${name}.png`), await window.screenshot());
    },
  };
}

/** Each step needs those before it, so the first to fail ends the visit. */
export async function runShortSuite(t, browserName, window) {
  const server = await startServer(t, { "move-interval-ms": 0, "message-rate": 0 });
  const visitor = visitorIn(window, browserName);
  const step = async (name, body) => {
    let hasPassed = false;
    await t.test(name, async () => {
      await body();
      await visitor.noFaults();
      hasPassed = true;
    });
    assert(hasPassed, "the later steps were not run");
  };

  const peer = await peerInvites(t, server, {}, { rulesVersion: 2 });
  let seat;
  /** As the server has them. */
  const trueBoards = async () => {
    peer.send({ resync: {} });
    const { boards } = await peer.next("snapshot");
    return [boards[seat].cells, boards[1 - seat].cells];
  };
  const ownSum = async () => sumOf((await visitor.boards())[0]);

  await step("a link is made, and a friend's is opened, and accepted after a lesson", async () => {
    await visitor.open(server.url);
    await visitor.sees("Quick match");
    // The worker is installed only while the page has no connection, and a rematch later keeps one.
    await eventually(() => window.evaluate(() => !!navigator.serviceWorker.controller), true);
    await visitor.photograph("home");
    assert.equal(await window.evaluate(scrollAfterDrawing), 0);
    await visitor.press("Get a challenge link");
    await visitor.sees("Send this link to a friend");
    await visitor.photograph("link");
    const link = await window.evaluate(() => document.querySelector("main input").value);
    assert(await isOpen(t, server, link));
    await visitor.press("Cancel");
    await visitor.sees("Quick match");

    await visitor.open("about:blank");
    await visitor.open(server.url + peer.route);
    await visitor.sees(`${peer.name} invites you`);
    await visitor.photograph("invitation");
    await visitor.press("Learn");
    await visitor.sees("1 of 6");
    await window.press("ArrowLeft");
    await visitor.sees("2 of 6");
    await eventually(() => window.evaluate(misplacedBoards), []);
    await visitor.photograph("lesson");
    await visitor.press("Skip");
    await visitor.press("Accept");
    seat = 1 - (await peer.next("matchFound")).seat;
    await peer.next("snapshot");
    await visitor.has(".arena.in-play");
  });

  await step("keys and swipes play a match, which is drawn as the server has it", async () => {
    await eventually(visitor.boards, trueBoards);
    const { x, y } = await window.evaluate(() => {
      const { x, y, width } = document.querySelector(".table.near").getBoundingClientRect();
      return { x: x + width / 2, y: y + width / 2 };
    });
    const swipe = (way) => {
      const [dx, dy] = [Math.cos, Math.sin].map((part) => 60 * part((way * Math.PI) / 2));
      return window.point({ x, y }, { x: x + dx, y: y + dy });
    };
    for (const move of [(way) => window.press(ARROWS[way]), swipe]) {
      const before = await ownSum();
      let moves = 0;
      await eventually(async () => {
        await move(moves++ % 4);
        return moves >= 4 && (await ownSum()) > before;
      }, true);
      await eventually(visitor.boards, trueBoards);
    }
    await eventually(() => window.evaluate(misplacedBoards), []);
    await visitor.photograph("match");
  });

  await step("a reload returns to the match, whose seed is verified at its end", async () => {
    await visitor.press("Mute");
    await visitor.has(".mute[aria-pressed=true]");
    await visitor.reload();
    await visitor.has(".arena.in-play .mute[aria-pressed=true]");
    await eventually(visitor.boards, trueBoards);
    await visitor.press("Resign");
    await visitor.press("Yes, resign");
    await visitor.sees("Verified: every tile");
    await visitor.photograph("result");
  });

  await step("the replay leads to the same boards", async () => {
    const { matchId } = await peer.next("matchEnded");
    const { boards } = await server.get(`matches/${matchId}`);
    await visitor.press("Replay");
    await visitor.sees("What the seed check proves");
    await window.press("End");
    await eventually(
      visitor.boards,
      boards.map(({ cells }) => cells),
    );
    await visitor.photograph("replay");
  });

  await step("with the server gone, the page still opens and has practice", async () => {
    await visitor.open("about:blank");
    await visitor.open(server.url);
    await eventually(() => window.evaluate(() => !!navigator.serviceWorker.controller), true);
    await server.stop("SIGKILL");
    await visitor.reload();
    await visitor.sees("No connection to the server");
    await visitor.press("Practice");
    await visitor.press("2×4");
    await visitor.has(".tabs [aria-current][href$='2x4']");
    for (const key of ARROWS) await window.press(key);
    await visitor.has(".practice [aria-disabled=false]");
    const shape = await window.evaluate(() => {
      const { width, height } = document.querySelector(".board").getBoundingClientRect();
      return Math.round((100 * height) / width);
    });
    assert.equal(shape, 52);
    await visitor.photograph("practice");
  });
}
