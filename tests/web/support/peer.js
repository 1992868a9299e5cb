// A player with no page: a bare WebSocket. It costs next to nothing, and a page costs a second.

import { once } from "node:events";

import WebSocket from "ws";

import { atEnd } from "./programs.js";

/** The clocks are long, so that a slow machine loses no match by them. */
export const LONG_BATTLE = { mode: "MODE_BATTLE", timeLimitMs: 3_600_000, idleLimitMs: 600_000 };

const PATIENCE_MS = 60_000;

export const codeIn = (link) => link.split("/").at(-1);

class Peer {
  /** All that the server has said, and the latest status. */
  heard = [];
  status = null;
  /** Whether it leaves a match that is found unanswered. */
  isSlow = false;

  #socket;
  #read = 0;

  constructor(socket) {
    this.#socket = socket;
    // A test may kill the server.
    socket.on("error", () => {});
    socket.on("message", (frame) => {
      for (const message of JSON.parse(frame).messages) {
        this.heard.push(message);
        this.status = message.status ?? this.status;
        if (message.matchFound && !this.isSlow) this.send({ ready: {} });
      }
    });
  }

  send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  /** The next message of that kind, other than a snapshot on hold. An error before it is thrown. */
  async next(kind) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      if (this.#read === this.heard.length) await once(this.#socket, "message", { signal });
      const message = this.heard[this.#read++];
      if (message[kind] && !message[kind].hold) return message[kind];
      if (message.error) throw new Error(message.error.message);
    }
  }

  /** Once its next match has started. Gives the result. */
  async resign() {
    await this.next("snapshot");
    this.send({ resign: {} });
    return (await this.next("matchEnded")).result;
  }

  close() {
    this.#socket.terminate();
  }
}

/** It gets ready for every match by itself. */
export async function connectPeer(t, server, hello = {}) {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}ws`, {
    headers: server.headers,
  });
  const peer = new Peer(socket);
  atEnd(t, () => peer.close());
  await once(socket, "open");
  peer.send({ hello: { wantsStatus: true, ...hello } });
  const { token, player, statusFollows } = await peer.next("welcome");
  if (statusFollows) peer.send({ caughtUp: {} });
  return Object.assign(peer, { token, name: player.name });
}

export async function peerJoins(t, server, link, hello) {
  const peer = await connectPeer(t, server, hello);
  peer.send({ join: { code: codeIn(link) } });
  return peer;
}

/** Gives a peer whose `route` is that of its open link. */
export async function peerInvites(t, server, challenge = {}, hello) {
  const peer = await connectPeer(t, server, hello);
  peer.send({ challenge: { rules: LONG_BATTLE, ...challenge } });
  return Object.assign(peer, { route: `#/join/${(await peer.next("waiting")).code}` });
}

/** Whether the server has that link, asked without using it. */
export async function isOpen(t, server, link) {
  const peer = await connectPeer(t, server);
  peer.send({ look: { code: codeIn(link) }, requestId: 1 });
  try {
    while ((await peer.next("status")).answered === 0);
    return true;
  } catch (failure) {
    if (!failure.message.startsWith("no challenge has that code")) throw failure;
    return false;
  } finally {
    peer.close();
  }
}
