#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "engine/bots/master/amateur.hpp"
#include "engine/bots/master/game.hpp"
#include "engine/bots/master/tuples.hpp"
#include "engine/bots/memo.hpp"
#include "engine/dice.hpp"

// Search and learning for the games in which a player has a board to itself. Not public.
//
// A network values an afterstate, which is a board between a slide and its spawn. A locked board is
// worth 0. What differs between the games is a `Model`, a type with these static members:
//
//   height, width     Of the board, which fills the top left of a Grid4.
//   feature_count     How many weights an afterstate's sum has.
//   find_features     Writes them for a grid.
//   value_of_sum      The afterstate's value, from that sum.
//   error_of_sum      By how much to change the sum, from a target and the present value.
//   cost              Of trying a position, in a budget's units.
//   worth_of          What a slide is worth.
namespace tilebout::bots {

// A slide is worth its reward, and a share of its afterstate's value. With no share the game is
// over.
struct SlideWorth {
  float reward = 0;
  float share = 1;

  [[nodiscard]] float with(float afterstate_value) const {
    return reward + share * afterstate_value;
  }
};

// For a model whose value is the sum itself.
struct LinearValue {
  static float value_of_sum(float sum) { return sum; }
  static float error_of_sum(float target, float value) { return target - value; }
};

inline bool is_solo(const Position& position) {
  return position.rules.mode == Mode::race && !position.rules.target_tile;
}

inline Worths scaled(Worths values, float factor) {
  for (std::optional<float>& value : values) {
    if (value) *value *= factor;
  }
  return values;
}

template <class Model>
using FeaturesOf = std::array<std::uint32_t, Model::feature_count>;

template <class Model>
unsigned empty_cells_of(Grid4 grid) {
  constexpr unsigned on_board = ((1U << Model::width) - 1) * (0x1111U >> 4 * (4 - Model::height));
  return grid.empty_cells() & on_board;
}

// There must be an empty cell.
template <class Model>
Grid4 spawned_on(Grid4 grid, Dice& dice) {
  const Draw draw = dice.draw();
  if constexpr (Model::height == 4 && Model::width == 4) return grid.spawned(draw);
  unsigned empty = empty_cells_of<Model>(grid);
  for (auto skip = std::uint64_t{draw.a} * std::popcount(empty) >> 32; skip > 0; --skip) {
    empty &= empty - 1;
  }
  return grid.with(std::countr_zero(empty), draw.b % 10 == 0 ? Cell::four() : Cell::two());
}

template <class Model>
Grid4 new_board(Dice& dice) {
  return spawned_on<Model>(spawned_on<Model>({}, dice), dice);
}

// After so many random moves, or as many as do not lock it.
template <class Model>
Grid4 shuffled(Grid4 grid, std::uint64_t moves, Dice& dice) {
  for (Grid4 next = grid;; --moves) {
    std::array<Grid4, 4> slid;
    std::size_t count = 0;
    next.for_each_slide<Model::height, Model::width>(
        [&](Direction /*direction*/, const Grid4::Slide& slide) { slid[count++] = slide.grid; });
    if (count == 0) return grid;
    grid = next;
    if (moves == 0) return grid;
    next = spawned_on<Model>(slid[dice.roll() % count], dice);
  }
}

// Expectimax over the network's values.
template <class Model>
class OwnBoardSearch {
 public:
  OwnBoardSearch(const PackedWeights& weights, int budget)
      : weights_(weights),
        budget_(budget),
        memo_(std::clamp(static_cast<int>(std::bit_width(static_cast<unsigned>(budget))) - 2, 6,
                         18)) {}

  // It looks a spawn further for as long as that seems to be within the budget.
  Worths values_on(Grid4 grid) {
    Worths values;
    std::int64_t last_work = 0;
    for (int depth = 0; depth <= deepest; ++depth) {
      work_ = 1;
      grid.for_each_slide<Model::height, Model::width>(
          [&](Direction direction, const Grid4::Slide& slide) {
            values.at(static_cast<std::size_t>(direction)) = value_of(slide, depth);
          });
      const std::int64_t next_work = work_ * work_ / std::max<std::int64_t>(last_work, 1);
      if (next_work * Model::cost > budget_ || work_ == last_work) break;
      last_work = work_;
    }
    return values;
  }

  float best_on(Grid4 grid, int depth) {
    ++work_;
    float best = 0;
    grid.for_each_slide<Model::height, Model::width>(
        [&](Direction /*direction*/, const Grid4::Slide& slide) {
          best = std::max(best, value_of(slide, depth));
        });
    return best;
  }

 private:
  static constexpr int deepest = 10;

  float value_of(const Grid4::Slide& slide, int depth) {
    const SlideWorth worth = Model::worth_of(slide);
    if (worth.share == 0) return worth.reward;
    if (depth == 0) return worth.with(judge(slide.grid));
    return worth.with(
        memo_.recall(slide.grid, 0, depth, [&] { return mean_over_spawns(slide.grid, depth); }));
  }

  [[nodiscard]] float judge(Grid4 grid) const {
    FeaturesOf<Model> features;
    Model::find_features(grid, features.data());
    // Any board that goes on is better than a locked one.
    return std::max(Model::value_of_sum(weights_.sum_of(features)), 1e-6F);
  }

  // A 4 is rare, so what follows one is searched less deeply.
  float mean_over_spawns(Grid4 grid, int depth) {
    const unsigned empty = empty_cells_of<Model>(grid);
    float sum = 0;
    for (unsigned left = empty; left != 0; left &= left - 1) {
      const int cell = std::countr_zero(left);
      sum += 0.9F * best_on(grid.with(cell, Cell::two()), depth - 1) +
             0.1F * best_on(grid.with(cell, Cell::four()), std::max(depth - 2, 0));
    }
    return sum / static_cast<float>(std::popcount(empty));
  }

