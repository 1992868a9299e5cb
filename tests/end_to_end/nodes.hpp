#pragma once

#include <array>

#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/services.hpp"

namespace tilebout::testing {

// Three real nodes on the real services. Players connect to the one that was last chosen.
class Nodes : public EndToEnd {
 protected:
  struct Node {
    std::string server = program("tilebout-server");
    std::optional<Process> process;
    int port = reserve_port();
    int metrics_port = reserve_port();

    [[nodiscard]] double metric(const std::string& name) const {
      return metric_at(metrics_port, "tilebout_" + name);
    }
  };

  explicit Nodes(Postgres::Fsync fsync = Postgres::Fsync::off) : postgres("", fsync) {
    database_url = postgres.url();
  }

  // One after the other, so the first has the lobby.
  void start_all() {
    for (Node& node : nodes) start(node);
  }

  void start(Node& node) {
    launch(node);
    await_start(node);
  }

  void launch(Node& node) {
    node.process.emplace(Words{node.server, "--database", database(), "--nats", nats.url(),
                               "--listen", "127.0.0.1:" + std::to_string(node.port),
                               "--metrics-listen",
                               "127.0.0.1:" + std::to_string(node.metrics_port)} +
                         conveniences + flags);
  }

  static void await_start(Node& node) { node.process->line_after("metrics on "); }

  static void crash(Node& node) {
    node.process->signal(SIGKILL);
    node.process->wait();
    node.process.reset();
  }

  static void stop(Node& node) {
    node.process->signal(SIGTERM);
    EXPECT_EQ(node.process->wait(), 0) << node.process->err();
    node.process.reset();
  }

  void choose(const Node& node) { port = node.port; }

  void TearDown() override {
    EndToEnd::TearDown();
    for (Node& node : nodes) {
      if (!node.process) continue;
      if (HasFailure()) std::cout << node.process->err().substr(0, 20'000) << "\n----\n";
      node.process->signal(SIGCONT);
      stop(node);
    }
  }

  Postgres postgres;
  Nats nats;
  Words conveniences = with_rare_pings() + Words{"--threads",      "2", "--move-interval-ms", "0",
                                                 "--message-rate", "0", "--max-per-address",  "0"};
  Words flags{"--countdown-ms", "0"};
  std::array<Node, 3> nodes;
};

}  // namespace tilebout::testing
