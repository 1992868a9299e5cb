#pragma once

#include <chrono>
#include <span>

// Glicko-2, from Mark Glickman's "Example of the Glicko-2 system".
namespace tilebout::server::glicko {

inline constexpr double ladder_tau = 0.75;
inline constexpr double provisional_deviation = 110;

// An absence of one day counts as one rating period without a game.
using Periods = std::chrono::duration<double, std::chrono::days::period>;

struct Skill {
  double value = 1500;
  double deviation = 350;
  double volatility = 0.06;

  friend bool operator==(const Skill&, const Skill&) = default;
};

struct Game {
  Skill opponent;
  double score = 0;  // 1, 0.5 or 0.
};

// After a rating period with these games, of which there is at least one.
[[nodiscard]] Skill after_games(const Skill& skill, std::span<const Game> games, double tau);

// The deviation grows, up to a new player's.
[[nodiscard]] Skill after_absence(Skill skill, Periods absence);

// The absence after which the skill is provisional. Negative if it already is.
[[nodiscard]] Periods until_provisional(const Skill& skill);

}  // namespace tilebout::server::glicko
