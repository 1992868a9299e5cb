#pragma once

#include <array>
#include <cstdint>

namespace tilebout::server::sqlite {

// "Tile", in the file's header. It is how we know our own files.
inline constexpr std::uint32_t application_id = 0x54696c65;

// Script N takes a database from version N to N + 1; `user_version` holds the version. A script
// that has been released is never edited. Times are milliseconds since 1970, and a mode is the
// protocol's number for it.
inline constexpr std::array migrations{R"sql(
CREATE TABLE secrets (
  purpose TEXT PRIMARY KEY,
  secret BLOB NOT NULL
) STRICT;

CREATE TABLE players (
  id INTEGER PRIMARY KEY AUTOINCREMENT,  -- Never used again: matches keep a deleted player's id.
  name TEXT NOT NULL,
  token_hash BLOB NOT NULL UNIQUE,
  bot INTEGER NOT NULL,
  banned INTEGER NOT NULL DEFAULT 0,
  registered_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX names ON players (lower(name));

-- How an operator's command tells the running server to end a player's connection.
CREATE TABLE revocations (
  number INTEGER PRIMARY KEY,
  player INTEGER NOT NULL,
  banned INTEGER NOT NULL
) STRICT;

CREATE TABLE ratings (
  player INTEGER NOT NULL,
  mode INTEGER NOT NULL,
  bot INTEGER NOT NULL,
  value REAL NOT NULL,
  deviation REAL NOT NULL,
  volatility REAL NOT NULL,
  matches INTEGER NOT NULL,
  rated_at INTEGER NOT NULL,
  provisional_from INTEGER NOT NULL,
  PRIMARY KEY (player, mode)
) STRICT, WITHOUT ROWID;
CREATE INDEX ladder ON ratings (mode, bot, value DESC, player, provisional_from);
CREATE INDEX settled_ladder ON ratings (mode, bot, value DESC, player, provisional_from)
  WHERE provisional_from > 0;

CREATE TABLE challenges (
  host INTEGER PRIMARY KEY,  -- A named player or a guest.
  code TEXT NOT NULL,
  rules BLOB NOT NULL,  -- tilebout.v1.Rules
  last_revocation INTEGER NOT NULL  -- A later one of the host closes the challenge.
) STRICT;

CREATE TABLE matches (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  opening BLOB NOT NULL,  -- tilebout.storage.v1.Opening
  result BLOB,            -- tilebout.v1.Result; NULL while the match is live
  log BLOB NOT NULL       -- tilebout.storage.v1.Log; while live, the journal has the rest
) STRICT;

CREATE TABLE live_matches (
  number INTEGER PRIMARY KEY,
  journal_from INTEGER NOT NULL  -- The oldest row of the journal that this match may need.
) STRICT;
CREATE INDEX live_by_journal ON live_matches (journal_from);

CREATE TABLE journal (
  id INTEGER PRIMARY KEY,
  batch BLOB NOT NULL  -- tilebout.storage.v1.Batch
) STRICT;

-- A row for each named player of each finished match.
CREATE TABLE played (
  player INTEGER NOT NULL,
  match INTEGER NOT NULL,
  opponent INTEGER NOT NULL,
  rated_at INTEGER,  -- NULL if the match changed no rating.
  PRIMARY KEY (player, match)
) STRICT, WITHOUT ROWID;
CREATE INDEX rated_pairs ON played (player, opponent, rated_at) WHERE rated_at IS NOT NULL;
)sql",
                                       R"sql(
-- Each named player's newest match, which a profile shows while it is live.
CREATE TABLE newest_matches (
  player INTEGER PRIMARY KEY,
  match INTEGER NOT NULL
) STRICT;

ALTER TABLE challenges ADD COLUMN details BLOB;  -- tilebout.storage.v1.ChallengeDetails

ALTER TABLE players ADD COLUMN refuses_challenges INTEGER NOT NULL DEFAULT 0;

-- The lobby's count of who is here, for any node to read.
CREATE TABLE crowd (
  mode INTEGER PRIMARY KEY,
  playing INTEGER NOT NULL,
  waiting INTEGER NOT NULL,
  bots_playing INTEGER NOT NULL,
  bots_waiting INTEGER NOT NULL
) STRICT;

-- What plans several matches, such as a series.
CREATE TABLE events (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  open INTEGER NOT NULL,  -- A lobby that starts loads the open ones.
  state BLOB NOT NULL     -- Its organiser's own.
) STRICT, WITHOUT ROWID;
CREATE INDEX open_events ON events (id) WHERE open = 1;

-- Written with the match's opening. The key is why no crash can fill a place twice.
CREATE TABLE event_matches (
  event TEXT NOT NULL,
  place INTEGER NOT NULL,
  match INTEGER NOT NULL,
  PRIMARY KEY (event, place)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournaments (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  host INTEGER NOT NULL,
  listed INTEGER NOT NULL,
  state INTEGER NOT NULL,  -- tilebout.v1.TournamentState. A lobby that starts loads those below 3.
  details BLOB NOT NULL    -- tilebout.storage.v1.TournamentRow
) STRICT;
CREATE INDEX tournaments_by_state ON tournaments (state, listed, number);
CREATE INDEX listed_tournaments ON tournaments (number) WHERE listed = 1 AND state < 4;

CREATE TABLE tournament_entrants (
  tournament INTEGER NOT NULL,
  number INTEGER NOT NULL,
  player INTEGER NOT NULL,      -- A named player or a guest.
  counts INTEGER NOT NULL,      -- 0 for one who went before the start.
  final_rank INTEGER NOT NULL,  -- 0 until the tournament is finished.
  details BLOB NOT NULL,        -- tilebout.storage.v1.EntrantRow
  PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX entries ON tournament_entrants (player, tournament);
CREATE INDEX podiums ON tournament_entrants (tournament, final_rank, number)
  WHERE final_rank > 0 AND final_rank < 4;

-- A pairing is stored before its first match opens. Its matches are an event of their own.
CREATE TABLE tournament_pairings (
  tournament INTEGER NOT NULL,
  number INTEGER NOT NULL,
  details BLOB NOT NULL,  -- tilebout.storage.v1.PairingRow
  PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;

ALTER TABLE revocations ADD COLUMN tournament TEXT;  -- That is cancelled. `player` is then 0.

CREATE TABLE runs (
  number INTEGER PRIMARY KEY AUTOINCREMENT,  -- Never used again: the journal may still name it.
  id TEXT NOT NULL UNIQUE,
  player INTEGER NOT NULL,      -- A named player or a guest.
  board TEXT NOT NULL,
  slot TEXT NOT NULL,           -- Empty once the run has ended.
  tournament INTEGER NOT NULL,  -- 0 outside a time attack.
  struck INTEGER NOT NULL,
  spare INTEGER NOT NULL,       -- It was given up early, and may be deleted.
  details BLOB NOT NULL         -- tilebout.storage.v1.RunRow
) STRICT;
CREATE UNIQUE INDEX open_runs ON runs (player, slot) WHERE slot <> '';
CREATE INDEX runs_by_player ON runs (player, number);
CREATE INDEX runs_by_board ON runs (player, board, number);
CREATE INDEX spare_runs ON runs (player, number) WHERE spare = 1;
CREATE INDEX open_in_time_attacks ON runs (tournament, number) WHERE tournament > 0 AND slot <> '';
CREATE VIEW named_runs AS
  SELECT number, runs.id, player, board, slot, tournament, struck, details, name
  FROM runs LEFT JOIN players ON players.id = player;

-- Each save adds what is new in a run's log. At its end they become one.
CREATE TABLE run_parts (
  run INTEGER NOT NULL,
  start INTEGER NOT NULL,
  log BLOB NOT NULL,
  PRIMARY KEY (run, start)
) STRICT;

-- The runs that are in a room, and whose last moves may be only in the journal.
CREATE TABLE live_runs (
  number INTEGER PRIMARY KEY,
  owner INTEGER NOT NULL,  -- 0 here, and a node in PostgreSQL.
  claim INTEGER NOT NULL,  -- The room's key.
  journal_from INTEGER NOT NULL
) STRICT;
CREATE INDEX live_runs_by_journal ON live_runs (owner, journal_from);
CREATE INDEX live_runs_by_claim ON live_runs (claim);

-- Records, tries against ghosts and the results of time attacks. best_lists.hpp names the lists.
CREATE TABLE bests (
  player INTEGER NOT NULL,
  list TEXT NOT NULL,
  since INTEGER NOT NULL,
  bot INTEGER NOT NULL,
  value INTEGER NOT NULL,
  run INTEGER NOT NULL,
  tries INTEGER NOT NULL,
  PRIMARY KEY (player, list)
) STRICT, WITHOUT ROWID;
CREATE INDEX best_first ON bests (list, since, bot, value DESC, run);
CREATE INDEX bests_by_run ON bests (run);
)sql",
                                       R"sql(
-- The newest reviews. saved_reviews.hpp says what the parts hold.
CREATE TABLE review_parts (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  review TEXT NOT NULL,  -- Its key.
  part INTEGER NOT NULL,
  bytes BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX parts_by_review ON review_parts (review, part);

-- The reviews that a server has in its queue.
CREATE TABLE review_claims (
  review TEXT PRIMARY KEY,
  holder INTEGER NOT NULL,
  held_until INTEGER NOT NULL,
  moves_done INTEGER NOT NULL,
  moves INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- By this a file that copies an open run is refused a review. See opening_mark.hpp.
ALTER TABLE runs ADD COLUMN opening_mark INTEGER NOT NULL DEFAULT 0;
CREATE INDEX open_by_mark ON runs (opening_mark) WHERE slot <> '';
)sql",
                                       R"sql(
-- A name that `rename-player` has taken away stays unavailable.
CREATE TABLE former_names (
  name TEXT NOT NULL,
  player INTEGER NOT NULL,     -- 0 once that player is deleted.
  in_matches INTEGER NOT NULL  -- Some of the player's finished matches may still have it.
) STRICT;
CREATE UNIQUE INDEX each_former_name ON former_names (lower(name));
CREATE INDEX former_names_by_player ON former_names (player);
CREATE INDEX unfinished_renames ON former_names (player) WHERE in_matches = 1;

CREATE INDEX tournaments_by_host ON tournaments (host);

-- shut_out.hpp has the subjects. A row is deleted once it has run out.
CREATE TABLE shut_outs (
  subject TEXT PRIMARY KEY,
  ordered TEXT NOT NULL,
  ends_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE sign_in_codes (
  player INTEGER PRIMARY KEY,
  digest BLOB NOT NULL UNIQUE,
  sealed_token BLOB NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX codes_by_expiry ON sign_in_codes (expires_at);

-- With each of these, `player` is 0.
ALTER TABLE revocations ADD COLUMN renamed INTEGER;  -- A player.
ALTER TABLE revocations ADD COLUMN renamed_from TEXT;
ALTER TABLE revocations ADD COLUMN changes_shut_outs INTEGER;

-- One row: the match up to which all logs have had their turn to be packed. See packing.hpp.
CREATE TABLE packing (
  done_to INTEGER NOT NULL
) STRICT;
INSERT INTO packing VALUES (0);

-- By this `prune` finds the open races against a run.
CREATE INDEX open_by_slot ON runs (slot) WHERE slot <> '';
)sql"};

inline constexpr std::int64_t schema_version = migrations.size();

}  // namespace tilebout::server::sqlite
