#include "tests/end_to_end/nodes.hpp"

namespace tilebout::testing {
namespace {

// The real pace, countdown, limits and pings, on a PostgreSQL that waits for the disk.
class ClusterOnTheDefaults : public Nodes {
 protected:
  ClusterOnTheDefaults() : Nodes(Postgres::Fsync::on) {
    conveniences.clear();
    flags.clear();
  }

  [[nodiscard]] Words bot_at(const Node& node, const Words& words) {
    choose(node);
    return tilebout(Words{"bot", "--strategy", "random"} + words);
  }
};

TEST_F(ClusterOnTheDefaults, PlaysThroughACrashAndDropsOnlyWhoIgnoresPings) {
  start_all();
  EXPECT_EQ(must_run({Postgres::program("psql"), "-Atc", "SHOW fsync", postgres.url()}), "on\n");
  Process host{bot_at(nodes[1], {"--challenge", "--mode", "duel", "--size", "3"})};
  const std::string code = host.line_after("challenge code: ");
  RemotePlayer& silent = greeted();

  // The first node has the lobby, but neither of the players.
  Process ada{bot_at(nodes[1], {"--name", "ada", "--mode", "race"})};
  Process bob{bot_at(nodes[2], {"--name", "bob", "--mode", "race"})};
  wait_until("some moves",
             [&] { return nodes[1].metric("moves_total") + nodes[2].metric("moves_total") >= 10; });
  crash(nodes[0]);
  for (Process* bot : {&ada, &bob}) {
    EXPECT_EQ(bot->wait(), 0) << bot->err();
    EXPECT_THAT(bot->out(), ::testing::AllOf(HasSubstr("Rating"), HasSubstr("Verified")));
  }
  const auto profile = parsed<v1::Profile>(get(port, "/api/v1/players/ada").body);
  EXPECT_EQ(profile.matches().at(0).result().reason(), v1::END_REASON_LOCKED);

  std::vector<Opcode> frames;
  while (frames.empty() || frames.back() != Opcode::close) {
    frames.push_back(silent.next_frame().first);
  }
  EXPECT_THAT(frames, Contains(Opcode::ping));

  // The host has waited for longer than that, and did answer.
  EXPECT_THAT(must_run(bot_at(nodes[2], {"--join", code})), HasSubstr("Verified"));
  EXPECT_EQ(host.wait(), 0);
  EXPECT_THAT(host.err(), Not(HasSubstr("connection lost")));
}

}  // namespace
}  // namespace tilebout::testing
