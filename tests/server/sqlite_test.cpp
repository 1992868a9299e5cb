#include "server/store/sqlite_checkpointer.hpp"
#include "server/store/sqlite_read_only.hpp"
#include "server/store/sqlite_schema.hpp"
#include "server/store/sqlite_store.hpp"
#include "tests/end_to_end/process.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

namespace sqlite = server::sqlite;

class SqliteFile : public ::testing::Test {
 protected:
  void run_sql(const std::string& sql) {
    if (!std::filesystem::exists(path)) scratch.write("test.db", "");
    sqlite::Connection{path, 1s}.run_script(sql);
  }

  std::string refusal() {
    const std::string before = contents_of(path);
    std::string cause = failure_of([&] { sqlite::File{path, sqlite::File::Use::serve}; });
    EXPECT_TRUE(contents_of(path) == before) << "the file was touched";
    return cause;
  }

  Scratch scratch;
  std::string path = scratch / "test.db";
};

TEST_F(SqliteFile, IsMadePrivateAndVersioned) {
  const sqlite::File file{path, sqlite::File::Use::serve};
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(path).permissions(), perms::owner_read | perms::owner_write);
  EXPECT_EQ(sqlite::Connection(path, 1s).integer("PRAGMA user_version"), sqlite::schema_version);
}

TEST_F(SqliteFile, ThatIsNotOursIsRefusedUntouched) {
  run_sql("CREATE TABLE recipes (name)");
  EXPECT_THAT(refusal(), HasSubstr("another program's"));
  scratch.write("test.db", "Dear diary");
  EXPECT_THAT(refusal(), HasSubstr("not a Tilebout database"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator{scratch.path()}, {}), 1);
}

TEST_F(SqliteFile, FromANewerReleaseIsRefusedUntouched) {
  { const sqlite::File made{path, sqlite::File::Use::serve}; }
  run_sql("PRAGMA user_version = 99");
  EXPECT_THAT(refusal(), HasSubstr("version 99, from a newer release"));
}

TEST_F(SqliteFile, IsReadWhileAWriteIsOpenAndWrittenWhileAReadIs) {
  const sqlite::File file{path, sqlite::File::Use::serve};
  const auto store = sqlite::open_store(file, sqlite::Durability::power_cut);
  const auto reader = sqlite::open_reader(file);
  sqlite::Connection slow_reader{path, 0ms};
  slow_reader.run_script("BEGIN; SELECT * FROM players");
  store->begin();
  store->add_player("ada", "hash", false, {});
  EXPECT_FALSE(reader->account_named("ada"));
  store->commit();
  EXPECT_TRUE(reader->account_named("ada"));
}

TEST_F(SqliteFile, ThatIsReadWithNoLockIsNotTrustedOnceItIsWritten) {
  { const sqlite::File made{path, sqlite::File::Use::serve}; }
  std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) - 1h);
  const sqlite::ReadOnlyVisit visit{path};
  EXPECT_NO_THROW(visit.require_undisturbed());
  run_sql("UPDATE packing SET done_to = 1; PRAGMA wal_checkpoint");
  EXPECT_THAT(failure_of([&] { visit.require_undisturbed(); }), HasSubstr("run this again"));
}

TEST(SqliteLog, IsFoldedIntoTheFileBeforeItIsLong) {
  constexpr std::size_t a_pass = sqlite::Checkpointer::pages_in_a_pass * std::size_t{4'096};
  const Scratch scratch;
  const sqlite::File file{scratch / "a.db", sqlite::File::Use::serve};
  const auto store = open_store(file, sqlite::Durability::crash);
  store->begin();
  store->append_journal(std::string(a_pass, 'x'));
  store->commit();
  wait_until("a pass", [&] { return std::filesystem::file_size(file.path()) > a_pass; });
}

TEST(SqliteLog, BeginsAgainWhileCommitsKeepComing) {
  const Scratch scratch;
  const server::sqlite::File file{scratch / "a.db", server::sqlite::File::Use::serve};
  const auto store = open_store(file, server::sqlite::Durability::crash);
  // Its header counts how often it has.
  const auto beginnings = [&] {
    std::array<char, 16> header{};
    std::ifstream{scratch / "a.db-wal"}.read(header.data(), header.size());
    return header.back();
  };
  for (int commit = 0; beginnings() < 2; ++commit) {
    ASSERT_LT(commit, 100'000);
    store->begin();
    store->append_journal(std::string(10'000, 'x'));
    store->commit();
  }
}

}  // namespace
}  // namespace tilebout::testing
