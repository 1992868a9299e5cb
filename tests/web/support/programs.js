// The real server, the real console client and the system's programs, as child processes.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

// Tests also run the page's modules in Node.js, and Debian 12's has no `with` or `toSorted`.
import "core-js/es/array/index.js";

const bin =
  process.env.TILEBOUT_BIN ||
  process.env.TILEBOUT_BUILT_BIN ||
  fileURLToPath(new URL("../../../build/release/bin", import.meta.url));

const cleanUps = new WeakMap();

/** Like `t.after`, but the last to be given runs first. */
export function atEnd(t, cleanUp) {
  if (!cleanUps.has(t)) {
    cleanUps.set(t, []);
    t.after(async () => {
      const failures = [];
      for (const step of cleanUps.get(t).reverse()) {
        await Promise.resolve()
          .then(step)
          .catch((failure) => failures.push(failure));
      }
      if (failures.length > 0) throw failures[0];
    });
  }
  cleanUps.get(t).push(cleanUp);
}

export async function scratchFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), "tilebout-web-"));
  atEnd(t, () => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** The full path of one of the system's programs. */
export function onPath(name) {
  const folders = process.env.PATH.split(delimiter);
  const path = folders.map((folder) => resolve(folder, name)).find(existsSync);
  assert(path, `${name} is not on PATH: scripts/test installs it`);
  return path;
}

class Program {
  output = "";

  /** `name` is that of a program of the project's, or a full path. */
  constructor(t, name, args, env) {
    const command = [resolve(bin, name), ...args.map(String)];
    // setpriv ends it with this process, even one that is killed.
    this.child = spawn("setpriv", ["--pdeathsig", "KILL", ...command], { env });
    this.ended = once(this.child, "close").then(([status]) => status);
    this.child.stdout.on("data", (text) => (this.output += text));
    this.child.stderr.on("data", (text) => (this.output += text));
    atEnd(t, () => this.stop("SIGKILL"));
  }

  /** The first match of `pattern` in what it prints. */
  async says(pattern) {
    let running = true;
    const ended = this.ended.then(() => (running = false));
    await new Promise((done) => {
      const look = () => pattern.test(this.output) && done();
      this.child.stdout.on("data", look);
      this.child.stderr.on("data", look);
      ended.then(done);
      look();
    });
    const match = pattern.exec(this.output);
    if (!match && !running) throw new Error(`ended without saying ${pattern}:\n${this.output}`);
    return match;
  }

  stop(signal) {
    this.child.kill(signal);
    return this.ended;
  }
}

export const startProgram = (t, path, args, env) => new Program(t, path, args, env);

export const tilebout = (t, ...args) => new Program(t, "tilebout", args);

class Server {
  port = 0;

  constructor(t, folder, options) {
    this.t = t;
    this.folder = folder;
    this.options = { "countdown-ms": 0, threads: 1, ...options };
  }

  get url() {
    return `http://127.0.0.1:${this.port}/`;
  }

  /** With which a request is let in. */
  get headers() {
    const code = this.options["invitation-code"];
    return code ? { "Tilebout-Invitation": code } : {};
  }

  /** On a new port each time: a proxy gives a page one address through a restart. */
  async start(database = "tilebout.db") {
    const flags = Object.entries(this.options).flatMap(([name, value]) => [`--${name}`, value]);
    const place = ["--listen", "127.0.0.1:0", "--database", join(this.folder, database)];
    this.program = new Program(this.t, "tilebout-server", [...place, ...flags]);
    this.port = Number((await this.program.says(/listening on http:\/\/[\d.]+:(\d+)\D/))[1]);
  }

  stop(signal) {
    // Another test's server may be given the port next, and the proxy must not lead to that one.
    this.port = 0;
    return this.program.stop(signal);
  }

  backUp(copy) {
    const [from, to] = ["tilebout.db", copy].map((name) => join(this.folder, name));
    return new Program(this.t, "tilebout-server", ["--database", from, "backup", to]).ended;
  }

  /** Runs an operator's command, and gives what it printed. */
  async operate(...args) {
    const database = ["--database", join(this.folder, "tilebout.db")];
    const program = new Program(this.t, "tilebout-server", [...database, ...args]);
    if ((await program.ended) !== 0) throw new Error(`${args} failed:\n${program.output}`);
    return program.output;
  }

  async get(route) {
    const headers = { connection: "close", ...this.headers };
    return (await fetch(`${this.url}api/v1/${route}`, { headers })).json();
  }

  /** The console client's headless player. */
  bot(...args) {
    return tilebout(this.t, "bot", "--server", this.url, ...args);
  }
}

export async function startServer(t, options = {}) {
  const server = new Server(t, await scratchFolder(t), options);
  await server.start();
  return server;
}
