#include <sys/resource.h>

#include <future>

#include "tests/end_to_end/nodes.hpp"
#include "tests/end_to_end/regulars.hpp"

namespace tilebout::testing {
namespace {

class Ordeal : public Nodes {
 protected:
  // With the packaged configuration.
  void start_haproxy() {
    port = reserve_port();
    Words command{"env", "PATH=/usr/sbin:/usr/bin", "ADDRESS=" + address(),
                  "MAX_CONNECTIONS=" + std::to_string(2 * players + 100)};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      command.push_back("NODE" + std::to_string(i + 1) +
                        "=127.0.0.1:" + std::to_string(nodes.at(i).port));
    }
    haproxy.emplace(command +
                    Words{"haproxy", "-db", "-f", in_source("cmake/package/haproxy.cfg")});
    await_port(port);
  }

  // The players play on while the fault is made.
  void go_through(const std::string& name, const std::function<void()>& fault) {
    auto made = std::async(std::launch::deferred, fault);
    std::packaged_task<void()> play{
        [&] { regulars->play_until(name, [&] { return over_.load(); }); }};
    std::future<void> played = play.get_future();
    over_ = false;
    {
      const std::jthread playing{std::move(play)};
      made.wait();
      over_ = true;
    }
    made.get();
    played.get();
    regulars->play_until_all_have_moved();
    const std::chrono::duration<double> longest = regulars->take_longest_standstill();
    std::cout << name << ": no match stood still for more than " << longest.count() << " s\n";
  }

  static void await_nodes(const Node& witness, int count) {
    wait_until("a change of nodes", [&] { return witness.metric("nodes") == count; });
  }

  void await_readiness(int status) {
    for (const Node& node : nodes) {
      wait_until("readiness", [&] { return get(node.port, "/readyz").status == status; });
    }
  }

  const char* const wanted = ::secure_getenv("ORDEAL_PLAYERS");
  const int players = wanted != nullptr ? std::stoi(wanted) : 30;
  std::optional<Process> haproxy;
  std::optional<Regulars> regulars;

 private:
  std::atomic<bool> over_ = false;
};

// ORDEAL_PLAYERS sets how many play. Times are printed, and not judged.
TEST_F(Ordeal, LosesNoEventAndAppliesEachRatingOnce) {
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &files);
  flags = {"--log-level", "warning"};
  start_all();
  start_haproxy();
  regulars.emplace(client::Address::parse(address()), players, 100ms);

  go_through("No fault", [&] { await_nodes(nodes[0], 3); });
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

  regulars->go_home();
  const Regulars::Tally tally = regulars->audit();
  std::cout << players << " players, " << tally.matches << " matches, " << tally.events_seen
            << " events seen; at most " << tally.longest_charge.count()
            << " ms of match time between two moves\n";
  EXPECT_GT(tally.events_seen, 20 * players);
}

}  // namespace
}  // namespace tilebout::testing
