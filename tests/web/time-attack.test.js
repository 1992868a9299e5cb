// A time attack: hosting it, playing its runs, and its results on the page and the projector.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, follow, openTab, press, sees, SMALL_PHONE, visit } from "./support/browser.js";
import { enterAs, fieldOf } from "./support/field.js";
import { startServer } from "./support/programs.js";
import { AT_ANY_PACE, inRun, peerFinishes, playMove } from "./support/runs.js";

test("a time attack to a tile is played from its form to its podium", async (t) => {
  const server = await startServer(t, AT_ANY_PACE);
  const host = await visit(t, `${server.url}#/tournaments/new`);
  await host.getByRole("radio", { name: "Time attack" }).check();
  await host.getByLabel("Played on").selectOption("2×4");
  await host.getByLabel("What counts").selectOption("Fastest 64");
  await host.getByLabel("Minutes").fill("90");
  await sees(host, "It takes 1 h 30 min.");
  await host.getByLabel("Name", { exact: true }).fill("hal");
  await press(host, "Create it");
  await sees(host, "Time attack · Fastest 64 on 2×4");
  const field = fieldOf(t, server, host.url().split("/").at(-1));
  const projector = await openTab(host.context(), server.url + field.route);

  const phone = await visit(t, host.url(), SMALL_PHONE);
  await enterAs(phone, "pia");
  await follow(phone, "Watch");
  await field.enter("ann");
  await press(host, "Start now");
  await inRun(phone);
  assert.match(await phone.locator(".run-mark").textContent(), /^1:(30:00|2\d:\d\d)$/);
  await sees(projector, "Time left");

  const has64 = ({ cells }) => cells.cells.includes(64);
  await peerFinishes(field.peers.get("ann"), { tournamentId: field.id }, has64);
  await sees(projector, /^To beat: \d:\d\d\.\d\d$/);
  while ((await phone.locator(".run-score").textContent()) === "0") await playMove(phone);
  await press(phone, "New run");
  await sees(phone, /You are 2nd of 2 with \d+ points/);

  // The entrant is taken to the runs only once.
  await follow(phone, "Fastest 64 on 2×4");
  await phone.reload();
  await follow(phone, "Go to your runs");
  await playMove(phone);
  assert.equal(await host.getByRole("button", { name: "Hold the next round" }).count(), 0);
  await press(host, "Finish early");
  await press(host, "Yes, finish");
  await sees(phone, "Time is up");
  await sees(phone, "You came 2nd of 2");
  await sees(projector, "ann wins");
  await follow(phone, "Standings");
  await eventually(() => phone.locator(".podium b").allTextContents(), ["ann", "pia"]);
  assert.equal(await phone.getByRole("button", { name: /Cross-table|Matches/ }).count(), 0);
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 320);
  await phone.getByRole("row", { name: /ann/ }).getByRole("link", { name: "View" }).click();
  await sees(phone, "In a time attack");
  await sees(phone, "Verified");
});
