// Hosting a tournament in the page, entering one, and its results.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import {
  eventually,
  follow,
  inPlay,
  newProfile,
  openTab,
  pasteToken,
  playRound,
  press,
  resign,
  sees,
  SMALL_PHONE,
  takeName,
  tokenOn,
  visit,
} from "./support/browser.js";
import { FOR_A_CROWD } from "./support/crowd.js";
import { enterAs, fieldOf, gatherField } from "./support/field.js";
import { startServer } from "./support/programs.js";

const textsOf = (page, selector) => page.locator(selector).allTextContents();

const fitsItsWidth = async (page) =>
  assert.deepEqual(
    await page.evaluate(() =>
      [...document.querySelectorAll("main *:not(.bracket *, .cross-table *)")]
        .filter((each) => each.getBoundingClientRect().right > innerWidth)
        .map((each) => each.className),
    ),
    [],
  );

/** So that a slow machine loses no match by them. */
async function lengthenClocks(page) {
  await page.getByText("More settings").click();
  await page.getByLabel("Time, in seconds").fill("3600");
  await page.getByLabel("Idle limit").fill("600");
}

const opponentOn = (page) => page.locator(".plate.far .name").textContent();

test("a knockout is played to its podium with a host, a phone and the projector", async (t) => {
  const server = await startServer(t);
  const title = `<b>כוס</b> 🏆 ${"杯".repeat(67)}`;
  const host = await visit(t, server.url);
  await follow(host, "Play a tournament");
  await follow(host, "Host a tournament");
  await sees(host, "It takes about 13 min: 4 rounds for 8 players.");
  await host.getByLabel("Title").fill(title);
  await host.getByRole("radio", { name: "Knockout" }).check();
  await sees(host, "It takes about 10 min: 3 rounds for 8 players.");
  await lengthenClocks(host);
  await host.getByLabel("Name", { exact: true }).fill("hal");
  await host.getByRole("button", { name: "Create it" }).dblclick();
  await sees(host, "It needs 2 more players to start.");
  assert.equal(await host.locator("h1").textContent(), title);
  const { tournaments } = await server.get("tournaments");
  assert.equal(tournaments.length, 1);
  const field = fieldOf(t, server, tournaments[0].id);
  assert.equal(host.url(), `${server.url}#/t/${field.id}`);

  const opened = host.context().waitForEvent("page");
  await follow(host, "Projector view");
  const projector = await opened;
  const phone = await visit(t, `${host.url().toLowerCase()}).`, SMALL_PHONE);
  await enterAs(phone, "pia");
  await fitsItsWidth(phone);
  for (const name of ["ann", "bob", "cy"]) await field.enter(name);
  await eventually(() => projector.locator(".screen-entrants li").count(), 4);

  await press(host, "Start now");
  await inPlay(phone);
  await sees(phone, "Tournament round 1");
  await playRound(phone);
  await eventually(() => projector.locator(".arena.in-play").count(), 2);
  await eventually(() => host.getByRole("link", { name: /^Watch: / }).count(), 2);
  const beaten = await opponentOn(phone);
  await field.resign(beaten);
  await sees(phone, "You are through to the next round");
  assert.equal(await phone.getByRole("button", { name: "Rematch" }).count(), 0);

  const [finalist, loser] = ["ann", "bob", "cy"].filter((name) => name !== beaten);
  await follow(phone, "Tournament");
  await phone.getByRole("link", { name: new RegExp(`^Watch: .*${loser}`) }).click();
  await phone.locator(".watching.in-play").waitFor();
  await field.resign(loser);
  await phone.locator(".seated.in-play").waitFor();
  assert.equal(await opponentOn(phone), finalist);
  await field.resign(finalist);
  await sees(phone, "You came 1st of 4.");
  await eventually(() => textsOf(projector, ".screen-winner"), ["pia wins"]);
  await eventually(() => textsOf(host, ".podium li:not([value='3']) b"), ["pia", finalist]);
  assert.deepEqual((await textsOf(host, ".podium [value='3'] b")).sort(), [beaten, loser].sort());
  assert.equal(await host.locator(".host-controls").count(), 0);

  const download = host.waitForEvent("download");
  await follow(host, "Download CSV");
  assert.match(await readFile(await (await download).path(), "utf8"), /pia/);
  await follow(phone, "Tournament");
  await eventually(() => phone.locator(".bracket .tie").count(), 3);
  await fitsItsWidth(phone);
  await press(phone, "Standings");
  await press(phone, "pia");
  await follow(phone.getByRole("dialog"), "pia");
  await sees(phone, "1st of 4");
  await fitsItsWidth(phone);
  await phone.goBack();
  await phone
    .getByRole("dialog")
    .getByRole("link", { name: /^Replay/ })
    .last()
    .click();
  await sees(phone, "Verified: every tile");
  await phone.getByRole("link", { name: "Tournament round 2" }).first().click();
  await sees(phone, "Finished on");
});

