#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/seat.hpp"
#include "server/core/base/account.hpp"
#include "server/core/base/crowd.hpp"
#include "server/core/storage/account_store.hpp"
#include "server/core/storage/journal.hpp"
#include "server/core/storage/review_store.hpp"
#include "server/core/storage/runs/run_store.hpp"
#include "server/core/storage/stored_tournament.hpp"

namespace tilebout::server {

// Stands in matches for the name of a player whom the operator has deleted.
inline constexpr const char* deleted_player_name = "Deleted player";

// An opening or a result that cannot be parsed is read as an empty one. So check a match that comes
// from the database with `damage_in` before using more than its number and its id.
struct StoredMatch {
  MatchNumber number = 0;
  stored::Opening opening;
  std::string log;  // Empty in what a query gives, since it can be megabytes long.
  std::optional<v1::Result> result;

  [[nodiscard]] const std::string& id() const { return opening.info().id(); }
  [[nodiscard]] PlayerId player(Seat seat) const {
    return PlayerId{opening.players(index_of(seat))};
  }
};

struct StoredChallenge {
  PlayerId host{};
  std::string code;
  v1::Rules rules;
  std::int64_t last_revocation = 0;  // Of the host's account.
  stored::ChallengeDetails details;  // Empty if release 1 stored the row.
};

// Something that plans several matches, such as a series. Only its organiser knows what `state` is.
struct StoredEvent {
  std::string id;
  std::string kind;
  std::string state;
  std::map<std::uint32_t, StoredMatch> matches;  // By place.
};

// The database cannot do its work just now. Any method of a Store or an StoreReader may throw it.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The writing side of a database: rows, and no policy, which is in transactions.hpp. One thread at
// a time, between `begin` and `commit`.
class Store {
 public:
  using JournalVisitor = journal::Visitor;

  virtual ~Store() = default;

  virtual void begin() = 0;
  virtual void commit() = 0;
  virtual void roll_back() noexcept = 0;

  // Nothing if the name is taken, or was before a rename, in any letter case.
  virtual std::optional<PlayerId> add_player(std::string_view name, std::string_view token_hash,
                                             bool bot, WallTime now) = 0;

  // Undoes that, if it was done, for a player who was never given the token.
  virtual void take_back_player(std::string_view token_hash) = 0;

  bool has_player(PlayerId player) { return accounts().name_of(player).has_value(); }
  virtual void set_refuses_challenges(PlayerId player, bool refuses) = 0;
  virtual std::optional<Rating> rating(PlayerId player, Mode mode) = 0;
  virtual void save_rating(PlayerId player, Mode mode, const Rating& rating) = 0;
  virtual int rated_matches_between(PlayerId a, PlayerId b, WallTime since) = 0;

  virtual MatchNumber add_match(const stored::Opening& opening) = 0;

  // Makes it the match that its players' profiles show while it is live.
  virtual void note_players(const StoredMatch& match) = 0;

  virtual void append_journal(std::string_view batch) = 0;

  // Keeps parts of a live match's log apart from the journal's rows, which the match then needs no
  // longer. `parts` has all that was not saved before, and may be empty.
  virtual void save_parts(MatchNumber match, const stored::Batch& parts) = 0;
  virtual journal::Log saved_log(MatchNumber match) = 0;

  // Both store the whole log and the result. The second leaves the players' histories alone, and a
  // result that is there already.
  virtual void end_match(const StoredMatch& match, WallTime now) = 0;
  virtual void set_aside(const StoredMatch& match) = 0;

  virtual std::optional<v1::Result> result_of(MatchNumber match) = 0;

  // This server's own, oldest first.
  virtual std::vector<StoredMatch> live_matches() = 0;
  virtual void read_journal(const JournalVisitor& visit) = 0;

  // Replaces the counts of the modes that it has.
  virtual void save_crowd(const Crowd& crowd) = 0;

  // A host has at most one.
  virtual void save_challenge(const StoredChallenge& challenge) = 0;
  virtual void drop_challenge(PlayerId host) = 0;

  // Of the whole cluster. Damaged ones are left out.
  virtual std::vector<StoredChallenge> challenges() = 0;

  // Gives the match its place, and creates the event if this is its first. Throws StoreError if
  // another match has that place.
  virtual void place_match(const stored::Terms::Place& place, MatchNumber match) = 0;
  virtual void close_event(std::string_view id, std::string_view state) = 0;
  virtual std::vector<StoredEvent> open_events() = 0;

  // Stores its first row, unless its id is taken. Returns the first row that has the id.
  virtual StoredTournament add_tournament(const StoredTournament& tournament) = 0;

  // All but the change's events. Once a tournament is over, its first row stays as it is.
  virtual void save_tournament(const TournamentChange& change) = 0;

  // With all their rows. A cancelled time attack is among them while it has an open run.
  virtual std::vector<StoredTournament> unfinished_tournaments() = 0;

  virtual AccountStore& accounts() = 0;
  virtual RunStore& runs() = 0;
  virtual ReviewStore& reviews() = 0;

  // Those that this server's rooms have claimed.
  virtual std::vector<StoredRun> claimed_runs() = 0;

  // Signs guests' tokens. Made with the database.
  virtual std::string secret() = 0;
};

}  // namespace tilebout::server
