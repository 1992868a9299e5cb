#include "client/core/own_entry.hpp"
#include "client/core/own_series.hpp"
#include "tests/client/with_status.hpp"

namespace tilebout::testing {
namespace {

using client::request::enter_tournament;
using client::request::follow_tournament;
using client::request::leave_tournament;

class TournamentRequests : public WithStatus {};

TEST_F(TournamentRequests, AreNumberedAndRepeatedUntilAnsweredAlsoInAMatch) {
  for (const char* json : {"{createTournament: {key: 'k'}}", "{createTournament: {key: 'l'}}",
                           "{manageTournament: {tournamentId: 'A', action: 'ACTION_HOLD'}}"}) {
    me.ask(parsed<v1::ClientMessage>(json));
  }
  me.ask(enter_tournament("A"));
  me.ask(leave_tournament("B"));
  const std::string all =
      "create_tournament create_tournament manage_tournament enter_tournament leave_tournament "
      "caught_up ";
  arrive();
  EXPECT_EQ(said(), all);
  EXPECT_EQ(last_id, 5);

  drop();
  arrive("", "m1");
  EXPECT_EQ(said(), all);
  find_match();
  EXPECT_FALSE(me.settled());
  answer("matchId: 'm1'");
  EXPECT_TRUE(me.settled());
}

TEST_F(TournamentRequests, KeepOnlyTheLastWordOnEachTournament) {
  me.ask(enter_tournament("abcd-2345"));
  me.ask(enter_tournament("OTHER"));
  me.ask(leave_tournament("ABCD2345"));
  arrive();
  ASSERT_EQ(said(), "enter_tournament leave_tournament caught_up ");
  EXPECT_EQ(sent[0].enter_tournament().tournament_id(), "OTHER");
}

TEST_F(TournamentRequests, FollowAgainOnEachConnectionUntilTheFollowingEnds) {
  arrive();
  me.ask(enter_tournament("A"));
  me.ask(follow_tournament("A"));
  hear("{tournament: {id: 'A', round: 2}}");
  answer();
  EXPECT_EQ(me.tournament().value().round(), 2);
  for (const bool answered : {false, true, true}) {
    said();
    drop();
    arrive();
    EXPECT_EQ(said(), "follow_tournament caught_up ");
    if (answered) answer();
  }
  me.ask(follow_tournament(""));
  answer();
  said();
  drop();
  arrive();
  EXPECT_EQ(said(), "caught_up ");
}

TEST_F(TournamentRequests, AreNotSentToAServerOfTheFirstRelease) {
  me.ask(enter_tournament("A"));
  hear("{welcome: {}}");
  EXPECT_EQ(said(), "");
  EXPECT_THAT(me.refusal().value().message(), HasSubstr("too old for tournaments"));
}

TEST_F(TournamentRequests, ToEnterAreMadeAgainOnlyAfterARefusalThatPasses) {
  client::OwnEntry own{"a"};
  const client::Instant start;
  arrive();
  own.enter(me);
  refuse("RATE_LIMITED", "retryAfterMs: 5000");
  said();
  own.update(me, start);
  own.update(me, start + 4s);
  EXPECT_EQ(said(), "");
  own.update(me, start + 5s);
  EXPECT_EQ(said(), "enter_tournament ");

  refuse("NOT_ALLOWED", "message: 'it is full'");
  own.update(me, start + 6s);
  own.update(me, start + 60s);
  EXPECT_EQ(said(), "");
  EXPECT_FALSE(own.is_asking());
  EXPECT_EQ(own.refusal().value().message(), "it is full");
}

TEST_F(TournamentRequests, KeepTheLastEntryOnceTheStatusHasNone) {
  client::OwnEntry own{"a"};
  arrive("entries: [{tournamentId: 'B', round: 1}, {tournamentId: 'A', round: 3}]");
  own.update(me, {});
  drop();
  own.update(me, {});
  EXPECT_FALSE(own.is_gone());
  arrive();
  own.update(me, {});
  EXPECT_TRUE(own.is_gone());
  EXPECT_EQ(own.entry().value().round(), 3);
}

TEST(FriendlySeries, IsToldFromAPairingByTheOpponent) {
  const auto is_friendly = [](const std::string& opponent) {
    return client::is_in_a_friendly_series(parsed<v1::Status>(
        "{series: {players: [{name: 'ada'}, {name: 'bob'}]}, entries: [{opponent: {name: '" +
        opponent + "'}}]}"));
  };
  EXPECT_TRUE(is_friendly("cy"));
  EXPECT_FALSE(is_friendly("bob"));
}

}  // namespace
}  // namespace tilebout::testing
