// The lessons: what each teaches, who is offered one, and what takes over from it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Lesson } from "../../client/web/game/lesson.js";
import { eventBetween } from "../../client/web/game/position.js";
import { MODES } from "../../client/web/game/rules.js";
import { DIRECTIONS, isLocked } from "../../client/web/game/slide.js";
import { listenedTo, NOTES, plays } from "./support/audio.js";
import {
  accept,
  boardOn,
  challengeLink,
  eventually,
  follow,
  inPlay,
  newProfile,
  openTab,
  PHONE,
  press,
  profileWithoutStorage,
  resign,
  sees,
  visit,
} from "./support/browser.js";
import { peerInvites, peerJoins } from "./support/peer.js";
import { startServer } from "./support/programs.js";

/** Plays a lesson with no page. Gives what happened in each step, in words, and the last position. */
function playedThrough(name) {
  const mode = MODES.find((each) => each.name === name);
  const steps = [];
  let last;
  const lesson = new Lesson(mode, mode.lesson, (position) => {
    const event = last && eventBetween(last, position);
    last = position;
    if (!event) return;
    const { seat, direction, merged, ...stones } = event;
    const counts = Object.entries(stones).flatMap(([what, count]) => (count ? [what, count] : []));
    const words = [["you", "they"][seat], direction ? "move" : "get a stone", ...merged, ...counts];
    steps.at(-1).push(words.join(" "));
  });
  lesson.begin();
  while (lesson.step) {
    const [{ slide }, { nowMs }] = [lesson.step, lesson];
    steps.push([]);
    lesson.pass(3_600_000);
    assert.equal(lesson.nowMs, nowMs);
    for (const way of DIRECTIONS) if (way !== slide) assert(!lesson.play(way));
    assert(lesson.play(slide));
    assert(!lesson.play(slide));
    lesson.pass(3_600_000);
  }
  return { steps: steps.map((events) => events.join(", ")), last };
}

test("each lesson's moves do what its words say, and no time passes while it waits for one", () => {
  const basics = ["you move", "you move 4", "you move 8"];
  assert.deepEqual(playedThrough("Battle").steps, [
    ...basics,
    "you move 32 sent 2, they get a stone, they get a stone, they move 64 sent 3",
    "you move 32 cancelled 2, you get a stone",
    "you move 8 crushed 1",
  ]);
  assert.deepEqual(playedThrough("Race").steps, [
    ...basics,
    "you move 512, they move",
    "you move 1024, they move",
    "you move 4 2048",
  ]);
  const { steps, last } = playedThrough("Duel");
  assert.deepEqual(steps, [...basics, "you move 32, they move 64", "you move 128", "you move"]);
  assert(isLocked(last.boards[0]) && last.scores[0] > last.scores[1]);
});

const isOffered = async (page, words) => {
  await sees(page, /Quick match|invites you|Send this link/);
  const offers = page.locator(".lesson-offer p").filter({ visible: true });
  await eventually(
    async () => (await offers.allTextContents()).map((text) => text.split("?")[0]),
    words ? [words] : [],
  );
};

/** The parts of a lesson that are cut off, scrolled away or on top of each other. */
function misfits() {
  const parts = [
    ...document.querySelectorAll(".lesson :is(header > *, .says, .prompt > *, .plate, .board)"),
  ].filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isBad = (box, index) =>
    box.left < 0 ||
    box.top < 0 ||
    box.right > innerWidth ||
    box.bottom > innerHeight ||
    parts[index].scrollWidth > box.width + 1 ||
    boxes.some((other) => other !== box && overlap(box, other));
  const bad = parts.filter((_, index) => isBad(boxes[index], index));
  const { scrollHeight } = document.documentElement;
  return [
    ...bad.map((part) => part.outerHTML.slice(0, 80)),
    ...(scrollHeight > innerHeight ? ["scrolls"] : []),
  ];
}

const SMALLEST = [
  { width: 568, height: 280 },
  { width: 320, height: 520 },
];

async function fitsSmallScreens(page) {
  for (const size of SMALLEST) {
    await page.setViewportSize(size);
    await eventually(() => page.evaluate(misfits), []);
  }
}

/** Makes each move that the lesson asks for, to its end. The profile's clock is installed. */
async function followLesson(page, move) {
  for (let step = 1; step <= 6; step++) {
    await sees(page, `${step} of 6`);
    await fitsSmallScreens(page);
    await move(await page.locator(".prompt kbd").getAttribute("data-way"));
    await page.clock.fastForward(4000);
  }
  await page.locator(".prompt button").waitFor();
  await fitsSmallScreens(page);
}

const byKey = (page) => (way) => page.keyboard.press(`Arrow${way[0].toUpperCase()}${way.slice(1)}`);

