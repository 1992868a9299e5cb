// The JSON form of proto/tilebout/v1/account.proto. Types only: never loaded.

/** @import { Player } from "./protocol.js" */

/**
 * @typedef {{ name: string, notice: string, needsInvitation: boolean,
 *   isInvited: boolean }} ServerInfo
 * @typedef {{ player: Player, tournamentIds: string[] }} AccountData
 * @typedef {{ code: string, expiresInMs: number }} SignInCode
 * @typedef {{ player: Player, token: string }} Credentials
 */

export {};
