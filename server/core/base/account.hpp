#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "engine/rules.hpp"
#include "server/core/base/glicko.hpp"
#include "server/core/base/time.hpp"
#include "tilebout/v1/game.pb.h"

namespace tilebout::server {

// Above 0 a named player's row, below 0 a guest.
enum class PlayerId : std::int64_t { house = 0 };

[[nodiscard]] constexpr bool is_named(PlayerId id) { return id > PlayerId::house; }
[[nodiscard]] constexpr bool is_guest(PlayerId id) { return id < PlayerId::house; }

struct Rating {
  glicko::Skill skill;  // As of `rated_at`.
  std::uint32_t matches = 0;
  WallTime rated_at;

  [[nodiscard]] glicko::Skill skill_at(WallTime now) const;

  // From when it is provisional, unless another match is played.
  [[nodiscard]] WallTime provisional_from() const;
};

struct Account {
  PlayerId id{};
  std::string name;
  bool bot = false;
  bool banned = false;
  bool refuses_challenges = false;   // Those by name.
  std::int64_t last_revocation = 0;  // The newest that came before this was looked up.
  std::map<Mode, Rating> ratings;

  // Set for a host's connection. That has a guest's id of its own, so that it replaces no other.
  std::optional<PlayerId> acts_for;

  [[nodiscard]] PlayerId principal() const { return acts_for.value_or(id); }
};

[[nodiscard]] v1::Rating describe(const Rating& rating, Mode mode, WallTime now);

// Without a rating.
[[nodiscard]] v1::Player describe(const Account& account);

}  // namespace tilebout::server
