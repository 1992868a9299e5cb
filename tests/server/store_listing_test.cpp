#include "tests/server/store_fixture.hpp"

namespace tilebout::testing {
namespace {

// The lists that the HTTP API reads from any store.
class AnyListing : public StoreTest {
 protected:
  // Follows `nextPage` to the end, and gives one line for each page.
  template <class Listing>
  std::vector<std::string> pages(const std::string& target,
                                 const std::function<std::string(const Listing&)>& line) {
    std::vector<std::string> lines;
    std::string page;
    do {
      const auto listing = asked<Listing>(target + "&page=" + page);
      lines.push_back(line(listing));
      page = listing.next_page();
    } while (!page.empty() && lines.size() < 10);
    return lines;
  }
};

INSTANTIATE_TEST_SUITE_P(Stores, AnyListing, ::testing::Values("sqlite", "postgres", "memory"),
                         [](const auto& which) { return which.param; });

TEST_P(AnyListing, PagesLiveAndPlayedMatchesNewestFirst) {
  const PlayerId ada = player("ada");
  const PlayerId bob = player("bob");
  for (const char* id : {"a", "b", "c", "d"}) won_by_first(opened(id, ada, bob));
  for (const char* id : {"x", "y", "z"}) opened(id, ada, bob);
  const auto ids = [](const auto& listing) {
    std::string line;
    for (const v1::MatchSummary& summary : listing.matches()) line += summary.match().id();
    return line;
  };
  EXPECT_THAT(pages<v1::Profile>("/api/v1/players/BOB?limit=2", ids), ElementsAre("dc", "ba"));
  EXPECT_THAT(pages<v1::LiveMatches>("/api/v1/live?limit=2", ids), ElementsAre("zy", "x"));
}

TEST_P(AnyListing, RanksSettledRatingsBeforeProvisionalOnesAndBotsApart) {
  const auto rate = [&](const std::string& name, double value, double deviation, WallTime at) {
    const PlayerId who = player(name, name == "R");
    committed([&] { return store().save_rating(who, Mode::duel, {{value, deviation}, 1, at}), 0; });
  };
  rate("e", 1900.25, 300, today);
  rate("b", 1500.1, 60, today);
  rate("c", 1500.1, 60, today);
  rate("a", 1700, 60, today);
  rate("d", 2100, 60, today - 24h * 400);
  rate("R", 2500, 60, today);
  const auto names = [](const v1::Leaderboard& ladder) {
    std::string line;
    for (const v1::Player& ranked : ladder.players()) line += ranked.name();
    return line;
  };
  EXPECT_THAT(pages<v1::Leaderboard>("/api/v1/leaderboard/duel?limit=2", names),
              ElementsAre("ab", "cd", "e"));
  EXPECT_THAT(pages<v1::Leaderboard>("/api/v1/leaderboard/duel?bots=true", names),
              ElementsAre("R"));
  EXPECT_THAT(pages<v1::Leaderboard>("/api/v1/leaderboard/race?", names), ElementsAre(""));
  std::string ranks;
  for (const std::string name : {"a", "b", "c", "d", "e", "R"}) {
    ranks += std::to_string(asked<v1::Profile>("/api/v1/players/" + name).ratings(0).rank());
  }
  EXPECT_EQ(ranks, "123451");
}

TEST_P(AnyListing, ShowsTheRunningMatchInAProfileAndEveryRatingChangeInTheHistory) {
  const PlayerId ada = player("ada");
  const PlayerId bob = player("bob");
  const v1::Result first = won_by_first(opened("a", ada, bob));
  const v1::Result second = won_by_first(opened("b", bob, ada));
  EXPECT_FALSE(asked<v1::Profile>("/api/v1/players/ada").has_live_match());
  opened("c", ada, bob);
  EXPECT_EQ(asked<v1::Profile>("/api/v1/players/bob").live_match().match().id(), "c");

  const auto after = [](const v1::RatingHistory& history) {
    return std::to_string(history.changes().at(0).after());
  };
  EXPECT_THAT(pages<v1::RatingHistory>("/api/v1/history/ADA?limit=1", after),
              ElementsAre(std::to_string(second.rating_changes(1).after()),
                          std::to_string(first.rating_changes(0).after())));
}

}  // namespace
}  // namespace tilebout::testing
