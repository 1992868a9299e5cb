// These games are short, so a network learns the points that are still to come from whole ones.

#include "engine/bots/master/small_boards.hpp"

#include "engine/bots/master/own_board.hpp"

namespace tilebout::bots {
namespace {

template <int Height, int Width, const auto& Tuples>
struct PointsModel : LinearValue {
  static constexpr int height = Height;
  static constexpr int width = Width;
  static constexpr int cost = 2;
  static constexpr std::size_t feature_count = views_of<Height, Width>(0).size() * Tuples.size();

  static void find_features(Grid4 grid, std::uint32_t* out) {
    write_features<Tuples>(views_of<Height, Width>(grid.nibbles()), 0, out);
  }

  static SlideWorth worth_of(const Grid4::Slide& slide) {
    return {static_cast<float>(slide.gained())};
  }
};

template <class Model>
class SmallBoardGame final : public Game {
 public:
  constexpr explicit SmallBoardGame(const GameTraits& traits) : traits_(traits) {}

  [[nodiscard]] const GameTraits& traits() const override { return traits_; }

  [[nodiscard]] bool covers(const Position& position) const override {
    const Board& board = position.boards.first;
    return is_solo(position) && board.height() == Model::height && board.width() == Model::width;
  }

  [[nodiscard]] std::unique_ptr<Course> new_course(std::uint64_t seed) const override {
    return std::make_unique<WholeGameCourse<Model>>(seed);
  }

  [[nodiscard]] Worths values_of_moves(const PackedWeights& weights, const Position& position,
                                       Seat seat, int budget) const override {
    return OwnBoardSearch<Model>{weights, budget}.values_on(Grid4::holding(position.boards[seat]));
  }

  [[nodiscard]] float value_of(const PackedWeights& weights, const Position& position,
                               Seat seat) const override {
    return OwnBoardSearch<Model>{weights, 0}.best_on(Grid4::holding(position.boards[seat]), 0);
  }

 private:
  GameTraits traits_;
};

template <int Height, int Width, const auto& Tuples>
constexpr auto small_board_game(std::string_view name, Packing packing) {
  return SmallBoardGame<PointsModel<Height, Width, Tuples>>{{.name = name,
                                                             .weights = weights_of(Tuples),
                                                             .packing = packing,
                                                             .lesson_result = "mean score"}};
}

constexpr std::array tuples_on_3x3{Tuple{{0, 3}, {4, 3}}, Tuple{{0, 3}, {4, 2}, {8, 1}},
                                   Tuple{{0, 3}, {4, 1}, {8, 2}}, Tuple{{0, 2}, {4, 2}}};
constexpr std::array tuples_on_3x4{Tuple{{0, 6}},
                                   Tuple{{0, 3}, {4, 3}},
                                   Tuple{{0, 2}, {4, 2}, {8, 2}},
                                   Tuple{{1, 2}, {5, 2}, {9, 2}},
                                   Tuple{{0, 2}, {4, 4}},
                                   Tuple{{0, 4}},
                                   Tuple{{0, 2}, {4, 2}}};
constexpr std::array tuples_on_2x4{Tuple{{0, 6}}, Tuple{{0, 3}, {4, 3}}, Tuple{{0, 4}, {5, 2}},
                                   Tuple{{0, 5}, {7, 1}}};

constexpr auto on_3x3 = small_board_game<3, 3, tuples_on_3x3>("3x3", {1'000'000, 1});
constexpr auto on_3x4 = small_board_game<3, 4, tuples_on_3x4>("3x4", {1'200'000, 16});
constexpr auto on_2x4 = small_board_game<2, 4, tuples_on_2x4>("2x4", {400'000, 0.5});

}  // namespace

const Game& game_on_3x3() { return on_3x3; }
const Game& game_on_3x4() { return on_3x4; }
const Game& game_on_2x4() { return on_2x4; }

}  // namespace tilebout::bots
