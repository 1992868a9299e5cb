#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/seat.hpp"
#include "server/core/organisers/tournament/pairing/pair.hpp"
#include "server/core/storage/stored_tournament.hpp"

namespace tilebout::server::tournament {

using pairing::Number;
using stored::PairingRow;

// A pairing's result for one side, in half points of the usual kind.
inline constexpr int for_a_win = 2;
inline constexpr int for_a_draw = 1;

[[nodiscard]] bool has_ended(const PairingRow& pairing);

// Whether two entrants met in it, at the board or by a forfeit.
[[nodiscard]] bool was_contested(const PairingRow& pairing);

// Of a pairing that was contested.
[[nodiscard]] int result_for(const PairingRow& pairing, int side);

// All that the pairings so far add up to for one entrant.
struct Tally {
  std::uint32_t rank = 0;  // 0 for one who does not count.
  int half_points = 0;
  std::uint32_t wins = 0;
  std::uint32_t draws = 0;
  std::uint32_t losses = 0;
  std::uint32_t streak = 0;
  std::int64_t buchholz = 0;          // In half points.
  std::int64_t sonneborn_berger = 0;  // In quarters.

  int byes = 0;
  int seat_balance = 0;
  std::optional<Seat> last_seat;
  std::optional<Number> last_opponent;
};

// A pure function of a tournament's rows, so the lobby, a lobby after a crash and the HTTP routes
// all find the same.
struct Standings {
  std::vector<Tally> tallies;                   // By entrant.
  std::vector<Number> best_first;               // Those who count. The removed come last.
  std::vector<std::array<int, 2>> half_points;  // By pairing and side.

  [[nodiscard]] static Standings of(const StoredTournament& tournament);
};

// Those who were there at the start, best seed first.
[[nodiscard]] std::vector<Number> by_seed(const StoredTournament& tournament);

}  // namespace tilebout::server::tournament
