// The server's invitation code. In a cookie it goes with every request, the WebSocket and downloads.

const NAME = "tilebout_invitation";

/** The longest that browsers allow. */
const LIFE_S = 400 * 24 * 3600;

/** @type {(value: string, lifeS: number) => void} */
function write(value, lifeS) {
  // Two servers may share a host, each under its own prefix.
  const path = new URL(".", location.href).pathname;
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `${NAME}=${value}; Path=${path}; Max-Age=${lifeS}; SameSite=Strict${secure}`;
}

export const invitationCookie = {
  /** Empty if there is none, or the browser refuses cookies. */
  get() {
    try {
      return new RegExp(`(?:^|; )${NAME}=([\\w-]*)`).exec(document.cookie)?.[1] ?? "";
    } catch {
      return "";
    }
  },

  /** @param {string} code Of letters, digits and dashes. Empty removes the cookie. */
  set(code) {
    try {
      write(code, code ? LIFE_S : 0);
    } catch {
      // The caller finds out by reading it back.
    }
  },
};
