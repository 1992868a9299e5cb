#include "server/cluster/exchange.hpp"

#include "tests/server/core_fixture.hpp"

namespace tilebout::testing {
namespace {

TEST(Exchange, KeepsAMutedNodesLettersToItselfInOrderAndWithinTheLimit) {
  using server::cluster::Exchange;
  struct : server::cluster::Bus {
    void send(NodeId /*to*/, std::string /*packet*/) override {}
  } bus;
  server::Metrics metrics;
  Exchange exchange{1, bus, metrics};
  exchange.adopt(1, {1}, {});
  exchange.mute(true);
  const std::string half(Exchange::max_bytes_kept / 2, 'x');
  for (const int stay : {1, 2}) {
    EXPECT_FALSE(exchange.overfull());
    server::cluster::post::Letter& letter = exchange.write_to(1);
    letter.set_stay(stay);
    letter.mutable_action()->mutable_ready()->set_entropy(half);
    EXPECT_THAT(exchange.flush(), IsEmpty());
  }
  EXPECT_TRUE(exchange.overfull());
  exchange.write_to(1).set_stay(3);
  exchange.mute(false);
  std::vector<std::uint64_t> stays;
  for (const server::cluster::post::Parcel& parcel : exchange.flush())
    stays.push_back(parcel.letters(0).stay());
  EXPECT_THAT(stays, ElementsAre(1, 2, 3));
  EXPECT_FALSE(exchange.overfull());
}

}  // namespace
}  // namespace tilebout::testing
