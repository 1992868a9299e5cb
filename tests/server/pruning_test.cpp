#include "server/store/pruning.hpp"

#include "server/core/storage/runs/run_transactions.hpp"
#include "server/store/sql_admin.hpp"
#include "tests/server/archive_fixture.hpp"
#include "tests/support/run_replays.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::testing {
namespace {

class PrunedGames : public ArchiveTest {
 protected:
  static constexpr WallTime long_ago = today - std::chrono::days{40};

  // A dry run comes first, which must count the same and change nothing.
  std::string prune(std::chrono::days age = std::chrono::days{30}) {
    using Effect = server::sql::Pruning::Effect;
    const auto pass = [&](Effect effect) {
      server::sql::Pruning pruning{db(), today, age, effect};
      while (pruning.step()) {
      }
      return in_words(pruning.counts());
    };
    const Words before = match_ids() + run_ids();
    const std::string foretold = pass(Effect::only_counts);
    EXPECT_EQ(match_ids() + run_ids(), before);
    std::string done = pass(Effect::deletes);
    EXPECT_EQ(done, foretold);
    return done;
  }

  Words match_ids() { return column("SELECT id FROM matches ORDER BY number"); }
  Words run_ids() { return column("SELECT id FROM runs ORDER BY number"); }

  StoredMatch played_at(WallTime when, const std::string& id, const std::string& series = "",
                        std::uint32_t place = 0) {
    return finish(begun(id, when, series, place), when);
  }

  void close(const std::string& series) {
    committed([&] { return store().close_event(series, ""), 0; });
  }

  struct Run {
    PlayerId player;
    std::size_t moves = 5;  // The tiles are always the same, so more moves score more.
    std::string slot = "{board: '4x4'}";
    WallTime begun_at = long_ago;
    WallTime played_at = long_ago;
    v1::RunEnd end = v1::RUN_END_GIVEN_UP;
  };

