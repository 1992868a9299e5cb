#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/core/base/deadlines.hpp"
#include "server/core/lobby/lobby_context.hpp"
#include "server/core/organisers/match_request.hpp"

namespace tilebout::server {

struct Challenge {
  std::string code;
  Entrant host;
  std::int64_t last_revocation = 0;  // Of the host's account.
  MatchRequest match;
  std::optional<Entrant> opponent;  // The only one who may join, if it is by name.
  Origin origin;                    // The host's, if known.

  std::set<PlayerId> invited;     // All who are looking at it or have accepted.
  std::vector<PlayerId> joiners;  // Those who have accepted, first come first.

  [[nodiscard]] bool is_for(PlayerId player) const { return opponent && opponent->id == player; }
  [[nodiscard]] bool is_accepted_by(PlayerId player) const {
    return std::ranges::count(joiners, player) > 0;
  }
};

// The open challenges, of which a host has at most one. It keeps the table `challenges` equal to
// them, and closes those whose hosts have been away for too long or must give way.
class OpenChallenges {
 public:
  static constexpr std::size_t max_open = 100'000;
  static constexpr std::chrono::minutes life_without_host{10};

  // `on_closed` is given each challenge that closes, whatever the cause.
  OpenChallenges(LobbyContext& lobby, std::function<void(const Challenge&)> on_closed);

  // False if the server is full, and no absent host's challenge can give way.
  [[nodiscard]] bool make_room();
  [[nodiscard]] std::string unused_code() const;

  // False if the code is in use or the host has one. It is stored only by `store`.
  bool add(Challenge challenge);
  void close(PlayerId host, const Ticket& ticket);

  // Makes the host's row what the host's challenge is, if there is one. Nothing waits for this but
  // the ticket, since a host whose code is lost asks for another.
  void store(PlayerId host, const Ticket& ticket);

  void host_left(PlayerId host, const Origin& origin, Instant at);
  void host_returned(PlayerId host);

  void wake();
  [[nodiscard]] std::optional<Instant> next_wake() const {
    return sooner(expiries_.next(), failed_writes_.next());
  }

  // Null if there is none. Valid until that challenge is closed.
  [[nodiscard]] Challenge* with_code(const std::string& code);
  [[nodiscard]] Challenge* of(PlayerId host);
  [[nodiscard]] const Challenge* of(PlayerId host) const;

  // The hosts of the challenges by name to that player, oldest first.
  [[nodiscard]] std::vector<PlayerId> challengers_of(PlayerId opponent) const;

  [[nodiscard]] std::size_t size() const { return by_host_.size(); }

 private:
  LobbyContext& lobby_;
  std::function<void(const Challenge&)> on_closed_;
  std::unordered_map<PlayerId, Challenge> by_host_;
  std::unordered_map<std::string, PlayerId> hosts_by_code_;
  std::unordered_map<PlayerId, std::vector<PlayerId>> hosts_by_opponent_;
  Absentees absent_hosts_;
  Deadlines<PlayerId> expiries_;
  Deadlines<PlayerId> failed_writes_;
};

}  // namespace tilebout::server
