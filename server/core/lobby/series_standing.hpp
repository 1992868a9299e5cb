#pragma once

#include <optional>
#include <string_view>

#include "server/core/lobby/plan.hpp"

namespace tilebout::server {

inline constexpr std::string_view series_kind = "series";

// Where a series stands. It is a pure function of the series's rows, so the lobby, a lobby after a
// crash and the HTTP route all find the same. A side is a Seat of the series's first match.
//
// A tournament's pairing is judged here too. With no `first_to` it is over after one match that
// counts, and a no-show is left to the tournament, which knows whether the server was to blame.
struct SeriesStanding {
  // A series also ends if the server has aborted this many of its matches. One that needs a winner
  // goes on for this many past its usual limit.
  static constexpr int most_replays = 20;

  v1::Series shown;
  Plan by_side;  // Any of its plans, with the sides in place of the seats.
  std::uint32_t matches_counted = 0;

  // Nothing if the event is no series, or has no match whose opening can be read.
  [[nodiscard]] static std::optional<SeriesStanding> of(const StoredEvent& event);

  // For an event whose plan is known, and which may have no match yet.
  [[nodiscard]] static SeriesStanding of(const StoredEvent& event, Plan by_side);

  [[nodiscard]] bool has_live_match() const;
  [[nodiscard]] std::optional<std::uint32_t> leader() const;

  // The seats swap with each match that counts.
  [[nodiscard]] Plan next_match(std::uint32_t place) const;
};

// For the `state` of a series's event.
[[nodiscard]] std::string series_verdict(v1::SeriesEnd end,
                                         std::optional<std::uint32_t> winner = {});

// As a Status has it.
[[nodiscard]] v1::Series with_countdown(v1::Series series, Duration until_next_match);

}  // namespace tilebout::server
