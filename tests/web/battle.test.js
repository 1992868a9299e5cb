// Battle's two versions of the rules, as a player, a spectator and a replay's viewer meet them.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  accept,
  challengeLink,
  deceivedProfile,
  follow,
  hears,
  inPlay,
  liveMatchId,
  newProfile,
  openTab,
  playRound,
  press,
  resign,
  sees,
  visit,
} from "./support/browser.js";
import { codeIn, peerInvites, peerJoins } from "./support/peer.js";
import { startServer } from "./support/programs.js";
import { arenaReplays, openReplay } from "./support/replays.js";

const shows = (page, selector, text) => page.locator(selector).getByText(text).first().waitFor();

test("a player and a spectator see volleys come and a seat reload, also after a reload of the page", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  const link = await challengeLink(page, { size: 8 });
  server.bot("--join", codeIn(link), "--strategy", "steady");
  await inPlay(page);
  const id = await liveMatchId(server);
  await hears(page, /^\d+ stones incoming\.$/);
  await page.reload();
  await shows(page, ".near .tray.threat", /^\d+ in [0-3]\.\d s$/);
  await shows(page, ".far .loader", /^Reload [0-3]\.\d$/);
  await shows(page, ".near .loader", "Loaded");
  await page.keyboard.press("b");
  await hears(page, /^Your board: .* Loaded\.$/);

  const spectator = await openTab(page.context(), `${server.url}#/watch/${id}`);
  await shows(spectator, ".tray.threat", /^\d+ in [0-3]\.\d s$/);
  await shows(spectator, ".loader", /^Reload/);
  await resign(page);
  for (const each of [page, spectator]) await sees(each, "Verified: every tile");
  assert.equal((await server.get(`matches/${id}`)).match.rulesVersion, 2);
});

test("a friend whose client knows only version 1 gets it, and the page describes that one", async (t) => {
  const server = await startServer(t);
  const newer = await peerInvites(t, server, {}, { rulesVersion: 2 });
  const page = await visit(t, server.url + newer.route);
  await sees(page, "while loaded");

  const older = await peerInvites(t, server);
  await page.goto(server.url + older.route);
  await sees(page, "to throw a stone");
  await inPlay(await accept(page));
  await press(page, "Rules");
  await sees(page, "throws one stone, which lands after 1 s");
  await press(page, "Close");
  assert.equal(await page.locator(".loader:visible").count(), 0);
  await playRound(page);
  await older.resign();
  await sees(page, "Verified: every tile");
  await follow(page, "Replay");
  await page.getByLabel("Position").waitFor();
  await sees(page, "Verified: every tile");
});

test("a replay shows what a throw cancelled, wherever it is stopped", async (t) => {
  const [replay] = await arenaReplays(t, "steady searching --matches 2 --pace 300,400");
  const page = await (await newProfile(t)).newPage();
  await openReplay(page, await startServer(t), replay);
  const { seq, seat, cancelled } = await page.evaluate(async (json) => {
    const { verify } = await import("./game/verify.js");
    const positions = [];
    await verify(JSON.parse(json), (position) => positions.push(position));
    const drop = ({ seq, cause }) =>
      cause?.direction.endsWith("LEFT") &&
      positions[seq - 1].incoming[cause.seat].length - cause.incoming[cause.seat];
    const found = positions.find(drop);
    return { seq: found.seq, seat: found.cause.seat, cancelled: drop(found) };
  }, JSON.stringify(replay));

  const plate = seat === 0 ? ".plate.near" : ".plate.far";
  await page.getByLabel("Position").fill(String(seq));
  await shows(page, plate, `Blocked ${cancelled}`);
  await shows(page, plate, "Reload 3.0");
  await press(page, "Step back");
  await shows(page, plate, "Loaded");
  await shows(page, plate, /^\d in \d\.\d s$/);
  assert.equal(await page.locator(`${plate} .blocked:visible`).count(), 0);
});

test("a match of an unknown version is neither shown nor started, and lists still have it", async (t) => {
  const server = await startServer(t);
  const host = await peerInvites(t, server, {}, { name: "ada", rulesVersion: 2 });
  await peerJoins(t, server, host.route, { rulesVersion: 2 });
  await host.next("matchFound");
  const id = await liveMatchId(server);
  const newer = (text) => text.replaceAll('"rulesVersion":2', '"rulesVersion":3');
  const page = await openTab(await deceivedProfile(t, newer), `${server.url}#/watch`);
  await page.getByRole("link", { name: /Battle/ }).click();
  await sees(page, "a version of the rules that this page does not know");

  await host.resign();
  await page.goto(`${server.url}#/player/ada`);
  await page.locator(`a.row[href="#/replay/${id}"]`).click();
  await sees(page, "Not checked. This page does not know the match's rules.");

  await page.goto(`${server.url}#/`);
  const friend = await peerJoins(t, server, await challengeLink(page), { rulesVersion: 2 });
  await sees(page, "a version of the rules that this page does not know");
  assert.equal((await friend.next("matchEnded")).result.reason, "END_REASON_ABORTED");
});
