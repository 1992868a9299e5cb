// The page's own copy of the rules, run in the browser and held against the C++ engine.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { ANIMATED, visit } from "./support/browser.js";
import { startServer, tilebout } from "./support/programs.js";
import { arenaReplays } from "./support/replays.js";

const WAYS = ["left", "right", "up", "down"];
const FULL_SPEED = { "move-interval-ms": 0, "message-rate": 0 };

const anyPage = async (t) => visit(t, (await startServer(t)).url, ANIMATED);

/** The same boards on every run: sparse and full, with stones, and with tiles up to 2^17. */
function sampleBoards(count) {
  let state = 2048;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  return Array.from({ length: count }, () => {
    const [size, gaps, kinds, lowest] = [3 + below(6), below(4), 2 + below(9), 1 + below(8)];
    const cell = () => (below(4) < gaps ? 0 : below(9) === 0 ? -1 : 2 ** (lowest + below(kinds)));
    return Array.from({ length: size }, () => Array.from({ length: size }, cell));
  });
}

/** Real matches of a console bot against the house. */
async function replaysOf(server, ...args) {
  const bot = server.bot("--house", 2, "--strategy", "greedy", ...args);
  assert.equal(await bot.ended, 0, bot.output);
  return Promise.all(bot.output.match(/^[0-9a-f]{16}/gm).map((id) => server.get(`matches/${id}`)));
}

const differenceIn = (page, replay) =>
  page.evaluate(async (json) => {
    const { verify } = await import("./game/verify.js");
    return verify(JSON.parse(json), () => {});
  }, JSON.stringify(replay));

test("the page slides as `tilebout slide` does", async (t) => {
  const cases = sampleBoards(1500).flatMap((board) =>
    WAYS.map((direction) => ({ board, direction })),
  );
  const engine = tilebout(t, "slide");
  engine.child.stdin.end(cases.map((line) => `${JSON.stringify(line)}\n`).join(""));
  assert.equal(await engine.ended, 0);
  const expected = engine.output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert(expected.some(({ locked }) => locked) && expected.some(({ gained }) => gained > 131072));

  const page = await anyPage(t);
  const answers = await page.evaluate(async (json) => {
    const { slide, isLocked } = await import("./game/slide.js");
    const answer = ({ board, direction }) => {
      const { cells, gained, changed } = slide(
        board.flat(),
        `DIRECTION_${direction.toUpperCase()}`,
      );
      const after = board.map(() => cells.splice(0, board.length));
      return { after, gained, changed, locked: isLocked(board.flat()) };
    };
    return JSON.stringify(JSON.parse(json).map(answer));
  }, JSON.stringify(cases));
  JSON.parse(answers).forEach((answer, i) =>
    assert.deepEqual(answer, expected[i], JSON.stringify(cases[i])),
  );
});

test("SHA-256 agrees with OpenSSL at every length around a block's edge", async (t) => {
  const inputs = Array.from({ length: 200 }, (_, n) =>
    Array.from({ length: n }, (_, i) => (i * n) % 256),
  );
  const page = await anyPage(t);
  const digests = await page.evaluate(async (all) => {
    const { sha256 } = await import("./game/sha256.js");
    return all.map((bytes) => sha256(bytes.slice(0, 7), bytes.slice(7)).join());
  }, inputs);
  const expected = inputs.map((bytes) => createHash("sha256").update(Buffer.from(bytes)).digest());
  assert.deepEqual(
    digests,
    expected.map((digest) => digest.join()),
  );
});

test("real matches of every mode verify, and a timeline gives each position back", async (t) => {
  const server = await startServer(t, FULL_SPEED);
  const page = await visit(t, server.url);
  const kinds = [
    ["--mode", "battle", "--matches", 3],
    ["--mode", "battle", "--size", 8, "--time", 3],
    ["--mode", "race", "--size", 3, "--matches", 3],
    ["--mode", "race", "--size", 5, "--target", 128],
    ["--mode", "duel", "--matches", 3],
  ];
  const replays = (await Promise.all(kinds.map((args) => replaysOf(server, ...args)))).flat();
  assert.equal(replays.length, 11);

  for (const replay of replays) {
    assert.equal(await differenceIn(page, replay), null, JSON.stringify(replay));
    const wrongSeqs = await page.evaluate(async (json) => {
      const { verify, same } = await import("./game/verify.js");
      const { Timeline } = await import("./game/timeline.js");
      const [timeline, positions] = [new Timeline(), []];
      await verify(JSON.parse(json), (position) => positions.push(position));
      positions.forEach((position) => timeline.add(position));
      const sample = positions.filter(({ seq }) => seq < 600 || seq === timeline.lastSeq);
      return sample
        .filter((each) => !same(timeline.positionAt(each.seq), each))
        .map(({ seq }) => seq);
    }, JSON.stringify(replay));
    assert.deepEqual(wrongSeqs, []);
  }
});

