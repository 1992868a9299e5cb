#include "server/store/sql_admin.hpp"
#include "tests/server/store_fixture.hpp"

namespace tilebout::testing {
namespace {

using StoredAccounts = StoreTest;
using RenameCutShort = StoreTest;

INSTANTIATE_TEST_SUITE_P(In, StoredAccounts, ::testing::Values("memory", "sqlite", "postgres"),
                         [](const auto& which) { return which.param; });
INSTANTIATE_TEST_SUITE_P(In, RenameCutShort, ::testing::Values("postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(StoredAccounts, GiveASignInCodeOnceAndOnlyBeforeItExpires) {
  const PlayerId ada = player("ada");
  committed([&] {
    store().accounts().save_sign_in_code({ada, "digest", "sealed", today + 10min}, today);
    return true;
  });
  const auto take_at = [&](WallTime now) {
    return committed([&] { return store().accounts().take_sign_in_code("digest", now); });
  };
  EXPECT_EQ(take_at(today + 10min), std::nullopt);
  EXPECT_EQ(take_at(today + 9min), "sealed");
  EXPECT_EQ(take_at(today + 9min), std::nullopt);
}

TEST_P(StoredAccounts, ReplaceATokenOnceHoweverOftenTheCommitIsMade) {
  const PlayerId ada = player("ada");
  const auto replace_with = [&](const char* hash) {
    return committed([&] { return store().accounts().replace_token(ada, "ada's hash", hash); });
  };
  EXPECT_TRUE(replace_with("new"));
  EXPECT_TRUE(replace_with("new"));
  EXPECT_FALSE(replace_with("another"));
  EXPECT_EQ(reader().account_with_token("new").value().id, ada);
  EXPECT_EQ(reader().revocations_after(0).size(), 1);
}

TEST_P(StoredAccounts, KeepAShutOutUntilItHasEndedAndProlongWhatCameOfIt) {
  committed([&] {
    store().accounts().add_shut_out({"guest 1000", "guest 1000", today});
    store().accounts().add_shut_out({"newcomers", "guest 1000", today});
    store().accounts().add_shut_out({"address", "address", today});
    store().accounts().add_shut_out({"guest 1000", "guest 1000", today + 1h});
    store().accounts().drop_shut_outs_ended_by(today);
    return true;
  });
  EXPECT_EQ(reader().accounts().shut_outs().size(), 2);
  EXPECT_EQ(committed([&] { return store().accounts().shut_out_until("newcomers"); }), today + 1h);
  EXPECT_TRUE(reader().revocations_after(3).at(0).changes_shut_outs);
}

TEST_P(RenameCutShort, ShowsTheNewNameAlreadyAndIsFinishedByARepeat) {
  const PlayerId rude = player("rude");
  for (int match = 0; match < 205; ++match)
    won_by_first(opened(std::to_string(match), rude, PlayerId::house));
  const auto db = connect();
  db->run("UPDATE players SET name = 'ada'");
  db->run("INSERT INTO former_names VALUES ('rude', ?, 1)", rude);
  const auto stored_with_old_name = [&] {
    return db->integer("SELECT count(*) FROM matches WHERE position('rude' IN opening) > 0");
  };
  EXPECT_EQ(stored_with_old_name(), 205);
  EXPECT_EQ(reader().match("7").value().opening.info().players(0).name(), "ada");
  EXPECT_EQ(reader().played_before(rude, 999, 1).at(0).opening.info().players(0).name(), "ada");

  server::sql::Admin{*db}.rename_player("rude", "ada");
  EXPECT_EQ(stored_with_old_name(), 0);
  EXPECT_EQ(db->integer("SELECT in_matches FROM former_names"), 0);
}

}  // namespace
}  // namespace tilebout::testing
