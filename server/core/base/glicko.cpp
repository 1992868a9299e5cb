#include "server/core/base/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tilebout::server::glicko {
namespace {

// Rating points in one unit of the paper's inner scale.
constexpr double points = 173.7178;
constexpr double tolerance = 1e-6;
constexpr int most_iterations = 100;

double squared(double x) { return x * x; }

// The paper's step 5, with its names: finds the root of f by the Illinois method.
double next_volatility(double sigma, double phi, double v, double delta, double tau) {
  const double start = std::log(squared(sigma));
  const double spread = squared(phi) + v;
  const auto f = [&](double x) {
    const double e = std::exp(x);
    return e * (squared(delta) - spread - e) / (2 * squared(spread + e)) -
           (x - start) / squared(tau);
  };

  double a = start;
  double b = start - tau;
  if (squared(delta) > spread) {
    b = std::log(squared(delta) - spread);
  } else {
    while (f(b) < 0) b -= tau;
  }
  double fa = f(a);
  double fb = f(b);
  for (int i = 0; i < most_iterations && std::abs(b - a) > tolerance; ++i) {
    const double c = a + (a - b) * fa / (fb - fa);
    const double fc = f(c);
    if (fc * fb <= 0) {
      a = b;
      fa = fb;
    } else {
      fa /= 2;
    }
    b = c;
    fb = fc;
  }
  return std::exp(a / 2);
}

}  // namespace

Skill after_games(const Skill& skill, std::span<const Game> games, double tau) {
  double information = 0;
  double surprise = 0;
  for (const auto& [opponent, score] : games) {
    const double g = 1 / std::sqrt(1 + 3 * squared(opponent.deviation / points / std::numbers::pi));
    const double expected = 1 / (1 + std::exp(-g * (skill.value - opponent.value) / points));
    information += squared(g) * expected * (1 - expected);
    surprise += g * (score - expected);
  }
  const double phi = skill.deviation / points;
  const double v = 1 / information;
  const double sigma = next_volatility(skill.volatility, phi, v, v * surprise, tau);
  const double variance = 1 / (1 / (squared(phi) + squared(sigma)) + information);
  return {.value = skill.value + points * variance * surprise,
          .deviation = std::min(points * std::sqrt(variance), Skill{}.deviation),
          .volatility = sigma};
}

Skill after_absence(Skill skill, Periods absence) {
  const double growth = std::max(absence.count(), 0.0) * squared(points * skill.volatility);
  skill.deviation = std::min(std::sqrt(squared(skill.deviation) + growth), Skill{}.deviation);
  return skill;
}

Periods until_provisional(const Skill& skill) {
  return Periods{(squared(provisional_deviation) - squared(skill.deviation)) /
                 squared(points * skill.volatility)};
}

}  // namespace tilebout::server::glicko
