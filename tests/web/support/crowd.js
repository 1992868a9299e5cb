// Many named players at little cost.

import { connectPeer } from "./peer.js";

/** The limits that a crowd from one address would meet are off. */
export const FOR_A_CROWD = { "max-per-address": 0, "message-rate": 0 };

/** `hello` is added to the Hello of each. */
export function gatherCrowd(t, server, hello = {}) {
  const players = new Map();

  async function playerNamed(name) {
    if (!players.has(name)) players.set(name, await connectPeer(t, server, { name, ...hello }));
    return players.get(name);
  }

  async function start(names, rules) {
    const pair = await Promise.all(names.map(playerNamed));
    pair.forEach((player) => player.send({ seek: { rules } }));
    const [{ match }] = await Promise.all(pair.map((player) => player.next("snapshot")));
    return match.id;
  }

  async function end(winner, loser) {
    players.get(loser).send({ resign: {} });
    await Promise.all([winner, loser].map((name) => players.get(name).next("matchEnded")));
  }

  return {
    token: async (name) => (await playerNamed(name)).token,
    /** An unrated match that lasts until `end`. Gives its id. */
    start: (...names) =>
      start(names, { mode: "MODE_RACE", timeLimitMs: 3_600_000, idleLimitMs: 600_000 }),
    end,
    /** A whole rated match. */
    async beat(winner, loser, mode = "MODE_BATTLE") {
      await start([winner, loser], { mode });
      await end(winner, loser);
    },
  };
}
