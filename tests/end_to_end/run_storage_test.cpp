// Solo runs through kills, an import, a lost node and the operator's commands.

#include "proto/run.hpp"
#include "tests/end_to_end/either_database.hpp"
#include "tests/end_to_end/nodes.hpp"
#include "tests/end_to_end/remote_run.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::testing {
namespace {

Board verified_end(int port, const std::string& id) {
  const auto replay = parsed<v1::RunReplay>(get(port, "/api/v1/runs/" + id).body);
  return verify(*wire::run_replay_from(replay))->board;
}

class KeptRun : public OnEitherDatabase<EndToEnd> {
 protected:
  [[nodiscard]] v1::Records table() const {
    return parsed<v1::Records>(get(port, "/api/v1/records/4x4/score").body);
  }
};

INSTANTIATE_TEST_SUITE_P(On, KeptRun, ::testing::Values("sqlite", "postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(KeptRun, GoesOnAfterAKillAndAfterAnImport) {
  start();
  RemotePlayer& ada = named("ada");
  RemoteRun first{ada};
  first.play(7);
  kill();
  restart();
  RemoteRun second{returned(ada)};
  EXPECT_EQ(second.board, first.board);
  second.play(7);
  kill();
  import_if_on_sqlite();
  restart();
  RemoteRun third{returned(ada)};
  third.give_up();
  EXPECT_EQ(verified_end(port, first.id()), second.board);
  EXPECT_NE(RemoteRun{returned(ada)}.id(), first.id());
}

TEST_P(KeptRun, LeavesTheRecordsWhenItIsStruckOrItsPlayerIsBannedOrDeleted) {
  start();
  RemotePlayer& ada = named("adalovelace");
  for (int i = 0; i < 2; ++i) {
    RemoteRun run{ada};
    run.play();
    run.give_up();
  }
  RemoteRun{ada}.play();
  const std::string best = table().records(0).run_id();
  EXPECT_EQ(must_run(operator_command({"strike-run", best})), "struck " + best + "\n");
  EXPECT_NE(table().records(0).run_id(), best);
  EXPECT_THAT(run(operator_command({"strike-run", "nope"})).err, HasSubstr("no run"));

  must_run(operator_command({"ban", "adalovelace"}));
  EXPECT_EQ(table().records_size(), 0);
  must_run(operator_command({"unban", "adalovelace"}));
  EXPECT_EQ(table().records_size(), 1);
  must_run(operator_command({"delete-player", "adalovelace"}));
  EXPECT_EQ(table().records_size(), 0);
  EXPECT_EQ(get(port, "/api/v1/runs/" + best).status, 404);
}

TEST_F(Nodes, KeepARunWholeWhenItsNodeIsKilledOrStoppedOrItsPlayerMoves) {
  start_all();
  choose(nodes[1]);
  RemotePlayer& ada = named("ada");
  std::optional<RemoteRun> run{ada};
  const auto move_to = [&](const Node& node) {
    const Board before = run->board;
    choose(node);
    EXPECT_EQ(run.emplace(returned(ada)).board, before);
    run->play(3);
  };
  run->play(3);
  crash(nodes[1]);
  move_to(nodes[2]);
  move_to(nodes[0]);
  move_to(nodes[2]);
  stop(nodes[2]);
  move_to(nodes[0]);
  run->give_up();
  EXPECT_EQ(verified_end(port, run->id()), run->board);
}

}  // namespace
}  // namespace tilebout::testing
