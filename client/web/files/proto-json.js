// Protobuf's JSON has several spellings: a field may be left out or be in snake_case, a number may be
// in quotes, and an enum may be a number. These readers check a file's values, and give them as the
// server spells them. Fields that are not asked for are dropped.

import { BadFile, printable } from "./bad-file.js";

/**
 * It is given undefined for a field that is left out.
 * @typedef {(value: unknown, place: string) => any} Reader
 */

/** @type {(place: string, wanted: string) => never} */
function refuse(place, wanted) {
  throw new BadFile(`${place} is not ${wanted}`);
}

/** @type {(value: unknown) => number} NaN for what is neither a number nor one in quotes. */
const numberIn = (value) =>
  typeof value === "number" || (typeof value === "string" && value !== "") ? Number(value) : NaN;

/** @type {(low: number, high: number) => Reader} */
const whole =
  (low, high) =>
  (value = 0, place) => {
    const number = numberIn(value);
    const fits = Number.isInteger(number) && number >= low && number <= high;
    return fits ? number : refuse(place, `a whole number from ${low} to ${high}`);
  };

export const uint32 = whole(0, 2 ** 32 - 1);
export const int32 = whole(-(2 ** 31), 2 ** 31 - 1);

/** As far as a number of JavaScript's is exact. */
const exact = whole(0, Number.MAX_SAFE_INTEGER);

/** @type {Reader} */
export const uint64 = (value, place) => String(exact(value, place));

/** @type {Reader} */
export const double = (value = 0, place) =>
  Number.isFinite(numberIn(value)) ? numberIn(value) : refuse(place, "a number");

/** @type {Reader} */
export const bool = (value = false, place) =>
  typeof value === "boolean" ? value : refuse(place, "true or false");

/** @type {(limit?: number) => Reader} For text that will be shown, and is cut at `limit`. */
export const stringUpTo =
  (limit) =>
  (value = "", place) =>
    typeof value === "string" ? printable(value, limit) : refuse(place, "text");

export const string = stringUpTo();

/** @type {Reader} */
export function bytes(value = "", place) {
  if (typeof value !== "string") refuse(place, "base64");
  try {
    return btoa(atob(value.replaceAll("-", "+").replaceAll("_", "/")));
  } catch {
    return refuse(place, "base64");
  }
}

/** @type {Reader} */
export const timestamp = (value, place) =>
  value === undefined || (typeof value === "string" && !Number.isNaN(Date.parse(value)))
    ? (value ?? "")
    : refuse(place, "a time");

/**
 * A value that the page does not know is read as the first, which is "unspecified".
 * @type {(prefix: string, names: string) => Reader}
 */
export function enumeration(prefix, names) {
  const all = ["UNSPECIFIED", ...names.split(" ")].map((each) => `${prefix}_${each}`);
  return (value) => all.find((each) => each === value) ?? all[numberIn(value)] ?? all[0];
}

/** @type {(reader: Reader) => Reader} */
export const optional = (reader) => (value, place) =>
  value === undefined ? undefined : reader(value, place);

/** @type {(reader: Reader, item: string) => Reader} `item` names one of them, such as "move". */
export const repeated =
  (reader, item) =>
  (value = [], place) =>
    Array.isArray(value)
      ? value.map((each, index) => reader(each, `${item} ${index + 1}`))
      : refuse(place, "a list");

/** @type {(fields: Record<string, Reader>) => Reader} */
export function message(fields) {
  const spellings = Object.keys(fields).map((key) => [
    key,
    key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
  ]);
  return (value = {}, place) => {
    if (typeof value !== "object" || !value || Array.isArray(value)) refuse(place, "an object");
    const given = /** @type {Record<string, unknown>} */ (value);
    /** @type {Record<string, unknown>} */
    const read = {};
    for (const [key, snakeKey] of spellings) {
      const field = fields[key](given[key] ?? given[snakeKey] ?? undefined, `"${key}" of ${place}`);
      if (field !== undefined) read[key] = field;
    }
    return read;
  };
}
