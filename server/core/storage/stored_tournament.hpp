#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/core/base/account.hpp"
#include "server/core/base/time.hpp"
#include "server/core/storage/journal.hpp"
#include "tilebout/storage/v1/tournament_rows.pb.h"

namespace tilebout::server {

struct StoredEntrant {
  std::uint32_t number = 0;
  PlayerId player{};
  std::string name;  // A named player's is looked up with each read, and never stored here.
  std::uint32_t final_rank = 0;
  stored::EntrantRow row;  // With no state, the entry was taken back before the start.

  // Whether the entrant is in the standings. One who was removed before the start is not.
  [[nodiscard]] bool counts() const {
    return row.state() != v1::ENTRANT_STATE_UNSPECIFIED &&
           (row.state() != v1::ENTRANT_STATE_REMOVED || row.seed() > 0);
  }

  [[nodiscard]] bool is_active() const { return row.state() == v1::ENTRANT_STATE_ACTIVE; }
};

// Its rows may be damaged, so check it with `damage_in` before use.
struct StoredTournament {
  std::int64_t number = 0;
  std::string id;
  Account host;  // Its id, and the name and kind that are looked up.
  v1::TournamentState state = v1::TOURNAMENT_STATE_OPEN;
  stored::TournamentRow row;
  std::vector<StoredEntrant> entrants;       // By number. In a list, only those that it shows.
  std::vector<stored::PairingRow> pairings;  // By number. None in a list.

  [[nodiscard]] const v1::TournamentSettings& settings() const { return row.settings(); }
  [[nodiscard]] bool is_over() const { return state >= v1::TOURNAMENT_STATE_FINISHED; }

  // When the time of a timed one that has started is up.
  [[nodiscard]] WallTime deadline() const {
    return WallTime{WallTime::duration{row.started_at() + settings().duration_ms()}};
  }

  // It makes no more pairings, though it may still wait for results.
  [[nodiscard]] bool is_closed() const {
    return is_over() || row.end() != v1::TOURNAMENT_END_UNSPECIFIED;
  }
};

// The rows that one write replaces or adds. Storing it twice is harmless.
struct TournamentChange {
  std::int64_t number = 0;
  v1::TournamentState state{};
  stored::TournamentRow row;
  std::vector<StoredEntrant> entrants;
  std::map<std::uint32_t, stored::PairingRow> pairings;
  std::map<std::string, std::string> closed_events;  // Each id with its last state.
};

// Without a player it asks for the listed ones. With one, it asks for those that they entered, and
// gets an unlisted one only once that is finished. Cancelled ones are always left out.
struct TournamentQuery {
  std::optional<v1::TournamentState> state;
  std::optional<PlayerId> player;
  std::int64_t before = std::numeric_limits<std::int64_t>::max();
  int limit = 0;
};

}  // namespace tilebout::server
