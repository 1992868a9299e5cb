#include <sys/resource.h>

#include "tests/end_to_end/nodes_under_play.hpp"

namespace tilebout::testing {
namespace {

class Ordeal : public NodesUnderPlay {
 protected:
  void await_readiness(int status) {
    for (const Node& node : nodes) {
      wait_until("readiness", [&] { return get(node.port, "/readyz").status == status; });
    }
  }

  std::string as_host(const Words& words) const {
    return must_run(tilebout(Words{"tournament"} + words + Words{"--name", "host"}));
  }

  std::string begin_tournament(const Words& format, int entrants) {
    const std::string out = as_host(Words{"create", "--title", "Ordeal", "--mode", "race",
                                          "--rated", "--for", "people", "--format"} +
                                    format);
    std::string id = out.substr(0, out.find('\n'));
    regulars->send_to_tournament(id, entrants);
    as_host({"start", id});
    return id;
  }

  const char* const wanted = ::secure_getenv("ORDEAL_PLAYERS");
  const int players = wanted != nullptr ? std::stoi(wanted) : 30;
};

// ORDEAL_PLAYERS sets how many play. Times are printed, and not judged.
TEST_F(Ordeal, LosesNoEventAndAppliesEachRatingOnce) {
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &files);
  flags = {"--log-level", "warning"};
  start_all();
  start_play(players);

  go_through("No fault", [&] {
    for (const Node& node : nodes) await_nodes(node, 3);
  });
  const std::string swiss = begin_tournament({"swiss", "--rounds", "7"}, 8);
  const std::string arena = begin_tournament({"arena", "--minutes", "60"}, 5);
  go_through("SIGKILL of the lobby's node", [&] {
    crash(nodes[0]);
    await_nodes(nodes[1], 2);
    start(nodes[0]);
  });
  go_through("SIGSTOP of the next lobby's node", [&] {
    await_nodes(nodes[2], 3);
    nodes[1].process->freeze();
    await_nodes(nodes[2], 2);
    nodes[1].process->signal(SIGCONT);
    await_nodes(nodes[2], 3);
  });
  go_through("A restart of NATS", [&] {
    nats.stop();
    await_readiness(503);
    nats.start();
  });
  go_through("A restart of PostgreSQL", [&] {
    postgres.stop();
    await_readiness(503);
    postgres.start();
  });
  for (Node& node : nodes) {
    go_through("A rolling restart", [&] {
      const auto began = Regulars::Clock::now();
      stop(node);
      const std::chrono::duration<double> took = Regulars::Clock::now() - began;
      std::cout << "It handed over and exited in " << took.count() << " s\n";
      start(node);
    });
  }

  regulars->play_until_each_entrant_has_two_results();
  as_host({"finish", arena});
  regulars->go_home();
  EXPECT_EQ(regulars->audit_tournament(swiss), 28);
  EXPECT_GE(regulars->audit_tournament(arena), 4);
  const Regulars::Tally tally = regulars->audit();
  std::cout << players << " players, " << tally.matches << " matches, " << tally.events_seen
            << " events seen; at most " << tally.longest_charge.count()
            << " ms of match time between two moves\n";
  EXPECT_GT(tally.events_seen, 20 * players);
}

}  // namespace
}  // namespace tilebout::testing
