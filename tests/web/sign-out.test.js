// Signing out reaches every tab, whatever that tab is doing.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  challengeLink,
  chooseRules,
  eventually,
  follow,
  inPlay,
  isCalled,
  newProfile,
  openTab,
  pasteToken,
  press,
  profileWithoutStorage,
  resign,
  sees,
  signOut,
  takeName,
  tokenOn,
} from "./support/browser.js";
import { isOpen, peerJoins } from "./support/peer.js";
import { startServer } from "./support/programs.js";

const PROFILES = { "with storage": newProfile, "with storage refused": profileWithoutStorage };

for (const [kind, makeProfile] of Object.entries(PROFILES)) {
  test(`signing out reaches a tab at a result, with a link or in a match, ${kind}`, async (t) => {
    const server = await startServer(t);
    const profile = await makeProfile(t);
    const account = await openTab(profile, server.url);
    await takeName(account, "ada");
    const token = await tokenOn(account);
    const tab = await openTab(profile, server.url);
    await isCalled(tab, "ada");
    const signOutElsewhere = async () => {
      await signOut(account);
      await sees(tab, "no longer plays as ada");
      await isCalled(tab, "Take a name");
      await follow(tab, "Home");
      await sees(tab, "Quick match");
      await tab.locator("#reminder").waitFor({ state: "hidden" });
    };
    const signIn = async () => {
      await pasteToken(account, token);
      await isCalled(tab, "ada");
    };

    await chooseRules(tab, { mode: "Race" });
    await press(tab, "Play the bot");
    await inPlay(tab);
    await resign(tab);
    await sees(tab, "Rematch");
    await signOutElsewhere();

    await signIn();
    const link = await challengeLink(tab);
    await signOutElsewhere();

    await signIn();
    await eventually(() => isOpen(t, server, link), false);
    const friend = await peerJoins(t, server, await challengeLink(tab));
    await inPlay(tab);
    await signOutElsewhere();
    const presence = () => friend.heard.findLast((message) => message.presence)?.presence.connected;
    await eventually(presence, false);

    await press(tab, "Play the bot");
    await inPlay(tab);
    assert.match(await tab.locator(".plate.near .name").textContent(), /^Guest \d+$/);
  });

  test(`signing out reaches a page that the back button restores, ${kind}`, async (t) => {
    const server = await startServer(t);
    const profile = await makeProfile(t, { backForwardCache: true });
    await profile.addInitScript(() => {
      addEventListener("pageshow", ({ persisted }) => (window.wasRestored = persisted));
    });
    const tab = await openTab(profile, server.url);
    await takeName(tab, "ada");
    const account = await openTab(profile, server.url);
    await isCalled(account, "ada");
    const read = (what) => tab.evaluate(what).catch(() => "between pages");
    const awayAndBack = async (meanwhile) => {
      await tab.goto(`${server.url}healthz`);
      await meanwhile();
      await tab.evaluate(() => setTimeout(() => history.back()));
      await eventually(() => read(() => location.hash), "#/account");
    };

    await awayAndBack(() => {});
    await eventually(() => read(() => window.wasRestored), true);
    await isCalled(tab, "ada");

    await awayAndBack(() => signOut(account));
    await eventually(() => read(() => document.querySelector("h1")?.textContent), "Take a name");
    await isCalled(tab, "Take a name");
  });
}

test("a tab that heard nothing while it was frozen finds out when it is shown again", async (t) => {
  const server = await startServer(t);
  for (const [name, makeProfile] of [
    ["ada", newProfile],
    ["bo", profileWithoutStorage],
  ]) {
    const profile = await makeProfile(t);
    // Chromium throws a cached page away when a message comes for it. Another browser may not.
    await profile.addInitScript(() => {
      const muffle = (event) => window.isFrozen && event.stopImmediatePropagation();
      addEventListener("storage", muffle);
      window.BroadcastChannel = class extends BroadcastChannel {
        constructor(channel) {
          super(channel);
          this.addEventListener("message", (event) => {
            window.missed = window.isFrozen;
            muffle(event);
          });
        }
      };
    });
    const account = await openTab(profile, server.url);
    await takeName(account, name);
    const tab = await openTab(profile, server.url);
    await isCalled(tab, name);
    await challengeLink(tab);

    await tab.evaluate(() => (window.isFrozen = true));
    await signOut(account);
    await tab.waitForFunction(() => window.missed);
    await tab.evaluate(() => {
      window.isFrozen = false;
      dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    });
    await sees(tab, `no longer plays as ${name}`);
  }
});
