#include "client/core/queue_requests.hpp"

#include "client/console/lobby_terms.hpp"
#include "client/core/invitation_wording.hpp"
#include "tests/client/with_status.hpp"

namespace tilebout::testing {
namespace {

class InTheQueue : public WithStatus {
 protected:
  InTheQueue() {
    arrive();
    me.ask(client::request::seek_any({}, {v1::MODE_DUEL}));
    answer(seek);
    said();
  }

  void find_the_house() {
    auto info = parsed<v1::MatchInfo>(info_of("h1"));
    *info.mutable_players(1) = wire::house_player(1);
    hear("{matchFound: {match: " + wire::to_json(info) + "}}");
  }

  const std::string seek = "seek: {rules: {}, also: [{mode: 'MODE_DUEL'}]}";
};

TEST_F(InTheQueue, ShowsTheSeekAllTheWayIntoAMatchAgainstTheHouse) {
  me.ask(client::request::house_meanwhile(parsed<v1::Rules>("{boardSize: 5}"), 1));
  EXPECT_EQ(me.expected_status().seek().also_size(), 1);
  find_the_house();
  EXPECT_EQ(me.expected_status().seek().also_size(), 1);
  EXPECT_FALSE(me.expected_status().seek().rules().has_board_size());
}

TEST_F(InTheQueue, SeeksAgainFromThatMatchAfterAReconnection) {
  me.ask(client::request::house_meanwhile({}, 1));
  answer("matchId: 'h1', " + seek);
  find_the_house();
  EXPECT_TRUE(me.expected_status().has_seek());
  said();
  drop();
  arrive("", "h1");
  ASSERT_EQ(said(), "seek caught_up ");
  const v1::Seek again = sent.at(sent.size() - 2).seek();
  EXPECT_TRUE(again.meanwhile());
  EXPECT_EQ(again.house_bot_level(), 0);
  EXPECT_EQ(again.also_size(), 1);
}

TEST_F(InTheQueue, AsksForBothWhenTheHouseWasAskedForOffline) {
  drop();
  me.ask(client::request::house_meanwhile({}, 1));
  arrive();
  EXPECT_EQ(said(), "seek seek caught_up ");
}

TEST_F(InTheQueue, DoesNotSeekAgainOnceCalledWhileOffline) {
  me.ask(client::request::house_meanwhile({}, 1));
  answer("matchId: 'h1', " + seek);
  find_the_house();
  drop();
  arrive("", "m1");
  find_match();
  EXPECT_FALSE(me.expected_status().has_seek());
}

TEST_F(WithStatus, SendsEveryDeclineThatWasMadeOffline) {
  const std::string received = "challengesReceived: [{code: 'A'}, {code: 'B'}, {code: 'C'}]";
  arrive(received);
  said();
  drop();
  me.ask(client::request::decline("A"));
  me.ask(client::request::decline("C"));
  ASSERT_EQ(me.expected_status().challenges_received_size(), 1);
  EXPECT_EQ(me.expected_status().challenges_received(0).code(), "B");
  arrive(received);
  EXPECT_EQ(said(), "decline decline caught_up ");
}

// It would take the one for a seek in one mode, and the other for a code that anyone can use.
TEST_F(WithStatus, AsksAServerOfTheFirstReleaseForNothingThatItWouldMisread) {
  hear("{welcome: {}}");
  for (const v1::ClientMessage& request : {client::request::seek_any({}, {v1::MODE_DUEL}),
                                           client::request::challenge_player("bob", {}, 0)}) {
    me.ask(request);
    EXPECT_THAT(me.refusal().value().message(), HasSubstr("too old"));
  }
  EXPECT_EQ(said(), "");
}

TEST(LobbyTerms, TakeOneMoreModeAtATimeAndThenTheFirstAlone) {
  console::Terms terms{parsed<v1::Rules>("{mode: 'MODE_BATTLE'}")};
  for (const char* title : {"Battle or Duel", "Battle, Duel or Race to 2048", "Battle"}) {
    terms.add_mode();
    EXPECT_EQ(title_of(terms), title);
  }
}

TEST(TypedName, IsFoundAfterAnAtSignAndInALink) {
  for (const char* typed : {"bob", " @bob ", "https://a.example/#/player/bob"}) {
    EXPECT_EQ(client::name_in(typed), "bob") << typed;
  }
}

}  // namespace
}  // namespace tilebout::testing
