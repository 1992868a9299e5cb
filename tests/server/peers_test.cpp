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

}  // namespace
}  // namespace tilebout::testing
