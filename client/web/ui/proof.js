// What a replay's seed check proves, with the bytes that went into it.

import { bytesOf } from "../game/chance.js";
import { definitions, h } from "./dom.js";

const WORK_DONE =
  "Your browser has hashed the seed, dealt every tile from it and played every move again.";

const OF_A_FILE =
  "The file agrees with itself. Anyone can make such a file, with any seed and any names";

const CAVEATS = {
  file: `${OF_A_FILE}, so to trust it, compare the commitment with the one that its server shows.`,
  arena: `${OF_A_FILE}. Nothing can check a bot's notes, or the cause of a forfeit.`,
};

/** @typedef {"server" | "file" | "arena"} Origin Of a replay. The last two are the visitor's files. */

/** @param {string} base64 */
const hexOf = (base64) =>
  Array.from(bytesOf(base64), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * @param {string} promise What the server and the players did beforehand.
 * @param {string[][]} terms Each is a name, and bytes in base64.
 * @param {Origin} origin
 */
export const proof = (promise, terms, origin) =>
  h(
    "details",
    "proof",
    h("summary", {}, "What the seed check proves"),
    h("p", {}, origin === "server" ? `${promise} ${WORK_DONE}` : `${WORK_DONE} ${CAVEATS[origin]}`),
    definitions(terms.map(([term, bytes]) => [term, hexOf(bytes) || "none"])),
  );
