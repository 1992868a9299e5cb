#include <sys/resource.h>

#include "server/store/sqlite.hpp"
#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {
namespace {

class Survival : public EndToEnd {
 protected:
  Table resumed(Table before) {
    const Table after{returned(before.first), returned(before.second)};
    after.first.await("snapshot");
    after.second.await("snapshot");
    return after;
  }

  // Plays on to the end, and requires that all that was seen before is in the replay.
  void finish(Table before) {
    const Table after = resumed(before);
    EXPECT_GE(after.first.position().seq, before.first.position().seq);
    play_out(after);
    expect_true_to_replay(before.first, after.first.result());
    expect_true_to_replay(before.second, after.first.result());
  }

  // A process may not write past this offset of any file, which is how a full disk feels.
  void limit_file_size(rlim_t bytes) {
    rlimit limit{};
    ::getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = std::min(bytes, limit.rlim_max);
    ASSERT_EQ(::prlimit(server->id(), RLIMIT_FSIZE, &limit, nullptr), 0);
  }

  void expect_to_outlast(const std::function<void()>& fail, const std::function<void()>& mend) {
    const Table playing = started();
    auto [quitter, winner] = started(named("ada"), named("bob"));
    RemotePlayer& newcomer = greeted();
    fail();
    playing.first.move();
    quitter.say("{resign: {}}");
    for (RemotePlayer* player : {&playing.first, &playing.second, &winner}) {
      EXPECT_EQ(player->next(), "hold:STORAGE");
    }
    wait_until("/readyz failing", [&] { return get(port, "/readyz").status == 503; });
    EXPECT_EQ(get(port, "/healthz").status, 200);
    EXPECT_EQ(newcomer.ask("{seek: {}}"), "error:UNAVAILABLE");
    EXPECT_EQ(winner.ask("{ping: {}}"), "pong") << "nothing more was announced";

    mend();
    EXPECT_EQ(winner.next(), "match_ended:RESIGNED");
    EXPECT_EQ(parsed<v1::Profile>(get(port, "/api/v1/players/ada").body).ratings(0).matches(), 1);
    EXPECT_EQ(playing.second.next(), "delta");
    const MatchTime moved_at = playing.second.position().at;
    EXPECT_EQ(playing.second.next(), "snapshot");
    EXPECT_LE(playing.second.position().at, moved_at + 1s) << "the clock stood still";
    playing.first.await("snapshot");
    play_out(playing);
    EXPECT_EQ(get(port, "/readyz").status, 200);
  }
};

TEST_F(Survival, OfAKillWithMovesInFlightKeepsEveryEventThatWasSeen) {
  start();
  std::vector<Table> tables;
  for (const char* rules :
       {"{mode: 1, boardSize: 8, targetTile: 1024}", "{mode: 1}", "{mode: 3, boardSize: 4}"}) {
    tables.push_back(started(rules));
  }
  for (int i = 0; i < 300; ++i) tables[0].first.move(all_directions.at(i % 4));
  tables[1].second.move_and_wait();
  tables[2].first.move_and_wait();
  tables[0].second.await("delta");
  kill();
  for (const Table& table : tables) {
    table.first.await("closed");
    table.second.await("closed");
  }
  restart();
  for (const Table& table : tables) finish(table);
}

TEST_F(Survival, OfAKillJustAfterAStoneFellKeepsTheStone) {
  start();
  const Table table = started("{mode: 2, boardSize: 6, timeLimitMs: 20000}");
  while (table.first.position().incoming[Seat::second].empty()) table.first.move_and_wait();
  // One move may have thrown several.
  const Position& seen = table.second.position();
  while (seen.seq <= table.first.position().seq || !seen.incoming[Seat::second].empty()) {
    table.second.await("delta");
  }
  kill();
  restart();
  const Table after = resumed(table);
  EXPECT_EQ(after.second.board(), table.second.board());
  EXPECT_THAT(to_string(after.second.board()), HasSubstr("#"));
  after.second.move_and_wait();
  after.second.say("{resign: {}}");
  after.first.await("match_ended");
  expect_true_to_replay(table.second, after.first.result());
}

TEST_F(Survival, OfALockedDatabase) {
  start();
  server::sqlite::Connection other{database(), 10s};
  expect_to_outlast([&] { other.run("BEGIN IMMEDIATE"); }, [&] { other.roll_back(); });
}

TEST_F(Survival, OfAFullDisk) {
  start();
  expect_to_outlast([&] { limit_file_size(16'384); }, [&] { limit_file_size(RLIM_INFINITY); });
  EXPECT_THAT(server->line_after("storage is failing: "), HasSubstr("disk"));
}

TEST_F(Survival, OfAStopWhileMatchesFinishKeepsThemAllAndTellsTheClients) {
  start({"--sync-commits"});
  std::deque<Table> tables;
  for (int i = 0; i < 10; ++i) tables.push_back(started());
  for (int i = 0; i < 8; ++i) tables[i].first.say("{resign: {}}");
  tables[0].second.await("match_ended");
  server->signal(SIGTERM);
  for (const Table& table : tables) {
    table.second.await("error:UNAVAILABLE");
    EXPECT_TRUE(table.second.error().closing());
    EXPECT_EQ(table.second.next(), "closed");
  }
  EXPECT_EQ(server->wait(), 0) << "even with half of the clients not answering";

  restart();
  for (int i = 0; i < 10; ++i) {
    const RemotePlayer& before = tables[i].second;
    RemotePlayer& back = returned(before);
    if (!back.last("welcome").welcome().match_id().empty()) {
      EXPECT_FALSE(before.match().result());
      finish(tables[i]);
      continue;
    }
    // A resignation that came during the stop may be stored, and not yet announced.
    back.say("{watch: {matchId: '" + before.match_id() + "'}}");
    back.await("match_ended:RESIGNED");
    EXPECT_LT(i, 8);
    expect_true_to_replay(before, before.match().result().value_or(back.result()));
  }
}

TEST_F(Survival, OfAStopWhileStorageIsDownStillEnds) {
  start();
  const Table table = started();
  server::sqlite::Connection other{database(), 10s};
  other.run("BEGIN IMMEDIATE");
  table.first.move();
  table.first.await("hold:STORAGE");
  server->signal(SIGTERM);
  EXPECT_EQ(table.first.next(), "error:UNAVAILABLE");
  EXPECT_EQ(server->wait(), 0);
  other.roll_back();
  restart();
  finish(table);
}

TEST_F(Survival, IsNotPutAtRiskByASecondServer) {
  start();
  const Table table = started();
  std::filesystem::create_symlink(database(), scratch / "alias.db");
  const Ran second = run(
      {program("tilebout-server"), "--listen", "127.0.0.1:0", "--database", scratch / "alias.db"});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.err, HasSubstr("in use by another tilebout-server"));
  play_out(table);
}

TEST_F(Survival, ThroughABackupOfARunningServerThatIsThenRestored) {
  start();
  auto [loser, winner] = started(named("ada"), named("bob"));
  loser.say("{resign: {}}");
  winner.await("match_ended");
  const Table live = started();
  live.first.move_and_wait();
  const std::string ladder = get(port, "/api/v1/players/ada").body;

  must_run(operator_command({"backup", scratch / "copy.db"}));
  EXPECT_THAT(run(operator_command({"backup", scratch / "copy.db"})).err,
              HasSubstr("exists already"));
  named("late");
  kill();
  for (const char* suffix : {"-wal", "-shm"}) std::filesystem::remove(database() + suffix);
  std::filesystem::rename(scratch / "copy.db", database());
  restart();

  EXPECT_EQ(parsed<v1::Profile>(get(port, "/api/v1/players/ada").body).ratings(0).value(),
            parsed<v1::Profile>(ladder).ratings(0).value());
  EXPECT_EQ(get(port, "/api/v1/players/late").status, 404);
  returned(winner);
  expect_true_to_replay(loser, winner.result());
  finish(live);
}

}  // namespace
}  // namespace tilebout::testing
