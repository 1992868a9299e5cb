#pragma once

#include <map>
#include <optional>

#include "server/core/organisers/tournament/context.hpp"
#include "server/core/organisers/tournament/format.hpp"

namespace tilebout::server::tournament {

// Who in an arena is waiting for an opponent, and when to look for pairs among them. A large field
// is paired in batches, since a pair that is made at once could not be near in the standings.
class FreeEntrants {
 public:
  explicit FreeEntrants(const TournamentContext& context) : context_(context) {}

  // The entrant has a result to read first.
  void rest(Number entrant);
  void stop_waiting(Number entrant) { free_since_.erase(entrant); }

  // Somebody may have become free.
  void look_again() { look_at_ = soonest_look_; }
  [[nodiscard]] std::optional<Instant> next_look() const { return look_at_; }

  // Nothing unless a look is due. `is_paired` says who has a pairing here.
  [[nodiscard]] std::optional<Presence> look(const std::function<bool(Number)>& is_paired);

 private:
  const TournamentContext& context_;
  std::map<Number, Instant> rests_until_;
  std::map<Number, Instant> free_since_;
  Instant soonest_look_;
  std::optional<Instant> look_at_;
};

}  // namespace tilebout::server::tournament
