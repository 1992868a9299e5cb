#include "server/core/storage/damage.hpp"
#include "tests/server/store_fixture.hpp"

namespace tilebout::testing {
namespace {

namespace transactions = server::transactions;

// How any store keeps the moves of live matches.
class AnyJournal : public StoreTest {
 protected:
  // As after a crash. Each log that is not whole ends in "...".
  std::vector<std::string> recovered_logs() {
    restart();
    std::vector<std::string> logs;
    for (const StoredMatch& match :
         committed([&] { return transactions::recover_matches(store()); })) {
      const server::journal::Log log = reader().saved_log(match.number);
      logs.push_back(log.bytes + (log.whole ? "" : "..."));
    }
    return logs;
  }

  int journal_rows() {
    int rows = 0;
    store().read_journal([&](std::int64_t, std::string_view) { ++rows; });
    return rows;
  }
};

INSTANTIATE_TEST_SUITE_P(Stores, AnyJournal, ::testing::Values("sqlite", "postgres", "memory"),
                         [](const auto& which) { return which.param; });

TEST_P(AnyJournal, RecoversALogFromItsLastSaveAndTheJournalWithNothingTwice) {
  const StoredMatch one = opened("one", player("ada"), player("bob"));
  const StoredMatch two = opened("two", player("cy"), PlayerId::house);
  append(one, 0, "ab");
  append(two, 0, "x");
  save(one, 0, "ab");
  append(one, 2, "cd");
  append(one, 2, "cd");
  EXPECT_THAT(recovered_logs(), ElementsAre("abcd", "x"));
  append(one, 4, "ef");
  save(one, 4, "ef");
  append(one, 6, "g");
  EXPECT_THAT(recovered_logs(), ElementsAre("abcdefg", "x"));
  EXPECT_THAT(recovered_logs(), ElementsAre("abcdefg", "x"));
}

TEST_P(AnyJournal, LosesToADamagedJournalRowOnlyTheMatchThatWasInIt) {
  const StoredMatch one = opened("one", player("ada"), player("bob"));
  const StoredMatch two = opened("two", player("cy"), PlayerId::house);
  append(one, 0, "ab");
  const std::string row =
      parts(two, 0, "x").SerializeAsString() + parts(one, 2, "cd").SerializeAsString();
  committed([&] { return store().append_journal(row.substr(0, row.size() - 1)), 0; });
  append(one, 4, "ef");
  append(two, 1, "y");
  EXPECT_THAT(recovered_logs(), ElementsAre("ab...", "xy"));
}

TEST_P(AnyJournal, SetsAMatchAsideWithItsLogAndFreesTheJournal) {
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  for (std::size_t i = 0; i < 20; ++i) append(match, i, "x");
  save(match, 0, "xxx");
  committed([&] { return transactions::set_aside(store(), match.number); });
  EXPECT_TRUE(is_set_aside(reader().match("one").value()));
  EXPECT_EQ(reader().saved_log(match.number).bytes, "xxx");
  EXPECT_THAT(store().live_matches(), IsEmpty());
  EXPECT_LE(journal_rows(), 1);
  EXPECT_THAT(asked<v1::Profile>("/api/v1/players/ada").matches(), IsEmpty());
  EXPECT_THAT(asked<v1::Error>("/api/v1/matches/one").message(), HasSubstr("set aside"));
  EXPECT_THAT(won_by_first(match).rating_changes(), IsEmpty()) << "it stays aborted";

  const StoredMatch finished = opened("two", PlayerId{1}, PlayerId{2});
  won_by_first(finished);
  EXPECT_EQ(committed([&] { return transactions::set_aside(store(), finished.number); }).reason(),
            v1::END_REASON_RESIGNED);
}

TEST_P(AnyJournal, KeepsMovesThatShareACommitWithAnOlderSavedLog) {
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  append(match, 0, "ab");
  server::Batch batch;
  batch.add({[&](server::Store& to) { to.save_parts(match.number, parts(match, 0, "ab")); }});
  batch.add({match.number, 2, "cd", std::make_shared<Unheard>()});
  batch.commit(store());
  EXPECT_THAT(recovered_logs(), ElementsAre("abcd"));
}

TEST_P(AnyJournal, KeepsTheJournalShortWhileAMatchGoesOn) {
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  std::string log;
  for (; log.size() < 600; log += 'x') append(match, log.size(), "x");
  save(match, 0, log);
  EXPECT_LE(journal_rows(), 1);
}

TEST_P(AnyJournal, DropsTheJournalOnceNoMatchNeedsIt) {
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  for (std::size_t i = 0; i < 20; ++i) append(match, i, "x");
  won_by_first(match);
  EXPECT_LE(journal_rows(), 1);
}

}  // namespace
}  // namespace tilebout::testing
