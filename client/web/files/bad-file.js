/** A file that cannot be shown. The message is the cause, as a part of a sentence. */
export class BadFile extends Error {}

const MAX_SHOWN_CHARACTERS = 100;

/**
 * A file's own words, made fit to show: not too long, and with no control character or override of
 * direction, which could disguise the words around them.
 * @param {string} text
 * @param {number} limit In UTF-16 units.
 */
export function printable(text, limit = MAX_SHOWN_CHARACTERS) {
  const start = text.slice(0, limit);
  const plain = start.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, "?");
  return start === text ? plain : `${plain}…`;
}
