// The console's review: its report, its graph, and what a replay shows of it.

#include <thread>

#include "client/console/recording_screen.hpp"
#include "client/console/replay_screen.hpp"
#include "client/console/review_after_game.hpp"
#include "client/console/solo_screen.hpp"
#include "client/core/columns.hpp"
#include "client/review/graph.hpp"
#include "client/review/report.hpp"
#include "client/review/review_wording.hpp"
#include "proto/replay.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/matches.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/run_replays.hpp"

namespace tilebout::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;

v1::Replay named_replay(const Replay& replay, const std::string& surname = "") {
  v1::MatchInfo info;
  info.add_players()->set_name("ada" + surname);
  info.add_players()->set_name("bob" + surname);
  return wire::to_wire(replay, info);
}

// Both play at random. In a duel they then make several mistakes each by any network, but a race
// may be lost in one move.
Replay random_match(Mode mode) {
  return play_match(traits_of(mode).standard, {bots::Strategy::random, bots::Strategy::random}, 3)
      .replay;
}

client::ReviewedGame reviewed(const client::FinishedGame& game) {
  return {game, (*game.reviewer()).finish()};
}

std::string screen_text(console::Screen& screen, console::Size size = {80, 24}) {
  screen.update({});
  console::Canvas canvas{size, {}};
  screen.draw(canvas, console::Instant{1h});
  return canvas.to_text();
}

// The review is made on another thread.
std::string once_reviewed(console::Screen& screen) {
  const auto deadline = std::chrono::steady_clock::now() + 120s;
  while (screen_text(screen).find("Reviewing the game") != std::string::npos &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(2ms);
  }
  return screen_text(screen);
}

std::string after_keys(console::Screen& screen, std::string_view letters) {
  for (const char letter : letters) screen.press(console::key(letter), {});
  return screen_text(screen);
}

