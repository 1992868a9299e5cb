#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/core/base/account.hpp"
#include "server/core/organisers/queue/dodges.hpp"

namespace tilebout::server {

// A script that dodges can come back as somebody new, so a dodge also counts against its group: the
// guests, or else the names, at its address. A seeker of that group who has never shown up for a
// match is not refused, but is on probation for the first seconds of each seek, and meets only
// others who are. That is long enough for the players whom the script stood up to find each other.
class Probation {
 public:
  // `length` is longer than a pairing can wait for a player to be ready.
  explicit Probation(Duration length) : length_(length), dodges_(length) {}

  // For a seeker who has never shown up. Returns whether the seek begins on probation. It does
  // not for the group's last dodger, who has had a wait of their own.
  bool add(PlayerId seeker, const std::string& group, std::optional<Instant> dodged_at,
           Instant now);
  void remove(PlayerId seeker);

  // Returns the group's seekers whose probation begins, or begins again, with this.
  [[nodiscard]] std::vector<PlayerId> note_dodge(const std::string& group, Instant now);

  // Each seeker whose probation has ended is given once.
  [[nodiscard]] std::optional<PlayerId> take_ended(Instant now);
  [[nodiscard]] std::optional<Instant> next_end() const;

 private:
  struct Entry {
    std::string group;
    Instant since;
    Instant until;
  };

  bool extend(PlayerId seeker, Instant until, Instant now);

  Duration length_;
  Dodges<std::string> dodges_;
  std::unordered_map<PlayerId, Entry> entries_;
  std::set<std::pair<std::string, PlayerId>> by_group_;
  std::set<std::pair<Instant, PlayerId>> by_end_;
};

}  // namespace tilebout::server
