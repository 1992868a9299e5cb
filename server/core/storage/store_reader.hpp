#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "server/core/storage/store.hpp"

namespace tilebout::server {

// A place on a ladder. Ordered as the ladder is: settled ratings first, then the higher value,
// then the older player.
struct LadderPlace {
  bool provisional = false;
  double value = 0;
  PlayerId player{};
};

struct Renaming {
  PlayerId player{};
  std::string from;
  std::string to;  // The name of today.
};

// An order, mostly the operator's, that a player's connection must end. One that is about something
// else has no player, so that a node of release 1 does nothing.
struct Revocation {
  enum class Now : std::uint8_t { welcome, banned, deleted };

  std::int64_t number = 0;
  PlayerId player{};
  bool banned = false;
  Now player_is = Now::welcome;  // Today, since a lobby that starts reads old orders too.
  std::string tournament;        // That must end.
  std::optional<Renaming> renaming;
  bool changes_shut_outs = false;
};

// The reading side of a database. Each object is for one thread, and none holds up a commit.
class StoreReader {
 public:
  virtual ~StoreReader() = default;

  virtual std::optional<Account> account_with_token(std::string_view token_hash) = 0;
  virtual std::optional<Account> account_named(std::string_view name) = 0;

  // As the lobby last stored it.
  virtual Crowd crowd() = 0;

  // Live or finished.
  virtual std::optional<StoredMatch> match(std::string_view id) = 0;

  // All of a finished match's log, and of a live one's that has had no room since it was recovered.
  virtual journal::Log saved_log(MatchNumber match) = 0;

  virtual std::optional<StoredMatch> live_match_of(PlayerId player) = 0;

  // Open or closed.
  virtual std::optional<StoredEvent> event(std::string_view id) = 0;

  // With all its rows.
  virtual std::optional<StoredTournament> tournament(std::string_view id) = 0;

  // Newest first. Each has the query's player as its one entrant, or else up to three winners.
  virtual std::vector<StoredTournament> tournaments(const TournamentQuery& query) = 0;

  // Both newest first.
  virtual std::vector<StoredMatch> live_before(MatchNumber before, int limit) = 0;
  virtual std::vector<StoredMatch> played_before(PlayerId player, MatchNumber before,
                                                 int limit) = 0;

  // Each account has the one rating. Banned players are left out.
  virtual std::vector<Account> ladder(Mode mode, bool bots, std::optional<LadderPlace> after,
                                      int limit, WallTime now) = 0;

  // How many come before that place on the ladder.
  virtual std::int64_t players_above(Mode mode, bool bots, const LadderPlace& place,
                                     WallTime now) = 0;

  virtual AccountReader& accounts() = 0;
  virtual RunReader& runs() = 0;
  virtual ReviewReader& reviews() = 0;

  // Oldest first.
  virtual std::vector<Revocation> revocations_after(std::int64_t number) = 0;
};

}  // namespace tilebout::server