  void add_run(const std::string& id, const Run& how) {
    namespace work = server::run_transactions;
    constexpr server::ClaimKey key = 1;
    const RunReplay game = played_run("4x4", 0, how.moves);
    committed([&] {
      server::StoredRun run =
          work::open_slot(store(), how.player, parsed<v1::RunSlot>(how.slot), key, today)->pattern;
      run.row.set_seed(game.seed);
      run.row.set_entropy(game.entropy);
      v1::RunInfo& info = *run.row.mutable_info();
      info.set_id(id);
      info.set_seed_commitment(game.commitment);
      info.mutable_created_at()->set_seconds(how.begun_at.time_since_epoch() / 1s);
      server::RunRecord record = *work::start(store(), run, key, today);
      std::string log;
      for (const RunMove& move : game.moves)
        record.play(move.direction, move.at, how.played_at, log);
      return work::save(store(), {record.number(), 0, log, true, how.end}, key, today);
    });
  }
};

INSTANTIATE_TEST_SUITE_P(In, PrunedGames, ::testing::Values("sqlite", "postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(PrunedGames, AreNoneInAnEmptyDatabase) { EXPECT_EQ(prune(), "0 matches and 0 runs"); }

TEST_P(PrunedGames, LeaveProfilesAndHistoriesAndTheRatingsStay) {
  for (int i = 0; i < 9; ++i) played_at(long_ago, "old" + std::to_string(i));
  played_at(today - std::chrono::days{29}, "young");
  played_at(today, "new");
  auto profile = asked<v1::Profile>("/api/v1/players/ada");
  auto history = asked<v1::RatingHistory>("/api/v1/history/ada");
  const std::string ladder = reply_for("leaderboard/race").body;

  EXPECT_EQ(prune(), "9 matches and 0 runs");
  profile.mutable_matches()->DeleteSubrange(2, 9);
  history.mutable_changes()->DeleteSubrange(2, 9);
  EXPECT_EQ(reply_for("players/ada").body, wire::to_json(profile));
  EXPECT_EQ(reply_for("history/ada").body, wire::to_json(history));
  EXPECT_EQ(reply_for("leaderboard/race").body, ladder);
  EXPECT_THAT(reply_for("matches/old0").body, HasSubstr("there is no such match"));
  EXPECT_EQ(db().integer("SELECT count(*) FROM played"), 4);
  EXPECT_EQ(prune(), "0 matches and 0 runs");
}

TEST_P(PrunedGames, AreNeverLiveAndNeverFreeANumber) {
  const StoredMatch live = begun("live", long_ago);
  played_at(long_ago, "old");
  const StoredMatch newest = played_at(long_ago, "newest");
  EXPECT_EQ(prune(), "1 match and 0 runs");
  EXPECT_THAT(match_ids(), ElementsAre("live", "newest"));

  EXPECT_GT(begun("next").number, newest.number);
  finish(live);
  prune();
  EXPECT_THAT(match_ids(), ElementsAre("live", "next"));
}

TEST_P(PrunedGames, DoNotLoosenTheLimitOnAPairsRatedMatches) {
  finish(begun("held", long_ago), today - 23h);
  played_at(today - 25h, "yesterday");
  played_at(today, "new");
  EXPECT_EQ(prune(std::chrono::days{1}), "1 match and 0 runs");
  EXPECT_EQ(committed([&] { return store().rated_matches_between(ada, bob, today - 24h); }), 2);
}

TEST_P(PrunedGames, TakeASeriesWholeOrNotAtAll) {
  for (std::uint32_t place = 0; place < 6; ++place) {
    played_at(long_ago, "over" + std::to_string(place), "over", place);
  }
  played_at(long_ago, "open0", "open");
  played_at(long_ago, "late0", "late");
  played_at(today, "late1", "late", 1);
  played_at(today, "new");
  for (const char* series : {"over", "late"}) close(series);
  const std::string late = reply_for("series/late").body;
  ASSERT_EQ(reply_for("series/over").status, 200);

  EXPECT_EQ(prune(), "6 matches and 0 runs");
  EXPECT_THAT(match_ids(), ElementsAre("open0", "late0", "late1", "new"));
  EXPECT_EQ(reply_for("series/late").body, late);
  EXPECT_THAT(reply_for("series/over").body, HasSubstr("there is no such series"));
  EXPECT_THAT(column("SELECT id FROM events ORDER BY id"), ElementsAre("late", "open"));
  EXPECT_EQ(db().integer("SELECT count(*) FROM event_matches"), 3);
}

TEST_P(PrunedGames, AreFoundBehindARowWithNoDateOrAWrongOne) {
  played_at(long_ago, "garbled");
  played_at(today + std::chrono::days{900}, "future");
  const StoredMatch aside = begun("aside", long_ago);
  committed([&] { return server::transactions::set_aside(store(), aside.number); });
  played_at(long_ago, "old");
  played_at(today, "new");
  db().run("UPDATE matches SET opening = substr(opening, 1, 40) WHERE id = 'garbled'");
  prune();
  EXPECT_THAT(match_ids(), ElementsAre("garbled", "future", "new"));
}

TEST_P(PrunedGames, GiveNoEmptyReplayToAReaderWhoHadFoundOne) {
  const StoredMatch old = played_at(long_ago, "old");
  played_at(today, "new");
  prune();
  EXPECT_FALSE(reader().saved_log(old.number).whole);
}

TEST_P(PrunedGames, AreNoRunsThatAreOpenOrHoldARecordOrAreRaced) {
  add_run("record", {ada, 60});
  for (int i = 0; i < 10; ++i) add_run("plain" + std::to_string(i), {ada});
  add_run("raced", {ada});
  add_run("try", {bob, 5, "{ghostId: 'raced'}"});
  add_run("worse-try", {bob, 1, "{ghostId: 'raced'}"});
  add_run("being-raced", {ada});
  add_run("open-try", {.player = bob, .slot = "{ghostId: 'being-raced'}", .end = {}});
  add_run("open", {.player = bob, .end = {}});
  add_run("todays-best", {.player = ada, .moves = 30, .played_at = today});
  add_run("taken-up-again", {.player = ada, .played_at = today});
  add_run("young", {.player = ada, .begun_at = today, .played_at = today});
  const auto tables = [&] {
    return reply_for("records/4x4/score").body + reply_for("runs/raced/tries").body;
  };
  const std::string before = tables();
  ASSERT_THAT(before, ::testing::AllOf(HasSubstr(R"("record")"), HasSubstr(R"("try")")));

  EXPECT_EQ(prune(), "0 matches and 11 runs");
  EXPECT_THAT(run_ids(), ElementsAre("record", "raced", "try", "being-raced", "open-try", "open",
                                     "todays-best", "taken-up-again", "young"));
  EXPECT_EQ(tables(), before);
  EXPECT_EQ(db().integer("SELECT count(*) FROM run_parts"), 9);
  EXPECT_EQ(reply_for("runs/record").status, 200);
  EXPECT_THAT(reply_for("runs/plain0").body, HasSubstr("there is no such run"));
}

TEST_P(PrunedGames, IncludeAStruckRunButNotTheOneThatTookItsPlace) {
  add_run("struck", {ada, 60});
  add_run("second", {ada, 30});
  add_run("third", {ada});
  server::sql::Admin{db()}.strike_run("struck");
  prune();
  EXPECT_THAT(run_ids(), ElementsAre("second"));
}

}  // namespace
}  // namespace tilebout::testing
