// The network plays both seats, and learns each move's chance and swing from what followed it.
//
// Self-play alone would show it only short games between equals, and a review asks about any game.
// So a lesson also has a game against a weak player, and games that go on from where two weak
// players left off. What is learned is always the worth of best play: after a move that the network
// would not have made, the move before it learns from the one that it would have made.

#include "engine/bots/master/duel_course.hpp"

#include <optional>
#include <vector>

#include "engine/bots/master/duel_network.hpp"
#include "engine/dice.hpp"

namespace tilebout::bots {
namespace {

struct DuelStart {
  Grid4 grid;
  float lead = 0;  // Of the player who is to move.
};

class DuelPractice {
 public:
  // `choose(moves, number)` picks each move, from number 0. Returns the first mover's result.
  template <class Choose>
  float play(LearnedWeights& weights, DuelStart now, Dice& dice, Choose choose) {
    path_.clear();
    for (;;) {
      const DuelMoves moves{weights, now.grid, now.lead};
      if (moves.is_locked()) break;
      const DuelMove& best = moves.best();
      const DuelMove& chosen = choose(moves, path_.size());
      path_.push_back({chosen, std::nullopt});
      if (&chosen != &best) path_.back().better = Worth{best.chance, best.gain + best.swing};
      now = {chosen.grid.spawned(dice.draw()), -chosen.lead};
    }
    learn(weights);
    moves_played += std::ssize(path_);
    return duel_result(path_.size() % 2 == 0 ? now.lead : -now.lead);
  }

  std::int64_t moves_played = 0;

 private:
  static constexpr float lambda = 0.5F;
  static constexpr float swing_kept_a_move_later = 0.9F;
  static constexpr float swing_rate = 0.2F / DuelMove::points_of_unit_swing;

  // Of a move, to its mover.
  struct Worth {
    float chance;
    float points;
  };

  struct Turn {
    DuelMove move;
    std::optional<Worth> better;
  };

  // TD(lambda), from the last move back.
  void learn(LearnedWeights& weights) {
    std::optional<Worth> reply;
    for (std::size_t i = path_.size(); i-- > 0;) {
      if (i > 0) {
        weights.prefetch_correction(path_[i - 1].move.patterns.small);
        weights.prefetch_correction(path_[i - 1].move.patterns.large);
      }
      const Worth worth = learn_from(weights, path_[i].move, reply);
      reply = path_[i].better.value_or(worth);
    }
  }

  // With no reply the board locked, which says nothing of the chance had it stayed open.
  static Worth learn_from(LearnedWeights& weights, const DuelMove& move,
                          std::optional<Worth> reply) {
    // A game's moves share many weights, and would overshoot if all went by their old swings.
    const float swing = move.swing_by(weights);
    const float swing_error = (reply ? -swing_kept_a_move_later * reply->points : 0) - swing;
    weights.correct(move.patterns.small, swing_rate * swing_error);
    weights.correct(move.patterns.large, swing_rate * swing_error);

    const float error = reply ? 1 - reply->chance - move.if_open : 0;
    if (reply) {
      weights.correct(move.patterns.small_at(move.knot), (1 - move.past_knot) * error);
      weights.correct(move.patterns.small_at(move.knot + 1), move.past_knot * error);
    }
    return {move.with_locking(move.if_open + lambda * error),
            move.gain + swing + lambda * swing_error};
  }

  std::vector<Turn> path_;
};

class DuelCourse final : public Course {
 public:
  explicit DuelCourse(std::uint64_t seed) : dice_(seed) {}

  Lesson practise(LearnedWeights& weights) override {
    practice_.moves_played = 0;
    const auto explores = [&](const DuelMoves& moves, std::size_t /*number*/) -> const DuelMove& {
      return dice_.roll() % 50 == 0 ? moves.all()[dice_.roll() % moves.all().size()] : moves.best();
    };
    practice_.play(weights, new_game(), dice_, explores);

    const std::size_t weak_seat = dice_.roll() % 2;
    const float result = practice_.play(
        weights, new_game(), dice_,
        [&](const DuelMoves& moves, std::size_t number) -> const DuelMove& {
          if (number % 2 != weak_seat) return moves.best();
          return *std::ranges::max_element(moves.all(), {}, [](const DuelMove& move) {
            return move.gain - static_cast<float>(move.replies.threat);
          });
        });

    play_weakly();
    for (int i = 0; i < 3; ++i) practice_.play(weights, varied_start(), dice_, explores);
    return {practice_.moves_played, 100 * (weak_seat == 0 ? 1 - result : result)};
  }

 private:
  DuelStart new_game() { return {Grid4{}.spawned(dice_.draw()).spawned(dice_.draw())}; }

  // Each seat takes the most points, but for a share of random moves that is its own.
  void play_weakly() {
    const std::array random_quarters{dice_.roll() % 5, dice_.roll() % 3};
    weak_game_.clear();
    for (DuelStart now = new_game(); !now.grid.is_locked();) {
      const bool is_random = dice_.roll() % 4 < random_quarters.at(weak_game_.size() % 2);
      weak_game_.push_back(now);
      std::optional<Score> most;
      Grid4::Slide chosen;
      now.grid.for_each_slide([&](Direction /*direction*/, const Grid4::Slide& slide) {
        const Score liking = (is_random ? 0 : 64 * slide.gained()) + (dice_.draw().a & 255);
        if (most >= liking) return;
        most = liking;
        chosen = slide;
      });
      now = {chosen.grid.spawned(dice_.draw()), -now.lead - static_cast<float>(chosen.gained())};
    }
  }

  // A position of the weak game. Some get larger tiles, as if the game had been longer, and some
  // get another lead, since a close game teaches most.
  DuelStart varied_start() {
    DuelStart start = weak_game_[dice_.roll() % weak_game_.size()];
    while (dice_.roll() % 5 == 0 && start.grid.cells_from_rank(12) == 0) {
      start = {doubled_from(start.grid, 3 + static_cast<int>(dice_.roll() % 4)), 2 * start.lead};
    }
    if (dice_.roll() % 2 == 0) {
      const float share = static_cast<float>(dice_.roll() % 201) / 100 - 1;
      start.lead = 4 * std::round(share * share * share * static_cast<float>(start.grid.sum()) / 2);
    }
    return start;
  }

  static Grid4 doubled_from(Grid4 grid, int rank) {
    Grid4 doubled;
    for (int cell = 0; cell < Grid4::cells; ++cell) {
      const Cell content = grid[cell];
      doubled = doubled.with(
          cell, content.rank() < rank ? content : Cell::from_value(2 * content.value()).value());
    }
    return doubled;
  }

  Dice dice_;
  DuelPractice practice_;
  std::vector<DuelStart> weak_game_;
};

}  // namespace

std::unique_ptr<Course> new_duel_course(std::uint64_t seed) {
  return std::make_unique<DuelCourse>(seed);
}

}  // namespace tilebout::bots
