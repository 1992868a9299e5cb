#include "server/core/batch.hpp"
#include "server/core/ledger.hpp"
#include "server/net/api.hpp"
#include "server/store/sqlite_schema.hpp"
#include "server/store/sqlite_store.hpp"
#include "tests/support/fake_server.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

namespace ledger = server::ledger;
namespace sqlite = server::sqlite;

constexpr WallTime today{std::chrono::days{20'000}};

// What any store must do. The fake one is held to it too, since the simulation stands on it.
class AnyStore : public ::testing::TestWithParam<std::string> {
 protected:
  AnyStore() {
    if (GetParam() == "memory") return;
    file_.emplace(scratch_ / "test.db", sqlite::File::Use::serve);
    real_store_ = sqlite::open_store(*file_, sqlite::Durability::crash);
    real_archive_ = sqlite::open_archive(*file_);
  }

  server::Store& store() { return real_store_ ? *real_store_ : memory_; }
  server::Archive& archive() { return real_archive_ ? *real_archive_ : memory_; }

  template <class Work>
  auto committed(Work work) {
    store().begin();
    auto value = work();
    store().commit();
    return value;
  }

  PlayerId player(const std::string& name, bool bot = false) {
    return committed([&] { return store().add_player(name, name + "'s hash", bot, today); })
        .value();
  }

  StoredMatch opened(const std::string& id, PlayerId first, PlayerId second) {
    auto opening = parsed<server::stored::Opening>(
        "{info: {id: '" + id + "', rated: true, rules: {mode: 2}, players: [{}, {}]}}");
    for (const PlayerId who : {first, second}) opening.add_players(static_cast<std::int64_t>(who));
    return committed([&] { return ledger::open_match(store(), opening, today); });
  }

  v1::Result won_by_first(StoredMatch match) {
    match.result = parsed<v1::Result>("{winner: 0, reason: 5}");
    return committed([&] { return ledger::finish_match(store(), match, today); }).result;
  }

  void append(const StoredMatch& match, std::size_t offset, const std::string& log) {
    server::Batch batch;
    batch.add({match.number, offset, log, std::make_shared<Unheard>()});
    batch.commit(store());
  }

  // Follows `nextPage` to the end, and gives one line for each page.
  template <class Listing>
  std::vector<std::string> pages(const std::string& target,
                                 const std::function<std::string(const Listing&)>& line) {
    std::vector<std::string> lines;
    std::string page;
    do {
      const auto route = server::net::parse_route(target + "&page=" + page);
      const auto listing = parsed<Listing>(server::net::answer(*route, archive(), today).body);
      lines.push_back(line(listing));
      page = listing.next_page();
    } while (!page.empty() && lines.size() < 10);
    return lines;
  }

 private:
  Scratch scratch_;
  MemoryStore memory_;
  std::optional<sqlite::File> file_;
  std::unique_ptr<server::Store> real_store_;
  std::unique_ptr<server::Archive> real_archive_;
};

INSTANTIATE_TEST_SUITE_P(Stores, AnyStore, ::testing::Values("sqlite", "memory"),
                         [](const auto& which) { return which.param; });

TEST_P(AnyStore, KeepsNamesUniqueInAnyCaseAndTextAsText) {
  const PlayerId odd = player("x'); DROP TABLE players; --");
  const PlayerId ada = player("Ada", true);
  EXPECT_EQ(committed([&] { return store().add_player("aDA", "other", false, today); }),
            std::nullopt);
  EXPECT_EQ(player("Ada", true), ada) << "the same write again";
  EXPECT_EQ(archive().account_named("ADA")->id, ada);
  EXPECT_TRUE(archive().account_with_token("Ada's hash")->bot);
  EXPECT_EQ(archive().account_named("x'); DROP TABLE players; --")->id, odd);
  EXPECT_FALSE(archive().account_named("' OR 1 = 1 --"));
}

TEST_P(AnyStore, StoresNothingOfABatchThatFails) {
  server::Batch batch;
  batch.add({[](server::Store& to) { to.add_player("ada", "hash", false, today); }});
  batch.add({[](server::Store&) { throw server::StoreError{"full"}; }});
  EXPECT_THROW(batch.commit(store()), server::StoreError);
  EXPECT_FALSE(archive().account_named("ada"));
}

TEST_P(AnyStore, RecoversALogFromItsLastSaveAndTheJournalWithNothingTwice) {
  const StoredMatch one = opened("one", player("ada"), player("bob"));
  const StoredMatch two = opened("two", player("cy"), PlayerId::house);
  append(one, 0, "ab");
  append(two, 0, "x");
  committed([&] { return store().save_log(one.number, "ab"), 0; });
  append(one, 2, "cd");
  append(one, 2, "cd");
  const auto live = ledger::recover_matches(store());
  ASSERT_EQ(live.size(), 2);
  EXPECT_EQ(live[0].log, "abcd");
  EXPECT_EQ(live[1].log, "x");
}

TEST_P(AnyStore, DropsTheJournalOnceNoMatchNeedsIt) {
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  for (std::size_t i = 0; i < 20; ++i) append(match, i, "x");
  won_by_first(match);
  int rows = 0;
  store().read_journal([&](std::string_view) { ++rows; });
  EXPECT_LE(rows, 1);
}

TEST_P(AnyStore, FinishesAMatchOnceHoweverOftenItIsTold) {
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  const v1::Result result = won_by_first(match);
  EXPECT_NEAR(result.rating_changes(0).after(), 1662.31, 0.01);
  committed([&] { return store().save_log(match.number, "late"), 0; });
  EXPECT_EQ(won_by_first(match).SerializeAsString(), result.SerializeAsString());
  EXPECT_EQ(archive().account_named("bob")->ratings.at(Mode::battle).matches, 1);
  EXPECT_EQ(store().rated_matches_between(PlayerId{2}, PlayerId{1}, today - 1ms), 1);
  EXPECT_EQ(store().rated_matches_between(PlayerId{2}, PlayerId{1}, today), 0);
  EXPECT_THAT(store().live_matches(), IsEmpty());
}

TEST_P(AnyStore, PagesLiveAndPlayedMatchesNewestFirst) {
  const PlayerId ada = player("ada");
  const PlayerId bob = player("bob");
  for (const char* id : {"a", "b", "c", "d"}) won_by_first(opened(id, ada, bob));
  for (const char* id : {"x", "y", "z"}) opened(id, ada, bob);
  const auto ids = [](const auto& listing) {
    std::string line;
    for (const v1::MatchSummary& summary : listing.matches()) line += summary.match().id();
    return line;
  };
  EXPECT_THAT(pages<v1::Profile>("/api/v1/players/BOB?limit=2", ids), ElementsAre("dc", "ba"));
  EXPECT_THAT(pages<v1::LiveMatches>("/api/v1/live?limit=2", ids), ElementsAre("zy", "x"));
}

TEST_P(AnyStore, RanksSettledRatingsBeforeProvisionalOnesAndBotsApart) {
  const auto rate = [&](const std::string& name, double value, double deviation, WallTime at) {
    const PlayerId who = player(name, name == "R");
    committed([&] { return store().save_rating(who, Mode::duel, {{value, deviation}, 1, at}), 0; });
  };
  rate("e", 1900.25, 300, today);
  rate("b", 1500.1, 60, today);
  rate("c", 1500.1, 60, today);
  rate("a", 1700, 60, today);
  rate("d", 2100, 60, today - 24h * 400);
  rate("R", 2500, 60, today);
  const auto names = [](const v1::Leaderboard& ladder) {
    std::string line;
    for (const v1::Player& ranked : ladder.players()) line += ranked.name();
    return line;
  };
  EXPECT_THAT(pages<v1::Leaderboard>("/api/v1/leaderboard/duel?limit=2", names),
              ElementsAre("ab", "cd", "e"));
  EXPECT_THAT(pages<v1::Leaderboard>("/api/v1/leaderboard/duel?bots=true", names),
              ElementsAre("R"));
  EXPECT_THAT(pages<v1::Leaderboard>("/api/v1/leaderboard/race?", names), ElementsAre(""));
}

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
  const auto archive = sqlite::open_archive(file);
  sqlite::Connection slow_reader{path, 0ms};
  slow_reader.run_script("BEGIN; SELECT * FROM players");
  store->begin();
  store->add_player("ada", "hash", false, today);
  EXPECT_FALSE(archive->account_named("ada"));
  store->commit();
  EXPECT_TRUE(archive->account_named("ada"));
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
