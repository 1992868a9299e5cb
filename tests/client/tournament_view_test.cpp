#include "client/console/tournament_view.hpp"

#include "client/core/columns.hpp"
#include "client/core/pairing_wording.hpp"
#include "client/core/tournament_wording.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::testing {
namespace {

// The first 20 of a Swiss of 50, with ten of its pairings unfinished.
v1::Tournament large_swiss() {
  auto tournament = parsed<v1::Tournament>(
      "{id: 'A', state: 2, round: 2, rounds: 7, entrants: 50, unfinished: 25, "
      "startedAt: '2027-01-01T00:00:00Z', settings: {title: '金曜日の大会', format: 2}}");
  for (std::uint32_t i = 0; i < 20; ++i) {
    v1::Standing& row = *tournament.add_standings();
    row.set_rank(i + 1);
    row.set_entrant(i);
    row.set_buchholz(1.5);
    row.mutable_player()->set_name("a-name-of-twenty-" + std::to_string(100 + i));
    if (i % 2 == 0) tournament.add_current()->set_state(v1::PAIRING_STATE_PLAYING);
    v1::Pairing& pairing = *tournament.mutable_current()->rbegin();
    *pairing.add_players() = row.player();
    pairing.add_match_ids("m" + std::to_string(i));
  }
  return tournament;
}

std::string waiting_text(const v1::Tournament& tournament, console::Size size) {
  console::Canvas canvas{size, {.unicode = true}};
  console::draw_tournament(
      canvas,
      {.tournament = tournament,
       .own = parsed<v1::Standing>("{rank: 42, entrant: 30, points: 0.5, player: {name: 'ada'}}"),
       .next = {"You play bob in 5 s."},
       .keys = "q: quit"});
  return canvas.to_text();
}

std::string next_text(const std::string& fields, MatchTime age = {}, bool busy = false) {
  return client::next_for(parsed<v1::Entry>("{opponent: {name: 'bob'}, " + fields + "}"), age,
                          busy);
}

TEST(TournamentView, KeepsWhatIsNextThePlaceAndTheKeysInAWindowOfAnySize) {
  for (const int width : {30, 40, 80}) {
    for (int height = 4; height <= 24; ++height) {
      EXPECT_THAT(waiting_text(large_swiss(), {width, height}),
                  ::testing::AllOf(HasSubstr("You play bob in 5 s."), HasSubstr("42nd"),
                                   HasSubstr("q: quit")));
    }
  }
}

TEST(TournamentView, ShowsTheLeadersTheOwnRowAndTheMatchesToWatch) {
  EXPECT_THAT(waiting_text(large_swiss(), {80, 24}),
              ::testing::AllOf(HasSubstr("金曜日の大会"), HasSubstr("Buchholz"),
                               HasSubstr(" 1  a-name-of-twenty-100"), HasSubstr(">  42  ada"),
                               HasSubstr("1: a-name-of-twenty-100 - a-name-of-twenty-101")));
  EXPECT_THAT(waiting_text(large_swiss(), {40, 24}),
              ::testing::AllOf(HasSubstr("Points"), Not(HasSubstr("Buchholz"))));
}

TEST(TournamentView, NumbersOnlyTheMatchesThatAreLive) {
  v1::Tournament tournament = large_swiss();
  tournament.mutable_current(1)->set_state(v1::PAIRING_STATE_WAITING);
  tournament.mutable_current(1)->add_awaited(0);
  EXPECT_THAT(waiting_text(tournament, {100, 24}),
              HasSubstr("-103 waits for a-name-of-twenty-102"));
  EXPECT_EQ(console::match_numbered(tournament, 1), "m1");
  for (const int number : {-3, 0, 2, 10})
    EXPECT_EQ(console::match_numbered(tournament, number), "");
}

TEST(TournamentWording, SaysWhatComesNextAndCountsDown) {
  EXPECT_EQ(next_text("next: 'NEXT_START', inMs: 7500000"), "It starts in 2 h 5 min.");
  EXPECT_EQ(next_text("next: 'NEXT_MATCH', format: 4, round: 2, rounds: 3, inMs: 6000", 1500ms),
            "Semi-finals: you play bob in 5 s.");
  EXPECT_EQ(next_text("next: 'NEXT_ARRIVAL', inMs: 60000", 15s),
            "Waiting for bob, who forfeits in 45 s.");
  EXPECT_EQ(next_text("next: 'NEXT_ARRIVAL', inMs: 60000", 15s, true),
            "bob is waiting for you. You forfeit in 45 s.");
  EXPECT_EQ(next_text("next: 'NEXT_ROUND', bye: true, round: 3, unfinished: 1"),
            "You have a bye. Round 3 waits for 1 more result.");
  EXPECT_EQ(next_text("next: 99"), "Waiting for your next match.");
}

TEST(TournamentWording, NamesThoseWhoShareFirstPlace) {
  EXPECT_EQ(client::conclusion_of(parsed<v1::Tournament>(
                "{state: 3, standings: [{rank: 1, points: 2, player: {name: 'ada'}}, "
                "{rank: 1, points: 2, player: {name: 'b\\u001bb'}}, {rank: 3, points: 1}]}")),
            "ada and b?b share first place.");
  EXPECT_EQ(client::place_of(parsed<v1::Standing>("{rank: 112, points: 1}"), 200),
            "112th of 200 with 1 point");
}

TEST(TournamentWording, TellsHowAPairingEndedAndSurvivesNonsense) {
  const auto outcome = [](const std::string& fields) {
    return client::outcome_of(
        parsed<v1::Pairing>("{players: [{name: 'ada'}, {name: 'bob'}], " + fields + "}"));
  };
  EXPECT_EQ(outcome("state: 3, winner: 1, wins: [1, 2], matchIds: ['a', 'b', 'c']"),
            "bob wins 2-1");
  EXPECT_EQ(outcome("state: 4, winner: 0"), "ada wins by forfeit");
  EXPECT_EQ(outcome("state: 4"), "both forfeit");
  EXPECT_EQ(outcome("state: 99, winner: 7"), "ended");
}

TEST(TournamentId, IsFoundInAnyOfItsLinks) {
  for (const char* typed :
       {"abcd-2345", "(https://a.example/t/#/t/ABCD2345).", "http://a/#/t/abcd2345/screen",
        "http://a/api/v1/tournaments/ABCD2345?format=csv"}) {
    EXPECT_EQ(client::tournament_id_in(typed), "ABCD2345") << typed;
  }
}

TEST(Table, IsAlignedByTheWidthOnScreen) {
  EXPECT_EQ(client::table_text({{{"大会", "abc"}}, {{"1", "10"}, true}, {{"", "x"}}}),
            "大会   1\nabc   10  x\n");
}

}  // namespace
}  // namespace tilebout::testing
