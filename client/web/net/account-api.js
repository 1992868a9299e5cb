// The HTTP routes by which a named player looks after their account.

import { bodyOf, download, HttpFailure } from "./api.js";

/** @import { AccountData, Credentials, SignInCode } from "./account-types.js" */
/** @import { Player } from "./protocol.js" */

const PATIENCE_MS = 20_000;

/**
 * @param {string} route
 * @param {{ token?: string, post?: object, signal?: AbortSignal }} request
 */
async function call(route, { token, post, signal }) {
  const upload = post && new Blob([JSON.stringify(post)], { type: "application/json" });
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  return bodyOf(await download(`api/v1/${route}`, signal, PATIENCE_MS, upload, headers));
}

/** @type {(token: string, signal?: AbortSignal) => Promise<AccountData>} */
export const fetchAccount = (token, signal) => call("account", { token, signal });

/** @type {(token: string, key: string) => Promise<Credentials>} */
export const askForNewToken = (token, key) => call("account/token", { token, post: { key } });

/** @type {(token: string, name: string) => Promise<Player>} */
export const askForDeletion = (token, name) => call("account/deletion", { token, post: { name } });

/** @type {(token: string, signal: AbortSignal) => Promise<SignInCode>} */
export const askForCode = (token, signal) => call("account/code", { token, post: {}, signal });

/** @type {(code: string) => Promise<Credentials>} */
export const spendCode = (code) => call("sign-in", { post: { code } });

/** @param {unknown} failure The server's code for it, if it was the server that refused. */
export const codeOf = (failure) => (failure instanceof HttpFailure ? failure.code : undefined);

/** @param {unknown} failure Whether the server may have done what was asked all the same. */
export const isUncertain = (failure) =>
  failure instanceof HttpFailure && (failure.status === 0 || failure.status >= 500);
