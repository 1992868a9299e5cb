#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/core/account.hpp"

namespace tilebout::server {

struct Challenge {
  PlayerId host{};
  Rules rules;
  std::vector<PlayerId> joiners;  // Who came while the host was away, first come first.
  std::optional<Instant> expires_at;
};

// The open challenges, by code.
class Challenges {
 public:
  static constexpr std::size_t code_length = 6;
  static constexpr std::size_t max_open = 100'000;
  static constexpr std::size_t max_joiners = 8;
  static constexpr std::chrono::minutes life_without_host{10};

  // Makes a code from `code_length` random bytes.
  [[nodiscard]] static std::string code_from(std::string_view random);

  [[nodiscard]] static bool is_code(std::string_view text);

  // A code as a person typed it, in the form that `code_from` gives.
  [[nodiscard]] static std::string tidy(std::string_view typed);

  // False if the code is in use.
  bool open(const std::string& code, PlayerId host, const Rules& rules);
  Challenge close(const std::string& code);

  // Null if there is none. Valid until that challenge is closed.
  [[nodiscard]] Challenge* find(const std::string& code);

  void host_left(const std::string& code, Instant now);
  void host_returned(const std::string& code);

  [[nodiscard]] std::optional<Instant> next_expiry() const;
  [[nodiscard]] std::optional<PlayerId> expired_host(Instant now) const;
  [[nodiscard]] std::size_t size() const { return by_code_.size(); }

 private:
  std::unordered_map<std::string, Challenge> by_code_;
  std::set<std::pair<Instant, PlayerId>> expiries_;
};

}  // namespace tilebout::server
