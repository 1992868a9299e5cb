#include "tests/server/store_fixture.hpp"

namespace tilebout::testing {
namespace {

// How any store keeps players, results, challenges and events.
class AnyStore : public StoreTest {};

INSTANTIATE_TEST_SUITE_P(Stores, AnyStore, ::testing::Values("sqlite", "postgres", "memory"),
                         [](const auto& which) { return which.param; });

TEST_P(AnyStore, KeepsNamesUniqueInAnyCaseAndTextAsText) {
  const PlayerId odd = player("x'); DROP TABLE players; --");
  const PlayerId ada = player("Ada", true);
  EXPECT_EQ(committed([&] { return store().add_player("aDA", "other", false, today); }),
            std::nullopt);
  EXPECT_EQ(player("Ada", true), ada) << "the same write again";
  EXPECT_EQ(reader().account_named("ADA")->id, ada);
  EXPECT_TRUE(reader().account_with_token("Ada's hash")->bot);
  EXPECT_EQ(reader().account_named("x'); DROP TABLE players; --")->id, odd);
  EXPECT_FALSE(reader().account_named("' OR 1 = 1 --"));
  EXPECT_FALSE(reader().account_named("ada\xff"));
  EXPECT_FALSE(reader().match(std::string{"\0", 1}));
}

TEST_P(AnyStore, FreesTheNameOfAPlayerWhoIsGoneAndPutsItInNoNewMatch) {
  const PlayerId ada = player("ada");
  const PlayerId bob = player("bob");
  committed([&] { return store().take_back_player("ada's hash"), 0; });
  const v1::MatchInfo info = opened("one", ada, bob).opening.info();
  EXPECT_EQ(info.players(0).name(), "Deleted player");
  EXPECT_NE(info.players(1).name(), "Deleted player");
  EXPECT_NE(player("ADA"), ada);
}

TEST_P(AnyStore, StoresNothingOfABatchThatFails) {
  server::Batch batch;
  batch.add({[](server::Store& to) { to.add_player("ada", "hash", false, today); }});
  batch.add({[](server::Store&) { throw server::StoreError{"full"}; }});
  EXPECT_THROW(batch.commit(store()), server::StoreError);
  EXPECT_FALSE(reader().account_named("ada"));
}

TEST_P(AnyStore, FinishesAMatchOnceHoweverOftenItIsTold) {
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  const v1::Result result = won_by_first(match);
  EXPECT_NEAR(result.rating_changes(0).after(), 1662.31, 0.01);
  save(match, 0, "late");
  EXPECT_EQ(reader().saved_log(match.number).bytes, "");
  EXPECT_EQ(won_by_first(match).SerializeAsString(), result.SerializeAsString());
  EXPECT_EQ(reader().account_named("bob")->ratings.at(Mode::battle).matches, 1);
  EXPECT_EQ(store().rated_matches_between(PlayerId{2}, PlayerId{1}, today - 1ms), 1);
  EXPECT_EQ(store().rated_matches_between(PlayerId{2}, PlayerId{1}, today), 0);
  EXPECT_THAT(store().live_matches(), IsEmpty());
}

TEST_P(AnyStore, KeepsTheNewestChallengeOfEachHost) {
  const auto rules = parsed<v1::Rules>("{boardSize: 5}");
  const PlayerId guest{std::numeric_limits<std::int64_t>::min() + 1};
  committed([&] {
    store().save_challenge({guest, "OLD", {}, 1});
    store().save_challenge({PlayerId{1}, "CLOSED", {}, 0});
    store().save_challenge(
        {guest, "NEW", rules, 2, parsed<server::stored::ChallengeDetails>("{firstTo: 3}")});
    store().drop_challenge(PlayerId{1});
    return store().drop_challenge(PlayerId{2}), 0;
  });
  const std::vector<server::StoredChallenge> open = store().challenges();
  ASSERT_EQ(open.size(), 1);
  EXPECT_EQ(open[0].host, guest);
  EXPECT_EQ(open[0].code, "NEW");
  EXPECT_EQ(open[0].rules.board_size(), 5);
  EXPECT_EQ(open[0].last_revocation, 2);
  EXPECT_EQ(open[0].details.first_to(), 3);
}

TEST_P(AnyStore, KeepsThatAPlayerRefusesChallengesAndShowsItInTheProfile) {
  const PlayerId ada = player("ada");
  player("bob");
  for (const bool refuses : {true, false}) {
    committed([&] { return store().set_refuses_challenges(ada, refuses), 0; });
    EXPECT_EQ(reader().account_with_token("ada's hash")->refuses_challenges, refuses);
    EXPECT_EQ(asked<v1::Profile>("/api/v1/players/ada").refuses_challenges(), refuses);
    EXPECT_FALSE(reader().account_named("bob")->refuses_challenges);
  }
}

TEST_P(AnyStore, GivesTheNewestCountOfEveryMode) {
  EXPECT_EQ(asked<v1::Crowd>("/api/v1/activity").modes_size(), all_modes.size());
  committed([&] { return store().save_crowd({{Mode::duel, {9, 9, 9, 9}}}), 0; });
  committed([&] { return store().save_crowd({{Mode::duel, {1, 2, 3, 4}}}), 0; });
  EXPECT_EQ(wire::to_json(asked<v1::Crowd>("/api/v1/activity")),
            wire::to_json(parsed<v1::Crowd>(
                "{modes: [{mode: 'MODE_RACE'}, {mode: 'MODE_BATTLE'}, {mode: 'MODE_DUEL', "
                "playing: 1, waiting: 2, botsPlaying: 3, botsWaiting: 4}]}")));
}

TEST_P(AnyStore, GivesEachPlaceOfAnEventOneMatchAndLoadsOnlyOpenEvents) {
  const PlayerId ada = player("ada");
  const auto place = [&](const std::string& event, int number, const StoredMatch& match) {
    auto where = parsed<server::stored::Terms::Place>("{kind: 'series', event: '" + event + "'}");
    where.set_number(number);
    committed([&] { return store().place_match(where, match.number), 0; });
  };
  const StoredMatch first = opened("first", ada, PlayerId::house);
  const StoredMatch second = opened("second", ada, PlayerId::house);
  place("closed", 0, opened("other", ada, PlayerId::house));
  for (int twice = 0; twice < 2; ++twice) place("open", 0, first);
  EXPECT_THAT(failure_of([&] { place("open", 0, second); }), HasSubstr("another match has"));
  store().roll_back();
  place("open", 1, second);
  for (const char* state : {"verdict", "a later one"}) {
    committed([&] { return store().close_event("closed", state), 0; });
  }

  const std::vector<server::StoredEvent> open = store().open_events();
  ASSERT_EQ(open.size(), 1);
  EXPECT_EQ(open[0].kind, "series");
  EXPECT_EQ(open[0].matches.at(0).id() + open[0].matches.at(1).id(), "firstsecond");
  EXPECT_EQ(reader().event("closed").value().state, "verdict");
  EXPECT_FALSE(reader().event(std::string{"\0\xff", 2}));
}

}  // namespace
}  // namespace tilebout::testing
