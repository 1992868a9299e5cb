// The draws that a seed and the players' entropy give: "Chance" in docs/rules.md.

import { sha256 } from "./sha256.js";

export const SEED_BYTES = 32;
export const MAX_ENTROPY_BYTES = 32;

const FIRST_STONE_STREAM = 2;

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));

/** @param {Uint8Array} bytes */
export const base64Of = (bytes) => btoa(String.fromCharCode(...bytes));

export const freshEntropy = () =>
  base64Of(crypto.getRandomValues(new Uint8Array(MAX_ENTROPY_BYTES)));

/** @type {(word: number, count: number) => number} */
const scaled = (word, count) => Math.floor((word * count) / 2 ** 32);

export class Chance {
  #key;
  #drawn = [0, 0, 0, 0];

  /**
   * @param {Uint8Array} seed
   * @param {Uint8Array[]} entropy By seat.
   */
  constructor(seed, entropy) {
    this.#key = sha256(seed, ...entropy.map((bytes) => sha256(bytes)));
  }

  /**
   * @param {number} board
   * @param {readonly number[]} cells
   */
  nextTile(board, cells) {
    const { cell, word } = this.#draw(board, cells);
    return { cell, value: scaled(word, 10) === 0 ? 4 : 2 };
  }

  /**
   * @param {number} board
   * @param {readonly number[]} cells
   */
  nextStoneCell(board, cells) {
    return this.#draw(FIRST_STONE_STREAM + board, cells).cell;
  }

  /**
   * @param {number} stream
   * @param {readonly number[]} cells
   */
  #draw(stream, cells) {
    const n = this.#drawn[stream]++;
    const words = new DataView(sha256(this.#key, [stream, n >> 24, n >> 16, n >> 8, n]).buffer);
    const empty = [...cells.keys()].filter((cell) => cells[cell] === 0);
    return { cell: empty[scaled(words.getUint32(0), empty.length)], word: words.getUint32(4) };
  }
}
