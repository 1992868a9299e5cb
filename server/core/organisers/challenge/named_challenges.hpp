#pragma once

#include <string>
#include <unordered_map>

#include "server/core/organisers/challenge/challenge_limits.hpp"
#include "server/core/organisers/challenge/open_challenges.hpp"

namespace tilebout::server {

// What a challenge by name adds to a code: whether the player may be asked, and their refusal.
class NamedChallenges {
 public:
  static constexpr std::size_t max_received = 8;  // That wait for one player's answer.

  NamedChallenges(LobbyContext& lobby, OpenChallenges& open) : lobby_(lobby), open_(open) {}

  // Why the host may not send that player a new challenge.
  [[nodiscard]] RequestError refusal(const OnlinePlayer& host, const Account& opponent) const;

  // Each does nothing for a challenge that is not by name.
  void note_sent(const Challenge& challenge);
  void note_accepted(const Challenge& challenge);

  // Closes the host's challenge, which is by name, and tells the host why.
  void decline(PlayerId host, const Ticket& ticket);
  void tell_of_decline(PlayerId host, const v1::Player& opponent);
  void forget_decline(PlayerId host);

  void wake();
  [[nodiscard]] std::optional<Instant> next_wake() const { return expiries_.next(); }

  void describe_decline(PlayerId host, v1::Status& status) const;

 private:
  [[nodiscard]] std::string pair_of(PlayerId host, const Origin& origin, PlayerId opponent) const;
  [[nodiscard]] std::string pair_of(const Challenge& challenge) const {
    return pair_of(challenge.host.id, challenge.origin, challenge.opponent.value().id);
  }

  LobbyContext& lobby_;
  OpenChallenges& open_;
  ChallengeLimits limits_;
  std::unordered_map<PlayerId, v1::Player> declined_by_;  // By host.
  Deadlines<PlayerId> expiries_;                          // Of those.
};

}  // namespace tilebout::server
