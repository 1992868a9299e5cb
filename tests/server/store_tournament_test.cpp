// The tables of tournaments in each store, and the routes that read them.
#include "server/core/organisers/tournament/settings.hpp"
#include "server/net/qr_code.hpp"
#include "tests/server/store_fixture.hpp"

namespace tilebout::testing {
namespace {

using server::StoredTournament;

class StoredTournaments : public StoreTest {
 protected:
  StoredTournament created(const std::string& id, const std::string& more = "") {
    const auto asked = parsed<v1::TournamentSettings>("{title: 'Кубок', " + more + "}");
    const StoredTournament made{
        .id = id, .host = {host}, .row = *server::tournament::first_row_for(asked, {}, today)};
    return committed([&] { return store().add_tournament(made); });
  }

  // The players are ranked in the order given, if it is finished.
  void save(const StoredTournament& tournament, v1::TournamentState state,
            const std::vector<PlayerId>& players = {},
            const std::vector<std::string>& pairings = {}) {
    server::TournamentChange change{tournament.number, state, tournament.row};
    for (std::uint32_t i = 0; i < players.size(); ++i) {
      change.entrants.push_back(
          {i, players[i], "", state == v1::TOURNAMENT_STATE_FINISHED ? i + 1 : 0,
           parsed<server::stored::EntrantRow>("{state: 1, guestName: 'Guest 1234'}")});
    }
    for (std::uint32_t i = 0; i < pairings.size(); ++i) {
      change.pairings[i] = parsed<server::stored::PairingRow>("{event: 'e', " + pairings[i] + "}");
    }
    committed([&] { return store().save_tournament(change), 0; });
  }

  std::string ids_at(const std::string& query) {
    std::string ids;
    const auto page = asked<v1::Tournaments>("/api/v1/tournaments?" + query);
    for (const v1::Tournament& one : page.tournaments()) ids += one.id();
    return ids;
  }

  server::net::HttpReply reply_to(const std::string& target) {
    server::FinishedGames games;
    const auto route =
        server::net::parse_route(server::net::Target::parse("/api/v1/" + target).value());
    return route ? server::net::answer(*route, {reader(), games, today}) : route.error();
  }

