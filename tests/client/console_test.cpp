#include "client/console/solo_screen.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

using console::Canvas;

constexpr console::Abilities rich{256, true};

std::string drawn(const console::Screen& screen, console::Size size = {80, 24}) {
  Canvas canvas{size, rich};
  screen.draw(canvas, console::Instant{1h});
  return canvas.to_text();
}

std::string drawn(const Position& position, console::Size size,
                  console::Abilities abilities = rich) {
  Canvas canvas{size, abilities};
  const v1::MatchInfo info = info_for({.rules = position.rules});
  console::draw_match(canvas,
                      {.info = info, .position = position, .time = 61s, .you = Seat::second}, {});
  return canvas.to_text();
}

TEST(Drawing, ShowsBothBoardsWithYoursOnTheLeftAndStonesScoresAndTheClock) {
  const Position position{
      .rules = *make_rules({.board_size = 3}),
      .boards = {"2 . . / . # . / . . 8"_board, "4 4 . / . . . / 128 . ."_board},
      .scores = {12, 340},
      .incoming = {{}, {61'100ms, 62s}}};
  EXPECT_EQ(drawn(position, {47, 9}, {}),
            "Battle on 3x3                              1:59\n"
            "bob (you)          340   ada                 12\n"
            "              2 in 0.1\n"
            "    4      4      .          2      .      .\n"
            "    .      .      .          .   ######    .\n"
            "   128     .      .          .      .      8\n"
            "\n"
            " Lock their board to win. Merging 32+ throws a\n"
            "\n");
}

TEST(Drawing, FitsAnyMatchInAnyWindowOrSaysThatItCannot) {
  for (const Mode mode : all_modes) {
    for (const int size : {3, 8}) {
      const Position position =
          start_match(*make_rules({.mode = mode, .board_size = size}), Chance{"", {}}).position;
      for (int width = 0; width <= 90; width += 9) {
        for (int height = 0; height <= 25; height += 5) {
          const std::string text = drawn(position, {width, height});
          const bool fits = width > 4 * size && height >= size + 6;
          EXPECT_EQ(text.find(" 2") != std::string::npos || text.find(" 4") != std::string::npos,
                    fits)
              << text;
        }
      }
    }
  }
}

TEST(Drawing, KeepsEveryTileInsideItsCell) {
  for (int rank = 1; rank <= 58; ++rank) {
    for (int width = 3; width <= 11; ++width) {
      EXPECT_LE(console::label_for(*Cell::from_value(std::int64_t{1} << rank), width).size(),
                width);
    }
  }
  EXPECT_EQ(console::label_for(*Cell::from_value(262'144), 7), "262144");
  EXPECT_EQ(console::label_for(*Cell::from_value(262'144), 4), "256k");
}

TEST(SoloScreen, ShowsLargeTilesAndAScorePastThirtyTwoBits) {
  console::SoloScreen screen{
      {"32768 32768 . / 131072 131072 . / 4294967296 4294967296 ."_board, Board::max_sum}};
  screen.press(console::Key::left, {});
  EXPECT_THAT(drawn(screen, {80, 30}),
              ::testing::AllOf(HasSubstr(" 65536"), HasSubstr(" 262144"), HasSubstr(" 8589934592"),
                               HasSubstr("Score 8590262272")));
}

TEST(SoloScreen, ShowsTheWinWhenThatMoveAlsoLocksTheBoard) {
  console::SoloScreen screen{{"32 32 / 8 16"_board, 64}};
  screen.press(console::Key::left, {});
  EXPECT_THAT(drawn(screen), HasSubstr("You win! No moves are left."));
}

TEST(SoloScreen, TimesARunFromItsFirstMoveWithNoUndoAndKeepsOnlyBetterSplits) {
  const Scratch scratch;
  const console::PersonalBests bests{
      scratch.write("bests", "\xef\xbb\xbf{\"3x3\": {\"16\": 900}}\r\n"), "3x3"};
  console::SoloScreen screen{{"4 4 8 / . . . / . . ."_board, 16, 1, bests}};
  screen.press(console::Key::left, console::Instant{5s});
  screen.press(console::key('u'), console::Instant{6s});
  screen.press(console::Key::left, console::Instant{7s});
  EXPECT_THAT(drawn(screen), HasSubstr("You win in 0:02.00."));
  EXPECT_EQ(bests.load(), (console::Splits{{8, 0ms}, {16, 900ms}}));
}

TEST(PersonalBests, ThatAreDamagedAreReportedAndNotReplaced) {
  const Scratch scratch;
  const console::PersonalBests bests{scratch.write("bests", "{\"4x4\": "), "4x4"};
  EXPECT_THAT(failure_of([&] { bests.improve({{8, 1ms}}); }), HasSubstr("damaged"));
  EXPECT_EQ(contents_of(scratch / "bests"), "{\"4x4\": ");
}

}  // namespace
}  // namespace tilebout::testing
