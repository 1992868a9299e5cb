#include "server/core/organisers/tournament/pairing/round_robin.hpp"

#include "tests/pairing/swiss_event.hpp"

namespace tilebout::server::pairing {
namespace {

TEST(RoundRobin, HasEachPairOnceWithOneByeEachInAnOddFieldAndSeatsBalanced) {
  for (Number size = 2; size <= 20; ++size) {
    SCOPED_TRACE(size);
    SwissEvent event{size, 0};
    for (Number round = 0; round < round_robin_rounds(size); ++round) {
      event.play(round_robin_round(size, round));
    }
    for (const SwissEntrant& entrant : event.entrants) {
      EXPECT_EQ(entrant.met.size(), size - 1);
      EXPECT_EQ(entrant.byes, size % 2);
      EXPECT_LE(std::abs(entrant.seat_balance), 1);
    }
  }
}

}  // namespace
}  // namespace tilebout::server::pairing