test("a host on a laptop controls a Swiss of series, and plays in it on a phone", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile(t);
  // The socket that creates it hears nothing from then on.
  let isCreated = false;
  await profile.routeWebSocket(/\/ws$/, (socket) => {
    let isDeaf = false;
    socket.connectToServer().onMessage((frame) => {
      if (!isCreated && frame.includes("tournamentCreated")) isCreated = isDeaf = true;
      if (!isDeaf) socket.send(frame);
    });
  });
  const laptop = await openTab(profile, server.url);
  await takeName(laptop, "hal");
  const token = await tokenOn(laptop);
  await laptop.goto(`${server.url}#/tournaments/new`);
  await laptop.getByLabel("Each pairing").selectOption("First to 2");
  await lengthenClocks(laptop);
  await laptop.getByLabel("Unlisted").check();

  await press(laptop, "Create it");
  await eventually(() => isCreated, true);
  await laptop.reload();
  await sees(laptop, "You are the host");
  const field = fieldOf(t, server, laptop.url().split("/").at(-1));

  const phone = await visit(t, `${server.url}#/account`, SMALL_PHONE);
  await pasteToken(phone, token);
  await sees(phone, "You are hal");
  await phone.goto(`${server.url}#/tournaments`);
  await eventually(() => textsOf(phone, ".tournament-row .name"), ["hal's tournament"]);
  await phone.getByLabel("A tournament's code").fill(field.id.toLowerCase());
  await press(phone, "Join");
  await press(phone, "Enter");
  for (const name of ["ann", "bob", "cy"]) await field.enter(name);
  await press(laptop, "Start now");
  await inPlay(phone);
  const opponent = await opponentOn(phone);
  await press(laptop, "Hold the next round");
  await sees(laptop, "You hold the next round");
  await follow(laptop, "Tournaments");
  await laptop
    .getByRole("link", { name: `You are the host · You are playing ${opponent}` })
    .click();
  await sees(laptop, "You hold the next round");
  await field.resign(opponent);
  await sees(phone, "1–0, first to 2");
  await field.resign(opponent);
  await sees(phone, "You win the series 2–0");

  const [removed, other] = ["ann", "bob", "cy"].filter((name) => name !== opponent);
  await sees(phone, "You are 1st of 4 with 1 point.");
  await press(laptop, removed);
  await press(laptop, "Remove this player");
  await press(laptop, "Yes, remove");
  await sees(laptop, "Removed");
  await sees(phone, "The host holds the next round");
  await press(laptop, "Resume");
  await inPlay(phone);
  await press(laptop, "Finish early");
  await press(laptop, "No");
  assert.equal((await field.get()).end, "TOURNAMENT_END_UNSPECIFIED");
  await press(laptop, "Finish early");
  await press(laptop, "Yes, finish");
  await sees(laptop, "Waiting for 1 last result.");
  await resign(phone);
  await sees(phone, "The tournament is over");

  await follow(phone, "Tournament");
  await sees(phone, "The sum of your opponents' points");
  await fitsItsWidth(phone);
  await press(phone, "Matches");
  await sees(phone, "hal won 2–0");
  await sees(phone, `${other} won by forfeit`);
  await press(phone, "Cross-table");
  const row = phone.getByRole("row").filter({ hasText: "hal" });
  await eventually(
    () => row.locator("td").evaluateAll((all) => all.map((td) => td.className)),
    ["won", "lost", "points"],
  );
});

test("a tournament that is unknown, full, for bots or cancelled says so", async (t) => {
  const server = await startServer(t, FOR_A_CROWD);
  const page = await visit(t, server.url);
  await page.getByLabel("A friend's code").fill("ffff-ffff");
  await press(page, "Join");
  await sees(page, "There is no such tournament.");

  const forBots = await gatherField(t, server, {
    format: "ARENA",
    eligibility: "ELIGIBILITY_BOTS",
  });
  await page.goto(`${server.url}#/t/${forBots.id}`);
  await sees(page, `--tournament ${forBots.id}`);

  const names = Array.from({ length: 20 }, (_, index) => `p${index}`);
  const field = await gatherField(t, server, { format: "ROUND_ROBIN" }, names);
  await page.goto(`${server.url}#/t/${field.id}`);
  await sees(page, "It is full, but you can watch.");
  await field.leave("p0");
  await page.getByLabel("Name", { exact: true }).fill("p1");
  await press(page, "Enter");
  await sees(page, /taken/);
  await press(page, "Enter as a guest");
  await sees(page, "You are in");
  await field.manage("CANCEL");
  await sees(page, "The tournament is cancelled");
  await sees(page, "Cancelled. The host ended it.");
});

test("a follower of a large field fetches nothing unasked", async (t) => {
  const server = await startServer(t, FOR_A_CROWD);
  const names = Array.from({ length: 66 }, (_, index) => `p${index}`);
  const field = await gatherField(t, server, { format: "SWISS" });
  await Promise.all(names.map(field.enter));
  await field.manage("START");
  const profile = await newProfile(t);
  const asked = [];
  profile.on("request", (request) => asked.push(...(request.url().match(/\/api\/.*/) ?? [])));
  const page = await openTab(profile, `${server.url}#/t/${field.id}`);
  const rows = () => page.locator(".ladder tbody tr").count();
  await eventually(rows, 20);
  await field.resign("p0");
  await sees(page, "And 22 other matches.");
  const onEveryVisit = "/api/v1/server";
  assert.deepEqual(asked, [onEveryVisit]);

  await press(page, "Show all 66 players");
  await eventually(rows, 66);
  await press(page, "Matches");
  await eventually(() => page.locator(".results .pairing").count(), 33);
  await field.resign((await field.get()).current[0].players[0].name);
  await sees(page, "And 21 other matches.");
  const route = `/api/v1/tournaments/${field.id}`;
  assert.deepEqual(asked, [onEveryVisit, route, `${route}/pairings?round=1&limit=50`]);
});
