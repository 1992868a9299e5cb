// SHA-256 (FIPS 180-4). Browsers withhold crypto.subtle from plain http, and it could not be used
// without an `await` for each tile.

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((divisor) => divisor >= number || number % divisor !== 0),
);

/** @param {number} root */
const fractionBits = (root) => Math.floor((root % 1) * 2 ** 32);

const FIRST_STATE = Int32Array.from(PRIMES.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = Int32Array.from(PRIMES, (prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * @param {Int32Array} state
 * @param {DataView} block
 */
function compress(state, block) {
  const schedule = new Int32Array(64);
  for (let i = 0; i < 16; i++) schedule[i] = block.getInt32(4 * i);
  for (let i = 16; i < 64; i++) {
    const far = schedule[i - 15];
    const near = schedule[i - 2];
    schedule[i] =
      schedule[i - 16] +
      schedule[i - 7] +
      (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) +
      (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
  }

  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const mixed = h + choice + ROUND_CONSTANTS[i] + schedule[i];
    [h, g, f, e, d, c, b, a] = [g, f, e, (d + mixed) | 0, c, b, a, (mixed + majority) | 0];
  }
  [a, b, c, d, e, f, g, h].forEach((word, i) => (state[i] += word));
}

/**
 * @param {...ArrayLike<number>} parts Bytes, which are joined.
 * @returns {Uint8Array}
 */
export function sha256(...parts) {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const padded = new Uint8Array(Math.ceil((length + 9) / 64) * 64);
  let end = 0;
  for (const part of [...parts, [0x80]]) {
    padded.set(part, end);
    end += part.length;
  }
  new DataView(padded.buffer).setBigUint64(padded.length - 8, BigInt(8 * length));

  const state = FIRST_STATE.slice();
  for (let at = 0; at < padded.length; at += 64) compress(state, new DataView(padded.buffer, at));
  const digest = new DataView(new ArrayBuffer(32));
  state.forEach((word, i) => digest.setInt32(4 * i, word));
  return new Uint8Array(digest.buffer);
}
