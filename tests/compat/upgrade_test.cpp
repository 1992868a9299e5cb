#include "server/store/upkeep.hpp"
#include "tests/compat/last_release.hpp"
#include "tests/end_to_end/nodes_under_play.hpp"
#include "tests/end_to_end/stored_rows.hpp"

namespace tilebout::testing {
namespace {

// The lobby is on the node that has run for longest.
class RollingUpgrade : public NodesUnderPlay {
 protected:
  RollingUpgrade() {
    flags = {"--log-level", "warning", "--countdown-ms", "500"};
    for (Node& node : nodes) node.server = in_last_release("bin/tilebout-server");
  }

  void start_again(Node& node) {
    if (node.process) stop(node);
    start(node);
    for (const Node& witness : nodes) await_nodes(witness, 3);
  }

  void upgrade(Node& node) {
    node.server = program("tilebout-server");
    start_again(node);
  }

  static void await_oldest_release(const Node& witness, int release) {
    wait_until("oldest release " + std::to_string(release),
               [&] { return witness.metric("oldest_release") == release; });
  }

  // A match is placed on its players' node. That one saves its log after 20 s, so this leaves some
  // of it saved and some in the journal.
  Table play_a_long_match_on(const Node& node) {
    choose(node);
    RemotePlayer& ada = named("ada");
    const Table table = started(ada, named("bob"), "{mode: 1, boardSize: 8, idleLimitMs: 600000}");

    // At this pace the boards are far from locked by then.
    while (table.second.position().at < 25s && !table.second.match().result()) {
      std::this_thread::sleep_for(200ms);
      for (RemotePlayer* player : {&table.first, &table.second}) player->move_and_wait();
    }
    return table;
  }

  [[nodiscard]] std::string owner_of(Table table) const {
    return must_run({Postgres::program("psql"), postgres.url(), "-Atc",
                     "SELECT owner FROM live_matches JOIN matches USING (number) WHERE id = '" +
                         table.first.match_id() + "'"});
  }

  void expect_to_go_on_at(const Node& node, Table before, const std::string& dead_owner) {
    choose(node);
    const Table table{returned(before.first), returned(before.second)};
    for (RemotePlayer* player : {&table.first, &table.second}) player->await("snapshot");
    EXPECT_NE(owner_of(table), dead_owner);
    EXPECT_EQ(table.second.position().seq, before.second.position().seq);
    EXPECT_EQ(table.second.position().boards, before.second.position().boards);

    for (RemotePlayer* player : {&table.first, &table.second}) player->move_and_wait();
    table.first.say("{resign: {}}");
    table.second.await("match_ended:RESIGNED");
    expect_true_to_replay(table.second, table.second.result());
  }
};

TEST_F(RollingUpgrade, LosesNoMoveThoughNewNodesDieAndOldOnesStartAgain) {
  start_all();
  start_play(12);
  go_through("Three old nodes", [&] { await_nodes(nodes[0], 3); });

  go_through("The first upgrade, which migrates the schema", [&] {
    upgrade(nodes[2]);
    await_oldest_release(nodes[2], 1);
  });
  go_through("An old node's start beside that schema", [&] { start_again(nodes[1]); });
  go_through("SIGKILL of the new node, whose matches go to old ones", [&] {
    const Table table = play_a_long_match_on(nodes[2]);
    const std::string owner = owner_of(table);
    crash(nodes[2]);
    expect_to_go_on_at(nodes[1], table, owner);
    start_again(nodes[2]);
  });

  go_through("The second upgrade, of the lobby's node", [&] { upgrade(nodes[0]); });
  go_through("The lobby's move from an old node to a new one", [&] {
    start_again(nodes[1]);
    for (const int i : {0, 2}) await_oldest_release(nodes.at(i), 1);
  });
  go_through("The lobby's move back, as both new nodes are killed", [&] {
    for (const int i : {0, 2}) crash(nodes.at(i));
    await_nodes(nodes[1], 1);
  });
  go_through("The new nodes' return", [&] {
    start(nodes[0]);
    start_again(nodes[2]);
  });
  go_through("The last upgrade", [&] {
    upgrade(nodes[1]);
    for (const Node& node : nodes) await_oldest_release(node, 2);
  });

  regulars->go_home();
  EXPECT_GT(regulars->audit().events_seen, 1000);
}

TEST_F(RollingUpgrade, PacksNothingWhileAnOldNodeRunsAndKeepsOldNodesOutAfterwards) {
  nodes[0].server = program("tilebout-server");
  start(nodes[0]);
  start(nodes[1]);
  choose(nodes[1]);
  const Table table = started();
  play_out(table);
  const std::string target = "/api/v1/matches/" + table.first.match_id();
  const std::string replay = get(nodes[0].port, target).body;

  // Only time can show that something does not happen.
  std::this_thread::sleep_for(server::Upkeep::wait_in_a_cluster + 3s);
  EXPECT_EQ(packed_logs_in(database()), 0);

  stop(nodes[1]);
  nodes[1].server = program("tilebout-server");
  start(nodes[1]);
  await_packed_logs(database(), 1);
  EXPECT_EQ(get(nodes[1].port, target).body, replay);
  launch(nodes[2]);
  EXPECT_EQ(nodes[2].process->wait(), 1);
  EXPECT_THAT(nodes[2].process->err(), HasSubstr("from a newer release"));
  nodes[2].process.reset();
}

TEST_F(RollingUpgrade, KeepsATournamentWhoseMatchEndsUnderAnOldLobby) {
  const std::string old_server = std::exchange(nodes[0].server, program("tilebout-server"));
  start(nodes[0]);
  choose(nodes[0]);
  const std::string out = must_run(tilebout({"tournament", "create", "--name", "host", "--title",
                                             "Cup", "--format", "knockout", "--mode", "duel"}));
  const std::string id = out.substr(0, out.find('\n'));
  const Table table{greeted("{name: 'ada', wantsStatus: true}"),
                    greeted("{name: 'bob', wantsStatus: true}")};
  const auto view = [&] {
    return parsed<v1::Tournament>(get(port, "/api/v1/tournaments/" + id).body);
  };
  for (RemotePlayer* player : {&table.first, &table.second}) {
    player->say("{caughtUp: {}}");
    player->say("{enterTournament: {tournamentId: '" + id + "'}}");
  }
  wait_until("the entries", [&] { return view().entrants() == 2; });
  must_run(tilebout({"tournament", "start", id, "--name", "host"}));
  for (RemotePlayer* player : {&table.first, &table.second}) {
    player->await("match_found");
    player->say("{ready: {}}");
  }
  table.first.await("snapshot");

  stop(nodes[0]);
  nodes[0].server = old_server;
  start(nodes[0]);
  returned(table.second);
  RemotePlayer& loser = returned(table.first);
  loser.await("snapshot");
  loser.say("{resign: {}}");
  loser.await("match_ended:RESIGNED");

  stop(nodes[0]);
  nodes[0].server = program("tilebout-server");
  start(nodes[0]);
  wait_until("the finish", [&] { return view().state() == v1::TOURNAMENT_STATE_FINISHED; });
  EXPECT_EQ(view().standings(0).player().name(), "bob");
}

}  // namespace
}  // namespace tilebout::testing
