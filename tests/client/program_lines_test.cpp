#include "client/bot/program_lines.hpp"

#include "tests/support/boards.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::testing {
namespace {

TEST(Question, ForAProgramHasAllThatAPersonSees) {
  Position position{.rules = *make_rules({.board_size = 3}),
                    .boards = {"2 . . / . # . / . . 8"_board, "4 2 . / 8 . . / 16 . ."_board},
                    .scores = {12, 340},
                    .incoming = {{}, {60'900ms, 61'400ms}}};
  EXPECT_EQ(
      client::line_for({position,
                        Seat::second,
                        61s,
                        std::uint64_t{5} << 33,
                        false,
                        "00ff",
                        {{7, 4}, {Direction::up, Direction::left}}}),
      R"({"mode":"battle","board":[[4,2,0],[8,0,0],[16,0,0]],"legal":["right","down"],)"
      R"("score":340,"opponentBoard":[[2,0,0],[0,-1,0],[0,0,8]],"opponentScore":12,)"
      R"("incoming":[0,400],"opponentIncoming":[],"target":null,"timeLeftMs":119000,"luck":5,)"
      R"("reloadMs":null,"opponentReloadMs":null,"opponentTimeLeftMs":119000,"nowMs":61000,)"
      R"("matchId":"00ff","seat":1,"moveNumber":5,"opponentLastMove":"up","rules":{"version":1,)"
      R"("boardSize":3,"targetTile":null,"timeLimitMs":180000,"incrementMs":null,)"
      R"("idleLimitMs":20000,"moveIntervalMs":150},"notes":false})"
      "\n");
  position.rules = *make_rules({.board_size = 3, .version = 2});
  position.loaded_at = {60s, 62'500ms};
  EXPECT_THAT(client::line_for({position, Seat::second, 61s, 0}),
              HasSubstr(R"("reloadMs":1500,"opponentReloadMs":0,)"));
  position.rules = *make_rules({.mode = Mode::duel, .board_size = 3});
  position.clocks = {5s, 9s};
  EXPECT_THAT(client::line_for({position, Seat::first, 1s, 0}),
              ::testing::AllOf(HasSubstr(R"("timeLeftMs":4000,)"),
                               HasSubstr(R"("opponentTimeLeftMs":9000,)")));
}

TEST(ProgramsAnswer, HasANoteOnlyWhereItMayAndKeepsItShortAndPrintable) {
  const Position position = client::solo_position_of("2 . / . ."_board, 0);
  const client::Question question = client::solo_question(position, "", 0, 0);
  const auto answer = client::answer_in("DOWN\t Zoë's \x1b[2J plan \r", question, true);
  EXPECT_EQ(answer->direction, Direction::down);
  EXPECT_EQ(answer->note, "Zoë's ?[2J plan");
  EXPECT_EQ(client::answer_in("down " + std::string(900, 'x'), question, true)->note,
            std::string(client::longest_note, 'x') + "...");
  EXPECT_THAT(client::answer_in("down we go", question, false).error().cause,
              HasSubstr("a note needs --feedback"));
  EXPECT_THAT(client::answer_in("up we go", question, true).error().cause,
              HasSubstr("changes nothing"));
}

}  // namespace
}  // namespace tilebout::testing