// One move, with a review that no network gave.
struct LargeTiles {
  client::FinishedGame game{{"131072 65536 4 . / 2 2 . . / . . . . / . . . ."_board,
                             {{Direction::down, {0, Cell::two()}}}},
                            "A game"};
  client::ReviewedGame result{
      game,
      {.seats = {{.moves = {{.played = Direction::down,
                             .best = Direction::left,
                             .values = {390'000, 1'000, std::nullopt, 90'000},
                             .loss = 300'000,
                             .grade = review::Grade::blunder,
                             .turning_point = true}},
                  .accuracy = 12.34,
                  .loss = 300'000,
                  .luck = 17,
                  .verdict = "So it went."}},
       .standing = {390'000, 90'000},
       .not_measured = "Nor is speed."}};
};

TEST(ReviewGraph, DrawsEachValueToAnEighthOfARowAndMarksItsColumn) {
  const std::vector<float> values{100, 75, 50, 6.25, 0};
  const client::Graph graph{.values = values,
                            .top = 100,
                            .marks = {{1, 'A'}, {4, 'B'}},
                            .top_label = "1",
                            .bottom_label = "0"};
  EXPECT_THAT(graph_lines(graph, 8, 2, true), ElementsAre("1 |█▄", "0 |███▁", "  +-A--B"));
  EXPECT_THAT(graph_lines(graph, 13, 1, false), ElementsAre("1 |##::..__", "  +---A-----B"));
}

TEST(ReviewGraph, KeepsABriefDipAndEveryMarkWhereManyValuesShareAColumn) {
  std::vector<float> values(1'000, 1);
  values[500] = 0;
  client::Graph graph{.values = values, .marks = {{997, 'A'}, {998, 'B'}, {999, 'C'}}};
  EXPECT_THAT(graph_lines(graph, 6, 1, false), ElementsAre(" |####", " +-ABC"));
  graph.bar = client::Graph::Bar::lowest;
  EXPECT_EQ(graph_lines(graph, 6, 1, false).front(), " |## #");
}

TEST(ReviewReport, ShowsATurningPointWithItsBoardAndLargeTilesInFull) {
  const LargeTiles large;
  const std::string report = report_of(large.result, {});
  EXPECT_THAT(report, AllOf(HasSubstr("A game: 0 points, largest tile 131072."),
                            ContainsRegex("1 +12.3% +0 +1 +300000 +\\+17\n"),
                            HasSubstr("So it went."), HasSubstr("Nor is speed.")));
  EXPECT_THAT(report, ::testing::EndsWith(
                          "A: move 1 goes down, a blunder. Left is better by 300000 points.\n"
                          "   131072   65536       4       .     left   390000  best\n"
                          "        2       2       .       .     right    1000\n"
                          "        .       .       .       .     up          -\n"
                          "        .       .       .       .     down    90000  played\n"));
}

TEST(ReviewReport, FitsEveryPageAndKeepsItsFigures) {
  const client::FinishedGame game{named_replay(random_match(Mode::race)), "the replay"};
  const client::ReviewedGame result = reviewed(game);
  for (int width = 30; width <= 80; width += 5) {
    std::istringstream report{report_of(result, {.width = width, .unicode = true})};
    for (std::string line; std::getline(report, line);) {
      EXPECT_LE(client::columns_of(line), width) << line;
    }
    for (int height = 18; height <= 30; ++height) {
      const std::vector<std::string> lines = overview_of(result, {width, height});
      EXPECT_LE(std::ssize(lines), height) << width;
      EXPECT_THAT(lines, Contains(HasSubstr("Accuracy")));
    }
  }
}

TEST(ReviewReport, FitsTheLongestNamesInANarrowWindow) {
  const client::FinishedGame game{named_replay(random_match(Mode::duel), std::string(17, 'x')),
                                  "the replay"};
  const client::ReviewedGame result = reviewed(game);
  for (const int width : {30, 38, 50}) {
    for (const std::string& line : overview_of(result, {width})) {
      EXPECT_LE(client::columns_of(line), width) << line;
    }
  }
}

TEST(ReviewReport, NamesWhatEachGameIsMeasuredIn) {
  const auto report_on = [](const client::FinishedGame& game) {
    return report_of(reviewed(game), {.width = 500});
  };
  EXPECT_THAT(report_on({named_replay(random_match(Mode::race)), ""}),
              AllOf(HasSubstr("took, in the chance of reaching 2048."),
                    HasSubstr("ada's chance of winning\n")));
  EXPECT_THAT(report_on({named_replay(random_match(Mode::duel)), ""}),
              HasSubstr("took, in the chance of winning."));
  EXPECT_THAT(
      report_on({recording_of(played_run("4x4", 1)), ""}),
      AllOf(HasSubstr("took, in the board's safety."), HasSubstr("The board's safety\n100% |")));
  EXPECT_THAT(report_on({recording_of(played_run("2x4", 1)), ""}),
              HasSubstr("took, in the points that best play would still score."));
}

TEST(ReviewReport, GivesNoAccuracyForNoMoves) {
  const client::FinishedGame game{Recording{"2 2 . . / . . . ."_board, {}}, "A game"};
  EXPECT_THAT(report_of(reviewed(game), {}),
              AllOf(ContainsRegex(" 0 +- +0 "), Not(HasSubstr("clear mistake"))));
}

TEST(ReviewReport, GraphsTheChanceOfEitherSeat) {
  const client::FinishedGame game{named_replay(random_match(Mode::duel)), "the replay"};
  client::ReviewedGame result = reviewed(game);
  std::ranges::fill(result.review.standing, 0);
  EXPECT_THAT(overview_of(result, {}), Contains("100% |"));
  EXPECT_THAT(overview_of(result, {.graphed = Seat::second}),
              Contains("100% |" + std::string(74, '#')));
}

TEST(ReviewReport, HasNoMinusBeforeZeroAndNoCostOfNothing) {
  EXPECT_EQ(client::amount_text(-0.04, bots::ValueUnit::percent), "0.0%");
  EXPECT_EQ(client::amount_text(-0.4, bots::ValueUnit::points), "0");
  EXPECT_EQ(
      client::better_move_text({.played = Direction::left, .best = Direction::up, .loss = 0.01F},
                               bots::ValueUnit::percent),
      "Up is barely better.");
}

TEST(FinishedGame, FindsTheBoardOfEachMoveAmongFallingStones) {
  const PlayedMatch played = play_match(*make_rules({.mode = Mode::battle, .version = 2}),
                                        {bots::Strategy::steady, bots::Strategy::greedy}, 1);
  const client::FinishedGame game{named_replay(played.replay), "the replay"};
  ASSERT_EQ(game.turns().size(), played.replay.moves.size());
  ASSERT_GT(played.events.size(), game.turns().size()) << "no stone fell";
  for (std::size_t i = 0; i < game.turns().size(); i += 17) {
    const Event& event = played.events.at(game.turns()[i].step);
    ASSERT_EQ(event.direction, played.replay.moves[i].direction);
    Board after = game.board_before(i);
    const Board slid = move(after, *event.direction).board;
    for (const auto& [cell, content] : event.changes) after = after.with(cell, content);
    EXPECT_EQ(after.with(event.placed_cell, Cell{}), slid) << i;
  }
}

TEST(ReviewInAReplay, JumpsToEachMistakeOfOnePlayerAndBack) {
  const v1::Replay replay = named_replay(random_match(Mode::duel));
  const client::FinishedGame game{replay, "the replay"};
  const client::ReviewedGame result = reviewed(game);
  console::ReplayScreen screen{replay};
  EXPECT_THAT(once_reviewed(screen),
              ContainsRegex("Next, .*move 1 goes .*left .*right .*up .*down "));
  EXPECT_THAT(after_keys(screen, "mm"), HasSubstr("m: bob's"));

  std::vector<std::string> seen;
  for (std::size_t i = 1; i < game.turns().size(); ++i) {
    const review::ReviewedMove& move = result.move(i);
    if (game.turns()[i].seat != Seat::second || move.grade == review::Grade::sound) continue;
    seen.push_back(after_keys(screen, "n"));
    EXPECT_THAT(seen.back(),
                AllOf(HasSubstr("bob's move " + std::to_string(game.turns()[i].number) + " goes " +
                                std::string{name_of(move.played)}),
                      HasSubstr(client::better_move_text(move, result.review.unit))));
  }
  ASSERT_GE(seen.size(), 2);
  EXPECT_THAT(after_keys(screen, "n"), HasSubstr("There is no later mistake by bob."));
  EXPECT_EQ(after_keys(screen, "p"), seen[seen.size() - 2]);
  EXPECT_THAT(after_keys(screen, "et"), ContainsRegex("bob's move .*, a (blunder|mistake)"));
  EXPECT_THAT(after_keys(screen, "v"),
              AllOf(HasSubstr("Accuracy"), HasSubstr("chance of winning")));
  EXPECT_THAT(after_keys(screen, "r"), HasSubstr("Event 0 of"));
}

TEST(ReviewInAReplay, OpensAfterAMatchAtYourOwnChance) {
  console::ReplayScreen screen{named_replay(random_match(Mode::duel)),
                               {.follows_game = true, .you = Seat::second}};
  once_reviewed(screen);
  EXPECT_THAT(screen_text(screen, {80, 40}), HasSubstr("bob's chance of winning"));
}

TEST(ReviewInAReplay, SaysAllOfAMistakeWhateverTheNameAndWhyAKeyDidNothing) {
  console::ReplayScreen screen{named_replay(random_match(Mode::duel), std::string(17, 'x'))};
  EXPECT_THAT(once_reviewed(screen), HasSubstr("Chance to win:  left "));
  after_keys(screen, "t");
  for (const console::Size size : {console::Size{80, 24}, console::Size{40, 15}}) {
    EXPECT_THAT(screen_text(screen, size),
                ContainsRegex("Next, .*(mistake|blunder)\\..*by[ \n]+[0-9.]+%\\."));
  }
  after_keys(screen, "en");
  EXPECT_THAT(screen_text(screen, {40, 15}), HasSubstr("There is no later mistake."));
}

TEST(ReviewInAReplay, GivesWayToTheBoardInASmallWindow) {
  console::RecordingScreen screen{recording_of(played_run("4x4", 1)), "A run", ""};
  once_reviewed(screen);
  for (int height = 9; height <= 24; ++height) {
    for (const int width : {30, 50, 80}) {
      const std::string text = screen_text(screen, {width, height});
      EXPECT_THAT(text, HasSubstr("Move 0 of")) << width << "x" << height;
      if (height < 14) continue;
      EXPECT_THAT(text, AllOf(HasSubstr("Next, move 1"), HasSubstr("   up ")));
    }
  }
}

TEST(ReviewInAReplay, IsAbsentWhereThereIsNoNetwork) {
  const Rules rules = *make_rules({.mode = Mode::race, .board_size = 3, .target_tile = 16});
  console::ReplayScreen screen{
      named_replay(play_match(rules, {bots::Strategy::random, bots::Strategy::random}, 1).replay)};
  const std::string start = screen_text(screen);
  EXPECT_THAT(start, AllOf(HasSubstr("Event 0 of"), Not(ContainsRegex("Review|Next|mistake"))));
  EXPECT_EQ(after_keys(screen, "ntmv"), start);
}

TEST(ReviewAfterGame, OpensOnlyOnceTheGameIsOverAndLeadsBackToIt) {
  console::SoloScreen game{{.board = *Board::rectangle(2, 4), .seed = 1}};
  console::ReviewAfterGame screen{game};
  EXPECT_THAT(after_keys(screen, "v"), AllOf(HasSubstr("0 moves"), Not(HasSubstr("v: review"))));
  std::string end;
  while (end.find("No moves are left") == std::string::npos) end = after_keys(screen, "asdw");
  EXPECT_THAT(end, HasSubstr("v: review"));
  after_keys(screen, "v");
  EXPECT_THAT(once_reviewed(screen), AllOf(HasSubstr("Solo on 2x4"), HasSubstr("Accuracy")));
  EXPECT_EQ(after_keys(screen, "q"), end);
  EXPECT_FALSE(screen.finished());

  after_keys(screen, "v");
  game.press(console::key('r'), {});
  EXPECT_THAT(screen_text(screen), HasSubstr("0 moves")) << "a new game takes the screen";
  screen.press(console::Key::interrupt, {});
  EXPECT_TRUE(screen.finished());
}

}  // namespace
}  // namespace tilebout::testing
