// Every move adds a spawn to the board, so the tiles come to 2048 after about 930 moves however
// they are played. Between players who get there, the one wins who then needs fewer moves to merge
// them. So a board's value is its chance of making the target, less a hundredth for each such move.
// A tenth of the value is for the points on the way, since the score decides if both boards lock.
// It also gives a new network something to learn from before it first gets there.

#include "engine/bots/master/race.hpp"

#include <cmath>

#include "engine/bots/master/own_board.hpp"

namespace tilebout::bots {
namespace {

constexpr int race_target_rank = 11;
constexpr Score race_target = 1 << race_target_rank;
constexpr float mean_spawn = 2.2F;
constexpr float kept_after_wasted_move = 0.99F;
constexpr float for_the_target = 0.9F;
constexpr float points_at_target = 20'000;
constexpr float for_a_point = (1 - for_the_target) / points_at_target;

bool has_target(Grid4 grid) { return grid.cells_from_rank(race_target_rank) != 0; }

// The share of its value that a board has kept after the moves that it has wasted so far.
float kept_by(Grid4 grid) {
  const float wasted = (static_cast<float>(grid.sum()) - race_target) / mean_spawn;
  return std::pow(kept_after_wasted_move, std::max(wasted, 0.0F));
}

// The end of the race is another game than the way there, and some tuples have other weights for
// it.
constexpr std::array race_tuples{Tuple{{0, 6}}, Tuple{{0, 3}, {4, 3}}};
constexpr std::array stage_tuples{Tuple{{4, 5}}, Tuple{{0, 4}}, Tuple{{1, 2}, {5, 2}}};

struct RaceModel : LinearValue {
  static constexpr int height = 4;
  static constexpr int width = 4;
  static constexpr int cost = 4;
  static constexpr std::size_t feature_count = 8 * (race_tuples.size() + stage_tuples.size()) + 1;

  static constexpr Score finish_from = race_target - 96;
  static constexpr std::uint32_t way_weights = weights_of(race_tuples);
  static constexpr std::uint32_t finish_weights = way_weights + weights_of(stage_tuples);
  static constexpr std::uint32_t sum_weights = finish_weights + weights_of(stage_tuples);
  static constexpr std::uint32_t sums = 2'048;
  static constexpr std::uint32_t weights = sum_weights + sums;

  static void find_features(Grid4 grid, std::uint32_t* out) {
    const Score sum = grid.sum();
    const auto views = views_of(grid.nibbles());
    out = write_features<race_tuples>(views, 0, out);
    out =
        write_features<stage_tuples>(views, sum < finish_from ? way_weights : finish_weights, out);
    *out = sum_weights + static_cast<std::uint32_t>(std::min<Score>(sum / 2, sums - 1));
  }

  static SlideWorth worth_of(const Grid4::Slide& slide) {
    const float reward = for_a_point * static_cast<float>(slide.gained());
    if (has_target(slide.grid)) return {reward + for_the_target, 0};
    return {reward, slide.grid.sum() < race_target ? 1 : kept_after_wasted_move};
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
      if (has_target(start)) continue;
      moves += practice_.play(weights, start, dice_).moves;
    }
    moves += practice_.visit_amateurs(weights, 50, dice_);
    return {moves, 100 * game.rewards * kept_by(game.last)};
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
      if (value) value = percent_of(position, seat, *value);
    }
    return values;
  }

  [[nodiscard]] float value_of(const PackedWeights& weights, const Position& position,
                               Seat seat) const override {
    const Grid4 grid{position.board_of(seat)};
    if (has_target(grid)) {
      return percent_of(position, seat, for_the_target / kept_after_wasted_move);
    }
    return percent_of(position, seat, OwnBoardSearch<RaceModel>{weights, 0}.best_on(grid, 0));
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
  static float percent_of(const Position& position, Seat seat, float value) {
    const float so_far = for_a_point * static_cast<float>(position.scores[seat]);
    return 100 * std::min(so_far + value * kept_by(Grid4{position.board_of(seat)}), 1.0F);
  }

  static Prospect prospect_of(const PackedWeights& weights, const Position& position, Seat seat) {
    constexpr float value_of_safe_board = 0.75F;
    constexpr float usual_waste = 10;
    const Grid4 grid{position.board_of(seat)};
    const float moves = static_cast<float>(grid.sum()) / mean_spawn;
    if (has_target(grid)) return {1, moves, 0};
    const float points_left =
        std::max(points_at_target - static_cast<float>(position.scores[seat]), 0.0F);
    const float value =
        OwnBoardSearch<RaceModel>{weights, 0}.best_on(grid, 0) - for_a_point * points_left;
    return {std::clamp(value / value_of_safe_board, 0.0F, 1.0F), moves,
            std::max(race_target / mean_spawn - moves, 0.0F) + usual_waste};
  }
};

constexpr RaceGame race;

}  // namespace

const Game& race_game() { return race; }

}  // namespace tilebout::bots
