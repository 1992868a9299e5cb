// The JSON form of proto/tilebout/v1/, as far as the page uses it. Types only: never loaded.

/** @import { RunRecord, RunRequest } from "./run-types.js" */
/** @import { Entry, Hosted, Tournament, TournamentRequest } from "./tournament-types.js" */
/** @import { TournamentRound } from "./tournament-types.js" */

/**
 * @typedef {"DIRECTION_LEFT" | "DIRECTION_RIGHT" | "DIRECTION_UP" | "DIRECTION_DOWN"} Direction
 * @typedef {`MODE_${string}`} Mode
 * @typedef {`END_REASON_${"TARGET" | "LOCKED" | "TIME" | "IDLE" | "RESIGNED" | "ABORTED"
 *   | "FORFEIT"}`} EndReason
 * @typedef {`HOLD_REASON_${"COUNTDOWN" | "PLAYERS" | "STORAGE"}`} HoldReason
 * @typedef {`ERROR_CODE_${"BAD_MESSAGE" | "OUT_OF_ORDER" | "BAD_NAME" | "NAME_TAKEN" | "BAD_TOKEN"
 *   | "BAD_RULES" | "NOT_FOUND" | "IN_MATCH" | "RATE_LIMITED" | "REPLACED" | "UNAVAILABLE"
 *   | "BANNED" | "OWN_CHALLENGE" | "NOT_ALLOWED" | "SHUT_OUT"}`} ErrorCode
 *   SHUT_OUT is the page's own addition, by connection.js, for a BANNED that ends by itself.
 * @typedef {`ACTIVITY_${"SEEK" | "CHALLENGE" | "INVITATION" | "REMATCH_OFFER" | "REMATCH"
 *   | "SERIES"}`} Activity
 * @typedef {`AVAILABILITY_${"FREE" | "AWAY" | "BUSY"}`} Availability
 * @typedef {`SERIES_END_${"UNSPECIFIED" | "WON" | "MATCH_LIMIT" | "LEFT" | "NO_SHOW"
 *   | "CALLED_OFF"}`} SeriesEnd
 */

/**
 * @typedef {{ mode: Mode, boardSize: number, targetTile?: number, timeLimitMs: number,
 *   incrementMs?: number, idleLimitMs?: number, moveIntervalMs: number, version?: number }} Rules
 *   `version` is the page's own addition, by `rulesOf`, and is never sent.
 * @typedef {Pick<Rules, "mode"> & Partial<Rules>} AskedRules
 * @typedef {{ cells: number[] }} Board
 * @typedef {{ mode: Mode, value: number, matches: number, provisional: boolean,
 *   rank?: number }} Rating
 * @typedef {{ name: string, guest: boolean, bot: boolean, rating?: Rating,
 *   fromFile?: boolean }} Player `fromFile` is the page's own addition: the name has no page here.
 * @typedef {{ id: string, rules: Rules, players: Player[], rated: boolean, seedCommitment: string,
 *   pairedAt: string, rulesVersion: number, series?: SeriesScore,
 *   tournament?: TournamentRound }} MatchInfo
 * @typedef {{ id: string, firstTo: number, wins: number[] }} SeriesScore
 * @typedef {{ winner?: number, reason: EndReason, atMs: number }} Outcome
 * @typedef {{ before: number, after: number }} RatingChange
 * @typedef {Outcome & { scores: number[], ratingChanges: RatingChange[], seed: string,
 *   entropy: string[], noStart?: { absent: number[], withdrew: number[] },
 *   forfeitCause?: string }} Result
 * @typedef {{ id: string, firstSeat: number, reason: EndReason | "END_REASON_UNSPECIFIED",
 *   winner?: number, scores: number[] }} SeriesMatch
 * @typedef {SeriesScore & { rules: Rules, players: Player[], matches: SeriesMatch[],
 *   finished: boolean, end: SeriesEnd, winner?: number, nextMatchInMs?: number }} Series
 */

/**
 * @typedef {{ name?: string, registrationKey?: string, token?: string,
 *   wantsStatus?: boolean, rulesVersion?: number, asHost?: boolean,
 *   guestToken?: string }} Hello
 * @typedef {{ rules?: AskedRules, firstTo?: number }} Offer
 * @typedef {{ only: Activity, subject?: string }} Cancel
 * @typedef {Offer & { rules: AskedRules, houseBotLevel?: number, also?: AskedRules[],
 *   meanwhile?: boolean }} Seek
 * @typedef {object} LobbyRequest One of these.
 * @property {Seek} [seek]
 * @property {Offer & { opponent?: string }} [challenge]
 * @property {{ code: string }} [look]
 * @property {{ code: string }} [join]
 * @property {{}} [rematch]
 */

