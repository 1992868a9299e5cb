#pragma once

#include <optional>
#include <string_view>

#include "server/core/lobby/plan.hpp"

namespace tilebout::server {

inline constexpr std::string_view series_kind = "series";

// Where a series stands. It is a pure function of the series's rows, so the lobby, a lobby after a
// crash and the HTTP route all find the same. A side is a Seat of the series's first match.
struct SeriesStanding {
  // A series also ends if the server has aborted this many of its matches.
  static constexpr int most_replays = 20;

  v1::Series shown;
  Plan by_side;  // Any of its plans, with the sides in place of the seats.
  std::uint32_t matches_counted = 0;

  // Nothing if the event is no series, or has no match whose opening can be read.
  [[nodiscard]] static std::optional<SeriesStanding> of(const StoredEvent& event);

  [[nodiscard]] bool has_live_match() const;

  // The seats swap with each match that counts.
  [[nodiscard]] Plan next_match(std::uint32_t place) const;
};

}  // namespace tilebout::server
