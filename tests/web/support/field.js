// A tournament whose host and entrants are bare WebSockets.

import { randomUUID } from "node:crypto";

import { eventually, press, sees } from "./browser.js";
import { connectPeer, LONG_BATTLE } from "./peer.js";

/** Sends a request, and waits until its effect is stored. */
async function ask(peer, request) {
  const requestId = (peer.status?.answered ?? 0) + 1;
  const from = peer.heard.length;
  peer.send({ ...request, requestId });
  const refusal = () => peer.heard.slice(from).find(({ error }) => error?.requestId === requestId);
  await eventually(() => peer.status?.answered >= requestId || refusal() !== undefined, true);
  if (refusal()) throw new Error(refusal().error.message);
}

/** `format` is the end of its name, such as "SWISS". `names` enter in their order. */
export async function gatherField(t, server, { format, ...settings }, names = []) {
  const host = await connectPeer(t, server, { name: `host-${randomUUID().slice(0, 8)}` });
  const asked = { title: "Cup", format: `TOURNAMENT_FORMAT_${format}`, rules: LONG_BATTLE };
  await ask(host, { createTournament: { settings: { ...asked, ...settings }, key: randomUUID() } });
  const { tournamentId } = await host.next("tournamentCreated");
  const field = fieldOf(t, server, tournamentId, host);
  for (const name of names) await field.enter(name);
  return field;
}

/** Bare entrants for a tournament that exists. Only with its `host` can it be managed. */
export function fieldOf(t, server, tournamentId, host) {
  const peers = new Map();

  const field = {
    id: tournamentId,
    route: `#/t/${tournamentId}/screen`,
    peers,
    get: () => server.get(`tournaments/${tournamentId}`),
    manage: (action, entrant) =>
      ask(host, { manageTournament: { tournamentId, action: `ACTION_${action}`, entrant } }),
    leave: (name) => ask(peers.get(name), { leaveTournament: { tournamentId } }),

    async enter(name) {
      peers.set(name, await connectPeer(t, server, { name, rulesVersion: 2 }));
      await ask(peers.get(name), { enterTournament: { tournamentId } });
    },

    async reconnectHost() {
      host = await connectPeer(t, server, { token: host.token });
    },

    async reconnect(name, token = peers.get(name).token) {
      peers.set(name, await connectPeer(t, server, { token, rulesVersion: 2 }));
    },

    /** Waits until the entrant's match is in play, and gives its snapshot. */
    async inPlay(name) {
      const peer = peers.get(name);
      const started = () =>
        peer.heard.findLast(({ snapshot: s }) => s?.match.id === peer.status.matchId && !s?.hold);
      await eventually(() => started() !== undefined, true);
      return started().snapshot;
    },

    async resign(name) {
      const { match } = await field.inPlay(name);
      peers.get(name).send({ resign: {} });
      await eventually(() => peers.get(name).status.matchId !== match.id, true);
    },
  };
  return field;
}

/** On a tournament's page, as a newcomer. */
export async function enterAs(page, name) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await press(page, "Enter");
  await sees(page, /^You are in$/);
}
