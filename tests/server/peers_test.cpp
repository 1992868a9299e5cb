#include "server/cluster/peers.hpp"

#include "tests/server/core_fixture.hpp"

namespace tilebout::testing {
namespace {

TEST(Peers, KeepsAMutedNodesMessagesToItselfInOrderAndWithinTheLimit) {
  using server::cluster::Peers;
  struct : server::cluster::Bus {
    void send(NodeId /*to*/, std::string /*packet*/) override {}
  } bus;
  server::Metrics metrics;
  Peers peers{1, bus, metrics};
  peers.adopt(1, {1}, {});
  peers.mute(true);
  const std::string half(Peers::max_bytes_kept / 2, 'x');
  for (const int stay : {1, 2}) {
    EXPECT_FALSE(peers.overfull());
    server::cluster::NodeMessage& message = peers.write_to(1);
    message.set_stay(stay);
    message.mutable_action()->mutable_ready()->set_entropy(half);
    EXPECT_THAT(peers.flush(), IsEmpty());
  }
  EXPECT_TRUE(peers.overfull());
  peers.write_to(1).set_stay(3);
  peers.mute(false);
  std::vector<std::uint64_t> stays;
  for (const server::cluster::pb::Parcel& payload : peers.flush())
    stays.push_back(payload.letters(0).stay());
  EXPECT_THAT(stays, ElementsAre(1, 2, 3));
  EXPECT_FALSE(peers.overfull());
}

// Node 1 writes to node 2, and each message is numbered in `stay`.
class TwoPeers : public ::testing::Test {
 protected:
  using Peers = server::cluster::Peers;

  struct End {
    End(TwoPeers& test, server::NodeId node)
        : port{test.bus, node, [&](const std::string& bytes) { test.receive(peers, bytes); }},
          peers{node, port, test.metrics} {
      peers.adopt(1, {1, 2}, test.timeline.now());
    }

    FakeBus::Port port;
    Peers peers;
  };

  void write(std::size_t bytes) {
    server::cluster::NodeMessage& message = sender.peers.write_to(2);
    message.set_stay(written.size());
    message.mutable_tell()->mutable_error()->set_message(std::string(bytes, 'x'));
    written.emplace_back(written.size(), bytes);
  }

  void receive(Peers& peers, const std::string& bytes) {
    server::cluster::pb::Packet packet;
    ASSERT_TRUE(packet.ParseFromString(bytes));
    payloads += static_cast<int>(!packet.parcel().empty());
    const server::cluster::pb::Parcel payload = peers.receive(packet, timeline.now());
    for (const auto& message : payload.letters()) {
      read.emplace_back(message.stay(), message.tell().error().message().size());
    }
  }

  void run_for_heartbeats(int heartbeats) {
    for (int i = 0; i < heartbeats; ++i) {
      for (End* end : {&sender, &receiver}) {
        EXPECT_THAT(end->peers.flush(), IsEmpty());
        end->peers.heartbeat(timeline.now());
      }
      timeline.run_for(Peers::heartbeat_interval);
    }
  }

  Timeline timeline{1};
  FakeBus bus{timeline, 5ms};
  server::Metrics metrics;
  End sender{*this, 1};
  End receiver{*this, 2};
  std::vector<std::pair<std::uint64_t, std::size_t>> written;
  std::vector<std::pair<std::uint64_t, std::size_t>> read;
  int payloads = 0;
};

TEST_F(TwoPeers, SplitAPayloadOnlyAsOftenAsItsBytesNeed) {
  for (int i = 0; i < 128; ++i) write(1'000);
  run_for_heartbeats(2);
  EXPECT_EQ(std::exchange(payloads, 0), 1);

  for (int i = 0; i < 128; ++i) write(10'000);
  run_for_heartbeats(2);
  EXPECT_EQ(payloads, 3);
  EXPECT_EQ(read, written);
}

TEST_F(TwoPeers, DeliverLargeMessagesOnceAndInOrderThroughLoss) {
  int lost = 0;
  bus.loses = [&](auto /*from*/, auto /*to*/, const std::string& packet) {
    const bool loses = timeline.one_in(4);
    lost += static_cast<int>(loses && packet.size() > 100'000);
    return loses;
  };
  for (int burst = 0; burst < 3; ++burst) {
    for (int i = 0; i < 150; ++i) {
      write(timeline.below(timeline.one_in(10) ? Peers::max_payload_bytes - 100 : 10'000));
    }
    run_for_heartbeats(1);
  }
  run_for_heartbeats(200);
  EXPECT_GT(lost, 3);
  EXPECT_EQ(read, written);
}

TEST_F(TwoPeers, DropAMessageThatNoPayloadHoldsAndDeliverThoseBehindIt) {
  write(FakeBus::max_packet_bytes);
  run_for_heartbeats(1);
  write(10);
  write(Peers::max_payload_bytes);
  write(20);
  run_for_heartbeats(2);
  EXPECT_THAT(read, ElementsAre(written[1], written[3]));
}

}  // namespace
}  // namespace tilebout::testing
