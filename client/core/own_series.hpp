#pragma once

#include <optional>
#include <string>

#include "client/core/participant.hpp"

namespace tilebout::client {

// Whether the player is in a running series that is not a pairing of a tournament.
[[nodiscard]] bool is_in_a_friendly_series(const v1::Status& status);

// The last friendly series in which this program has played. The Status leaves out one that ended
// before a restart of the server, or long ago, so this follows it to learn how it ended. Not
// public.
class OwnSeries {
 public:
  // After each notice, and now and then.
  void update(Participant& me, Instant now);

  // Empty if there is none, or if the player has had another match since.
  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] bool running() const { return !id_.empty() && !(series_ && series_->finished()); }

  // Absent until the server has described it.
  [[nodiscard]] const std::optional<v1::Series>& series() const { return series_; }
  [[nodiscard]] std::uint32_t side() const { return side_; }

 private:
  void begin(const std::string& id);
  void follow(Participant& me, Instant now);

  std::string id_;
  std::string match_id_;
  std::optional<v1::Series> series_;
  std::uint32_t side_ = 0;
  std::optional<Instant> followed_at_;
};

}  // namespace tilebout::client
