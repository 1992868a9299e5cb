#include "server/core/organisers/tournament/pairing/knockout.hpp"

#include "tests/pairing/swiss_event.hpp"

namespace tilebout::server::pairing {
namespace {

TEST(Knockout, SeedsInTheUsualOrderWithByesForTheBest) {
  EXPECT_THAT(knockout_first_round(6),
              ::testing::ElementsAre(Pair{0}, Pair{3, 4}, Pair{1}, Pair{2, 5}));
}

TEST(Knockout, OfAnySizeCompletesAndKeepsTheBestApartForAsLongAsItCan) {
  for (Number size = 2; size <= 256; ++size) {
    SCOPED_TRACE(size);
    const Number places = Number{1} << knockout_rounds(size);
    ASSERT_TRUE(places / 2 < size && size <= places);

    std::vector<Number> winners;
    std::set<Number> seeds;
    for (const Pair& tie : knockout_first_round(size)) {
      ASSERT_EQ(!tie.second, tie.first < places - size);
      seeds.insert({tie.first, tie.second.value_or(tie.first)});
      winners.push_back(tie.first);
    }
    ASSERT_EQ(winners.size(), places / 2);
    ASSERT_EQ(seeds.size(), size);
    ASSERT_EQ(*seeds.rbegin(), size - 1);

    // If the better seed always wins, the best that is left meets the worst, and so on inwards.
    while (winners.size() > 1) {
      std::vector<Number> next;
      for (std::size_t tie = 0; tie < winners.size(); tie += 2) {
        ASSERT_EQ(winners[tie] + winners[tie + 1], winners.size() - 1);
        next.push_back(std::min(winners[tie], winners[tie + 1]));
      }
      winners = next;
    }
  }
}

}  // namespace
}  // namespace tilebout::server::pairing
