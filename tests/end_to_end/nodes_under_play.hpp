#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "tests/end_to_end/nodes.hpp"
#include "tests/end_to_end/regulars.hpp"

namespace tilebout::testing {

// Nodes behind HAProxy, on which regulars play through whatever is done to them.
class NodesUnderPlay : public Nodes {
 protected:
  // With HAProxy's packaged configuration.
  void start_play(int players) {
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
    regulars.emplace(client::Address::parse(address()), players, 100ms);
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

  std::optional<Process> haproxy;
  std::optional<Regulars> regulars;

 private:
  std::atomic<bool> over_ = false;
};

}  // namespace tilebout::testing
