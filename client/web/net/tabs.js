// What the tabs of one browser know of each other.
//
// A player has one connection. The tab that has it is the holder, and stores each status for the
// others to draw. Web Locks would say who that is, but a page over plain http has none.

import { saved } from "./saved.js";

/** @import { Status } from "./protocol.js" */

/** For a holder to show that it is alive, or to finish reloading. */
export const HOLDER_PATIENCE_MS = 2000;

const THIS_TAB = Math.random();

/** @type {Status} */
const NOTHING = { answered: 0, matchId: "", side: 0 };

/** @param {Status} status Whether the player is in a match, or between two of a series. */
export const isEngaged = ({ matchId, series }) => matchId !== "" || series?.finished === false;

// A tab that is being closed can still hear from the server, and nothing would release it again.
let isClosing = false;
addEventListener("pagehide", () => (isClosing = true));
addEventListener("pageshow", () => (isClosing = false));

export const tabs = {
  /** The last status that any tab was told. */
  get status() {
    const stored = saved.status.get();
    const code = saved.code.get();
    return stored?.status ?? (code ? { ...NOTHING, challenge: { code, waiting: [] } } : NOTHING);
  },

  /** False if no tab has connected yet, or another device has taken over since. */
  get hasStatus() {
    return saved.status.get() !== null;
  },

  /** When that was last known to be true, by `Date.now()`. */
  get statusAt() {
    return saved.status.get()?.at ?? 0;
  },

  get isHeldHere() {
    return saved.holder.get()?.tab === THIS_TAB;
  },

  get isHeldElsewhere() {
    return saved.holder.get() !== null && !this.isHeldHere;
  },

  /** Whether a holder should say again that it is one. */
  get isInDoubt() {
    return saved.holder.get()?.doubted !== false;
  },

  /** Whether the holder is out of sight, and does nothing that a tab in sight could not go on with. */
  get holderGivesWay() {
    return this.isHeldElsewhere && saved.holder.get()?.givesWay === true;
  },

  hold() {
    if (isClosing) return;
    const givesWay = this.isHeldHere && saved.holder.get()?.givesWay;
    saved.holder.set({ tab: THIS_TAB, doubted: false, givesWay });
  },

  /** @param {boolean} givesWay */
  giveWay(givesWay) {
    const holder = saved.holder.get();
    if (holder?.tab === THIS_TAB && holder.givesWay !== givesWay) {
      saved.holder.set({ ...holder, givesWay });
    }
  },

  release() {
    if (this.isHeldHere) saved.holder.set(null);
  },

  /**
   * @param {Status | null} status Null if it is no longer known.
   * @param {number} at When the server was last heard.
   */
  share(status, at = 0) {
    // A seek and an invitation belong to one connection, and so to one tab.
    const lasting = status && { ...status, seek: undefined, invitation: undefined };
    saved.status.set(lasting && { status: lasting, at });
    saved.code.set(null);
  },

  /** A tab that has crashed or is frozen never lets go, so the holder has to answer. */
  async isHolderSilent() {
    const holder = saved.holder.get();
    if (!holder) return true;
    saved.holder.set({ ...holder, doubted: true });
    await new Promise((go) => setTimeout(go, HOLDER_PATIENCE_MS));
    return this.isInDoubt;
  },
};