  const PlayerId host = player("host");
};

INSTANTIATE_TEST_SUITE_P(In, StoredTournaments, ::testing::Values("memory", "sqlite", "postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(StoredTournaments, ComeBackWholeMayBeStoredTwiceAndStayOver) {
  const StoredTournament cup = created("A");
  EXPECT_EQ(created("A", "rounds: 3").settings().rounds(), 0) << "its id is taken";
  const std::vector players{player("ada"), PlayerId{-7}};
  save(cup, v1::TOURNAMENT_STATE_RUNNING, players, {"entrants: [0, 1], state: 1"});
  for (int i = 0; i < 2; ++i) {
    save(cup, v1::TOURNAMENT_STATE_RUNNING, players, {"entrants: [0, 1], state: 3, winner: 1"});
  }
  restart();
  const StoredTournament loaded = committed([&] { return store().unfinished_tournaments(); }).at(0);
  EXPECT_EQ(loaded.host.name, "host");
  EXPECT_EQ(loaded.settings().title(), "Кубок");
  EXPECT_EQ(loaded.entrants.at(0).name, "ada");
  EXPECT_EQ(loaded.entrants.at(1).name, "Guest 1234");
  ASSERT_EQ(loaded.pairings.size(), 1);
  EXPECT_EQ(loaded.pairings[0].winner(), 1);

  save(cup, v1::TOURNAMENT_STATE_CANCELLED);
  save(cup, v1::TOURNAMENT_STATE_RUNNING);
  EXPECT_EQ(reader().tournament("A").value().state, v1::TOURNAMENT_STATE_CANCELLED);
  EXPECT_THAT(committed([&] { return store().unfinished_tournaments(); }), IsEmpty());
}

TEST_P(StoredTournaments, AreListedByStateAndByPlayer) {
  const std::vector four{player("ada"), player("bob"), player("cy"), player("dee")};
  save(created("A"), v1::TOURNAMENT_STATE_FINISHED, four);
  save(created("B"), v1::TOURNAMENT_STATE_RUNNING, four);
  created("C");
  save(created("D"), v1::TOURNAMENT_STATE_CANCELLED, four);
  save(created("E", "unlisted: true"), v1::TOURNAMENT_STATE_RUNNING, four);
  save(created("F", "unlisted: true"), v1::TOURNAMENT_STATE_FINISHED, four);

  EXPECT_EQ(ids_at(""), "CBA");
  EXPECT_EQ(ids_at("state=open") + ids_at("state=Running") + ids_at("state=finished"), "CBA");
  EXPECT_EQ(ids_at("player=DEE"), "FBA");
  EXPECT_EQ(ids_at("player=dee&state=finished"), "FA");
  for (const std::string query : {"limit=2", "player=dee&limit=2"}) {
    const std::string next = asked<v1::Tournaments>("/api/v1/tournaments?" + query).next_page();
    EXPECT_EQ(ids_at((query + "&page=").append(next)), "A");
  }
  const auto won = asked<v1::Tournaments>("/api/v1/tournaments?state=finished").tournaments(0);
  ASSERT_EQ(won.standings_size(), 3);
  EXPECT_EQ(won.standings(0).player().name(), "ada");
  EXPECT_EQ(asked<v1::Profile>("/api/v1/players/dee").tournaments(0).standings(0).rank(), 4);
}

TEST_P(StoredTournaments, GiveTheirPairingsOldestFirstAPageAtATime) {
  save(created("A"), v1::TOURNAMENT_STATE_RUNNING, {player("ada"), player("bob"), player("cy")},
       {"round: 1, entrants: [0, 1], state: 3", "round: 1, entrants: [2], state: 5",
        "round: 2, entrants: [2, 0], state: 2, matchIds: ['m']"});
  const auto first = asked<v1::Pairings>("/api/v1/tournaments/a/pairings?limit=2");
  EXPECT_THAT(first.pairings(0).points(), ElementsAre(0.5, 0.5));
  EXPECT_THAT(first.pairings(1).points(), ElementsAre(1));
  const auto rest = asked<v1::Pairings>("/api/v1/tournaments/a/pairings?page=" + first.next_page());
  EXPECT_THAT(rest.pairings(0).match_ids(), ElementsAre("m"));
  EXPECT_THAT(rest.pairings(0).points(), IsEmpty());
  EXPECT_FALSE(rest.has_next_page());

  for (const char* bad :
       {"tournaments/A/pairings?round=x", "tournaments/A/pairings?page=-1",
        "tournaments/A?format=xml", "tournaments?state=cancelled", "qr", "qr?text="}) {
    EXPECT_EQ(reply_to(bad).status, 400) << bad;
  }
  for (const char* missing : {"tournaments/B", "tournaments/%ff%00/pairings",
                              "tournaments/A/rounds", "tournaments?player=nobody"}) {
    EXPECT_EQ(reply_to(missing).status, 404) << missing;
  }
}

TEST_P(StoredTournaments, GiveACsvWhoseNamesASpreadsheetLeavesAlone) {
  save(created("A"), v1::TOURNAMENT_STATE_RUNNING,
       {player("ada"), player("007"), player("-A"), player("True")},
       {"entrants: [0, 1], state: 3"});
  EXPECT_EQ(reply_to("tournaments/A?format=csv").body,
            "\uFEFFRank,Name,Points,Wins,Draws,Losses,Buchholz,Sonneborn-Berger,Status\r\n"
            "1,ada,0.5,0,1,0,0.5,0.25,active\r\n"
            R"(1,"=""007""",0.5,0,1,0,0.5,0.25,active)"
            "\r\n"
            R"(3,"=""-A""",0,0,0,0,0,0,active)"
            "\r\n"
            R"(3,"=""True""",0,0,0,0,0,0,active)"
            "\r\n");
}

TEST(QrCodes, AreSquareHaveTheirCornerMarksAndTakeUpToThreeHundredBytes) {
  for (const std::size_t bytes : {1, 300}) {
    const v1::QrCode code = server::net::qr_code_of(std::string(bytes, '\xff'));
    EXPECT_EQ(code.rows_size(), bytes == 1 ? 21 : 69);
    EXPECT_THAT(code.rows(), ::testing::Each(::testing::SizeIs(code.rows_size())));
    EXPECT_THAT(code.rows(1), ::testing::MatchesRegex("10000010.*01000001"));
  }
  const auto too_long = server::net::Target::parse("/api/v1/qr?text=" + std::string(301, 'a'));
  EXPECT_EQ(server::net::parse_route(too_long.value()).error().status, 400);
}

}  // namespace
}  // namespace tilebout::testing
