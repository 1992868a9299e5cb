// The tables of runs in each store, through the transactions and the routes that use them.
#include <future>

#include "server/core/storage/runs/best_lists.hpp"
#include "server/core/storage/runs/run_transactions.hpp"
#include "tests/server/store_fixture.hpp"
#include "tests/support/run_replays.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::testing {
namespace {

namespace run_work = server::run_transactions;

class StoredRuns : public StoreTest {
 protected:
  struct Sitting {
    server::RunRecord record;
    std::string log;
  };

  static constexpr server::ClaimKey key = -7;

  run_work::OpenedSlot opened_slot(PlayerId who, server::ClaimKey with = key) {
    const auto slot = parsed<v1::RunSlot>("{board: '2x4'}");
    return committed([&] { return *run_work::open_slot(store(), who, slot, with, today); });
  }

  // Its moves are made, and none is stored.
  Sitting played(PlayerId who, const std::string& id, const RunReplay& game) {
    server::StoredRun run = opened_slot(who).pattern;
    run.row.set_seed(game.seed);
    run.row.set_entropy(game.entropy);
    run.row.mutable_info()->set_id(id);
    run.row.mutable_info()->set_seed_commitment(game.commitment);
    run.row.mutable_info()->mutable_player()->set_name("Guest 1");
    const auto start = [&] { return *run_work::start(store(), run, key, today); };
    committed(start);
    Sitting sitting{committed(start)};
    for (const RunMove& move : game.moves) {
      sitting.record.play(move.direction, move.at, today, sitting.log);
    }
    return sitting;
  }

  // Twice, as after a commit whose answer was lost.
  run_work::Saved ended(const Sitting& sitting) {
    const run_work::Save order{sitting.record.number(), 0, sitting.log, true, v1::RUN_END_GIVEN_UP};
    const auto save_all = [&] { return run_work::save(store(), order, key, today); };
    committed(save_all);
    return committed(save_all);
  }

  void journal(const Sitting& sitting) {
    append({.number = -sitting.record.number()}, 0, sitting.log);
  }

  Words table(const std::string& query = "") {
    Words ids;
    const auto answer = asked<v1::Records>("/api/v1/records/2x4/score" + query);
    for (const v1::Record& entry : answer.records()) ids.push_back(entry.run_id());
    return ids;
  }

