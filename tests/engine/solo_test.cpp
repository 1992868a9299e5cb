#include "engine/solo.hpp"

#include <gmock/gmock.h>

#include "tests/support/boards.hpp"

namespace tilebout {
namespace {

// Spawn number n is `script[n]`.
SoloGame scripted(const Board& board, std::vector<Spawn> script, std::int64_t target = 2048) {
  return SoloGame{
      {board, target, [](std::uint64_t n) { return Draw{static_cast<std::uint32_t>(n)}; },
       [script = std::move(script)](const Board&, Draw draw) { return script.at(draw.a); }}};
}

TEST(Solo, StartsWithTwoTiles) {
  EXPECT_EQ(scripted(". . / . ."_board, {{0, Cell::two()}, {3, Cell::four()}}).board(),
            "2 . / . 4"_board);
  EXPECT_EQ(SoloGame{{*Board::empty(16)}}.board().empty_count(), 254);
}

TEST(Solo, SpawnsAndScoresAfterAMove) {
  SoloGame game = scripted("2 2 / . ."_board, {{3, Cell::four()}});
  EXPECT_TRUE(game.play(Direction::left));
  EXPECT_EQ(game.board(), "4 . / . 4"_board);
  EXPECT_EQ(game.score(), 4);
}

TEST(Solo, TakesASlideThatChangesNothingForNoMove) {
  SoloGame game = scripted("2 4 / . ."_board, {});
  EXPECT_FALSE(game.play(Direction::up));
  EXPECT_EQ(game.board(), "2 4 / . ."_board);
  EXPECT_EQ(game.moves(), 0);
}

TEST(Solo, IsWonByAMoveThatAlsoLocksTheBoard) {
  SoloGame game = scripted("8 8 / 2 4"_board, {{1, Cell::two()}}, 16);
  game.play(Direction::left);
  EXPECT_TRUE(game.won());
  EXPECT_TRUE(game.locked());
}

TEST(Solo, CountsAScorePastThirtyTwoBits) {
  SoloGame game = scripted("2147483648 2147483648 / 2147483648 2147483648"_board,
                           {{1, Cell::two()}, {3, Cell::two()}});
  game.play(Direction::left);
  game.play(Direction::up);
  EXPECT_EQ(game.score(), Score{1} << 34);
}

TEST(Solo, UndoesToAnyDepthAndCannotRollASpawnAgain) {
  SoloGame game{{.board = *Board::empty(6), .random = seeded_source(7)}};
  const auto play_on = [&] {
    std::vector<std::pair<Board, Score>> states;
    for (int i = 0; i < 1'000; ++i) {
      if (game.play(clockwise.at(i % 4))) states.emplace_back(game.board(), game.score());
    }
    return states;
  };
  const Board start = game.board();
  const auto first = play_on();
  ASSERT_GT(first.size(), 900);
  for (std::size_t i = first.size(); i-- > 0;) {
    ASSERT_EQ(std::pair(game.board(), game.score()), first[i]);
    ASSERT_TRUE(game.undo());
  }
  EXPECT_FALSE(game.undo());
  EXPECT_EQ(game.board(), start);
  EXPECT_EQ(play_on(), first);
}

TEST(Spawn, IsAFourOneTimeInTenAndAsLikelyOnEachEmptyCell) {
  constexpr int spawns = 60'000;
  const Board board = ". 2 . / # . . / 4 . ."_board;
  const RandomSource random = seeded_source(1);
  std::array<int, 9> landed{};
  int fours = 0;
  for (int n = 0; n < spawns; ++n) {
    const Spawn spawn = classic_spawn(board, random(n));
    ++landed.at(spawn.cell);
    fours += spawn.content == Cell::four() ? 1 : 0;
  }
  // Four standard deviations.
  EXPECT_NEAR(fours, 6'000, 294);
  for (int cell = 0; cell < 9; ++cell) {
    EXPECT_NEAR(landed.at(cell), board[cell].is_empty() ? 10'000 : 0,
                board[cell].is_empty() ? 366 : 0);
  }
}

}  // namespace
}  // namespace tilebout
