// Each database comes with a JSON file of what the released server had told its clients when it was
// killed. The present server must tell the same.

#include <future>
#include <nlohmann/json.hpp>

#include "tests/compat/released_files.hpp"
#include "tests/end_to_end/nodes.hpp"
#include "tests/end_to_end/stored_rows.hpp"

namespace tilebout::testing {
namespace {

// Later releases may add fields. A rating's deviation grows from day to day.
void expect_still_said(const nlohmann::json& then, const nlohmann::json& now,
                       const std::string& where) {
  const nlohmann::json values_now = now.flatten();
  const nlohmann::json values_then = then.flatten();
  for (const auto& [path, value] : values_then.items()) {
    ASSERT_TRUE(values_now.contains(path)) << where << " has lost " << path;
    if (path.ends_with("/deviation")) {
      EXPECT_GE(values_now[path].get<double>(), std::floor(value.get<double>())) << where << path;
    } else {
      EXPECT_EQ(values_now[path], value) << where << path;
    }
  }
  for (const auto& [key, value] : then.items()) {
    if (!value.is_array()) continue;
    EXPECT_EQ(now.at(key).size(), value.size()) << where << '/' << key;
  }
}

template <class Fixture>
class WithReleasedData : public Fixture {
 protected:
  // `name` is that of the database's JSON file.
  void expect_all_kept(const std::string& name) {
    facts_ = nlohmann::json::parse(contents_of(released_file(name + ".json")));
    expect_the_same_pages();
    expect_finished_matches_to_verify();
    expect_live_matches_to_go_on();
    expect_the_code_to_be_open();
    expect_the_same_players();
  }

  static void restore_dump(const Postgres& database) {
    must_run({Postgres::program("psql"), "-v", "ON_ERROR_STOP=1", "-f",
              released_file("postgres.sql"), database.url()});
  }

 private:
  [[nodiscard]] std::string hello_of(const std::string& name) const {
    return "{token: " + facts_.at("welcomes").at(name).at("token").dump() + "}";
  }

  void expect_the_same_pages() {
    ASSERT_EQ(facts_.at("pages").size(), 13);
    for (const auto& [target, page] : facts_.at("pages").items()) {
      expect_still_said(page, nlohmann::json::parse(get(this->port, target).body), target);
    }
    EXPECT_EQ(get(this->port, "/api/v1/players/dee").status, 404);
  }

  void expect_finished_matches_to_verify() {
    for (const auto& [name, id] : facts_.at("finished").items()) {
      const std::string said = must_run(this->tilebout({"verify", id}));
      EXPECT_THAT(said, HasSubstr("Verified")) << name;
      EXPECT_THAT(said, HasSubstr(name == "delete-player" ? "Deleted player" : "Ada")) << name;
    }
  }

  // Side by side, since a match waits only so long for its players.
  void expect_live_matches_to_go_on() {
    std::map<std::string, std::vector<RemotePlayer*>> tables;
    for (const auto& [name, match] : facts_.at("live").items()) {
      for (const nlohmann::json& token : match.at("tokens")) {
        tables[name].push_back(&this->greeted("{token: " + token.dump() + "}"));
      }
    }
    std::vector<std::future<void>> plays;
    for (const char* name : {"race", "battle", "duel", "house"}) {
      plays.push_back(
          std::async(std::launch::async, [&, name] { go_on_to_the_end(name, tables.at(name)); }));
    }
    for (std::future<void>& play : plays) play.get();

    const RemotePlayer& ada = *tables.at("race").at(0);
    const nlohmann::json& profile = facts_.at("pages").at("/api/v1/players/Ada");
    ASSERT_EQ(ada.result().rating_changes_size(), 2);
    EXPECT_EQ(ada.result().rating_changes(index_of(ada.seat())).before(),
              profile.at("ratings").at(0).at("value").get<double>());
    EXPECT_THAT(parsed<v1::LiveMatches>(get(this->port, "/api/v1/live").body).matches(), IsEmpty());
  }

