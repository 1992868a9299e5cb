// Every move adds a spawn to the board, so the tiles come to 2048 after about 930 moves however
// they are played. Between players who get there, the one wins who then needs fewer moves to merge
// them. So a board's value is its chance of making the target, less a hundredth for each such move.
// A tenth of the value is earned on the way, since the score decides if both boards lock. It also
// gives a new network something to learn from before it first gets there.

#include "engine/bots/master/race.hpp"

#include <cmath>

#include "engine/bots/master/own_board.hpp"

namespace tilebout::bots {
namespace {

constexpr int race_target_rank = 11;
constexpr Score race_target = 1 << race_target_rank;
constexpr float mean_spawn = 2.2F;
constexpr float kept_after_wasted_move = 0.99F;
constexpr float for_the_way = 0.1F;

constexpr std::array race_tuples{Tuple{{0, 6}}, Tuple{{0, 3}, {4, 3}}, Tuple{{4, 5}}, Tuple{{0, 4}},
                                 Tuple{{1, 2}, {5, 2}}};

struct RaceModel : LinearValue {
  static constexpr int height = 4;
  static constexpr int width = 4;
  static constexpr int cost = 4;
  static constexpr std::size_t feature_count = 8 * race_tuples.size() + 1;

  // The end of the race is another game than the way there, and has weights of its own.
  static constexpr Score finish_from = race_target - 160;
  static constexpr std::uint32_t stage_weights = weights_of(race_tuples);
  static constexpr std::uint32_t sums = 2'048;
  static constexpr std::uint32_t weights = 2 * stage_weights + sums;

  static void find_features(Grid4 grid, std::uint32_t* out) {
    const Score sum = grid.sum();
    out = write_features<race_tuples>(views_of(grid.nibbles()),
                                      sum < finish_from ? 0 : stage_weights, out);
    *out = 2 * stage_weights + static_cast<std::uint32_t>(std::min<Score>(sum / 2, sums - 1));
  }

  static SlideWorth worth_of(const Grid4::Slide& slide) {
    if (slide.grid.cells_from_rank(race_target_rank) != 0) return {1 - for_the_way, 0};
    return {for_the_way * mean_spawn / race_target,
            slide.grid.sum() < race_target ? 1 : kept_after_wasted_move};
  }
};

// A race is mostly decided at its end, so a lesson plays that several times over.
class RaceCourse final : public Course {
 public:
  explicit RaceCourse(std::uint64_t seed) : dice_(seed) {}

  Lesson practise(LearnedWeights& weights) override {
    const auto game = practice_.play(weights, new_board<RaceModel>(dice_), dice_);
    const auto start_within = [&](std::int64_t last_moves) {
      const auto back = static_cast<std::int64_t>(dice_.roll() % std::min(last_moves, game.moves));
      return spawned_on<RaceModel>(practice_.afterstate(game.moves - 1 - back), dice_);
    };
    const auto messy = [&](Grid4 grid) {
      return shuffled<RaceModel>(grid, 1 + dice_.roll() % 40, dice_);
    };
    const std::array starts{start_within(150), start_within(150), start_within(60),
                            messy(start_within(150)), messy(start_within(500))};
    std::int64_t moves = game.moves;
    for (const Grid4 start : starts) {
      if (start.cells_from_rank(race_target_rank) != 0) continue;
      moves += practice_.play(weights, start, dice_).moves;
    }
    const auto wasted = static_cast<float>(game.last.sum() - race_target) / mean_spawn;
    return {moves, 100 * game.rewards * std::pow(kept_after_wasted_move, std::max(wasted, 0.0F))};
  }

 private:
  Dice dice_;
  OwnBoardPractice<RaceModel> practice_;
};

class RaceGame final : public Game {
 public:
  [[nodiscard]] const GameTraits& traits() const override {
    static constexpr GameTraits traits{
        .name = "race",
        .weights = RaceModel::weights,
        .packing = {.most_weights = 800'000, .step = 1.0F / 16'384},
        .lesson_result = "mean value",
        .unit = ValueUnit::percent,
        .not_measured =
            "Speed is not measured. A move is judged by the chance that its board "
            "reaches 2048, and by how few moves that takes."};
    return traits;
  }

