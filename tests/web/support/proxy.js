// A proxy on loopback that can delay, stall, silence and cut what passes, and mount the server on a prefix.

import { once } from "node:events";
import { connect, createServer } from "node:net";

import { atEnd } from "./programs.js";

export async function startProxy(t, server, { lagMs = 0, prefix = "" } = {}) {
  const sockets = new Set();
  /** The sockets that pass nothing on, not even that they have closed. */
  const dead = new Set();
  const webSockets = new Set();
  let heldBack = null;
  let isSilent = false;

  // Timers of one length fire in order, so the bytes keep theirs.
  const relay = (from, to, rewrite, canHold) => {
    const pass = (action) => (canHold && heldBack ? heldBack.push(action) : action());
    const later = (action) => dead.has(from) || setTimeout(pass, lagMs, action);
    sockets.add(from.setNoDelay());
    if (isSilent) dead.add(from);
    from.on("data", (bytes) => {
      if (bytes.includes("GET /ws ")) webSockets.add(from).add(to);
      later(() => to.write(rewrite(bytes)));
    });
    from.on("close", () => later(() => to.end()));
    from.on("error", () => from.destroy());
  };
  // A request outside the prefix gets a 404 from the server.
  const unprefixed = (bytes) => {
    const route = (_, path) => `GET ${path.startsWith(prefix) ? path.slice(prefix.length) : "/-"}`;
    return Buffer.from(bytes.toString("latin1").replace(/^GET (\S+)/, route), "latin1");
  };
  const listener = createServer((browser) => {
    if (server.port === 0) {
      browser.destroy();
      return;
    }
    const upstream = connect(server.port, "127.0.0.1");
    relay(browser, upstream, unprefixed, false);
    relay(upstream, browser, (bytes) => bytes, true);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  const cut = () => sockets.forEach((socket) => socket.destroy());
  atEnd(t, () => {
    listener.close();
    cut();
  });
  return {
    url: `http://127.0.0.1:${listener.address().port}${prefix}/`,
    cut,
    /** Loses all that either side sends, on new connections too, and closes nothing. */
    goSilent() {
      isSilent = true;
      sockets.forEach((socket) => dead.add(socket));
    },
    /** Ends the silence. What it caught is reset, but a WebSocket may be left silent for good. */
    comeBack({ resetsWebSockets = true } = {}) {
      isSilent = false;
      for (const socket of dead) if (resetsWebSockets || !webSockets.has(socket)) socket.destroy();
    },
    /** Keeps all that the server says from the browser, until `release`. */
    holdAnswers: () => (heldBack = []),
    release() {
      const actions = heldBack;
      heldBack = null;
      actions.forEach((action) => action());
    },
  };
}