  void go_on_to_the_end(const std::string& name, const std::vector<RemotePlayer*>& players) const {
    for (RemotePlayer* player : players) player->await("snapshot");
    RemotePlayer& first = *players.front();

    // Time goes on from the last event, and not from when the snapshot was taken.
    nlohmann::json snapshot = facts_.at("live").at(name).at("snapshot");
    for (const char* key : {"atMs", "clocksMs"}) snapshot.erase(key);
    expect_still_said(
        snapshot, nlohmann::json::parse(wire::to_json(first.last("snapshot").snapshot())), name);

    if (players.size() == 2) {
      this->play_out({first, *players.back()});
    } else {
      play_out_alone(first);
    }
    EXPECT_EQ(first.result().reason(), v1::END_REASON_LOCKED) << name;
  }

  void play_out_alone(RemotePlayer& player) const {
    while (!player.match().result()) {
      if (player.position().can_move(player.seat())) {
        player.move_and_wait();
      } else {
        ASSERT_NE(player.next(), "closed");
      }
    }
    this->expect_true_to_replay(player, player.result());
  }

  void expect_the_code_to_be_open() {
    RemotePlayer& host = this->greeted(hello_of("ivy"));
    host.await("waiting");
    EXPECT_EQ(host.code(), facts_.at("code").get<std::string>());
    this->greeted().say("{join: {code: '" + host.code() + "'}}");
    host.await("match_found");
    EXPECT_EQ(host.match().rules().mode, Mode::duel);
    EXPECT_EQ(host.match().rules().board_size, 3);
  }

  void expect_the_same_players() {
    for (const char* name : {"Ada", "bob", "eve", "fay", "gus", "hal", "guest"}) {
      const v1::Player player = this->greeted(hello_of(name)).last("welcome").welcome().player();
      expect_still_said(facts_.at("welcomes").at(name).at("player"),
                        nlohmann::json::parse(wire::to_json(player)), name);
    }
    EXPECT_EQ(this->stranger().ask("{hello: " + hello_of("cy") + "}"), "error:BANNED");
    EXPECT_EQ(this->stranger().ask("{hello: " + hello_of("dee") + "}"), "error:BAD_TOKEN");
    EXPECT_EQ(this->stranger().ask("{hello: {name: 'ADA'}}"), "error:NAME_TAKEN");

    this->named("dee");
    EXPECT_THAT(parsed<v1::Profile>(get(this->port, "/api/v1/players/dee").body).matches(),
                IsEmpty())
        << "whoever takes a deleted player's name gets none of their past";
  }

  nlohmann::json facts_;
};

class OneServerOnPostgres : public EndToEnd {
 protected:
  OneServerOnPostgres() { database_url = postgres.url(); }

  Postgres postgres;
};

using ReleasedDatabaseInSqlite = WithReleasedData<EndToEnd>;
using ReleasedDatabaseInPostgres = WithReleasedData<OneServerOnPostgres>;
using ReleasedDatabaseInACluster = WithReleasedData<Nodes>;

TEST_F(ReleasedDatabaseInSqlite, OpensWholeAndItsMatchesGoOn) {
  copy_released_file("sqlite.db", database());
  start();
  expect_all_kept("sqlite");
}

TEST_F(ReleasedDatabaseInPostgres, OpensWholeAndItsMatchesGoOn) {
  restore_dump(postgres);
  start();
  expect_all_kept("postgres");
}

TEST_F(ReleasedDatabaseInPostgres, IsImportedWholeFromSqliteAndItsMatchesGoOn) {
  EXPECT_EQ(
      must_run(operator_command({"import", copy_released_file("sqlite.db", scratch / "old")})),
      "imported 9 players and 10 matches\n");
  start();
  expect_all_kept("sqlite");
}

constexpr int finished_in_the_release = 6;

TEST_F(ReleasedDatabaseInPostgres, IsWholeOnceItIsPacked) {
  restore_dump(postgres);
  start();
  await_packed_logs(database(), finished_in_the_release);
  expect_all_kept("postgres");
}

TEST_F(ReleasedDatabaseInPostgres, IsWholeOnceItIsPackedInSqliteAndImported) {
  const std::string file = copy_released_file("sqlite.db", scratch / "old");
  start({"--database", file});
  await_packed_logs(file, finished_in_the_release);
  kill();
  must_run(operator_command({"import", file}));
  EXPECT_EQ(packed_logs_in(database()), finished_in_the_release);
  start();
  expect_all_kept("sqlite");
}

TEST_F(ReleasedDatabaseInACluster, OpensWholeAndItsMatchesGoOn) {
  restore_dump(postgres);
  start_all();
  choose(nodes[1]);
  expect_all_kept("postgres");
}

}  // namespace
}  // namespace tilebout::testing
