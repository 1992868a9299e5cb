// Many players at little cost: bare WebSockets, which a page of the server's holds open.

import { visit } from "./browser.js";

/** The limits that a crowd from one address would meet are off. */
export const FOR_A_CROWD = { "max-per-address": 0, "message-rate": 0 };

/** Runs in the page. */
function makeCrowd() {
  const players = new Map();

  async function connect(hello) {
    const socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));
    const inbox = [];
    let wake = () => {};
    socket.onmessage = ({ data }) => {
      inbox.push(...JSON.parse(data).messages);
      wake();
    };
    const send = (message) => socket.send(JSON.stringify(message));
    const next = async (kind) => {
      for (;;) {
        if (inbox.length === 0) await new Promise((go) => (wake = go));
        const message = inbox.shift();
        if (message?.error) throw new Error(message.error.message);
        if (message?.[kind] && !message[kind].hold) return message[kind];
      }
    };
    await new Promise((go) => (socket.onopen = go));
    send({ hello });
    return { send, next, token: (await next("welcome")).token };
  }

  async function playerNamed(name) {
    if (!players.has(name)) players.set(name, await connect({ name }));
    return players.get(name);
  }

  return {
    token: async (name) => (await playerNamed(name)).token,
    async start(names, rules) {
      const pair = await Promise.all(names.map(playerNamed));
      pair.forEach(({ send }) => send({ seek: { rules } }));
      const [{ match }] = await Promise.all(pair.map(({ next }) => next("matchFound")));
      pair.forEach(({ send }) => send({ ready: {} }));
      await Promise.all(pair.map(({ next }) => next("snapshot")));
      return match.id;
    },
    async end(winner, loser) {
      players.get(loser).send({ resign: {} });
      await Promise.all([winner, loser].map((name) => players.get(name).next("matchEnded")));
    },
  };
}

export async function gatherCrowd(t, server) {
  const page = await visit(t, server.url);
  const crowd = await page.evaluateHandle(makeCrowd);
  const call = (method, ...args) =>
    crowd.evaluate((crowd, [method, args]) => crowd[method](...args), [method, args]);
  const end = (winner, loser) => call("end", winner, loser);
  return {
    token: (name) => call("token", name),
    /** An unrated match that lasts until `end`. Gives its id. */
    start: (...names) =>
      call("start", names, { mode: "MODE_RACE", timeLimitMs: 3_600_000, idleLimitMs: 600_000 }),
    end,
    /** A whole rated match. */
    async beat(winner, loser, mode = "MODE_BATTLE") {
      await call("start", [winner, loser], { mode });
      await end(winner, loser);
    },
  };
}
