#pragma once

#include <array>

#include "tests/server/core_fixture.hpp"

namespace tilebout::testing {

// Three nodes on a fake bus. Node 0 has the lobby, and a match is on the older of its players'
// nodes.
class FakeCluster : public CoreTest {
 protected:
  FakeCluster() {
    settings.core.countdown = 3s;
    for (auto& node : nodes) node.emplace(timeline, store, settings, &bus);
    wait(1s);
  }

  FakeServer& entrance() override { return *nodes.at(entrance_); }

  FakeCluster& at(int node) {
    entrance_ = node;
    return *this;
  }

  FakePlayer& guest_at(int node) { return at(node).greeted(); }

  // Returns them in the order given, and not by seat.
  Table playing(int one, int other) {
    const Table table{guest_at(one), guest_at(other)};
    readied(paired(table.first, table.second, "{mode: 'MODE_RACE'}"));
    wait(4s);
    table.first.move();
    by_seat(table.first, table.second);
    return table;
  }

  FakePlayer& watching(int node, const FakePlayer& player) {
    FakePlayer& spectator = guest_at(node);
    EXPECT_EQ(spectator.ask("{watch: {matchId: '" + player.match_id() + "'}}"), "snapshot");
    return spectator;
  }

  FakePlayer& back_at(int node, const FakePlayer& player) { return at(node).returned(player); }

  void lose_all_from(int node, int to) {
    bus.loses = [one = nodes.at(node)->id(), other = nodes.at(to)->id()](
                    NodeId a, NodeId b, auto&) { return a == one && b == other; };
  }

  static MatchTime resumed_at(const FakePlayer& player) {
    return MatchTime{player.last("snapshot").snapshot().at_ms()};
  }

  FakeBus bus{timeline};
  std::array<std::optional<FakeServer>, 3> nodes;

 private:
  int entrance_ = 0;
};

}  // namespace tilebout::testing