  const RunReplay good = run_with_a_split("2x4");
  const RunReplay poor = played_run("2x4", 0, 8);
};

INSTANTIATE_TEST_SUITE_P(Stores, StoredRuns, ::testing::Values("sqlite", "postgres", "memory"),
                         [](const auto& which) { return which.param; });

TEST_P(StoredRuns, AreInOneRoomAtATimeAndComeBackFromTheJournal) {
  const PlayerId ada = player("ada");
  const PlayerId bob = player("bob");
  const Sitting sitting = played(ada, "a", poor);
  EXPECT_TRUE(opened_slot(ada, 8).is_busy);
  EXPECT_EQ(reader().runs().count_claimed(), 1);
  journal(sitting);
  for (int i = 0; i < 3; ++i) {
    const StoredMatch other = opened("m" + std::to_string(i), ada, bob);
    append(other, 0, "x");
    won_by_first(other);  // Which trims the journal.
  }
  restart();
  committed([&] { return server::transactions::recover_matches(store()); });
  EXPECT_EQ(reader().runs().count_claimed(), 0);
  EXPECT_EQ(opened_slot(ada, 8).run.value().position(), sitting.record.position());
}

TEST_P(StoredRuns, RankByScoreAndThenByAgeAndKeepEachPlayersBest) {
  const PlayerId ada = player("ada");
  const PlayerId bob = player("bob");
  ended(played(ada, "a1", poor));
  ended(played(bob, "b1", good));
  const run_work::Saved saved = ended(played(ada, "a2", good));
  ended(played(ada, "a3", good));
  ended(played(PlayerId{-5}, "c1", poor));
  ASSERT_THAT(saved.bests, ::testing::SizeIs(1 + good.splits.size()));
  EXPECT_EQ(saved.bests[0].score(), good.score);
  EXPECT_EQ(RunTime{saved.bests[1].time_ms()}, good.splits[0].at);

  EXPECT_THAT(table("?period=week"), ElementsAre("b1", "a2", "c1"));
  const auto first = asked<v1::Records>("/api/v1/records/2x4/score?limit=1&run=c1");
  EXPECT_EQ(first.records(0).player().name(), "bob");
  EXPECT_EQ(first.own().player().name(), "Guest 1");
  EXPECT_EQ(first.own().rank(), 3);
  EXPECT_THAT(table("?page=" + first.next_page()), ElementsAre("a2", "c1"));
  const auto newest = asked<v1::Runs>("/api/v1/runs?player=ada&board=2x4&limit=2");
  EXPECT_EQ(
      asked<v1::Runs>("/api/v1/runs?player=ada&page=" + newest.next_page()).runs(0).run().id(),
      "a1");

  committed([&] { return run_work::strike(store().runs(), "a2"); });
  EXPECT_THAT(table(), ElementsAre("b1", "a3", "c1"));
  const server::StoredRun kept = reader().runs().run("a3").value();
  EXPECT_EQ(server::moves_in(reader().runs().log(kept.number), kept.row), good.moves);
}

TEST_P(StoredRuns, ThatWereShortAreDeletedUnlessTheyAreInAList) {
  const PlayerId ada = player("ada");
  for (int i = 0; i < 25; ++i) ended(played(ada, "r" + std::to_string(i), poor));
  EXPECT_THAT(reader().runs().runs_of({.player = ada, .limit = 50}), ::testing::SizeIs(21));
  EXPECT_TRUE(reader().runs().run("r0"));
  EXPECT_FALSE(reader().runs().run("r4"));
  EXPECT_EQ(reader().runs().log(5), "");
}

TEST_P(StoredRuns, PassFromAGuestToANameButForAnOpenOneWhoseSlotIsFilled) {
  const PlayerId ada = player("ada");
  const PlayerId guest{-5};
  ended(played(ada, "own", poor));
  played(ada, "own-open", poor);
  ended(played(guest, "better", good));
  played(guest, "other-open", poor);
  committed([&] { return run_work::take_over(store().runs(), guest, ada), 0; });
  EXPECT_THAT(table(), ElementsAre("better"));
  EXPECT_EQ(reader().runs().run("better").value().row.info().player().name(), "ada");
  EXPECT_EQ(reader().runs().run("other-open").value().player, guest);
}

TEST_P(StoredRuns, AreStartedOnceThoughTheirGuestTakesANameBetweenTwoTries) {
  const PlayerId ada = player("ada");
  const PlayerId guest{-5};
  const server::StoredRun run = played(guest, "a", poor).record.stored();
  committed([&] { return run_work::take_over(store().runs(), guest, ada), 0; });
  EXPECT_EQ(committed([&] { return *run_work::start(store(), run, key, today); }).number(),
            run.number);
  EXPECT_EQ(reader().runs().run("a").value().player, ada);
}

TEST_P(StoredRuns, KeepNoClaimOfAnOpeningWhoseSecondTryFindsNothingOrIsRefused) {
  const PlayerId ada = player("ada");
  const PlayerId guest{-5};
  played(guest, "a", poor);
  committed([&] { return run_work::take_over(store().runs(), guest, ada), 0; });
  EXPECT_FALSE(opened_slot(guest).run);
  EXPECT_TRUE(opened_slot(ada, 8).run);

  const auto gone = parsed<v1::RunSlot>("{tournamentId: 'gone'}");
  EXPECT_FALSE(committed([&] { return run_work::open_slot(store(), ada, gone, 8, today); }));
  EXPECT_EQ(reader().runs().count_claimed(), 0);
}

TEST_P(StoredRuns, CountEachTryAndKeepTheBestOfTheNewestPeriod) {
  const Sitting sitting = played(PlayerId{-5}, "a", poor);
  const auto improved = [&](std::int64_t since, std::int64_t value) {
    const server::StoredBest best{
        "list", PlayerId{-5}, since, false, value, sitting.record.number(), 1};
    committed([&] { return store().runs().improve(best), 0; });
    const server::StoredBest now = reader().runs().bests_of(best.player, "li").at(0).best;
    return std::array<std::int64_t, 3>{now.since, now.value, now.tries};
  };
  EXPECT_THAT(improved(1, 10), ElementsAre(1, 10, 1));
  EXPECT_THAT(improved(1, 5), ElementsAre(1, 10, 2));
  EXPECT_THAT(improved(2, -3), ElementsAre(2, -3, 3));
  EXPECT_THAT(improved(1, 99), ElementsAre(2, -3, 4));
}

class RunsOfTwoNodes : public StoredRuns {};

INSTANTIATE_TEST_SUITE_P(Stores, RunsOfTwoNodes, ::testing::Values("postgres_cluster"),
                         [](const auto& which) { return which.param; });

TEST_P(RunsOfTwoNodes, AreTakenUpAsTheLastSaveLeavesThemThoughThatWasNotYetCommitted) {
  join();
  server::Store& first = store();
  const PlayerId ada = player("ada");
  const Sitting sitting = played(ada, "a", poor);
  join();

  first.begin();
  std::ignore = run_work::save(first, {sitting.record.number(), 0, sitting.log, true}, key, today);
  EXPECT_EQ(first.runs().count_claimed(), 0);  // Which also sends the statements that were put off.
  auto opening = std::async(std::launch::async, [&] { return opened_slot(ada, 8); });
  const auto watcher = connect();
  wait_until("the second node waits for the first", [&] {
    return watcher->integer("SELECT count(*) FROM pg_locks WHERE NOT granted") > 0;
  });
  first.commit();
  EXPECT_EQ(opening.get().run.value().position(), sitting.record.position());
}

}  // namespace
}  // namespace tilebout::testing
