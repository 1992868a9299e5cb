#include <future>

#include "client/console/ghost.hpp"
#include "client/console/recording_screen.hpp"
#include "client/console/solo_screen.hpp"
#include "proto/vrs.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/run_messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

using console::Key;
using console::key;

std::string picture_of(const console::Screen& screen, console::Size size = {200, 30}) {
  console::Canvas canvas{size, {}};
  screen.draw(canvas, console::Instant{1h});
  return canvas.to_text();
}

void type_on(console::Screen& screen, std::string_view letters) {
  for (const char letter : letters) screen.press(key(letter), {});
}

class KeptGame : public ::testing::Test {
 protected:
  [[nodiscard]] console::SoloOptions options(int rows = 3, int columns = 4) const {
    return {.board = *Board::rectangle(rows, columns),
            .keeps = console::SoloKeeper::Keeps::game_and_best_score,
            .folder = scratch.path()};
  }

  // Whatever the tiles are, some have merged by then.
  static void score_on(console::Screen& screen) {
    while (picture_of(screen).find("Score 0 ") != std::string::npos) type_on(screen, "asdw");
  }

  Scratch scratch;
};

TEST_F(KeptGame, GoesOnWhereItWasAndUndoesToItsStart) {
  std::string at_the_start;
  std::string left_at;
  {
    console::SoloScreen screen{options()};
    at_the_start = picture_of(screen);
    score_on(screen);
    left_at = picture_of(screen);
    type_on(screen, "q");
    EXPECT_TRUE(screen.finished());
  }
  EXPECT_THAT(picture_of(console::SoloScreen{options(4, 3)}), HasSubstr("Best 0 ")) << "apart";
  console::SoloScreen again{options()};
  EXPECT_EQ(picture_of(again), left_at);
  type_on(again, std::string(50, 'u'));
  const auto board_in = [](const std::string& text) { return text.substr(text.find("moves")); };
  EXPECT_EQ(board_in(picture_of(again)), board_in(at_the_start));
  EXPECT_THAT(picture_of(again), Not(HasSubstr("Best 0 ")));
}

TEST_F(KeptGame, OutlivesAConsoleThatIsKilled) {
  std::string left_at;
  {
    console::SoloScreen screen{options()};
    screen.update(console::Instant{5s});
    score_on(screen);
    screen.update(console::Instant{6s});
    left_at = picture_of(screen);
  }
  EXPECT_EQ(picture_of(console::SoloScreen{options()}), left_at);
}

TEST_F(KeptGame, IsThrownAwayOnlyAfterAYes) {
  console::SoloScreen screen{options(8, 8)};
  score_on(screen);
  const std::string before = picture_of(screen);
  type_on(screen, "r");
  EXPECT_THAT(picture_of(screen), HasSubstr("Throw this game away?"));
  type_on(screen, "r");
  EXPECT_EQ(picture_of(screen), before);
  type_on(screen, "ry");
  EXPECT_THAT(picture_of(screen),
              ::testing::AllOf(HasSubstr(" 0 moves"), Not(HasSubstr("Best 0 "))));
}

TEST_F(KeptGame, IsNotASecondConsolesWhoseBestStillCounts) {
  console::SoloScreen first{options(8, 8)};
  console::SoloScreen second{options(8, 8)};
  EXPECT_THAT(picture_of(second), HasSubstr("not kept: another console has the game on 8x8"));
  score_on(second);
  type_on(second, "q");
  EXPECT_THAT(picture_of(second), HasSubstr("This game is not kept. Quit?"));
  type_on(second, "y");
  type_on(first, "q");
  EXPECT_TRUE(first.finished() && second.finished());
  EXPECT_GT(console::BestScore(scratch / "best-scores.json", "8x8").improve(0), 0);
  EXPECT_THAT(contents_of(scratch / "games/8x8.json"), HasSubstr(R"("moves": "")"));
}

TEST_F(KeptGame, ThatCannotBeReadIsNamedAndLeftAsItIs) {
  std::filesystem::create_directory(scratch / "games");
  const auto file = [](const std::string& version, const std::string& board,
                       const std::string& seed, const std::string& moves) {
    return R"({"version": )" + version + R"(, "board": ")" + board + R"(", "seed": )" + seed +
           R"(, "moves": ")" + moves + "\"}";
  };
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"{\"version\": 1, ", "parse error"},
           {"[]", "damaged"},
           {file("2", "3x4", "1", ""), "a later release's"},
           {file("1", "4x4", "1", ""), "another board"},
           {file("1", "3x4", "-1", ""), "no whole number"},
           {file("1", "3x4", "1", "x"), "move 1 is not l, r, u or d"},
           {file("1", "3x4", "1", std::string(1'000, 'l')), "changes nothing"},
           {file("1", "3x4", "1", std::string(1'000'001, 'l')), "over a million moves"}}) {
    scratch.write("games/3x4.json", text);
    console::SoloScreen screen{options()};
    score_on(screen);
    screen.press(Key::interrupt, {});
    EXPECT_THAT(screen.summary(), ::testing::AllOf(HasSubstr("games/3x4.json"), HasSubstr(cause)));
    EXPECT_TRUE(contents_of(scratch / "games/3x4.json") == text) << cause;
  }
}

