#include "server/store/packed_log.hpp"
#include "tests/server/archive_fixture.hpp"

namespace tilebout::testing {
namespace {

class PackedMatches : public ArchiveTest {
 protected:
  std::int64_t pack_all() {
    server::sql::Packing packing{db(), upkeep.with_each_packed_log};
    while (packing.step()) {
    }
    return packing.matches_packed();
  }

  std::vector<StoredMatch> finish_some(int count) {
    std::vector<StoredMatch> all;
    all.reserve(count);
    for (int i = 0; i < count; ++i) all.push_back(finish(begun("m" + std::to_string(i))));
    return all;
  }

  Words stored_logs() { return column("SELECT log FROM matches ORDER BY number"); }
  std::int64_t done_to() { return db().integer("SELECT done_to FROM packing").value(); }
};

INSTANTIATE_TEST_SUITE_P(In, PackedMatches, ::testing::Values("sqlite", "postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(PackedMatches, TakeUnderThreeBytesAMoveAndReadAsBefore) {
  const std::vector<StoredMatch> matches = finish_some(12);
  const char* const all_but_the_logs = "SELECT opening || result FROM matches ORDER BY number";
  const Words before = column(all_but_the_logs);
  EXPECT_GT(db().integer("SELECT sum(length(log)) FROM matches"), 10 * moves_made);

  EXPECT_EQ(pack_all(), 12);
  EXPECT_LE(db().integer("SELECT sum(length(log)) FROM matches"), 3 * moves_made);
  EXPECT_EQ(column(all_but_the_logs), before);
  for (const StoredMatch& match : matches) {
    EXPECT_EQ(reader().saved_log(match.number).bytes, match.log);
    EXPECT_EQ(reply_for("matches/" + match.id()).status, 200);
  }
  EXPECT_EQ(pack_all(), 0);
}

TEST_P(PackedMatches, LeaveOutDamagedAndSetAsideOnes) {
  const std::vector<StoredMatch> matches = finish_some(4);
  const StoredMatch aside = begun("aside");
  save(aside, 0, matches[0].log);
  committed([&] { return server::transactions::set_aside(store(), aside.number); });
  db().run("UPDATE matches SET opening = substr(opening, 1, 40) WHERE id = 'm0'");
  db().run("UPDATE matches SET log = substr(log, 1, length(log) - 1) WHERE id = 'm1'");
  db().run("UPDATE matches SET log = ? WHERE id = 'm2'", server::sql::Blob{matches[3].log});

  Words expected = stored_logs();
  expected[3] = server::packed_log::pack(matches[3].log).value();
  EXPECT_EQ(pack_all(), 1);
  EXPECT_EQ(stored_logs(), expected);
  EXPECT_EQ(done_to(), aside.number);
}

TEST_P(PackedMatches, AreJoinedByOneThatWasLiveWhenItsTurnCame) {
  const StoredMatch first = finish(begun("first"));
  const StoredMatch slow = begun("slow");
  finish_some(2);
  EXPECT_EQ(pack_all(), 3);
  EXPECT_EQ(done_to(), first.number);

  const StoredMatch ended = finish(slow);
  EXPECT_EQ(pack_all(), 1);
  EXPECT_EQ(reader().saved_log(slow.number).bytes, ended.log);
  EXPECT_EQ(done_to(), db().integer("SELECT max(number) FROM matches"));
}

TEST_P(PackedMatches, GoOnFromTheLastStepThatWasStored) {
  const std::vector<StoredMatch> matches = finish_some(10);
  int writes = 0;
  server::sql::Packing cut_short{db(), [&](server::sql::Connection& /*db*/) {
                                   if (++writes == 2) throw server::StoreError{"the disk is full"};
                                 }};
  ASSERT_TRUE(cut_short.step());
  const Words after_one_step = stored_logs();
  EXPECT_EQ(failure_of([&] { cut_short.step(); }), "the disk is full");
  EXPECT_EQ(stored_logs(), after_one_step);
  ASSERT_TRUE(cut_short.step());
  EXPECT_EQ(done_to(), matches.at(cut_short.matches_packed() - 1).number);

  const std::int64_t left = pack_all();
  EXPECT_GT(left, 0);
  EXPECT_EQ(cut_short.matches_packed() + left, 10);
}

TEST_P(PackedMatches, AreCalledDamagedIfTheyAreCutShort) {
  finish_some(1);
  pack_all();
  db().run("UPDATE matches SET log = substr(log, 1, length(log) - 1)");
  db().integer("SELECT 1");
  EXPECT_THAT(reply_for("matches/m0").body, HasSubstr("damaged"));
}

class PackedFile : public PackedMatches {};
INSTANTIATE_TEST_SUITE_P(In, PackedFile, ::testing::Values("sqlite"));

TEST_P(PackedFile, HasTheRoomThatWasSavedInFreePages) {
  finish_some(150);
  pack_all();
  const auto held = db().integer(
      "SELECT sum(length(id) + length(opening) + length(result) + length(log)) FROM matches");
  const auto room = db().integer("SELECT sum(pgsize) FROM dbstat WHERE name = 'matches'");
  EXPECT_LT(room.value(), held.value() * 3 / 2);
}

class PackedSchema : public PackedMatches {};
INSTANTIATE_TEST_SUITE_P(In, PackedSchema, ::testing::Values("postgres"));

TEST_P(PackedSchema, IsTooNewForRelease1FromTheFirstPackedLogOn) {
  const StoredMatch match = begun("a");
  pack_all();
  EXPECT_EQ(db().integer("SELECT usable_from FROM tilebout_schema"), 1);
  finish(match);
  pack_all();
  EXPECT_EQ(db().integer("SELECT usable_from FROM tilebout_schema"), 2);
}

}  // namespace
}  // namespace tilebout::testing
