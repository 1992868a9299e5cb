#include "tests/server/core_fixture.hpp"

namespace tilebout::testing {
namespace {

class FailingStorage : public CoreTest {};

TEST_F(FailingStorage, HoldsAMatchAfterASecondWithItsClocksStoppedAndThenLetsItGoOn) {
  auto [first, second] = started();
  store.broken = true;
  first.move();
  first.say("{resync: {}}");
  wait(999ms);
  EXPECT_EQ(first.news() + second.news(), "");
  wait(1h);
  second.move();
  EXPECT_EQ(first.news(), "hold:STORAGE");
  EXPECT_EQ(second.news(), "hold:STORAGE");

  store.broken = false;
  wait(100ms);
  EXPECT_EQ(first.news(), "delta snapshot snapshot");
  EXPECT_EQ(second.news(), "delta move_rejected:NOT_PLAYING snapshot");
  EXPECT_EQ(second.position().at, 1s);
}

TEST_F(FailingStorage, AnnouncesNoResultUntilItIsStoredAndThenCountsItOnce) {
  auto [first, second] = readied(paired(named("ada"), named("bob")));
  store.broken = true;
  first.say("{resign: {}}");
  wait(1min);
  EXPECT_EQ(second.news(), "hold:STORAGE");
  store.broken = false;
  store.lose_next_answer = true;
  wait(1s);
  EXPECT_EQ(second.news(), "match_ended:RESIGNED");
  EXPECT_EQ(second.result().rating_changes_size(), 2);
  EXPECT_EQ(store.account_named("ada")->ratings.at(Mode::battle).matches, 1);
}

TEST_F(FailingStorage, TurnsNewMatchesAndNamesAway) {
  FakePlayer& player = greeted();
  store.broken = true;
  EXPECT_EQ(player.ask("{seek: {houseBotLevel: 1}}"), "waiting");
  wait(1s);
  EXPECT_EQ(player.news(), "error:UNAVAILABLE");
  EXPECT_EQ(player.ask("{seek: {}}"), "error:UNAVAILABLE");
  EXPECT_EQ(stranger().ask("{hello: {name: 'ada'}}"), "error:UNAVAILABLE");
  store.broken = false;
  wait(100ms);
  EXPECT_EQ(player.ask("{seek: {houseBotLevel: 1}}"), "waiting match_found");
}

TEST_F(FailingStorage, EndsAMatchWhoseOpeningWasStoredThoughTheCommitSeemedToFail) {
  FakePlayer& player = greeted();
  store.lose_next_answer = true;
  player.say("{seek: {houseBotLevel: 1}}");
  store.broken = true;
  for (int tries = 0; tries < 10; ++tries) {
    store.lose_next_answer = true;
    wait(100ms);
  }
  EXPECT_EQ(player.news(), "waiting error:UNAVAILABLE");
  store.broken = false;
  wait(1s);
  EXPECT_EQ(store.matches.at(0).stored.result.value().reason(), v1::END_REASON_ABORTED);
}

TEST_F(FailingStorage, FreesANameThatWasStoredThoughTheCommitSeemedToFail) {
  FakePlayer& player = stranger();
  store.lose_next_answer = true;
  player.say("{hello: {name: 'ada'}}");
  store.broken = true;
  for (int tries = 0; tries < 10; ++tries) {
    store.lose_next_answer = true;
    wait(100ms);
  }
  EXPECT_EQ(player.news(), "error:UNAVAILABLE");
  EXPECT_EQ(store.players.size(), 1);
  store.broken = false;
  wait(1s);
  EXPECT_EQ(stranger().ask("{hello: {name: 'ada'}}"), "welcome");
}

TEST_F(FailingStorage, StopsReadingFromAClientThatKeepsAskingAndLosesNoneOfIt) {
  auto [first, second] = started();
  store.broken = true;
  first.move();
  for (int i = 0; i < 1'000; ++i) second.whisper("{resync: {}}");
  second.say("{ping: {}}");
  wait(5s);
  EXPECT_EQ(second.news(), "hold:STORAGE") << "the ping is behind requests that were not read";
  store.broken = false;
  wait(1s);
  EXPECT_EQ(std::ranges::count(second.all(), "snapshot", kind_of), 1'002);
  EXPECT_THAT(second.news(), HasSubstr("pong"));
}

TEST_F(FailingStorage, StartsEachRatingOfQuickRematchesFromTheLastOnesEnd) {
  auto [first, second] = readied(paired(named("ada"), named("bob")));
  double rating = 1500;
  for (int i = 0; i < 5; ++i) {
    store.broken = true;
    first.say("{resign: {}}");
    EXPECT_EQ(first.ask("{rematch: {}}"), "error:IN_MATCH");
    wait(500ms);
    store.broken = false;
    wait(100ms);
    const v1::RatingChange change = first.result().rating_changes(index_of(first.seat()));
    EXPECT_EQ(change.before(), std::exchange(rating, change.after()));
    for (const char* word : {"{rematch: {}}", "{ready: {}}"}) {
      first.say(word);
      second.say(word);
    }
    EXPECT_EQ(first.match().info().players(index_of(first.seat())).rating().value(), rating);
  }
}

class Restart : public CoreTest {};

TEST_F(Restart, HoldsUntilBothAreBackAndGoesOnFromTheLastEvent) {
  auto [first, second] = started();
  wait(2s);
  first.move();
  wait(9s);
  restart();
  wait(30s);
  FakePlayer& one = returned(first);
  EXPECT_EQ(one.news(), "welcome match_found snapshot:held presence:away");
  EXPECT_EQ(one.last("snapshot").snapshot().hold().at_most_ms(), 30'000);
  FakePlayer& two = returned(second);
  EXPECT_EQ(one.news(), "presence:back snapshot");
  EXPECT_EQ(two.position(), second.position());
}

TEST_F(Restart, StillWaitsForAPlayerWhoCameBackAndLeftAgain) {
  auto [first, second] = started();
  first.move();
  restart();
  returned(first).hang_up();
  FakePlayer& two = returned(second);
  wait(30s);
  EXPECT_EQ(two.news(), "welcome match_found snapshot:held presence:away");
  returned(first);
  EXPECT_EQ(two.news(), "presence:back snapshot");
}

TEST_F(Restart, GoesOnAfterAMinuteIfOneCame) {
  auto [first, second] = started();
  first.move();
  restart();
  FakePlayer& one = returned(first);
  one.news();
  wait(60s);
  EXPECT_EQ(one.news(), "snapshot");
  wait(1s);
  one.move();
  wait(19s);
  EXPECT_EQ(one.result().winner(), 0);
}

TEST_F(Restart, AbortsUnratedIfNobodyCame) {
  auto [first, second] = readied(paired(named("ada"), named("bob")));
  first.move();
  restart();
  wait(60s);
  EXPECT_EQ(store.matches.at(0).stored.result->reason(), v1::END_REASON_ABORTED);
  EXPECT_THAT(store.account_named("ada")->ratings, IsEmpty());
  EXPECT_EQ(server().census(), server::Census{});
}

TEST_F(Restart, KeepsAPairingThatHadNotStarted) {
  auto [first, second] = paired(greeted(), greeted());
  first.say("{ready: {entropy: 'YQ=='}}");
  restart();
  FakePlayer& two = returned(second);
  EXPECT_EQ(two.ask("{ready: {}}"), "snapshot");
  two.say("{resign: {}}");
  EXPECT_EQ(two.result().entropy(0), "a");
}

TEST_F(Restart, NeedsNoJournalOlderThanTheLastSavedLog) {
  auto [first, second] = started("{mode: 'MODE_RACE', boardSize: 8, idleLimitMs: 600000}");
  for (int i = 0; i < 300; ++i) {
    first.move();
    wait(1s);
  }
  EXPECT_LE(store.journal.size(), 21);
  restart();
  EXPECT_EQ(returned(first).position().boards, first.position().boards);
}

TEST_F(Restart, IsPrecededByAHaltThatStopsTheClocksAndWaitsForStorage) {
  auto [first, second] = started();
  store.broken = true;
  first.move();
  const auto halted = server().halt();
  wait(500ms);
  EXPECT_FALSE(halted());
  store.broken = false;
  wait(1h);
  EXPECT_TRUE(halted());
  EXPECT_EQ(second.news(), "delta");
}

}  // namespace
}  // namespace tilebout::testing
