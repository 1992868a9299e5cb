// A classic game is lost in the few stretches in which the board is crowded with large tiles, and
// those are much alike whatever the tiles' values. So the network sees large tiles by their order,
// learns the chance of getting through and not the score, and practises mostly such stretches.

#include "engine/bots/master/classic.hpp"

#include <cmath>

#include "engine/bots/master/own_board.hpp"

namespace tilebout::bots {
namespace {

constexpr int smallest_large_rank = 9;  // A 512.

// The large tiles that a grid has, as a bit for each rank.
struct LargeTiles {
  unsigned cells = 0;
  std::uint64_t ranks = 0;
  std::uint64_t repeated = 0;

  explicit LargeTiles(Grid4 grid) : cells(grid.cells_from_rank(smallest_large_rank)) {
    for (unsigned left = cells; left != 0; left &= left - 1) {
      const std::uint64_t bit = std::uint64_t{1} << grid[std::countr_zero(left)].rank();
      repeated |= ranks & bit;
      ranks |= bit;
    }
  }

  // Those that the next 512, or a pair among them, would merge with one after the other.
  [[nodiscard]] std::uint64_t chain() const {
    const std::uint64_t start = repeated | std::uint64_t{1} << smallest_large_rank;
    return ranks & ~(ranks + (start & ranks));
  }
};

// The largest tile counts as 15, the next as 14, and so on, so no tile is too large. The chain is
// about to merge, and so keeps its ranks as far as they are lower than that.
std::uint64_t nibbles_by_order(Grid4 grid) {
  std::uint64_t nibbles = grid.nibbles();
  const LargeTiles large{grid};
  const int above_chain = static_cast<int>(std::bit_width(large.chain() | large.repeated));
  for (unsigned left = large.cells; left != 0; left &= left - 1) {
    const int cell = std::countr_zero(left);
    const int rank = grid[cell].rank();
    std::uint64_t code = 15;
    for (auto larger = large.ranks >> rank >> 1; larger != 0; larger &= larger - 1) --code;
    if (rank < above_chain && std::cmp_less_equal(rank, code)) continue;
    nibbles = (nibbles & ~(std::uint64_t{15} << 4 * cell)) | code << 4 * cell;
  }
  return nibbles;
}

// The four large ones are those of Yeh, Wu and others (2016). The small ones learn sooner, and
// judge what the large ones have seldom seen.
constexpr std::array classic_tuples{Tuple{{0, 6}},         Tuple{{4, 6}}, Tuple{{0, 3}, {4, 3}},
                                    Tuple{{4, 3}, {8, 3}}, Tuple{{0, 4}}, Tuple{{5, 2}, {9, 1}}};

// Until there is a 4096 the network has other tuples. They also learn from amateurs' boards, which
// would spoil the ones above for the crowded stretches.
constexpr int first_late_rank = 12;
constexpr std::array early_tuples{Tuple{{0, 5}},         Tuple{{4, 5}}, Tuple{{0, 3}, {4, 2}},
                                  Tuple{{4, 3}, {8, 2}}, Tuple{{0, 4}}, Tuple{{1, 2}, {5, 2}}};
static_assert(early_tuples.size() == classic_tuples.size());

// The value is the share of the future that the game lives to see, where each move counts a little
// less than the one before.
struct ClassicModel : LinearValue {
  static constexpr int height = 4;
  static constexpr int width = 4;
  static constexpr int cost = 4;
  static constexpr std::size_t feature_count = 8 * classic_tuples.size();
  static constexpr float horizon = 1'500;  // In moves.

  static void find_features(Grid4 grid, std::uint32_t* out) {
    if (grid.cells_from_rank(first_late_rank) == 0) {
      write_features<early_tuples>(views_of(grid.nibbles()), weights_of(classic_tuples), out);
    } else {
      write_features<classic_tuples>(views_of(nibbles_by_order(grid)), 0, out);
    }
  }

  static SlideWorth worth_of(const Grid4::Slide& /*slide*/) {
    return {1 / horizon, 1 - 1 / horizon};
  }
};

// A lesson lasts until one more 512 has been made. It begins where an earlier one ended, with new
// values for the large tiles, so a crowded board is a few lessons away and not 15,000 moves.
class ClassicCourse final : public Course {
 public:
  explicit ClassicCourse(std::uint64_t seed) : dice_(seed) {}

  Lesson practise(LearnedWeights& weights) override {
    if (lessons_++ == 0 && is_untaught(weights)) {
      guided_lessons_ = 100'000;
      lessons_without_amateurs_ = 4'000'000;
    }
    Grid4 grid = next_start();
    const bool is_messy = dice_.roll() % 12 == 0;
    if (is_messy) grid = shuffled<ClassicModel>(grid, 1 + dice_.roll() % 40, dice_);

    const std::int64_t end = (grid.sum() / 512 + 1) * 512 + margin;
    auto moves = static_cast<int>(static_cast<double>(end - grid.sum()) / 2.2) + 4;
    const auto stretch = practice_.play(
        weights, grid, dice_, [&](Grid4 /*grid*/) { return --moves > 0; },
        [&](Grid4 after) { return lessons_ < guided_lessons_ && is_cornered(after) ? 1.0F : 0; });
    if (!stretch.is_over && !is_messy) keep(stretch.last);
    const int visits = lessons_ > lessons_without_amateurs_ ? 10 : 0;
    return {stretch.moves + practice_.visit_amateurs(weights, visits, dice_),
            stretch.is_over ? 0.0 : 100.0};
  }

 private:
  static constexpr std::size_t starts_kept = 256;

