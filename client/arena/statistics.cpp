#include "client/arena/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace tilebout::arena {
namespace {

constexpr double z_95 = 1.96;
constexpr double chance_of_error = 0.05;

double elo_for(double share) {
  share = std::clamp(share, 0.0, 1.0);
  return 400 * std::log10(share / (1 - share));
}

double share_for(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

// As if one more pair had been won and one lost. Otherwise a few pairs that all ended alike would
// show no doubt at all.
Sample doubted(Sample pairs) {
  pairs.add(0);
  pairs.add(1);
  return pairs;
}

}  // namespace

void Sample::add(double value) {
  const double distance = value - mean_;
  mean_ += distance / static_cast<double>(++count_);
  squares_ += distance * (value - mean_);
}

double Sample::standard_error() const {
  if (count_ < 2) return 0;
  return std::sqrt(squares_ / static_cast<double>(count_ - 1) / static_cast<double>(count_));
}

void ScoresWithLuck::add(double score, double luck) {
  const double luck_distance = luck - lucks_.mean();
  lucks_.add(luck);
  scores_.add(score);
  products_ += luck_distance * (score - scores_.mean());
}

// The error is that of a regression's intercept, so it includes the doubt about the slope.
std::optional<Estimate> ScoresWithLuck::without_luck() const {
  const double spread = lucks_.sum_of_squares();
  if (scores_.count() < fewest_games || spread == 0) return std::nullopt;
  const auto games = static_cast<double>(scores_.count());
  const double slope = products_ / spread;
  const double unexplained = std::max(scores_.sum_of_squares() - slope * products_, 0.0);
  const double leverage = 1 / games + lucks_.mean() * lucks_.mean() / spread;
  return Estimate{scores_.mean() - slope * lucks_.mean(),
                  std::sqrt(unexplained / (games - 2) * leverage)};
}

Elo elo_of(const Sample& pairs) {
  const Sample wary = doubted(pairs);
  const double reach = z_95 * wary.standard_error();
  return {pairs.count() > 0 ? elo_for(pairs.mean()) : 0, elo_for(wary.mean() - reach),
          elo_for(wary.mean() + reach)};
}

double Sprt::bound() { return std::log((1 - chance_of_error) / chance_of_error); }

// By the normal approximation, as chess engines' testers have it.
double Sprt::log_likelihood_ratio(const Sample& pairs) const {
  const Sample wary = doubted(pairs);
  const double weak = share_for(low);
  const double strong = share_for(high);
  return (strong - weak) * (wary.mean() - (weak + strong) / 2) / std::pow(wary.standard_error(), 2);
}

Sprt::Verdict Sprt::verdict(const Sample& pairs) const {
  const double ratio = log_likelihood_ratio(pairs);
  if (std::abs(ratio) < bound()) return Verdict::open;
  return ratio > 0 ? Verdict::high : Verdict::low;
}

}  // namespace tilebout::arena
