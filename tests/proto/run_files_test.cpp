#include "proto/text.hpp"
#include "proto/vrs.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/run_messages.hpp"

namespace tilebout::testing {
namespace {

std::string refusal_of_message(const std::function<void(v1::RunReplay&)>& change) {
  v1::RunReplay message = message_for(run_with_a_split("2x4"));
  change(message);
  const auto claim = wire::run_replay_from(message);
  if (!claim) return claim.error().message;
  const auto end = verify(*claim);
  return end ? "it verifies" : end.error().message;
}

TEST(RunMessage, VerifiesWithOrWithoutItsLastBoard) {
  EXPECT_EQ(refusal_of_message([](auto&) {}), "it verifies");
  EXPECT_EQ(refusal_of_message([](auto& run) { run.clear_board(); }), "it verifies");
}

TEST(RunMessage, IsRefusedForWhatOnlyAMessageCanGetWrong) {
  EXPECT_THAT(refusal_of_message([](auto& run) { run.mutable_run()->set_board("4x2"); }),
              HasSubstr("one of 4x4, 3x3, 3x4, 2x4"));
  EXPECT_THAT(refusal_of_message([](auto& run) { run.clear_end(); }),
              HasSubstr("how the run ended"));
  EXPECT_EQ(refusal_of_message([](auto& run) { run.mutable_moves(4)->clear_direction(); }),
            "move 5 has no direction");
  EXPECT_THAT(refusal_of_message([](auto& run) { run.mutable_moves(4)->set_at_ms(~0ULL); }),
              HasSubstr("move 6 is less than the pace"));
  EXPECT_THAT(refusal_of_message([](auto& run) { run.mutable_board()->add_cells(2); }),
              HasSubstr("no board of 2x4"));
  for (const int value : {-1, 3}) {
    EXPECT_THAT(refusal_of_message([=](auto& run) { run.mutable_board()->set_cells(0, value); }),
                HasSubstr("no board of 2x4"));
  }
}

// Worked out from the format: 2s in the first two cells, then left in 100 ms with a 4 in row 2,
// column 4, and then down in 1,036 ms with a 2 in row 1, column 3.
constexpr std::string_view vrs_start = "¾ú0¾úg";
constexpr std::string_view vrs_left = "O1S";
constexpr std::string_view vrs_down = "0Òx";

std::string two_moves(const std::string& heading = "2x4-1_") {
  return heading + std::string{vrs_start} + std::string{vrs_left} + std::string{vrs_down};
}

std::string refusal_of_vrs(const std::string& saved) {
  const auto recording = wire::read_vrs(saved);
  return recording ? "it is read" : recording.error().cause;
}

TEST(Vrs, GivesTheTilesMovesAndTimesOfItsRecords) {
  const Playback playback{*wire::read_vrs(two_moves())};
  EXPECT_EQ(playback.frame().board, "2 2 . . / . . . ."_board);
  EXPECT_EQ(playback.last_frame().board, ". . 2 . / 4 . . 4"_board);
  EXPECT_EQ(playback.last_frame().score, 4);
  EXPECT_EQ(playback.last_frame().at, 1'136ms);
}

TEST(Vrs, ReadsTheSameHoweverItWasSaved) {
  std::string latin_1;
  std::string utf_16 = "\xff\xfe";
  for (const char32_t letter : wire::code_points(two_moves())) {
    latin_1 += static_cast<char>(letter);
    utf_16 += std::string{static_cast<char>(letter)} + '\0';
  }
  for (const std::string& saved :
       {two_moves(), latin_1, latin_1 + "\n", utf_16, "\xef\xbb\xbf" + two_moves() + "\r\n\r\n",
        "\n " + two_moves(), two_moves("2X4-_"), two_moves("2x4-my_tag-é_"),
        two_moves().insert(8, "\r\n")}) {
    const auto recording = wire::read_vrs(saved);
    ASSERT_TRUE(recording) << saved << ": " << recording.error().cause;
    EXPECT_EQ(wire::to_vrs(*recording), two_moves());
    EXPECT_TRUE(wire::looks_like_vrs(wire::plain_text(saved)));
  }
  EXPECT_FALSE(wire::looks_like_vrs(R"({"run": "2x4-1_"})"));
}

TEST(Vrs, IsRefusedWithTheNumberOfTheMoveThatBreaksTheRules) {
  EXPECT_EQ(refusal_of_vrs(two_moves("2x4-1_¾ú0¾úg")), "move 1 goes up, which changes nothing");
  EXPECT_EQ(refusal_of_vrs(two_moves() + "012"),
            "move 3 puts a tile in row 2, column 1, which is not empty");
  EXPECT_EQ(refusal_of_vrs(two_moves() + "022"),
            "move 3 puts a tile in row 3, column 1, which is off the board");
  EXPECT_EQ(refusal_of_vrs(two_moves() + "00Ä"),
            "move 3 puts a tile in row 1, column 5, which is off the board");
  EXPECT_EQ(refusal_of_vrs(two_moves() + "00a"),
            "move 3 spawns a tile that is neither a 2 nor a 4");
  EXPECT_EQ(refusal_of_vrs(two_moves() + "00"), "move 3 is cut short");
  EXPECT_THAT(refusal_of_vrs(two_moves() + "0!0"), HasSubstr("move 3 has \"!\""));
  EXPECT_THAT(refusal_of_vrs(two_moves() + "0\u200b0"), HasSubstr("move 3 has U+200B"));
  EXPECT_THAT(refusal_of_vrs("2x4-1_000000"), HasSubstr("starting tile 2 puts a tile"));
  EXPECT_EQ(refusal_of_vrs("2x4-1_000"), "starting tile 2 is cut short");
  EXPECT_EQ(refusal_of_vrs("2x4-1_"), "starting tile 1 is cut short");
}

TEST(Vrs, IsRefusedForItsHeadingOrItsSize) {
  for (const char* heading : {"", "2x4_", "2x-1_", "2x4-1", "99999999999x4-1_"}) {
    EXPECT_THAT(refusal_of_vrs(two_moves(heading)), HasSubstr("does not begin")) << heading;
  }
  for (const char* heading : {"1x4-1_", "4x9-1_", "-2x4-1_"}) {
    EXPECT_THAT(refusal_of_vrs(two_moves(heading)), HasSubstr("from 2 to 8")) << heading;
  }
  std::string padded = two_moves();
  padded.resize(wire::max_vrs_bytes, ' ');
  EXPECT_EQ(refusal_of_vrs(padded), "it is read");
  EXPECT_THAT(refusal_of_vrs(padded + " "), HasSubstr("4 MiB"));
}

TEST(Vrs, HoldsAllOfARunOnEachBoard) {
  for (const RunBoard& kind : run_boards) {
    const RunReplay replay = played_run(kind.name, 3);
    const Playback::Frame end = Playback{*wire::read_vrs(wire::to_vrs(replay))}.last_frame();
    EXPECT_EQ(end.board, replay.board);
    EXPECT_EQ(end.score, replay.score);
    EXPECT_EQ(end.moves, replay.moves.size());
    EXPECT_EQ(end.at, replay.moves.back().at);
  }
}

TEST(Vrs, HasTheNearestTimeThatItCanOrAnUnknownOne) {
  Recording recording = *wire::read_vrs(two_moves());
  const auto written = [&](std::optional<RunTime> took) {
    recording.moves[0].took = took;
    return wire::read_vrs(wire::to_vrs(recording))->moves[0].took;
  };
  for (const auto& [took, nearest] : std::map<int, int>{{0, 0},
                                                        {255, 255},
                                                        {257, 256},
                                                        {258, 259},
                                                        {1'023, 1'024},
                                                        {16'350, 16'336},
                                                        {263'000, 261'376},
                                                        {265'000, 266'734},
                                                        {4'180'000, 4'174'318}}) {
    EXPECT_EQ(written(RunTime{took}), RunTime{nearest}) << took;
  }
  EXPECT_EQ(written(70min), std::nullopt);
  EXPECT_EQ(written(100'000h), std::nullopt);
  EXPECT_EQ(written(std::nullopt), std::nullopt);
}

}  // namespace
}  // namespace tilebout::testing