async function bySwipe(page) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  return async (way) => {
    const [dx, dy] = { left: [-60, 0], right: [60, 0], up: [0, -60], down: [0, 60] }[way];
    await touch("touchStart", { x: 160, y: 380 });
    await touch("touchMove", { x: 160 + dx, y: 380 + dy });
    await touch("touchEnd");
  };
}

test("an invited newcomer learns battle by swipes while the link stays unused, and then accepts", async (t) => {
  const server = await startServer(t);
  const host = await peerInvites(t, server, {}, { rulesVersion: 2 });
  const profile = await listenedTo(await newProfile(t, { ...PHONE, viewport: SMALLEST[1] }));
  await profile.clock.install();
  const page = await openTab(profile, server.url + host.route);
  await isOffered(page, "New to 2048");
  // The guest that looking at the link has stored does not make them a returning player.
  await page.reload();
  await isOffered(page, "New to 2048");
  const { y, height } = await page.getByRole("button", { name: "Accept" }).boundingBox();
  assert(y + height <= 520);

  await press(page, "Learn");
  await sees(page, "Swipe left");
  await followLesson(page, await bySwipe(page));
  for (const sound of ["fired", "incoming", "landed"]) await plays(page, NOTES[sound]);
  assert(!host.heard.some(({ matchFound }) => matchFound));
  assert.deepEqual(host.status.challenge.waiting, []);

  await press(page, "To the invitation");
  await isOffered(page, null);
  await inPlay(await accept(page));
});

test("a lesson that is done or skipped is not offered again, and the home page still opens it", async (t) => {
  const profile = await newProfile(t);
  await profile.clock.install();
  const page = await openTab(profile, (await startServer(t)).url);
  const choose = (name) => page.getByRole("radio", { name }).check();
  await isOffered(page, "New to 2048");
  const size = page.viewportSize();
  await page.setViewportSize(SMALLEST[1]);
  const offer = await page.locator(".lesson-offer").boundingBox();
  assert(offer.y + offer.height <= SMALLEST[1].height, "a small phone shows the offer unscrolled");
  await page.setViewportSize(size);
  await press(page, "Learn");
  await sees(page, "Press the left arrow");
  const first = await boardOn(page, "near");
  await page.keyboard.press("ArrowUp");
  await sees(page, /^No, (swipe|press the) /);
  assert.deepEqual(await boardOn(page, "near"), first);
  await press(page, "Skip");
  await isOffered(page, null);

  await choose("Race");
  await isOffered(page, "New to race");
  await press(page, "Learn");
  await followLesson(page, byKey(page));
  assert((await boardOn(page, "near")).includes(2048));
  await page.keyboard.press("Enter");
  await isOffered(page, null);

  await choose("Duel");
  await press(page, "No thanks");
  await page.reload();
  await isOffered(page, null);
  await press(page, "Lesson");
  await sees(page, "Duel lesson");
  await followLesson(page, byKey(page));
  await sees(page, "No moves left");
});

test("a match takes over from the lesson of a host who waits, and no lesson opens during it", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  const link = await challengeLink(page);
  await press(page, "Learn");
  // The fullest step, under the banner about the link.
  for (const way of ["left", "down", "up"]) {
    await sees(page, `Press the ${way} arrow`);
    await byKey(page)(way);
  }
  await sees(page, "4 of 6");
  await fitsSmallScreens(page);
  await peerJoins(t, server, link);
  await inPlay(page);

  await page.goto(`${server.url}#/learn/race`);
  await eventually(() => page.url(), `${server.url}#/play`);
  await resign(page);
  await follow(page, "Play");
  await isOffered(page, null);
});

test("nobody who has played with 0.1.0 is a newcomer, even after signing out", async (t) => {
  const { url } = await startServer(t);
  const page = await visit(t, url);
  for (const identity of ['{"token":"abc","name":"Guest 1","guest":true}', "null"]) {
    await page.evaluate((value) => {
      localStorage.clear();
      localStorage.setItem("tilebout:/:identity", value);
    }, identity);
    await page.reload();
    await isOffered(page, null);
  }
});

test("a mode with no lesson offers none and is played, and a skip needs no storage", async (t) => {
  const { url } = await startServer(t);
  const profile = await profileWithoutStorage(t);
  await profile.route("**/modes/duel.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${await response.text()}\ndelete duel.lesson;` });
  });
  const page = await openTab(profile, `${url}#/learn/duel`);
  await sees(page, "That mode has no lesson");
  await page.goto(`${url}#/learn/battle`);
  await press(page, "Skip");
  await isOffered(page, null);
  await page.getByRole("radio", { name: "Duel" }).check();
  await isOffered(page, null);
  assert.equal(await page.getByRole("button", { name: "Lesson" }).count(), 0);
  await press(page, "Play the bot");
  await inPlay(page);
});