/**
 * One of these, and perhaps an id.
 * @typedef {LobbyRequest & RunRequest & TournamentRequest & { hello?: Hello,
 *   ready?: { entropy: string }, resign?: {},
 *   move?: { id: number, direction: Direction }, watch?: { matchId: string }, caughtUp?: {},
 *   follow?: { seriesId: string }, cancel?: Partial<Cancel>, decline?: { code: string },
 *   setPreferences?: { refusesChallenges: boolean }, resync?: {}, ping?: { id: number },
 *   requestId?: number }} ClientMessage
 */

/**
 * What version 0.1.0 cannot tell is optional here.
 * @typedef {object} Status
 * @property {number} answered
 * @property {string} matchId
 * @property {Offer & { called?: boolean }} [seek]
 * @property {Offer & { code: string, waiting: Player[], rulesVersion?: number,
 *   opponent?: Player, opponentIs?: Availability }} [challenge]
 * @property {Invitation} [invitation]
 * @property {{ matchId: string, seat: number, opponent: Player, opponentIs?: Availability,
 *   offered: boolean, received: boolean }} [rematch]
 * @property {Series} [series]
 * @property {number} side
 * @property {Series} [followed]
 * @property {Entry[]} [entries] Absent if the server has no tournaments.
 * @property {Hosted[]} [hosted]
 * @property {Invitation[]} [challengesReceived]
 * @property {Player} [declinedBy]
 * @property {boolean} [refusesChallenges]
 */

/**
 * @typedef {Offer & { code: string, host?: Player, hostIs?: Availability, accepted: boolean,
 *   rulesVersion?: number }} Invitation
 * @typedef {{ player: Player, token: string, matchId: string, statusFollows?: boolean,
 *   serverName?: string, notice?: string }} Welcome
 * @typedef {{ reason: HoldReason, atMostMs: number }} Hold
 * @typedef {{ match: MatchInfo, seq: number, atMs: number, boards: Board[], scores: number[],
 *   lastMoveIds: number[], clocksMs: number[], turn: number, hold?: Hold, lastMoveAtMs: number[],
 *   stones: { seat: number, dueAtMs: number }[], loadedAtMs?: number[] }} Snapshot
 * @typedef {{ seq: number, atMs: number, seat: number, moveId: number, cells: number[],
 *   direction: Direction | "DIRECTION_UNSPECIFIED", values: number[], placedCell: number,
 *   score: number, incoming: number[], clocksMs: number[], turn: number }} Delta
 * @typedef {{ code: ErrorCode, message: string, closing: boolean, retryAfterMs: number,
 *   moveId: number, requestId?: number, aboutRun?: boolean }} ServerError
 */

/**
 * @typedef {object} ServerMessage One of these.
 * @property {Welcome} [welcome]
 * @property {Status} [status]
 * @property {{ code: string }} [waiting]
 * @property {{}} [cancelled]
 * @property {{ match: MatchInfo, seat: number }} [matchFound]
 * @property {Hold} [hold]
 * @property {Snapshot} [snapshot]
 * @property {Delta} [delta]
 * @property {{ id: number }} [moveRejected]
 * @property {{ seat: number, connected: boolean, name?: string }} [presence]
 * @property {{ matchId: string, result: Result }} [matchEnded]
 * @property {{}} [rematchOffered]
 * @property {ServerError} [error]
 * @property {{ id: number }} [pong]
 * @property {Tournament} [tournament]
 * @property {{ tournamentId: string }} [tournamentCreated]
 */

/**
 * @typedef {{ seat: number, direction: Direction, atMs: number }} TimedMove
 * @typedef {{ notes: { move: number, text: string }[], programs: number[] }} ArenaRecord
 * @typedef {{ match: MatchInfo, moves: TimedMove[], result: Result, boards: Board[],
 *   arena?: ArenaRecord }} Replay
 * @typedef {{ match: MatchInfo, result?: Result }} MatchSummary
 * @typedef {{ matches: MatchSummary[], nextPage?: string }} LiveMatches
 * @typedef {LiveMatches & { player: Player, ratings: Rating[], liveMatch?: MatchSummary,
 *   tournaments?: Tournament[], bests?: RunRecord[], refusesChallenges?: boolean }} Profile
 * @typedef {{ changes: (RatingChange & { mode: Mode })[], nextPage?: string }} RatingHistory
 * @typedef {{ players: Player[], nextPage?: string, house?: Player[] }} Leaderboard
 * @typedef {{ mode: Mode, playing: number, waiting: number, botsPlaying: number }} CrowdInMode
 * @typedef {{ modes: CrowdInMode[], inRuns: number }} Crowd
 */

export {};
