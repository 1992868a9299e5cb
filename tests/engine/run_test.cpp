#include <gmock/gmock.h>

#include "engine/recording.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/run_replays.hpp"

namespace tilebout::testing {
namespace {

using ::testing::HasSubstr;
using namespace std::chrono_literals;

std::string refusal_of_run(const RunReplay& replay) {
  const auto end = verify(replay);
  return end ? "it verifies" : end.error().message;
}

TEST(Runs, StartWithTwoTilesOnEachOfTheFourBoards) {
  for (const RunBoard& kind : run_boards) {
    const Board board = start_run(*run_board_named(kind.name), run_chance("seed", "")).board;
    EXPECT_EQ(std::to_string(board.height()) + "x" + std::to_string(board.width()), kind.name);
    EXPECT_EQ(board.empty_count(), board.cell_count() - 2);
  }
  EXPECT_EQ(run_board_named("4x3"), nullptr);
}

TEST(Runs, HaveTheTilesOfSeatZeroInARace) {
  for (const auto& [name, size] : {std::pair{"3x3", 3}, {"4x4", 4}}) {
    const RunReplay replay = played_run(name, 7);
    Match race = start_match(*make_rules({.mode = Mode::race,
                                          .board_size = size,
                                          .idle_limit_ms = 600'000,
                                          .move_interval = 25ms}),
                             Chance{replay.seed, {replay.entropy, ""}});
    EXPECT_TRUE(verify(replay, [&](const RunPosition& run, const RunMove* one, const Spawn*) {
      if (one != nullptr) race = play(race, Seat::first, one->direction, one->at)->match;
      EXPECT_EQ(run.board, race.position.boards.first);
      EXPECT_EQ(run.score, race.position.scores.first);
    }));
  }
}

TEST(Runs, TakeASlideThatChangesNothingForNoMove) {
  RunPosition run{run_board_named("2x4"), "2 4 . . / . . . ."_board};
  const RunPosition before = run;
  EXPECT_FALSE(play_in_place(run, run_chance("seed", ""), Direction::left, 90ms));
  EXPECT_TRUE(run == before);
}

TEST(Runs, NoteEachMilestoneOnceWhenItIsFirstMade) {
  RunPosition run{run_board_named("2x4"), "32 32 16 16 / . . . 32"_board};
  const Chance chance = run_chance("seed", "");
  play_in_place(run, chance, Direction::left, 40ms);
  run.board = "64 32 32 . / . . . ."_board;
  play_in_place(run, chance, Direction::left, 80ms);
  play_in_place(run, chance, Direction::left, 120ms);
  EXPECT_EQ(run.splits, (std::vector<Split>{{64, 40ms, 1}, {128, 120ms, 3}}));
}

// When this changes, stored runs no longer verify.
TEST(Runs, PlayOutAsTheyAlwaysHave) {
  std::string ends;
  for (const RunBoard& kind : run_boards) {
    for (std::uint64_t number = 0; number < 50; ++number) {
      const auto end = verify(played_run(kind.name, number));
      ends += to_string(end->board) + " " + std::to_string(end->score);
      for (const Split& split : end->splits) ends += " " + std::to_string(split.at.count());
    }
  }
  std::uint64_t digest = 0;
  for (const char byte : sha256(ends).substr(0, 8)) {
    digest = digest << 8 | static_cast<unsigned char>(byte);
  }
  EXPECT_EQ(digest, 14'946'069'239'151'133'538U);
}

TEST(RunReplays, VerifyWhenLockedGivenUpOrEmptyAndWithoutTheirLastBoard) {
  for (const std::size_t moves : {0, 10, 10'000}) {
    RunReplay replay = played_run("3x4", 1, moves);
    EXPECT_EQ(verify(replay)->board, replay.board);
    replay.board.reset();
    EXPECT_EQ(verify(replay)->moves, replay.moves.size());
  }
}

TEST(RunReplays, AreRefusedForEachFalseClaim) {
  const RunReplay truth = run_with_a_split("2x4");
  const auto refusal_after = [&](const std::function<void(RunReplay&)>& change) {
    RunReplay changed = truth;
    change(changed);
    return refusal_of_run(changed);
  };
  EXPECT_THAT(refusal_after([](auto& run) { run.seed[0] ^= 1; }), HasSubstr("committed to"));
  EXPECT_NE(refusal_after([](auto& run) { run.entropy = "other"; }), "it verifies");
  EXPECT_THAT(refusal_after([](auto& run) { run.moves[0].at = 1ms; }),
              HasSubstr("move 1 is not at 0 ms"));
  EXPECT_THAT(refusal_after([](auto& run) { run.moves[1].at = 24ms; }),
              HasSubstr("move 2 is less than the pace of 25 ms"));
  EXPECT_EQ(refusal_after([](auto& run) { run.moves[1].at = 25ms; }), "it verifies");
  EXPECT_THAT(refusal_after([](auto& run) {
                run.move_interval = 0ms;
                run.moves[2].at = 0ms;
              }),
              HasSubstr("move 3 is less"));
  EXPECT_EQ(refusal_after([](auto& run) {
              run.moves.push_back({Direction::up, 1h});
            }),
            "move " + std::to_string(truth.moves.size() + 1) + " changes nothing");
  EXPECT_THAT(refusal_after([](auto& run) { run.score += 4; }), HasSubstr("the moves score"));
  EXPECT_THAT(refusal_after([](auto& run) { run.locked = false; }), HasSubstr("is locked"));
  EXPECT_THAT(refusal_after([](auto& run) { run.splits[0].at -= 1ms; }), HasSubstr("milestones"));
  EXPECT_THAT(refusal_after([](auto& run) { run.splits.clear(); }), HasSubstr("milestones"));
  EXPECT_THAT(refusal_after([](auto& run) { run.board = Board{}; }), HasSubstr("last board"));

  RunReplay unfinished = played_run("2x4", 1, 3);
  unfinished.locked = true;
  EXPECT_THAT(refusal_of_run(unfinished), HasSubstr("is not locked"));
}

// Far more moves than lie between two landmarks.
Recording long_recording() {
  Recording recording{Board::empty(8)->with(0, Cell::two())};
  Board board = recording.start;
  for (Dice dice{1}; recording.moves.size() < 1'000;) {
    const std::vector<Direction> legal = legal_moves(board);
    const Direction direction = legal[dice.roll() % legal.size()];
    board = move(board, direction).board;
    const Spawn spawn = classic_spawn(board, dice.draw());
    board = board.with(spawn.cell, spawn.content);
    recording.moves.push_back({direction, spawn, 10ms});
  }
  return recording;
}

TEST(Playback, ShowsEachPositionOfARunAtItsTime) {
  const RunReplay replay = played_run("3x4", 2);
  Playback playback{recording_of(replay)};
  EXPECT_TRUE(verify(replay, [&](const RunPosition& run, const RunMove* one, const Spawn*) {
    playback.seek(one == nullptr ? -1ms : run.at);
    EXPECT_EQ(playback.frame().board, run.board);
    EXPECT_EQ(playback.frame().score, run.score);
    EXPECT_EQ(playback.frame().moves, run.moves);
  }));
  EXPECT_TRUE(playback.at_end());
  EXPECT_EQ(playback.last_frame().at, replay.moves.back().at);
}

TEST(Playback, JumpsToWhereStepsLeadAndStopsAtTheEnds) {
  Playback playback{long_recording()};
  std::vector<Playback::Frame> frames;
  for (std::int64_t moves = 0; moves <= 1'000; ++moves) {
    playback.seek(moves);
    frames.push_back(playback.frame());
  }
  for (const std::int64_t goal : {512, 511, 999, 0, 5'000, 256, 257, 255, -3}) {
    playback.seek(goal);
    const Playback::Frame& stepped = frames[std::clamp<std::int64_t>(goal, 0, 1'000)];
    EXPECT_EQ(playback.frame().board, stepped.board) << goal;
    EXPECT_EQ(playback.frame().score, stepped.score) << goal;
    EXPECT_EQ(playback.frame().at, stepped.at) << goal;
  }
}

}  // namespace
}  // namespace tilebout::testing
