#pragma once

#include <optional>

#include "engine/bots/strategy.hpp"
#include "server/core/store.hpp"

namespace tilebout::server {

// The seat in which the server's own bot plays.
struct HouseSeat {
  Seat seat;
  bots::Strategy strategy;
  MatchTime pause;  // Before each move, to be like a person.

  // The match time from which it may choose its next move, if it has one.
  [[nodiscard]] std::optional<MatchTime> wakes_at(const Position& position) const;
};

[[nodiscard]] std::optional<HouseSeat> house_seat_of(const StoredMatch& match);

}  // namespace tilebout::server
