#pragma once

#include <cstdint>
#include <optional>

namespace tilebout::arena {

// The mean of some numbers, and how sure it is.
class Sample {
 public:
  void add(double value);

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] double mean() const { return mean_; }

  // Of the mean, and 0 with fewer than two numbers.
  [[nodiscard]] double standard_error() const;

  // Of the distances from the mean.
  [[nodiscard]] double sum_of_squares() const { return squares_; }

 private:
  std::int64_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

struct Estimate {
  double mean;
  double standard_error;
};

// The mean score of some games with their luck taken off. Luck averages zero for any bot, but a
// weak one turns less of it into points than the network expects. So a line is fitted through the
// games' lucks and scores, and read where the luck is zero: luck is a control variate.
class ScoresWithLuck {
 public:
  // With fewer, the line follows the games too closely for its error to be believed.
  static constexpr std::int64_t fewest_games = 10;

  void add(double score, double luck);

  [[nodiscard]] const Sample& scores() const { return scores_; }

  // Nothing with too few games, or if none had any luck.
  [[nodiscard]] std::optional<Estimate> without_luck() const;

 private:
  Sample scores_;
  Sample lucks_;
  double products_ = 0;  // Of each game's distances from the two means.
};

// The rest take a sample with one number for each pair of matches: the share of its two points
// that a bot won. The matches of a pair have the same seed, and so are not independent.

// With its 95% interval. Each is infinite where the share is 0 or 1.
struct Elo {
  double value;
  double low;
  double high;
};

[[nodiscard]] Elo elo_of(const Sample& pairs);

// A sequential test of "it is `high` Elo stronger" against "it is `low` stronger", wrong one time
// in twenty either way.
struct Sprt {
  double low = 0;
  double high = 0;

  enum class Verdict : std::uint8_t { open, low, high };

  [[nodiscard]] static double bound();
  [[nodiscard]] double log_likelihood_ratio(const Sample& pairs) const;
  [[nodiscard]] Verdict verdict(const Sample& pairs) const;
};

}  // namespace tilebout::arena
