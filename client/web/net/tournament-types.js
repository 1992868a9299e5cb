// The JSON form of proto/tilebout/v1/tournament.proto, and of its HTTP routes. Types only: never loaded.

/** @import { AskedRules, Player, Rules } from "./protocol.js" */

/**
 * @typedef {`TOURNAMENT_FORMAT_${"ARENA" | "SWISS" | "ROUND_ROBIN" | "KNOCKOUT"
 *   | "TIME_ATTACK"}`} TournamentFormat
 * @typedef {`ELIGIBILITY_${"PEOPLE" | "BOTS" | "ALL"}`} Eligibility
 * @typedef {`TOURNAMENT_STATE_${"OPEN" | "RUNNING" | "FINISHED" | "CANCELLED"}`} TournamentState
 * @typedef {`TOURNAMENT_END_${"UNSPECIFIED" | "PLAYED_OUT" | "NO_PAIRING" | "HOST" | "OPERATOR"
 *   | "TOO_FEW" | "EXPIRED" | "LIMIT"}`} TournamentEnd
 * @typedef {`ENTRANT_STATE_${"ACTIVE" | "WITHDRAWN" | "NO_SHOW" | "REMOVED"
 *   | "ELIMINATED"}`} EntrantState
 * @typedef {`PAIRING_STATE_${"WAITING" | "PLAYING" | "PLAYED" | "FORFEIT" | "BYE" | "LATE_ENTRY"
 *   | "VOID"}`} PairingState
 * @typedef {`NEXT_${"START" | "MATCH" | "ARRIVAL" | "RESULT" | "ROUND" | "OPPONENT" | "HOST"
 *   | "RETURN" | "NOTHING" | "RUNS"}`} Next
 * @typedef {`ACTION_${"START" | "HOLD" | "RESUME" | "FINISH" | "CANCEL" | "REMOVE"}`} HostAction
 */

/**
 * @typedef {object} TournamentSettings
 * @property {string} title
 * @property {TournamentFormat} format
 * @property {Rules} [rules] A time attack has none.
 * @property {Eligibility} eligibility
 * @property {boolean} unlisted
 * @property {boolean} rated
 * @property {number} durationMs
 * @property {number} rounds
 * @property {number} firstTo
 * @property {string} [startsAt]
 * @property {string} board
 * @property {number} targetTile
 */

/** @typedef {Partial<Omit<TournamentSettings, "rules">> & { rules?: AskedRules }} AskedSettings */

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {Player} player
 * @property {number} points
 * @property {number} entrant
 * @property {EntrantState} state
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} [buchholz]
 * @property {number} [sonnebornBerger]
 * @property {number} [streak]
 * @property {number} [seed]
 * @property {string} [runId]
 * @property {number} [timeMs]
 * @property {number} [runs]
 */

/**
 * @typedef {object} Pairing
 * @property {number} number
 * @property {number} round
 * @property {Player[]} players
 * @property {number[]} entrants
 * @property {string[]} matchIds
 * @property {number[]} points
 * @property {PairingState} state
 * @property {number} [winner]
 * @property {number[]} wins
 * @property {number} [slot]
 * @property {number[]} awaited
 * @property {number} [inMs]
 */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {TournamentSettings} settings
 * @property {Player} host
 * @property {TournamentState} state
 * @property {TournamentEnd} end
 * @property {boolean} held
 * @property {boolean} openToEntry
 * @property {number} entrants
 * @property {number} round
 * @property {number} rounds
 * @property {Standing[]} standings
 * @property {number} unfinished
 * @property {Pairing[]} current
 * @property {number} revision
 * @property {number} rulesVersion
 * @property {string} createdAt
 * @property {string} [startedAt]
 * @property {string} [endedAt]
 * @property {number} [startsInMs]
 * @property {number} [endsInMs]
 */

/**
 * @typedef {object} Entry
 * @property {string} tournamentId
 * @property {string} title
 * @property {TournamentFormat} format
 * @property {TournamentState} state
 * @property {number} entrants
 * @property {number} round
 * @property {number} rounds
 * @property {Standing} standing
 * @property {Next} next
 * @property {Player} [opponent]
 * @property {number} [inMs]
 * @property {number} unfinished
 * @property {boolean} bye
 */

/**
 * @typedef {{ tournamentId: string, title: string, state: TournamentState }} Hosted
 * @typedef {{ id: string, round: number }} TournamentRound
 * @typedef {{ tournaments: Tournament[], nextPage?: string }} Tournaments
 * @typedef {{ pairings: Pairing[], nextPage?: string }} Pairings
 * @typedef {{ rows: string[] }} QrCode
 */

/**
 * @typedef {object} TournamentRequest One of these.
 * @property {{ settings: AskedSettings, key: string }} [createTournament]
 * @property {{ tournamentId: string, action: HostAction, entrant?: number }} [manageTournament]
 * @property {{ tournamentId: string }} [enterTournament]
 * @property {{ tournamentId: string }} [leaveTournament]
 * @property {{ tournamentId: string }} [followTournament]
 */

/**
 * @typedef {object} TournamentMessage One of these.
 * @property {Tournament} [tournament]
 * @property {{ tournamentId: string }} [tournamentCreated]
 */

export {};