  const PackedWeights& weights_;
  const int budget_;
  std::int64_t work_ = 0;
  Memo memo_;
};

// Plays by the network with no search, and then corrects each afterstate towards what followed it:
// TD(0.5), from the last move back.
template <class Model>
class OwnBoardPractice {
 public:
  struct Stretch {
    Grid4 last;  // Just after a spawn.
    std::int64_t moves = 0;
    double rewards = 0;
    bool is_over = false;
  };

  // Until the game is over, or `goes_on(grid)` is false after a move. `bonus(afterstate)` steers
  // the choice of moves, and is not learned.
  template <class GoesOn, class Bonus>
  Stretch play(LearnedWeights& weights, Grid4 grid, Dice& dice, GoesOn goes_on, Bonus bonus) {
    Stretch stretch{grid};
    path_.clear();
    std::optional<float> rest;
    while (!rest) {
      const Choice* best = choose(weights, stretch.last, bonus);
      if (best == nullptr || best->worth.share == 0) {
        stretch.is_over = true;
        rest = best == nullptr ? 0 : best->value;
        stretch.rewards += *rest;
      } else if (!path_.empty() && !goes_on(stretch.last)) {
        rest = best->value;
      } else {
        path_.push_back(*best);
        stretch.rewards += best->worth.reward;
        stretch.last = spawned_on<Model>(best->grid, dice);
      }
    }
    learn(weights, *rest);
    stretch.moves = std::ssize(path_);
    return stretch;
  }

  Stretch play(LearnedWeights& weights, Grid4 grid, Dice& dice) {
    return play(
        weights, grid, dice, [](Grid4 /*grid*/) { return true; },
        [](Grid4 /*grid*/) { return 0.0F; });
  }

  // Short stretches from amateurs' boards. Each begins with any move, since a review values them
  // all. Returns how many moves there were.
  std::int64_t visit_amateurs(LearnedWeights& weights, int stretches, Dice& dice) {
    std::int64_t moves = 0;
    for (int i = 0; i < stretches; ++i) {
      int moves_left = amateur_stretch;
      moves +=
          play(
              weights, amateurs_.next(dice), dice, [&](Grid4 /*grid*/) { return --moves_left > 0; },
              [&](Grid4 /*grid*/) {
                return path_.empty() ? 1e6F * static_cast<float>(dice.roll() % 64) : 0;
              })
              .moves;
    }
    return moves;
  }

  // The afterstate of the last stretch's move with this number, from 0.
  [[nodiscard]] Grid4 afterstate(std::size_t move) const { return path_.at(move).grid; }

 private:
  static constexpr float lambda = 0.5;
  static constexpr int amateur_stretch = 20;

  struct Choice {
    Grid4 grid;
    SlideWorth worth;
    float value;
    FeaturesOf<Model> features;
  };

  // All four are looked up before any is summed, so that their cache misses overlap.
  template <class Bonus>
  const Choice* choose(const LearnedWeights& weights, Grid4 grid, Bonus bonus) {
    std::size_t count = 0;
    grid.for_each_slide<Model::height, Model::width>(
        [&](Direction /*direction*/, const Grid4::Slide& slide) {
          Choice& choice = choices_[count++];
          choice.grid = slide.grid;
          choice.worth = Model::worth_of(slide);
          Model::find_features(slide.grid, choice.features.data());
          weights.prefetch_sum(choice.features);
        });
    const Choice* best = nullptr;
    float most = 0;
    for (Choice& choice : std::span{choices_}.first(count)) {
      choice.value = choice.worth.with(Model::value_of_sum(weights.sum_of(choice.features)));
      const float steered = choice.value + bonus(choice.grid);
      if (best != nullptr && steered <= most) continue;
      best = &choice;
      most = steered;
    }
    return best;
  }

  void learn(LearnedWeights& weights, float target) {
    for (std::size_t i = path_.size(); i-- > 0;) {
      if (i > 0) weights.prefetch_correction(path_[i - 1].features);
      const Choice& choice = path_[i];
      float sum = weights.sum_of(choice.features);
      sum +=
          weights.correct(choice.features, Model::error_of_sum(target, Model::value_of_sum(sum)));
      target = choice.worth.with(lambda * target + (1 - lambda) * Model::value_of_sum(sum));
    }
  }

  std::array<Choice, 4> choices_;
  std::vector<Choice> path_;
  AmateurBoards amateurs_{Model::height, Model::width};
};

// A lesson is a game from the start, and then its second half again, since games are lost late
// (Matsuzaki's "restart"). Then comes one from a board that random moves have put in disorder, and
// last some stretches from amateurs' boards.
template <class Model>
class WholeGameCourse final : public Course {
 public:
  explicit WholeGameCourse(std::uint64_t seed) : dice_(seed) {}

  Lesson practise(LearnedWeights& weights) override {
    const auto game = practice_.play(weights, new_board<Model>(dice_), dice_);
    const Grid4 middle = spawned_on<Model>(practice_.afterstate(game.moves / 2), dice_);
    Grid4 messy = spawned_on<Model>(practice_.afterstate(dice_.roll() % game.moves), dice_);
    messy = shuffled<Model>(messy, 1 + dice_.roll() % 20, dice_);
    std::int64_t moves = game.moves + practice_.play(weights, middle, dice_).moves;
    moves += practice_.play(weights, messy, dice_).moves;
    moves += practice_.visit_amateurs(weights, 1 + static_cast<int>(game.moves / 80), dice_);
    return {moves, game.rewards};
  }

 private:
  Dice dice_;
  OwnBoardPractice<Model> practice_;
};

}  // namespace tilebout::bots
