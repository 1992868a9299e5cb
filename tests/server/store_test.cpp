#include <list>

#include "engine/chance.hpp"
#include "proto/convert.hpp"
#include "server/core/runtime/batch.hpp"
#include "server/core/storage/damage.hpp"
#include "server/core/storage/transactions.hpp"
#include "server/net/api.hpp"
#include "server/store/postgres_store.hpp"
#include "server/store/sqlite_store.hpp"
#include "tests/end_to_end/services.hpp"
#include "tests/support/fake_server.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

namespace transactions = server::transactions;
namespace postgres = server::postgres;
namespace sqlite = server::sqlite;

constexpr WallTime today{std::chrono::days{20'000}};

// What any store must do. The fake one is held to it too, since the simulation stands on it.
class AnyStore : public ::testing::TestWithParam<std::string> {
 protected:
  AnyStore() {
    if (GetParam() == "sqlite") {
      file_.emplace(scratch_ / "test.db", sqlite::File::Use::serve);
      real_store_ = sqlite::open_store(*file_, sqlite::Durability::crash);
      real_reader_ = sqlite::open_reader(*file_);
    } else if (GetParam() != "memory") {
      database_.emplace(service_.emplace().url(), postgres::Database::Use::serve);
      real_reader_ = open_reader(*database_);
      if (GetParam() == "postgres") join(postgres::Deployment::alone);
    }
  }

  // From here on `store` is the new node's.
  server::NodeRegistry& join(postgres::Deployment deployment = postgres::Deployment::cluster) {
    if (!database_) return members_.emplace_back(memory_);
    postgres::Member member = postgres::join(*database_, deployment, [] {});
    earlier_stores_.push_back(std::exchange(real_store_, std::move(member.store)));
    return *member.registry;
  }

  server::Store& store() { return real_store_ ? *real_store_ : memory_; }
  server::StoreReader& reader() { return real_reader_ ? *real_reader_ : memory_; }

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
        "{info: {id: '" + id + "', rated: true, rules_version: 1, players: [{}, {}]}}");
    *opening.mutable_info()->mutable_rules() = wire::to_wire(*make_rules({.mode = Mode::battle}));
    opening.set_seed("seed");
    opening.mutable_info()->set_seed_commitment(sha256("seed"));
    opening.set_house_level(second == PlayerId::house ? 1 : 0);
    for (const PlayerId who : {first, second}) opening.add_players(static_cast<std::int64_t>(who));
    return committed([&] { return transactions::open_match(store(), opening, today); });
  }

  v1::Result won_by_first(StoredMatch match) {
    match.result = parsed<v1::Result>("{winner: 0, reason: 5, scores: [0, 0]}");
    match.result->set_seed("seed");
    return committed([&] { return transactions::finish_match(store(), match, today); }).result;
  }

  void append(const StoredMatch& match, std::size_t offset, const std::string& log) {
    server::Batch batch;
    batch.add({match.number, offset, log, std::make_shared<Unheard>()});
    batch.commit(store());
  }

  static server::stored::Batch parts(const StoredMatch& match, std::size_t offset,
                                     const std::string& log) {
    server::stored::Batch batch;
    server::stored::Batch::Part& part = *batch.add_parts();
    part.set_match(match.number);
    part.set_offset(offset);
    part.set_log(log);
    return batch;
  }

  void save(const StoredMatch& match, std::size_t offset, const std::string& log) {
    committed([&] { return store().save_parts(match.number, parts(match, offset, log)), 0; });
  }

  // As after a crash. Each log that is not whole ends in "...".
  std::vector<std::string> recovered_logs() {
    if (GetParam() == "postgres") {
      real_store_.reset();
      join(postgres::Deployment::alone);
    }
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

  template <class Answer>
  Answer asked(const std::string& target) {
    const auto route = server::net::parse_route(server::net::Target::parse(target).value());
    return parsed<Answer>(server::net::answer(*route, {reader(), games_, today}).body);
  }

  // Follows `nextPage` to the end, and gives one line for each page.
  template <class Listing>
  std::vector<std::string> pages(const std::string& target,
                                 const std::function<std::string(const Listing&)>& line) {
    std::vector<std::string> lines;
    std::string page;
    do {
      const auto listing = asked<Listing>(target + "&page=" + page);
      lines.push_back(line(listing));
      page = listing.next_page();
    } while (!page.empty() && lines.size() < 10);
    return lines;
  }

 private:
  Scratch scratch_;
  server::FinishedGames games_;
  MemoryStore memory_;
  std::list<MemoryStore::Member> members_;
  std::optional<sqlite::File> file_;
  std::optional<Postgres> service_;
  std::optional<postgres::Database> database_;
  std::vector<std::unique_ptr<server::Store>> earlier_stores_;
  std::unique_ptr<server::Store> real_store_;
  std::unique_ptr<server::StoreReader> real_reader_;
};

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

TEST_P(AnyStore, RecoversALogFromItsLastSaveAndTheJournalWithNothingTwice) {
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

TEST_P(AnyStore, LosesToADamagedJournalRowOnlyTheMatchThatWasInIt) {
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

TEST_P(AnyStore, SetsAMatchAsideWithItsLogAndFreesTheJournal) {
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

TEST_P(AnyStore, KeepsMovesThatShareACommitWithAnOlderSavedLog) {
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  append(match, 0, "ab");
  server::Batch batch;
  batch.add({[&](server::Store& to) { to.save_parts(match.number, parts(match, 0, "ab")); }});
  batch.add({match.number, 2, "cd", std::make_shared<Unheard>()});
  batch.commit(store());
  EXPECT_THAT(recovered_logs(), ElementsAre("abcd"));
}

TEST_P(AnyStore, KeepsTheJournalShortWhileAMatchGoesOn) {
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  std::string log;
  for (; log.size() < 600; log += 'x') append(match, log.size(), "x");
  save(match, 0, log);
  EXPECT_LE(journal_rows(), 1);
}

TEST_P(AnyStore, DropsTheJournalOnceNoMatchNeedsIt) {
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  for (std::size_t i = 0; i < 20; ++i) append(match, i, "x");
  won_by_first(match);
  EXPECT_LE(journal_rows(), 1);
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
  std::string ranks;
  for (const std::string name : {"a", "b", "c", "d", "e", "R"}) {
    ranks += std::to_string(asked<v1::Profile>("/api/v1/players/" + name).ratings(0).rank());
  }
  EXPECT_EQ(ranks, "123451");
}

TEST_P(AnyStore, ShowsTheRunningMatchInAProfileAndEveryRatingChangeInTheHistory) {
  const PlayerId ada = player("ada");
  const PlayerId bob = player("bob");
  const v1::Result first = won_by_first(opened("a", ada, bob));
  const v1::Result second = won_by_first(opened("b", bob, ada));
  EXPECT_FALSE(asked<v1::Profile>("/api/v1/players/ada").has_live_match());
  opened("c", ada, bob);
  EXPECT_EQ(asked<v1::Profile>("/api/v1/players/bob").live_match().match().id(), "c");

  const auto after = [](const v1::RatingHistory& history) {
    return std::to_string(history.changes().at(0).after());
  };
  EXPECT_THAT(pages<v1::RatingHistory>("/api/v1/history/ADA?limit=1", after),
              ElementsAre(std::to_string(second.rating_changes(1).after()),
                          std::to_string(first.rating_changes(0).after())));
}

// What a database must do for the nodes that share it.
class AnyRegistry : public AnyStore {
 protected:
  void evict(server::NodeRegistry& by, NodeId node, std::optional<std::uint64_t> beat) {
    committed([&] { return by.evict(node, beat), 0; });
  }

  server::OwnedMatch claimed(server::NodeRegistry& by, const std::string& id) {
    return committed([&] { return by.claim(id); }).value();
  }
};

INSTANTIATE_TEST_SUITE_P(Stores, AnyRegistry, ::testing::Values("postgres_cluster", "memory"),
                         [](const auto& which) { return which.param; });

TEST_P(AnyRegistry, GivesAMatchOneOwnerAndHandsItOnWithItsWholeLog) {
  server::NodeRegistry& first = join();
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  EXPECT_EQ(first.all_live_matches().at(0).owner, 0);
  EXPECT_EQ(claimed(first, "one").owner, first.self());
  append(match, 0, "ab");
  save(match, 0, "ab");
  append(match, 2, "cd");

  server::NodeRegistry& second = join();
  EXPECT_EQ(claimed(second, "one").owner, first.self());
  evict(second, first.self(), std::nullopt);
  const server::OwnedMatch taken = claimed(second, "one");
  EXPECT_EQ(taken.owner, second.self());
  EXPECT_EQ(reader().saved_log(match.number).bytes, "abcd");
  won_by_first(match);
  EXPECT_TRUE(claimed(second, "one").match.result);
  EXPECT_FALSE(committed([&] { return second.claim("other"); }));
}

TEST_P(AnyRegistry, SetsAsideAMatchWhoseLogHasAGapWhenItsNodeGoes) {
  server::NodeRegistry& first = join();
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  claimed(first, "one");
  append(match, 0, "ab");
  append(match, 4, "ef");
  server::NodeRegistry& second = join();
  evict(second, first.self(), std::nullopt);
  EXPECT_TRUE(is_set_aside(claimed(second, "one").match));
}

TEST_P(AnyRegistry, EvictsNoNodeThatHasRenewedSinceAndCountsEveryChange) {
  server::NodeRegistry& first = join();
  const server::Membership before = first.membership();
  committed([&] { return first.renew_lease(), 0; });
  server::NodeRegistry& second = join();
  EXPECT_GT(second.self(), first.self());
  evict(second, first.self(), before.beats.at(first.self()));
  const server::Membership both = second.membership();
  EXPECT_EQ(both.beats.size(), 2);
  evict(second, first.self(), both.beats.at(first.self()));
  EXPECT_EQ(second.membership().beats.size(), 1);
  EXPECT_GT(both.version, before.version);
  EXPECT_GT(second.membership().version, both.version);
}

class PostgresLease : public ::testing::TestWithParam<bool> {};

INSTANTIATE_TEST_SUITE_P(InMidTransaction, PostgresLease, ::testing::Bool());

TEST_P(PostgresLease, OnceLostLetsNothingBeStored) {
  const Postgres service;
  const postgres::Database database{service.url(), postgres::Database::Use::serve};
  bool told = false;
  const postgres::Member frozen =
      join(database, postgres::Deployment::cluster, [&] { told = true; });
  const postgres::Member other = join(database, postgres::Deployment::cluster, [] {});
  const auto write = [&] {
    frozen.store->begin();
    frozen.store->add_player("ada", "hash", false, today);
  };
  if (GetParam()) write();
  other.store->begin();
  other.registry->evict(frozen.registry->self(), std::nullopt);
  other.store->commit();

  if (GetParam()) {
    EXPECT_THROW(frozen.store->commit(), server::StoreError);
  }
  EXPECT_THAT(failure_of(write), HasSubstr("lost its lease"));
  EXPECT_TRUE(told);
  EXPECT_FALSE(open_reader(database)->account_named("ada"));
}

TEST(PostgresEviction, IsNotStoppedByDamagedRows) {
  const Postgres service;
  const postgres::Database database{service.url(), postgres::Database::Use::serve};
  const NodeId dead = join(database, postgres::Deployment::cluster, [] {}).registry->self();
  database.connect(10s)->run_script(
      "INSERT INTO matches VALUES (1, 'one', 'junk', NULL, '');"
      "INSERT INTO challenges VALUES (1, 'CODE', 'junk', 0);"
      "INSERT INTO live_matches SELECT 1, id, 0 FROM nodes;"
      "INSERT INTO journal SELECT id, 1, 'junk' FROM nodes");
  const postgres::Member node = join(database, postgres::Deployment::cluster, [] {});
  node.store->begin();
  node.registry->evict(dead, std::nullopt);
  EXPECT_TRUE(damage_in(node.registry->all_live_matches().at(0).match));
  EXPECT_THAT(node.store->challenges(), IsEmpty());
  EXPECT_TRUE(damage_in(node.registry->claim("one").value().match));
  node.store->commit();
  EXPECT_EQ(node.registry->membership().beats.size(), 1);
}

TEST(PostgresEviction, MovesLongLogsInSeveralCommitsAndLetsTheNodeStoreNothingMeanwhile) {
  const Postgres service;
  const postgres::Database database{service.url(), postgres::Database::Use::serve};
  bool told = false;
  const postgres::Member slow = join(database, postgres::Deployment::cluster, [&] { told = true; });
  const auto db = database.connect(10s);
  db->run_script(
      "INSERT INTO matches SELECT n, n, '', NULL, '' FROM generate_series(1, 6) AS n;"
      "INSERT INTO live_matches SELECT number, nodes.id, 0 FROM matches, nodes");
  const std::string log(3 << 20, 'x');
  server::Batch batch;
  for (MatchNumber match = 1; match <= 6; ++match) {
    batch.add({match, 0, log, std::make_shared<Unheard>()});
  }
  batch.commit(*slow.store);

  const postgres::Member other = join(database, postgres::Deployment::cluster, [] {});
  int commits = 0;
  for (; commits < 10 && other.registry->membership().beats.size() == 2; ++commits) {
    other.store->begin();
    other.registry->evict(slow.registry->self(), 0);
    other.store->commit();
    EXPECT_THROW(server::Batch{}.commit(*slow.store), server::StoreError);
    EXPECT_TRUE(told);
  }
  EXPECT_EQ(commits, 3);
  EXPECT_EQ(db->integer("SELECT count(*) FROM matches WHERE length(log) = 3 << 20"), 6);
  EXPECT_EQ(db->integer("SELECT count(*) FROM journal"), 0);
}

TEST(PostgresConnection, HasTheDatabaseNoticeADeadMachineWithinSeconds) {
  const Postgres service;
  EXPECT_EQ(postgres::Connection(service.url(), 10s)
                .integer("SELECT current_setting('tcp_keepalives_idle')::bigint +"
                         " current_setting('tcp_keepalives_interval')::bigint *"
                         " current_setting('tcp_keepalives_count')::bigint"),
            11);
}

TEST(PostgresCommit, ChecksTheLeaseItselfOnAConnectionThatIsStillOpen) {
  const Postgres service;
  const postgres::Database database{service.url(), postgres::Database::Use::serve};
  const postgres::Member node = join(database, postgres::Deployment::cluster, [] {});
  const auto other = database.connect(10s);
  other->run_script("DELETE FROM nodes");
  EXPECT_THAT(failure_of([&] { server::Batch{}.commit(*node.store); }),
              HasSubstr("lost its lease"));
  EXPECT_EQ(other->integer("SELECT count(*) FROM journal"), 0);
}

}  // namespace
}  // namespace tilebout::testing
