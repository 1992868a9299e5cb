// Whether reviews are true, and how long they take. docs/review.md has the figures.
//
//   review_figures [--seed N] [--each] [GAME...]
//
// With --each it also lists every mistake that it plays out, which is how thresholds are set.

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "engine/dice.hpp"
#include "engine/review/grading.hpp"
#include "tests/bench/review_perfect.hpp"
#include "tests/bench/review_playouts.hpp"

namespace tilebout::bench {
namespace {

using review::Grade;
using ByLevel = std::vector<ReviewedGames>;

constexpr std::size_t moves_for_each_level = 4'000;
constexpr std::size_t mistakes_for_each_level = 25;

struct Options {
  std::uint64_t seed = 1;
  bool each = false;
  std::vector<const bots::Game*> games;
};

void show(const std::string& measure, const std::string& value, const std::string& detail) {
  fmt::print("{:<50}{:>11}  {}\n", measure, value, detail);
  static_cast<void>(std::fflush(stdout));
}

std::string percentage(const Mean& share) { return fmt::format("{:.1f}%", 100 * share.value()); }

void show_accuracy(const ByLevel& levels) {
  for (std::size_t i = 0; i < levels.size(); ++i) {
    Mean accuracy;
    for (const double one : levels[i].accuracies) accuracy.add(one);
    const auto mistakes = std::ranges::count_if(
        levels[i].choices, [](const Choice& choice) { return choice.move.grade != Grade::sound; });
    show(fmt::format("  Accuracy of {}", name_of(bots::all_strategies.at(i))),
         fmt::format("{:.1f}", accuracy.value()),
         fmt::format("error {:.1f}, {} reviews, {} of {} moves flagged", accuracy.standard_error(),
                     accuracy.count(), mistakes, levels[i].choices.size()));
  }
}

void show_luck_and_time(const ByLevel& levels) {
  Mean luck;
  std::vector<double> seconds;
  for (const ReviewedGames& games : levels) {
    for (const Choice& choice : games.choices) luck.add(choice.move.luck);
    seconds.push_back(1'000.0 * static_cast<double>(games.reviewing) / CLOCKS_PER_SEC /
                      static_cast<double>(games.choices.size()));
  }
  show("  Mean luck of a move", fmt::format("{:+.3f}", luck.value()),
       fmt::format("error {:.3f}, {} moves", luck.standard_error(), luck.count()));
  show("  CPU for 1,000 moves, of the slowest level",
       fmt::format("{:.2f} s", std::ranges::max(seconds)),
       fmt::format("{:.2f} s of the quickest", std::ranges::min(seconds)));
}

// Spread evenly over the games.
std::vector<const Choice*> some_mistakes_of(const ReviewedGames& games) {
  std::vector<const Choice*> all;
  for (const Choice& choice : games.choices) {
    if (choice.move.grade != Grade::sound) all.push_back(&choice);
  }
  std::vector<const Choice*> some(std::min(all.size(), mistakes_for_each_level));
  for (std::size_t i = 0; i < some.size(); ++i) some[i] = all[i * all.size() / some.size()];
  return some;
}

void show_playouts(const bots::Game& game, const ByLevel& levels, const Options& options) {
  Dice seeds{options.seed};
  Mean better;
  Mean stated;
  Mean found;
  int clearly_better = 0;
  int clearly_worse = 0;
  for (std::size_t level = 1; level <= levels.size(); ++level) {
    for (const Choice* choice : some_mistakes_of(levels[level - 1])) {
      const Mean gain = gain_by_playouts(game, *choice, seeds.roll());
      better.add(gain.value() > 0 ? 1 : 0);
      if (gain.value() > 2 * gain.standard_error()) ++clearly_better;
      if (gain.value() < -2 * gain.standard_error()) ++clearly_worse;
      stated.add(choice->move.loss);
      found.add(gain.value());
      if (!options.each) continue;
      fmt::print("    level {} loss {:.2f} playouts {:.2f} error {:.2f}\n", level,
                 choice->move.loss, gain.value(), gain.standard_error());
    }
  }
  show("  Better move is better by playouts", percentage(better),
       fmt::format("of {} mistakes; by two errors or more, {} better and {} worse", better.count(),
                   clearly_better, clearly_worse));
  show("  Loss by playouts, against the review's",
       fmt::format("{:.2f} x", found.value() / stated.value()),
       fmt::format("{:.1f} against {:.1f}", found.value(), stated.value()));
}

review::ReviewedMove graded_exactly(const Choice& choice, PerfectPlay& perfect,
                                    review::Thresholds thresholds) {
  const bots::Worths values = perfect.values_of_moves(choice.before.boards.first);
  const auto* const best = std::ranges::max_element(values);
  const float loss =
      best->value() - values.at(static_cast<std::size_t>(choice.move.played)).value();
  Grade grade = loss >= thresholds.mistake ? Grade::mistake : Grade::sound;
  if (loss >= thresholds.blunder) grade = Grade::blunder;
  return {choice.move.played, all_directions.at(best - values.begin()), values, loss, 0, grade};
}

void show_perfect_play(const bots::Game& game, const ByLevel& levels) {
  const review::Thresholds thresholds = review::thresholds_of(game);
  PerfectPlay perfect;
  show("  Mean score of perfect play", fmt::format("{:.1f}", perfect.mean_score()), "");
  Mean same_grade;
  Mean same_where_flagged;
  Mean better;
  Mean blunders_found;
  double widest_gap = 0;
  for (const ReviewedGames& games : levels) {
    std::vector<review::ReviewedMove> reviewed;
    std::vector<review::ReviewedMove> exact;
    for (const Choice& choice : games.choices) {
      const auto& ours = reviewed.emplace_back(choice.move);
      const auto& truth = exact.emplace_back(graded_exactly(choice, perfect, thresholds));
      same_grade.add(ours.grade == truth.grade ? 1 : 0);
      if (truth.grade == Grade::blunder) blunders_found.add(ours.grade != Grade::sound ? 1 : 0);
      if (ours.grade == Grade::sound) continue;
      same_where_flagged.add(ours.grade == truth.grade ? 1 : 0);
      const auto true_value = [&](Direction direction) {
        return truth.values.at(static_cast<std::size_t>(direction));
      };
      better.add(true_value(ours.best) > true_value(ours.played) ? 1 : 0);
    }
    widest_gap = std::max(widest_gap, std::abs(review::accuracy_of(reviewed, thresholds) -
                                               review::accuracy_of(exact, thresholds)));
  }
  const auto show_share = [](const std::string& measure, const Mean& share, const char* of_what) {
    show(measure, percentage(share), fmt::format("of {} {}", share.count(), of_what));
  };
  show_share("  Grade is that of perfect play", same_grade, "moves");
  show_share("  The same, of flagged moves", same_where_flagged, "mistakes");
  show_share("  Better move is better by perfect play", better, "mistakes");
  show_share("  True blunders that are flagged", blunders_found, "blunders");
  show("  A level's accuracy differs by at most", fmt::format("{:.1f}", widest_gap), "");
}

void measure(const bots::Game& game, const Options& options) {
  const std::clock_t began = std::clock();
  static_cast<void>(bots::shipped_weights(game));
  fmt::print("{}, whose network unpacks in {:.2f} s\n", game.traits().name,
             static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC);
  Dice seeds{~options.seed};
  ByLevel levels;
  for (const bots::Strategy strategy : bots::all_strategies) {
    levels.push_back(reviewed_games(game, strategy, moves_for_each_level, seeds.roll()));
  }
  show_accuracy(levels);
  show_luck_and_time(levels);
  show_playouts(game, levels, options);
  if (game.traits().name == "2x4") show_perfect_play(game, levels);
}

std::optional<Options> options_from(std::span<char*> words) {
  Options options;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word == "--each") {
      options.each = true;
    } else if (word == "--seed" && i + 1 < words.size()) {
      options.seed = std::strtoull(words[++i], nullptr, 10);
    } else if (const bots::Game* game = bots::game_named(word)) {
      options.games.push_back(game);
    } else {
      return std::nullopt;
    }
  }
  if (options.games.empty()) {
    options.games.assign(bots::all_games().begin(), bots::all_games().end());
  }
  return options;
}

}  // namespace
}  // namespace tilebout::bench

int main(int argc, char** argv) {
  const auto options = tilebout::bench::options_from({argv, static_cast<std::size_t>(argc)});
  if (!options) {
    static_cast<void>(std::fputs("usage: review_figures [--seed N] [--each] [GAME...]\n", stderr));
    return 2;
  }
  try {
    for (const auto* game : options->games) tilebout::bench::measure(*game, *options);
  } catch (const std::exception& error) {
    static_cast<void>(std::fputs(error.what(), stderr));
    return 1;
  }
}
