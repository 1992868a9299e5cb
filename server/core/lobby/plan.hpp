#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/core/base/address_limits.hpp"
#include "server/core/runtime/actor_messages.hpp"

namespace tilebout::server {

struct Entrant {
  PlayerId id{};
  v1::Player shown;
  v1::Activity came_by{};  // Cancelling this withdraws the player from the match, until it starts.
};

[[nodiscard]] Entrant entrant_of(const Account& account, v1::Activity came_by);

// A match as an organiser asks for it. All of it is stored in the match's opening.
struct Plan {
  BySeat<Entrant> seats;
  Rules rules;  // Its version and pace are settled when it opens: see `rules_between`.
  bool rated = false;
  std::uint32_t house_level = 0;
  std::optional<v1::SeriesScore> series;
  std::optional<v1::TournamentRound> tournament;
  stored::Terms terms;  // Its `came_by` is taken from the seats.

  [[nodiscard]] std::optional<Seat> seat_of(PlayerId player) const;
  [[nodiscard]] std::uint32_t first_to() const { return series ? series->first_to() : 0; }

  // A match against the house that only passes the time in the queue. It came of no activity, so it
  // leaves its player's seek standing, and is called off when that finds an opponent.
  [[nodiscard]] bool is_meanwhile() const;
};

[[nodiscard]] stored::Opening opening_of(const Plan& plan, const std::string& id, std::string seed);

// The opening must not be damaged.
[[nodiscard]] Plan plan_in(const stored::Opening& opening);

// What is remembered of a player's newest connection. It is empty until one has come.
struct LastConnection {
  Origin origin;
  bool has_status = false;
};

// How a planned match ended.
struct Report {
  std::string match_id;
  Plan plan;
  v1::Result result;
  BySeat<bool> dodged;  // Was not ready in time, or withdrew.
  BySeat<LastConnection> connections;
  bool opened = true;  // Otherwise it could not be stored, and its players never heard of it.

  [[nodiscard]] bool aborted() const { return result.reason() == v1::END_REASON_ABORTED; }
  [[nodiscard]] bool never_started() const {
    return result.has_no_start() || dodged.first || dodged.second;
  }
};

// Where an organiser hands in its plans.
class MatchOpener {
 public:
  virtual ~MatchOpener() = default;

  // The players must be in no match, and are in this one from now on. A report always follows,
  // unless the server stops. The ticket is held until the match is stored.
  virtual void open(Plan plan, Ticket ticket) = 0;
};

}  // namespace tilebout::server