test("the engine's battles verify under their own version of the rules, and no other", async (t) => {
  const page = await anyPage(t);
  for (const version of [1, 2]) {
    const kinds = [
      "steady searching --matches 6 --pace 300,375",
      "masher steady --matches 4 --pace 150,250",
      "steady searching --matches 2 --size 6 --time 120 --pace 150,150",
    ];
    const replays = [];
    for (const kind of kinds) {
      replays.push(...(await arenaReplays(t, `${kind} --rules-version ${version}`)));
    }
    const { differences, met } = await page.evaluate(async (json) => {
      const { verify } = await import("./game/verify.js");
      const { eventBetween } = await import("./game/position.js");
      const [differences, met] = [[], new Set()];
      for (const replay of JSON.parse(json)) {
        let before = null;
        const observe = (position) => {
          const event = before && eventBetween(before, position);
          before = position;
          const [tile, ...others] = event?.merged.filter((value) => value >= 32) ?? [];
          if (event?.cancelled) met.add("a block");
          if (!tile || others.length > 0) return;
          const stones = event.cancelled + event.sent;
          met.add(stones ? `${Math.min(tile, 512)} throws ${stones}` : "a reload");
        };
        differences.push(await verify(replay, observe));
      }
      return { differences, met: [...met].sort() };
    }, JSON.stringify(replays));

    assert.deepEqual(differences, Array(12).fill(null));
    const throws = [32, 64, 128, 256, 512].map(
      (tile, index) => `${tile} throws ${version === 1 ? 1 : 2 + index}`,
    );
    assert.deepEqual(met, [...throws, "a block", ...(version === 1 ? [] : ["a reload"])].sort());
    assert.equal(replays[0].match.rulesVersion, version);
    replays[0].match.rulesVersion = 3 - version;
    assert.match(await differenceIn(page, replays[0]), /^move \d+/);
  }
});

test("a replay that was tampered with does not verify", async (t) => {
  const server = await startServer(t, FULL_SPEED);
  const [honest] = await replaysOf(server, "--mode", "duel", "--time", 600);
  const page = await visit(t, server.url);
  const house = honest.match.players.findIndex(({ name }) => name.startsWith("House"));
  const zeros = Buffer.alloc(32).toString("base64");
  const tamperings = [
    [({ result }) => (result.seed = zeros), /does not match its commitment/],
    [({ result }) => (result.seed = "AAAA"), /has 3 bytes/],
    [({ result }) => (result.entropy[house] = "YQ=="), /house bot gave entropy/],
    [({ result }) => (result.entropy[1 - house] = zeros), /^move \d+|cut short/],
    [({ result }) => result.entropy.pop(), /lacks the entropy/],
    [({ result }) => (result.winner = result.winner === 0 ? 1 : 0), /not the one that the rules/],
    [({ result }) => (result.reason = "END_REASON_RESIGNED"), /not the one that the rules/],
    [({ result }) => result.atMs++, /not the one that the rules/],
    [({ result }) => (result.scores[0] += 4), /scores/],
    [({ result }) => result.ratingChanges.push({ before: 1, after: 2 }), /changed ratings/],
    [({ moves }) => moves.pop(), /cut short/],
    [({ moves }) => moves.push(moves.at(-1)), /comes after the end/],
    [({ moves }) => (moves[0].seat = 1), /move 1 is out of turn/],
    [({ moves }) => (moves[0].direction = "constructor"), /move 1 has no valid/],
    [({ moves }) => (moves[0].atMs = moves[1].atMs + 1), /move 2 goes back in time/],
    [({ match }) => (match.rules.moveIntervalMs = 600_000), /move 3 beats the pace/],
    [({ match }) => (match.rules.boardSize = 9999), /rules are not allowed/],
    [({ match }) => (match.rulesVersion = 2), /does not know/],
    [({ boards }) => (boards[0].cells[0] *= 2), /final board 0/],
  ];
  assert.equal(await differenceIn(page, honest), null);
  for (const [tamper, expected] of tamperings) {
    const replay = structuredClone(honest);
    tamper(replay);
    assert.match(String(await differenceIn(page, replay)), expected, String(tamper));
  }
});