TEST_F(KeptGame, IsKeptBesideBestScoresThatAreDamaged) {
  scratch.write("best-scores.json", R"({"3x4": -5})");
  console::SoloScreen screen{options()};
  score_on(screen);
  type_on(screen, "q");
  EXPECT_THAT(screen.summary(), ::testing::AllOf(HasSubstr("The best score is not kept"),
                                                 HasSubstr("The game is kept")));
  EXPECT_EQ(contents_of(scratch / "best-scores.json"), R"({"3x4": -5})");
}

TEST(Bests, OfTwoWritersAtOnceAreAllKept) {
  const Scratch scratch;
  const auto improve = [&](const std::string& prefix) {
    for (int i = 0; i < 10; ++i) {
      console::BestScore{scratch / "scores", prefix + std::to_string(i)}.improve(4);
      console::PersonalBests{scratch / "times", prefix}.improve({{8 << i, 1ms}});
    }
  };
  auto other = std::async(std::launch::async, improve, "a");
  improve("b");
  other.get();
  for (const std::string prefix : {"a", "b"}) {
    EXPECT_EQ(console::PersonalBests(scratch / "times", prefix).load().size(), 10);
    for (int i = 0; i < 10; ++i) {
      EXPECT_EQ(console::BestScore(scratch / "scores", prefix + std::to_string(i)).improve(0), 4);
    }
  }
}

TEST(SoloDrawing, HasARectanglesRowsAndColumns) {
  console::Canvas canvas{{30, 8}, {}};
  console::draw_solo(canvas, {.title = "Title", .own = {"2 . . 4 / . 8 . 16"_board}}, {});
  EXPECT_EQ(canvas.to_text(),
            "\n"
            "            Title\n"
            "\n"
            "    2      .      .      4\n"
            "    .      8      .     16\n"
            "\n\n\n");
}

TEST(SoloDrawing, LabelsTheGhostInAnyWindowThatHasABoard) {
  const console::Ghost ghost{"ada", recording_of(played_run("3x4", 1))};
  for (int width = 20; width <= 100; width += 4) {
    for (int height = 8; height <= 30; height += 2) {
      console::Canvas canvas{{width, height}, {}};
      console::draw_solo(canvas, {.own = {*Board::rectangle(3, 4)}, .ghost = ghost.picture()}, {});
      EXPECT_THAT(canvas.to_text(), HasSubstr("Recording: 0")) << width << " by " << height;
    }
  }
}

TEST(Ghost, WaitsForThePlayersFirstMoveAndThenKeepsItsOwnTime) {
  const RunReplay replay = played_run("2x4", 1);
  Playback truth{recording_of(replay)};
  console::Ghost ghost{"ada", recording_of(replay)};
  ghost.follow(std::nullopt, {});
  EXPECT_EQ(ghost.picture().board, truth.frame().board);
  ghost.follow(replay.moves[5].at - 1ms, {});
  truth.seek(5);
  EXPECT_EQ(ghost.picture().board, truth.frame().board);
  EXPECT_THAT(ghost.verdict_on(replay.score, true).text, HasSubstr("stands"));
  EXPECT_THAT(ghost.verdict_on(replay.score + 4, false).text, HasSubstr("You beat"));
}

// Random moves fill a board of this size only after very many more.
Recording recording_of_length(std::size_t moves, std::optional<RunTime> took) {
  Board board = Board::empty(8)->with(0, Cell::two()).with(1, Cell::two());
  Recording recording{board};
  for (Dice dice{1}; recording.moves.size() < moves;) {
    const Direction direction = clockwise.at(dice.roll() % 4);
    const Slide slide = move(board, direction);
    TILEBOUT_CHECK(!is_locked(board));
    if (!slide.changed) continue;
    const Spawn spawn = classic_spawn(slide.board, dice.draw());
    board = slide.board.with(spawn.cell, spawn.content);
    recording.moves.push_back({direction, spawn, took});
  }
  return recording;
}

TEST(RecordingScreen, SeeksInAFileOfAHundredThousandMoves) {
  console::RecordingScreen screen{*wire::read_vrs(wire::to_vrs(recording_of_length(100'000, 50ms))),
                                  "", "Checked"};
  type_on(screen, "e");
  EXPECT_THAT(picture_of(screen), ::testing::AllOf(HasSubstr("1:23:20"), HasSubstr("Checked")));
  type_on(screen, std::string(1'000, 'a'));
  EXPECT_THAT(picture_of(screen), HasSubstr("Move 99000 of 100000, paused"));
  type_on(screen, "3sd");
  EXPECT_THAT(picture_of(screen), HasSubstr("Move 30021 of"));
}

TEST(RecordingScreen, PlaysThroughLongPausesAndUnknownTimes) {
  for (const auto& [took, moves] :
       {std::pair<std::optional<RunTime>, std::string>{24h, "2"}, {std::nullopt, "30"}}) {
    console::RecordingScreen screen{recording_of_length(50, took), "", ""};
    type_on(screen, "+ ");
    screen.update(console::Instant{3s});
    EXPECT_THAT(picture_of(screen), HasSubstr("Move " + moves + " of 50, playing at 2x"));
  }
}

}  // namespace
}  // namespace tilebout::testing