  // Lessons end so far past a multiple of 512 that the merges which it brought are over.
  static constexpr std::int64_t margin = 96;

  // How often a lesson begins with so many large tiles.
  static constexpr std::array<std::uint64_t, 8> percentages{3, 4, 7, 14, 24, 28, 18, 2};

  static bool is_untaught(const LearnedWeights& weights) {
    return weights.weights()[weights_of(classic_tuples)] == 0;
  }

  // Left to itself, a new network may settle on keeping the largest tile on an edge, which is
  // worse.
  static bool is_cornered(Grid4 grid) {
    const int rank = std::max({grid[0].rank(), grid[3].rank(), grid[12].rank(), grid[15].rank()});
    return grid.cells_from_rank(rank + 1) == 0;
  }

  Grid4 next_start() {
    std::size_t count = 0;
    for (auto roll = dice_.roll() % 100; roll >= percentages.at(count); ++count) {
      roll -= percentages.at(count);
    }
    while (count > 0 && starts_.at(count).empty()) --count;
    if (count == 0) return new_board<ClassicModel>(dice_);
    return with_other_values(starts_.at(count)[dice_.roll() % starts_.at(count).size()]);
  }

  // The large tiles keep their order.
  Grid4 with_other_values(Grid4 grid) {
    const LargeTiles large{grid};
    if (large.repeated != 0) return grid;
    const int count = std::popcount(large.cells);
    const int choices = count == 7 || dice_.roll() % 4 == 0 ? 7 : 6;
    std::array<int, 7> ranks{};
    for (int i = 0, taken = 0; taken < count; ++i) {
      if (std::cmp_less(dice_.roll() % (choices - i), count - taken)) {
        ranks.at(taken++) = smallest_large_rank + i;
      }
    }
    Grid4 changed;
    for (int cell = 0; cell < Grid4::cells; ++cell) {
      Cell content = grid[cell];
      if (content.rank() >= smallest_large_rank) {
        const int smaller = std::popcount(large.ranks & (content.value() - 1));
        content = Cell::from_value(std::int64_t{1} << ranks.at(smaller)).value();
      }
      changed = changed.with(cell, content);
    }
    return changed;
  }

  void keep(Grid4 grid) {
    const auto count = static_cast<std::size_t>(std::popcount(LargeTiles{grid}.cells));
    if (count == 0 || count >= starts_.size()) return;
    std::vector<Grid4>& starts = starts_.at(count);
    if (starts.size() < starts_kept) return starts.push_back(grid);
    starts[dice_.roll() % starts_kept] = grid;
  }

  Dice dice_;
  std::int64_t lessons_ = 0;
  std::int64_t guided_lessons_ = 0;
  std::int64_t lessons_without_amateurs_ = 0;  // A new network first learns its own play.
  std::array<std::vector<Grid4>, percentages.size()> starts_;
  OwnBoardPractice<ClassicModel> practice_;
};

// In percent. The network overshoots on the safest boards, so the top of its range is bent to stay
// below 100.
float safety_of(float share) {
  constexpr float bend = 0.9F;
  if (share <= bend) return 100 * share;
  return 100 * (bend + (1 - bend) * std::tanh((share - bend) / (1 - bend)));
}

class ClassicGame final : public Game {
 public:
  [[nodiscard]] const GameTraits& traits() const override {
    static constexpr GameTraits traits{
        .name = "4x4",
        .weights = weights_of(classic_tuples) + weights_of(early_tuples),
        .packing = {.most_weights = 4'600'000, .step = 1.0F / 4'096},
        .lesson_result = "percent survived",
        .unit = ValueUnit::percent,
        .not_measured =
            "Safety is the share of the next 1,500 moves or so that level 6 would survive from a "
            "board. Points are not measured."};
    return traits;
  }

  [[nodiscard]] bool covers(const Position& position) const override {
    return is_solo(position) && Grid4::fits(position.boards.first);
  }

  [[nodiscard]] std::unique_ptr<Course> new_course(std::uint64_t seed) const override {
    return std::make_unique<ClassicCourse>(seed);
  }

  [[nodiscard]] Worths values_of_moves(const PackedWeights& weights, const Position& position,
                                       Seat seat, int budget) const override {
    const Grid4 grid{position.board_of(seat)};
    Worths values = OwnBoardSearch<ClassicModel>{weights, budget}.values_on(grid);
    for (std::optional<float>& value : values) {
      if (value) value = safety_of(*value);
    }
    return values;
  }

  // Each further large tile makes a stretch about four times as likely to be the last.
  [[nodiscard]] Worths worths_to_master(const PackedWeights& weights, const Position& position,
                                        Seat seat, int effort) const override {
    static constexpr std::array budgets{1'500, 1'500, 1'500, 2'500, 5'000, 16'000, 32'000};
    const Grid4 grid{position.board_of(seat)};
    const auto count = std::popcount(LargeTiles{grid}.cells);
    const int budget = effort * budgets.at(std::min<std::size_t>(count, budgets.size() - 1));
    return scaled(OwnBoardSearch<ClassicModel>{weights, budget}.values_on(grid), 100);
  }

  [[nodiscard]] float value_of(const PackedWeights& weights, const Position& position,
                               Seat seat) const override {
    const Grid4 grid{position.board_of(seat)};
    return safety_of(OwnBoardSearch<ClassicModel>{weights, 0}.best_on(grid, 0));
  }
};

constexpr ClassicGame classic;

}  // namespace

const Game& classic_game() { return classic; }

}  // namespace tilebout::bots