test("stones are thrown, blocked, dropped and crushed, and the arena shows each", async (t) => {
  const page = await anyPage(t);
  const [thrown, flying, fallen, blocked] = await page.evaluate(async () => {
    const { Chance } = await import("./game/chance.js");
    const { Match } = await import("./game/match.js");
    const { Arena } = await import("./ui/arena.js");
    const rules = {
      mode: "MODE_BATTLE",
      boardSize: 3,
      timeLimitMs: 9000,
      idleLimitMs: 9000,
      moveIntervalMs: 0,
    };
    const arena = new Arena({ rules, players: [{ name: "ada" }, { name: "bo" }] }, 0);
    document.querySelector("main").replaceChildren(arena.element);
    const chance = new Chance(new Uint8Array(32), [[], []]);
    const match = new Match(rules, chance, (position) => arena.show(position));
    const setUp = (boards, incoming) => {
      match.position = { ...match.position, boards, incoming };
      arena.show(match.position);
    };
    const look = (nowMs = match.position.atMs) => {
      arena.tick(nowMs, true);
      const count = (selector) => document.querySelectorAll(selector).length;
      return {
        tray: document.querySelector(".near .incoming").textContent,
        loaders: [...document.querySelectorAll(".loader")].map(({ textContent }) => textContent),
        block: document.querySelector(".near .blocked").textContent,
        stones: count(".near .piece:not(.leaving) .stone"),
        effects: ["missile", "impact", "shard"].filter((name) => count(`.near .${name}`)),
      };
    };
    const clearEffects = () =>
      document.querySelectorAll(".missile, .impact").forEach((each) => each.remove());

    const pair = [16, 16, 0, 0, 0, 0, 0, 0, 0];
    setUp([pair, pair], [[], []]);
    match.play({ seat: 1, direction: "DIRECTION_LEFT", atMs: 100 });
    const looks = [look()];
    clearEffects();
    looks.push(look(3099));
    match.advanceTo(3100);
    looks.push(look());
    clearEffects();
    setUp([[16, 16, 0, 0, 0, -1, 0, 0, 0], pair], [[4000], []]);
    clearEffects();
    match.play({ seat: 0, direction: "DIRECTION_LEFT", atMs: 3200 });
    return [...looks, look()];
  });
  const calm = {
    tray: "None incoming",
    loaders: ["Loaded", "Loaded"],
    block: "",
    stones: 0,
    effects: [],
  };
  assert.deepEqual(thrown, {
    ...calm,
    tray: "2 in 3.0 s",
    loaders: ["Loaded", "Reload 3.0"],
    effects: ["missile"],
  });
  assert.deepEqual(flying, { ...calm, tray: "2 in 0.1 s", loaders: ["Loaded", "Reload 0.1"] });
  assert.deepEqual(fallen, { ...calm, stones: 2, effects: ["impact"] });
  assert.deepEqual(blocked, {
    ...calm,
    loaders: ["Reload 3.0", "Loaded"],
    block: "Blocked 1",
    effects: ["shard"],
  });
});

test("every tile up to six digits fits in its cell on every board", async (t) => {
  const page = await anyPage(t);
  const overflowing = await page.evaluate(async () => {
    const { Board } = await import("./ui/board.js");
    const { Layout } = await import("./ui/layout.js");
    const found = [];
    for (const size of [3, 4, 5, 6, 7, 8]) {
      for (const lowest of [1, 11]) {
        const board = new Board(size);
        const cells = Array.from({ length: size * size }, (_, i) => 2 ** (lowest + (i % 9)));
        board.draw(new Layout().matching(cells, "dealt"));
        board.element.style.width = "300px";
        document.querySelector("main").replaceChildren(board.element);
        for (const tile of board.element.querySelectorAll(".tile")) {
          const text = document.createRange();
          text.selectNodeContents(tile);
          const { width } = text.getBoundingClientRect();
          if (!width || width > tile.getBoundingClientRect().width)
            found.push(`${tile.textContent} on ${size}`);
        }
      }
    }
    return found;
  });
  assert.deepEqual(overflowing, []);
});
