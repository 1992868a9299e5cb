#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/rules.hpp"
#include "tilebout/v1/server.pb.h"

namespace tilebout::console {

// What the player has chosen to play. A series needs a friend or a house bot.
struct Terms {
  v1::Rules rules;
  std::uint32_t first_to = 0;  // 0 for a single match.
  std::uint32_t rules_version = newest_rules_version;
  std::vector<v1::Mode> other_modes;  // That would do as well, in the queue.

  [[nodiscard]] bool has(v1::Mode mode) const;

  // Goes on to the next mode, and only that one.
  void change_mode();

  // Adds the next mode. Once all are there, it goes back to the first alone.
  void add_mode();
};

// Nothing if they are not allowed, or not known yet.
[[nodiscard]] std::optional<Rules> rules_in(const Terms& terms);
[[nodiscard]] std::optional<Rules> rules_in(const v1::Status::Invitation& invitation);

// As in "Battle or Duel".
[[nodiscard]] std::string title_of(const Terms& terms);

// Whether the challenge is one for these terms.
[[nodiscard]] bool is_for(const v1::Status::Challenge& challenge, const Terms& terms);

}  // namespace tilebout::console
