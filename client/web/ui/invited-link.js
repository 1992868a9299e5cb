// A link for a QR code, which must work on a phone that has never been to this server.

import { server } from "../net/server-info.js";
import { linkTo } from "./copy.js";

/** @param {string} path Such as `t/ID`. The link carries the invitation code, if there is one. */
export function invitedLinkTo(path) {
  const code = server.invitationCode;
  return linkTo(code ? `#/invite/${code}/${path}` : `#/${path}`);
}