  [[nodiscard]] bool covers(const Position& position) const override {
    return position.rules.mode == Mode::race && position.rules.target_tile == race_target &&
           Grid4::fits(position.boards.first);
  }

  [[nodiscard]] std::unique_ptr<Course> new_course(std::uint64_t seed) const override {
    return std::make_unique<RaceCourse>(seed);
  }

  [[nodiscard]] Worths values_of_moves(const PackedWeights& weights, const Position& position,
                                       Seat seat, int budget) const override {
    const Grid4 grid{position.board_of(seat)};
    Worths values = OwnBoardSearch<RaceModel>{weights, budget}.values_on(grid);
    for (std::optional<float>& value : values) {
      if (value) value = percent_on(grid, *value);
    }
    return values;
  }

  [[nodiscard]] float value_of(const PackedWeights& weights, const Position& position,
                               Seat seat) const override {
    const Grid4 grid{position.board_of(seat)};
    if (grid.cells_from_rank(race_target_rank) != 0) {
      return percent_on(grid, (1 - for_the_way) / kept_after_wasted_move);
    }
    return percent_on(grid, OwnBoardSearch<RaceModel>{weights, 0}.best_on(grid, 0));
  }

  // Whoever gets there wins, and if both do, then the one who is sooner at the pace kept so far.
  [[nodiscard]] float standing_of(const PackedWeights& weights,
                                  const Position& position) const override {
    const Prospect first = prospect_of(weights, position, Seat::first);
    const Prospect second = prospect_of(weights, position, Seat::second);
    if (first.moves_left == 0 || second.moves_left == 0) return first.moves_left == 0 ? 100 : 0;
    const float lead =
        std::log(second.moves_left / second.moves) - std::log(first.moves_left / first.moves);
    const float doubt = 0.05F + 3 / std::sqrt(std::min(first.moves, second.moves)) +
                        3 / std::max(first.moves_left, second.moves_left);
    const float sooner = 1 / (1 + std::exp(-lead / doubt));
    const float leads = position.leader() ? position.leader() == Seat::first ? 1.0F : 0 : 0.5F;
    return 100 * (first.chance * second.chance * sooner + first.chance * (1 - second.chance) +
                  (1 - first.chance) * (1 - second.chance) * leads);
  }

 private:
  struct Prospect {
    float chance = 0;  // Of making the target at all.
    float moves = 0;
    float moves_left = 0;
  };

  // The network's value counts only what is still to come.
  static float percent_on(Grid4 grid, float value) {
    const auto sum = static_cast<float>(grid.sum());
    const float wasted = std::max(sum - race_target, 0.0F) / mean_spawn;
    return 100 * (for_the_way * std::min(sum / race_target, 1.0F) +
                  value * std::pow(kept_after_wasted_move, wasted));
  }

  static Prospect prospect_of(const PackedWeights& weights, const Position& position, Seat seat) {
    constexpr float value_of_safe_board = 0.75F;
    constexpr float usual_waste = 10;
    const Grid4 grid{position.board_of(seat)};
    const float moves = static_cast<float>(grid.sum()) / mean_spawn;
    if (grid.cells_from_rank(race_target_rank) != 0) return {1, moves, 0};
    const float way_left = std::max(1 - moves * mean_spawn / race_target, 0.0F);
    const float value =
        OwnBoardSearch<RaceModel>{weights, 0}.best_on(grid, 0) - for_the_way * way_left;
    return {std::clamp(value / value_of_safe_board, 0.0F, 1.0F), moves,
            std::max(race_target / mean_spawn - moves, 0.0F) + usual_waste};
  }
};

constexpr RaceGame race;

}  // namespace

const Game& race_game() { return race; }

}  // namespace tilebout::bots
