#pragma once

#include <string>

#include "client/console/live_view.hpp"

namespace tilebout::console {

// The player's wait in the queue, which goes on through matches against the house.
class QueueWait {
 public:
  explicit QueueWait(const LiveView& live) : live_(live) {}

  void update(Instant now);
  void begin_again(Instant now) { since_ = now; }

  [[nodiscard]] MatchTime length(Instant now) const {
    return std::chrono::floor<MatchTime>(now - since_);
  }

  // Says on the picture of the match at hand that the player waits, or has been called.
  void add_to(MatchPicture& picture, Instant now) const;

  // For a match against the house that the queue has called off. Empty for any other.
  [[nodiscard]] Line why_called_off() const;

 private:
  const LiveView& live_;
  Instant since_ = std::chrono::steady_clock::now();
  std::string house_match_;  // The id of one beside the seek, unless it has come to its own end.
  std::string called_to_;    // The id of the match that it gave way to.
};

[[nodiscard]] bool is_against_the_house(const v1::MatchInfo& info);

}  // namespace tilebout::console
