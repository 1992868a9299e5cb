// Turns keys and swipes into directions, and catches dropped files.

/** @import { Direction } from "../net/protocol.js" */

/**
 * By `code`, which is the key's place, so WASD is a cross on any layout.
 * @type {[Direction, string[]][]}
 */
const KEYS = [
  ["DIRECTION_LEFT", ["ArrowLeft", "KeyA", "KeyH"]],
  ["DIRECTION_RIGHT", ["ArrowRight", "KeyD", "KeyL"]],
  ["DIRECTION_UP", ["ArrowUp", "KeyW", "KeyK"]],
  ["DIRECTION_DOWN", ["ArrowDown", "KeyS", "KeyJ"]],
];

const SWIPE_PIXELS = 22;

/**
 * Whether the key is the page's to use, and not the browser's or a field's.
 * @param {KeyboardEvent} event
 */
export const isPlainKey = ({ altKey, ctrlKey, metaKey, target }) =>
  !altKey &&
  !ctrlKey &&
  !metaKey &&
  !(target instanceof HTMLInputElement && target.type === "text");

/**
 * Whether the key types this Latin letter or, on a layout with another alphabet, is where a QWERTY
 * keyboard has it.
 * @param {KeyboardEvent} event
 * @param {string} letter In upper case.
 */
export const isLetter = ({ key, code }, letter) =>
  /^[a-z]$/i.test(key) ? key.toUpperCase() === letter : code === `Key${letter}`;

/**
 * What is printed on the keys that a QWERTY keyboard has as WASD, such as "ZQSD" on AZERTY.
 * @returns {Promise<string | null>} Null where the browser does not tell.
 */
export async function crossLetters() {
  /** @type {Navigator & { keyboard?: { getLayoutMap?: () => Promise<Map<string, string>> } }} */
  const { keyboard } = navigator;
  const layout = await keyboard?.getLayoutMap?.().catch(() => null);
  const letters = ["KeyW", "KeyA", "KeyS", "KeyD"].map((code) => layout?.get(code));
  return letters.every(Boolean) ? letters.join("").toUpperCase() : null;
}

/**
 * @param {(direction: Direction, held: boolean) => void} steer `held` if the key only repeats.
 * @param {AbortSignal} signal
 */
export function listenToKeys(steer, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const match = KEYS.find(([, keys]) => keys.includes(event.code) || keys.includes(event.key));
    if (!match || !isPlainKey(event)) return;
    event.preventDefault();
    steer(match[0], event.repeat);
  };
  addEventListener("keydown", onKey, { signal });
}

/**
 * A swipe counts as soon as it is long enough, not when the finger lifts, and only once.
 * @param {HTMLElement} surface
 * @param {(direction: Direction) => void} steer
 */
export function listenToSwipes(surface, steer) {
  /** @type {PointerEvent | null} */
  let start = null;
  surface.addEventListener("pointerdown", (event) => (start = event));
  surface.addEventListener("pointermove", (event) => {
    if (start?.pointerId !== event.pointerId || event.buttons !== 1) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(x, y) < SWIPE_PIXELS) return;
    start = null;
    if (Math.abs(x) > Math.abs(y)) steer(x < 0 ? "DIRECTION_LEFT" : "DIRECTION_RIGHT");
    else steer(y < 0 ? "DIRECTION_UP" : "DIRECTION_DOWN");
  });
}

/**
 * Anywhere on the page. Left to itself, a browser would show the file in the page's place.
 * @param {(files: File[]) => void} take
 */
export function listenToDrops(take) {
  /** @param {DragEvent} event */
  const claim = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  addEventListener("dragover", claim);
  addEventListener("drop", claim);
}
