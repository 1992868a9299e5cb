#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

#include "server/core/storage/store_reader.hpp"

namespace tilebout::server {

struct LobbyContext;

// Reads the orders that an operator's commands leave in the database: bans, new tokens and names,
// shut-outs and cancelled tournaments.
class Revocations {
 public:
  // How soon such an order ends a connection.
  static constexpr std::chrono::seconds interval{1};

  explicit Revocations(const LobbyContext& lobby) : lobby_(lobby) {}

  // For a player who is new to the lobby. An order that came after their account was looked up may
  // have been read already, and is then read again.
  void cover(PlayerId player, std::int64_t last_revocation) {
    if (is_named(player)) unread_from_ = std::min(unread_from_, last_revocation);
  }

  struct Orders {
    std::vector<Revocation> revocations;
    std::optional<std::vector<ShutOut>> shut_outs;  // All of them, if one of those changes any.
  };

  // `obey` is called later, with what is found.
  void wake(const std::function<void(const Orders&)>& obey);
  [[nodiscard]] std::optional<Instant> next_wake() const { return next_read_; }

  // Whether the database has not answered these reads of late. Logins go the same way.
  [[nodiscard]] bool overdue() const;

 private:
  static constexpr auto none_unread = std::numeric_limits<std::int64_t>::max();

  const LobbyContext& lobby_;
  std::int64_t last_read_ = 0;
  std::int64_t unread_from_ = none_unread;
  std::optional<Instant> next_read_ = Instant::min();  // Absent during one.
  Instant answered_at_ = Instant::min();
};

}  // namespace tilebout::server
