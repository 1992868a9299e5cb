#pragma once

#include <string>
#include <vector>

#include "engine/position.hpp"

namespace tilebout {

// A match that somebody won. The players are called by their names, or "you".
struct Win {
  Rules rules;
  MatchTime at{};
  std::string winner;
  std::string loser;
};

// What the console says about one mode. Not public. Wordings hold no state.
class ModeWording {
 public:
  // One line on how the mode is won.
  [[nodiscard]] virtual std::string goal(const Rules& rules) const = 0;

  // What is particular to the mode, in a few short paragraphs for a newcomer.
  [[nodiscard]] virtual std::vector<std::string> explanation(const Rules& rules) const = 0;

  // For a player whose board is locked while the match goes on.
  [[nodiscard]] virtual std::string while_locked(Score score) const;

  // Why the match was won, for each EndReason whose meaning depends on the mode. Each is a clause
  // that can follow "You win: ".
  [[nodiscard]] virtual std::string won_by_target(const Win& win) const;
  [[nodiscard]] virtual std::string won_by_lock(const Win& win) const = 0;
  [[nodiscard]] virtual std::string won_by_time(const Win& win) const;

 protected:
  ~ModeWording() = default;
};

}  // namespace tilebout
