// A server that lets in only those who have its invitation code.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  accept,
  eventually,
  follow,
  inPlay,
  isCalled,
  linkInQrCode,
  newProfile,
  openTab,
  picture,
  playRound,
  press,
  scrollsSideways,
  sees,
  SMALL_PHONE,
  takeName,
  visit,
} from "./support/browser.js";
import { enterAs, gatherField } from "./support/field.js";
import { peerInvites } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import { startProxy } from "./support/proxy.js";

const CODE = "maple-7Q2-river";
const CLUB = { "invitation-code": CODE, "server-name": "Maple Street Chess and Puzzle Club" };
const ASKING = "This server is by invitation";

async function typeCode(page, code) {
  await page.getByLabel("Invitation code").fill(code);
  await press(page, "Come in");
}

test("the page asks for the code, refuses a wrong one, and goes on to the friend's challenge", async (t) => {
  const server = await startServer(t, CLUB);
  const friend = await peerInvites(t, server);
  const page = await visit(t, server.url + friend.route, SMALL_PHONE);
  await sees(page, ASKING);
  const tab = await openTab(page.context(), `${server.url}#/leaderboard`);
  await sees(tab, ASKING);

  await typeCode(page, "not-the-code; Path=/x");
  await sees(page, "That code is wrong");
  assert.deepEqual(await page.context().cookies(), []);
  assert.equal(await scrollsSideways(page), false);
  await picture(page, "invitation-phone");

  await typeCode(page, " MAPLE 7q2 river ");
  await inPlay(await accept(page));
  await tab.getByRole("link", { name: "Duel" }).waitFor();
  const [{ name, sameSite, secure, expires }] = await page.context().cookies();
  assert.deepEqual([name, sameSite, secure], ["tilebout_invitation", "Strict", false]);
  assert(expires > Date.now() / 1000 + 365 * 24 * 3600);
  await page.reload();
  await inPlay(page);
});

test("a link gives the code and leaves the address, and a wrong link costs nothing", async (t) => {
  const server = await startServer(t, CLUB);
  const { url } = await startProxy(t, server, { prefix: "/club" });
  const page = await visit(t, `${url}#/invite/last-years-code`);
  await sees(page, "That code is wrong");
  assert.equal(page.url(), `${url}#/`);

  for (const code of [`${CODE}.`, "last-years-code"]) {
    const tab = await openTab(page.context(), `${url}#/invite/${code}`);
    await sees(tab, "Quick match");
    assert.equal(tab.url(), `${url}#/`);
    const [{ value, path }] = await page.context().cookies();
    assert.deepEqual([value, path], [CODE, "/club/"]);
  }
});

test("a code that changes during a match is asked for again, and the name and match stay", async (t) => {
  const server = await startServer(t, CLUB);
  const { url } = await startProxy(t, server);
  const page = await visit(t, `${url}#/invite/${CODE}/account`);
  await sees(page, "A new name");
  await takeName(page, "ada");
  const browsing = await openTab(page.context(), url);
  await sees(browsing, "Quick match");
  await page.goto(`${url}#/`);
  await press(page, "Play the bot");
  await inPlay(page);

  await server.stop("SIGTERM");
  server.options["invitation-code"] = "second-term-42";
  await server.start();
  await sees(page, "The code has been changed");
  await sees(browsing, "The code has been changed");
  await page.reload();
  await sees(page, "The code has been changed");
  await typeCode(page, `${url}#/invite/second-term-42`);
  await inPlay(page);
  await playRound(page);
  await isCalled(page, "ada");
});

test("practice needs no code, and a browser that refuses cookies is told so", async (t) => {
  const server = await startServer(t, CLUB);
  const profile = await newProfile(t);
  await profile.addInitScript(() =>
    Object.defineProperty(document, "cookie", { get: () => "", set: () => {} }),
  );
  const page = await openTab(profile, `${server.url}#/solo`);
  await sees(page, ASKING);
  await picture(page, "invitation-desktop");
  await typeCode(page, CODE);
  await sees(page, "Allow cookies for this site");
  await follow(page, "practise");
  await page.reload();
  await eventually(() => page.title(), `Practice on 4×4 · ${CLUB["server-name"]}`);
  await page.locator(".lone-board .piece").first().waitFor();
});

test("the QR codes of the projector and of a sign-in work on a phone that has no code", async (t) => {
  const server = await startServer(t, CLUB);
  const field = await gatherField(t, server, { format: "SWISS" }, ["bo"]);
  const screen = await visit(t, `${server.url}#/invite/${CODE}/t/${field.id}/screen`, {
    viewport: { width: 1280, height: 720 },
  });
  await sees(screen, CLUB["server-name"]);
  await sees(screen, `Invitation code ${CODE}`);
  const phone = await visit(t, await linkInQrCode(screen), SMALL_PHONE);
  await enterAs(phone, "ada");
  assert.equal(phone.url(), `${server.url}#/t/${field.id}`);
  await picture(screen, "projector");

  await phone.locator("#account").click();
  await sees(phone, `--invitation=${CODE}`);
  await press(phone, "Show a code");
  const tablet = await visit(t, await linkInQrCode(phone));
  await press(tablet, "Sign in");
  await sees(tablet, "You are ada");
});
