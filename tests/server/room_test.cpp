#include "engine/modes/battle.hpp"
#include "engine/replay.hpp"
#include "tests/server/core_fixture.hpp"

namespace tilebout::testing {
namespace {

class Room : public CoreTest {};

TEST_F(Room, CountsDownAndShowsNoBoardUntilTheStart) {
  settings.core.countdown = 3s;
  auto [first, second] = paired(greeted(), greeted());
  EXPECT_EQ(first.ask("{ready: {}}"), "");
  EXPECT_EQ(second.ask("{ready: {}}"), "hold:COUNTDOWN");
  wait(2'999ms);
  EXPECT_EQ(first.ask("{move: {id: 1, direction: 1}}"), "move_rejected:NOT_PLAYING");
  EXPECT_EQ(first.ask("{resync: {}}"), "snapshot:held");
  EXPECT_EQ(first.last("snapshot").snapshot().boards_size(), 0);
  wait(1ms);
  EXPECT_EQ(first.news(), "snapshot");
  EXPECT_EQ(first.position().at, 0ms);
}

TEST_F(Room, IgnoresASecondReady) {
  auto [first, second] = paired(greeted(), greeted());
  first.say("{ready: {entropy: 'YQ=='}}");
  first.say("{ready: {entropy: 'Yg=='}}");
  second.say("{ready: {}}");
  second.say("{resign: {}}");
  EXPECT_THAT(first.result().entropy(), ElementsAre("a", ""));
}

TEST_F(Room, IsAbortedWhenASeatIsNotReadyInTenSeconds) {
  auto [first, second] = paired(greeted(), greeted());
  first.say("{ready: {}}");
  wait(9'999ms);
  EXPECT_EQ(first.news(), "");
  wait(1ms);
  EXPECT_EQ(first.news(), "match_ended:ABORTED");
  EXPECT_FALSE(second.result().has_winner());
}

TEST_F(Room, AppliesEarlyMovesAtThePaceInOrderAndRefusesTheNinth) {
  auto [first, second] = started("{mode: 'MODE_RACE', boardSize: 8}");
  first.move();
  for (int i = 0; i < 9; ++i) first.move(all_directions.at(1 + i % 2 * 2 - i % 4 / 2));
  EXPECT_EQ(first.news(), "delta move_rejected:TOO_FAST");
  wait(1s);
  std::vector<std::uint32_t> answered;
  std::uint32_t due = 0;
  for (const v1::ServerMessage& message : first.all()) {
    if (message.has_move_rejected()) answered.push_back(message.move_rejected().id());
    if (!message.has_delta()) continue;
    answered.push_back(message.delta().move_id());
    EXPECT_EQ(message.delta().at_ms(), std::exchange(due, due + 50))
        << "a refusal uses no interval";
  }
  EXPECT_THAT(answered, ElementsAre(1, 10, 2, 3, 4, 5, 6, 7, 8, 9));
}

TEST_F(Room, RejectsAnIdThatIsNotAboveTheLastAppliedOrWaiting) {
  auto [first, second] = started();
  first.move(legal_moves(first.board())[0], 5);
  first.move(Direction::up, 5);
  first.move(Direction::up, 9);
  first.move(Direction::up, 7);
  EXPECT_EQ(first.news(), "delta move_rejected:DUPLICATE move_rejected:DUPLICATE");
  EXPECT_EQ(second.news(), "delta");
}

TEST_F(Room, JudgesTheTurnOfAWaitingMoveWhenItComesUp) {
  auto [first, second] = started("{mode: 'MODE_DUEL'}");
  second.move();
  EXPECT_EQ(second.news(), "move_rejected:NOT_YOUR_TURN");
  first.move();
  first.move();
  EXPECT_EQ(first.news(), "delta");
  wait(50ms);
  EXPECT_EQ(first.news(), "move_rejected:NOT_YOUR_TURN");
}

TEST_F(Room, GivesOneResultWhenAResignationALastMoveAndATimeoutCoincide) {
  for (const auto early : {0ms, 1ms}) {
    const std::string suffix = std::to_string(early.count());
    auto [first, second] = readied(paired(named("ada" + suffix), named("bob" + suffix)));
    wait(20s - early - 1ms);
    timeline.at(timeline.now() + 1ms, [&a = first, &b = second] {
      a.whisper("{move: {id: 1, direction: 1}}");
      a.whisper("{resign: {}}");
      b.whisper("{resign: {}}");
    });
    wait(1min);
    EXPECT_EQ(std::ranges::count(first.all(), "match_ended", kind_of), 1);
    EXPECT_EQ(first.result().reason(), early > 0ms ? v1::END_REASON_RESIGNED : v1::END_REASON_IDLE);
    EXPECT_EQ(first.result().SerializeAsString(), second.result().SerializeAsString());
    EXPECT_EQ(store.account_named("ada" + suffix)->ratings.at(Mode::battle).matches, 1);
  }
}

TEST_F(Room, IsFreedWhenItEndsWithTimersPending) {
  auto [first, second] = started();
  first.move();
  first.move();
  EXPECT_EQ(server().rooms(), 1);
  second.say("{resign: {}}");
  EXPECT_EQ(server().rooms(), 0);
  EXPECT_EQ(first.ask("{move: {id: 9, direction: 1}}"), "move_rejected:NOT_PLAYING");
}

TEST_F(Room, LetsADroppedPlayerReturnAndTellsTheOpponent) {
  auto [first, second] = started();
  first.move();
  first.move();  // Still waiting when the new connection comes, and so discarded.
  second.news();
  first.hang_up();
  EXPECT_EQ(second.news(), "presence:away");
  FakePlayer& again = returned(first);
  EXPECT_EQ(again.news(), "welcome match_found snapshot");
  EXPECT_EQ(again.last("welcome").welcome().match_id(), second.match_id());
  EXPECT_EQ(again.board(), first.board());
  wait(1s);
  again.move();
  EXPECT_EQ(second.news(), "presence:back delta");
  EXPECT_EQ(again.last("delta").delta().move_id(), 2);
}

TEST_F(Room, GivesTheSeatToTheNewConnectionWhateverTheOldOneDoes) {
  auto [old, second] = started();
  FakePlayer& fresh = returned(old);
  EXPECT_EQ(old.news(), "error:REPLACED");
  EXPECT_TRUE(old.closed);
  old.say("{resign: {}}");
  old.hang_up();
  fresh.move();
  EXPECT_EQ(second.news(), "delta");
}

TEST_F(Room, ShowsASpectatorASnapshotThenEachLaterEventOnceWheneverItComes) {
  settings.commit_lag = 30ms;
  settings.core.move_interval = 0ms;
  FakePlayer& a = greeted();
  FakePlayer& b = greeted();
  for (FakePlayer* player : {&a, &b}) player->say("{seek: {rules: {mode: 'MODE_RACE'}}}");
  wait(1s);
  std::vector<FakePlayer*> fans;
  for (int i = 0; i < 40; ++i) {
    fans.push_back(&greeted());
    fans.back()->say("{watch: {matchId: '" + a.match_id() + "'}}");
    for (FakePlayer* player : {&a, &b}) {
      i == 2 ? player->say("{ready: {}}") : player->move(all_directions.at(i % 4));
    }
    wait(7ms);
  }
  a.say("{resign: {}}");
  wait(1s);
  ASSERT_GT(a.position().seq, 40);
  for (const FakePlayer* fan : fans) {
    EXPECT_EQ(kind_of(fan->all().at(1)), "snapshot");
    EXPECT_EQ(fan->position().boards, a.position().boards);
    EXPECT_EQ(kind_of(fan->all().back()), "match_ended");
  }
}

TEST_F(Room, SendsASpectatorNothingAfterItCancelsAndLetsItDoNothing) {
  auto [first, second] = started();
  FakePlayer& fan = greeted();
  EXPECT_EQ(fan.ask("{watch: {matchId: '" + first.match_id() + "'}}"), "snapshot");
  EXPECT_EQ(fan.ask("{move: {id: 1, direction: 1}}"), "move_rejected:NOT_PLAYING");
  EXPECT_EQ(fan.ask("{resign: {}}"), "error:OUT_OF_ORDER");
  fan.whisper("{cancel: {}}");
  first.move();
  second.move();
  EXPECT_THAT(fan.news(), ::testing::EndsWith("cancelled"));

  first.say("{resign: {}}");
  EXPECT_EQ(fan.ask("{watch: {matchId: '" + first.match_id() + "'}}"),
            "snapshot match_ended:RESIGNED");
  EXPECT_EQ(fan.position().boards, first.position().boards);
  EXPECT_EQ(fan.ask("{watch: {matchId: 'nonesuch'}}"), "error:NOT_FOUND");
}

class House : public CoreTest {
 protected:
  std::uint32_t moves_in_six_seconds(const std::string& hello, int level) {
    FakePlayer& player = greeted(hello);
    player.say("{seek: {rules: {mode: 'MODE_RACE', boardSize: 8}, houseBotLevel: " +
               std::to_string(level) + "}}");
    player.say("{ready: {}}");
    wait(6s);
    return player.position().seq;
  }
};

TEST_F(House, MovesAtAHumanPaceThatRisesWithTheLevel) {
  std::vector<std::uint32_t> moves;
  for (int level = 1; level <= 6; ++level) moves.push_back(moves_in_six_seconds("{}", level));
  EXPECT_THAT(moves, ElementsAre(5, 7, 10, 14, 18, 21));
}

TEST_F(House, MovesAtThePaceOfTheRulesAgainstABot) {
  EXPECT_EQ(moves_in_six_seconds("{bot: true}", 1), 120);
}

TEST_F(House, DoesNotPauseWhenPacingIsOff) {
  settings.core.move_interval = 0ms;
  EXPECT_GT(moves_in_six_seconds("{}", 1), 1'000);
}

TEST_F(House, DoesNotKeepALockedRacerWaiting) {
  FakePlayer& player = greeted();
  player.say("{seek: {rules: {mode: 'MODE_RACE', boardSize: 3}, houseBotLevel: 1}}");
  player.say("{ready: {}}");
  while (!is_locked(player.board())) {
    player.move();
    wait(50ms);
  }
  const std::uint32_t seq = player.position().seq;
  ASSERT_FALSE(player.match().result()) << "the racer leads";
  wait(500ms);
  EXPECT_GE(player.position().seq, seq + 9);
}

TEST_F(House, WastesNoVolleyFromLevelThree) {
  FakePlayer& player = greeted("{bot: true, rulesVersion: 2}");
  player.say("{seek: {rules: {boardSize: 8, idleLimitMs: 60000}, houseBotLevel: 3}}");
  player.say("{ready: {}}");
  wait(20s);
  Position position = player.match().seen().snapshots.back();
  int volleys = 0;
  for (const Event& event : player.match().seen().events) {
    if (event.direction &&
        battle::volley_of(move(position.board_of(event.seat), *event.direction)) > 0) {
      EXPECT_GE(event.at, position.loaded_at[event.seat]);
      ++volleys;
    }
    position = after_event(position, event);
  }
  EXPECT_GE(volleys, 6);
}

TEST_F(House, HurriesToBeatAShortIdleLimit) {
  FakePlayer& player = greeted();
  player.say("{seek: {rules: {idleLimitMs: 500}, houseBotLevel: 1}}");
  player.say("{ready: {}}");
  wait(1s);
  EXPECT_EQ(player.result().winner(), wire::to_wire(other(player.seat())));
}

}  // namespace
}  // namespace tilebout::testing
