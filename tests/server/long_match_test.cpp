// Saving, resuming and serving a match cost its length once, and hold up nobody.

#include "server/core/match/resumed_room.hpp"
#include "tests/server/core_fixture.hpp"

namespace tilebout::testing {
namespace {

class LongMatch : public CoreTest {
 protected:
  // Until its log is too long to be replayed unasked. Returns one of the players.
  FakePlayer& played_for_long() {
    auto [first, second] = started(
        "{mode: 'MODE_RACE', boardSize: 8, targetTile: 131072, timeLimitMs: 3600000, "
        "idleLimitMs: 600000}");
    for (int i = 0; i < 5'500; ++i) {
      first.move(all_directions.at(std::array{0, 2, 1, 3}.at(i % 4)));
      wait(100ms);
    }
    return first;
  }
};

TEST_F(LongMatch, IsWrittenOnceWhileItLastsAndOnceAtItsEnd) {
  played_for_long().say("{resign: {}}");
  const std::size_t length = store.matches.at(0).stored.log.size();
  ASSERT_GT(length, server::ResumedRoom::longest_short_log);
  EXPECT_LT(store.log_bytes_written, 2.1 * static_cast<double>(length));
}

TEST_F(LongMatch, IsResumedWithoutHoldingUpTheLobbyAndChargesNobodyForTheWait) {
  FakePlayer& player = played_for_long();
  crash();
  server().queries_wait = true;
  EXPECT_EQ(named("ada").ask("{seek: {houseBotLevel: 1}}"), "waiting match_found");
  FakePlayer& back = returned(player);
  wait(2min);
  EXPECT_EQ(back.news(), "welcome");
  server().queries_wait = false;
  wait(100ms);
  EXPECT_EQ(back.news(), "match_found snapshot:held presence:away");
  EXPECT_EQ(back.position().boards, player.position().boards);
  EXPECT_EQ(back.last("snapshot").snapshot().hold().at_most_ms(), 60'000);
}

TEST_F(LongMatch, ThatNobodyComesBackToIsAbortedInTheUsualTime) {
  played_for_long();
  restart();
  wait(59s);
  EXPECT_FALSE(store.matches.at(0).stored.result);
  wait(1s);
  EXPECT_EQ(store.matches.at(0).stored.result.value().reason(), v1::END_REASON_ABORTED);
  EXPECT_THAT(store.matches.at(0).stored.result->seed(), Not(IsEmpty()));
}

TEST_F(LongMatch, IsReplayedOnceHoweverManyWatchItAndNotForOneWhoHasGone) {
  auto [first, second] = started();
  first.move();
  first.say("{resign: {}}");
  const std::string watch = "{watch: {matchId: '" + first.match_id() + "'}}";
  server().queries_wait = true;
  FakePlayer& impatient = greeted();
  impatient.say(watch);
  impatient.hang_up();
  server().queries_wait = false;
  wait(1s);
  EXPECT_EQ(store.logs_read, 0);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(greeted().ask(watch), "snapshot match_ended:RESIGNED");
  EXPECT_EQ(store.logs_read, 1);
}

}  // namespace
}  // namespace tilebout::testing
