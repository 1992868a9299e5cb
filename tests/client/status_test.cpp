#include "tests/client/with_status.hpp"

namespace tilebout::testing {
namespace {

namespace request = client::request;

TEST_F(WithStatus, SendsWhatWasAskedOfflineInOrderAndThenThatItHasCaughtUp) {
  me.ask(request::challenge({}, 3));
  me.ask(request::seek({}));
  EXPECT_FALSE(me.settled());
  arrive();
  ASSERT_EQ(said(), "challenge seek caught_up ");
  EXPECT_EQ(sent[0].request_id(), 1);
  EXPECT_EQ(sent[1].request_id(), 2);
  EXPECT_FALSE(me.settled());
  EXPECT_FALSE(me.status().has_seek());
  EXPECT_TRUE(me.expected_status().has_seek());

  answer("seek: {rules: {boardSize: 4}}, challenge: {code: 'ABC', firstTo: 3}");
  EXPECT_TRUE(me.settled());
  EXPECT_EQ(me.code(), "ABC");
  EXPECT_FALSE(me.request().value().seek().rules().has_board_size()) << "as it was asked";
}

TEST_F(WithStatus, AsksAgainOnlyForWhatEndsWithTheConnection) {
  arrive();
  answer(
      "seek: {}, invitation: {code: 'XYZ'}, followed: {id: 's'}, challenge: {code: 'ABC'}, "
      "rematch: {}");
  said();
  drop();
  drop();
  EXPECT_FALSE(me.settled());
  arrive("challenge: {code: 'ABC'}");
  EXPECT_EQ(said(), "seek look follow caught_up ");

  answer("rematch: {offered: true}");
  drop();
  arrive("rematch: {offered: true}");
  EXPECT_EQ(said(), "caught_up ");
  EXPECT_TRUE(me.request().value().has_rematch());
}

TEST_F(WithStatus, RepeatsARequestThatWasCutOffButNotOneThatWasRefused) {
  arrive();
  me.ask(request::join("A"));
  refuse("NOT_FOUND");
  EXPECT_TRUE(me.refusal() && me.settled() && !me.request());
  me.ask(request::challenge({}));
  refuse("UNAVAILABLE", "closing: true");
  said();
  drop();
  arrive();
  EXPECT_EQ(said(), "challenge caught_up ");
}

TEST_F(WithStatus, KeepsItsCodeAndItsSeekAfterAMistypedCode) {
  arrive("seek: {}, challenge: {code: 'ABC'}");
  me.ask(request::join("TYPO"));
  refuse("NOT_FOUND");
  EXPECT_EQ(me.code(), "ABC");
  EXPECT_TRUE(me.request().value().has_seek());
}

TEST_F(WithStatus, SendsACancelThatWasMadeOfflineBeforeItHasCaughtUp) {
  arrive("challenge: {code: 'ABC'}");
  said();
  drop();
  me.cancel(v1::ACTIVITY_CHALLENGE);
  EXPECT_EQ(me.code(), "");
  arrive("challenge: {code: 'ABC', waiting: [{name: 'bob'}]}");
  ASSERT_EQ(said(), "cancel caught_up ");
  EXPECT_EQ(sent[1].cancel().only(), v1::ACTIVITY_CHALLENGE);
  EXPECT_EQ(sent[1].cancel().subject(), "ABC");
  EXPECT_FALSE(me.expected_status().has_challenge());
}

TEST_F(WithStatus, NeverSendsWhatWasCancelledOrReplacedOffline) {
  for (int i = 0; i < 1'000; ++i) {
    me.ask(request::seek({}, 1));
    me.ask(request::join("A"));
    me.ask(request::challenge({}));
    me.cancel(v1::ACTIVITY_CHALLENGE);
  }
  arrive();
  EXPECT_EQ(said(), "join cancel caught_up ");
}

TEST_F(WithStatus, IsNotReadyUntilItsCancelIsAnswered) {
  arrive("seek: {}");
  said();
  me.cancel(v1::ACTIVITY_SEEK);
  find_match();
  EXPECT_EQ(said(), "cancel ");
  EXPECT_TRUE(me.withholds_ready());
  answer("matchId: 'm1'");
  EXPECT_EQ(said(), "ready ");

  me.cancel(v1::ACTIVITY_CHALLENGE);
  find_match("m2");
  end_match("m2");
  answer();
  EXPECT_EQ(said(), "cancel ");
}

TEST_F(WithStatus, DoesNotRepeatWhatAMatchHasSpent) {
  arrive("seek: {}");
  me.ask(request::challenge({}));
  find_match();
  drop();
  me.ask(request::rematch());
  said();
  arrive("", "m1");
  find_match();
  end_match();
  answer();
  drop();
  arrive();
  EXPECT_EQ(said(), "caught_up ready caught_up ");
  EXPECT_FALSE(me.request());
}

TEST_F(WithStatus, GoesOnWithItsRequestWhenAnAnnouncedMatchIsSetAside) {
  me.ask(request::seek({}));
  arrive("", "m1");
  EXPECT_EQ(said(), "caught_up ");
  hear("{matchEnded: {matchId: 'm1', result: {reason: 'END_REASON_ABORTED'}}}");
  EXPECT_EQ(said(), "seek ");
}

TEST_F(WithStatus, ResignsOnReturnButNotTheNextMatch) {
  arrive();
  find_match();
  drop();
  me.resign();
  said();
  arrive("", "m1");
  find_match();
  EXPECT_EQ(said(), "caught_up resign ");
  end_match();
  find_match("m2");
  EXPECT_EQ(said(), "ready ");
}

TEST_F(WithStatus, KeepsItsSeatInAMatchWhoseResultItFetches) {
  arrive();
  find_match();
  drop();
  said();
  arrive();
  EXPECT_EQ(said(), "watch caught_up ");
  answer();
  hear("{snapshot: {match: " + info_of("m1") + "}}");
  end_match();
  EXPECT_TRUE(me.match()->seat() && me.match()->result() && me.settled());
}

TEST_F(WithStatus, FetchesAResultThroughACancel) {
  arrive();
  find_match();
  drop();
  said();
  hear("{welcome: {statusFollows: true}}");
  me.cancel();
  answer();
  EXPECT_EQ(said(), "cancel watch caught_up ");
  me.cancel(v1::ACTIVITY_WATCH);
  EXPECT_EQ(said(), "cancel watch ");
  refuse("NOT_FOUND");
  EXPECT_FALSE(me.in_match());
}

TEST_F(WithStatus, GivesUpAResultToWatchAnotherMatch) {
  arrive();
  find_match();
  drop();
  arrive();
  me.ask(request::watch("m2"));
  me.cancel();
  EXPECT_FALSE(me.in_match());
}

TEST_F(WithStatus, GoesOnWatchingThroughOtherRequestsAndTheirRefusal) {
  arrive();
  me.ask(request::watch("m1"));
  answer();
  hear("{snapshot: {match: " + info_of("m1") + "}}");
  me.ask(request::look("TYPO"));
  refuse("NOT_FOUND");
  EXPECT_TRUE(me.in_match());
  me.cancel(v1::ACTIVITY_WATCH);
  EXPECT_FALSE(me.match());
}

TEST_F(WithStatus, CanBeCopied) {
  me.ask(request::seek({}));
  client::Participant copy = me;
  copy.cancel();
  arrive();
  EXPECT_EQ(said(), "seek caught_up ");
}

using WithoutStatus = WithStatus;

TEST_F(WithoutStatus, SendsNothingNewAndDerivesAStatus) {
  me.ask(request::challenge({}));
  hear("{welcome: {}}");
  hear("{waiting: {code: 'ABC'}}");
  EXPECT_EQ(me.status().challenge().code(), "ABC");
  EXPECT_TRUE(me.settled());
  me.ask(request::look("XYZ"));
  EXPECT_EQ(me.status().invitation().code(), "XYZ");
  me.cancel(v1::ACTIVITY_SEEK);
  me.cancel(v1::ACTIVITY_CHALLENGE);
  ASSERT_EQ(said(), "challenge cancel ");
  EXPECT_EQ(last_id, 0);
  EXPECT_FALSE(sent[1].cancel().has_only());

  find_match();
  end_match();
  hear("{rematchOffered: {}}");
  EXPECT_TRUE(me.status().rematch().received());
  EXPECT_EQ(me.status().rematch().opponent().name(), "bob");
}

TEST_F(WithoutStatus, RefusesASeries) {
  me.ask(request::challenge({}, 3));
  hear("{welcome: {}}");
  EXPECT_THAT(me.refusal().value().message(), HasSubstr("too old for a series"));
  for (const auto& series : {request::seek({}, 1, 2), request::follow("s")}) {
    me.ask(series);
    EXPECT_TRUE(me.refusal() && !me.request());
  }
  EXPECT_EQ(said(), "");
}

TEST_F(WithoutStatus, SendsACancelThatWasMadeOffline) {
  hear("{welcome: {}}");
  me.ask(request::challenge({}));
  hear("{waiting: {code: 'ABC'}}");
  drop();
  me.cancel();
  hear("{welcome: {}}");
  hear("{waiting: {code: 'ABC'}}");
  EXPECT_EQ(said(), "challenge cancel ");
  EXPECT_EQ(me.code(), "");
}

TEST_F(WithoutStatus, KeepsItsSeekWhenTheLobbyChangesVersion) {
  arrive("seek: {}");
  said();
  drop();
  hear("{welcome: {}}");
  drop();
  arrive();
  EXPECT_EQ(said(), "seek seek caught_up ");
  EXPECT_FALSE(sent[1].has_request_id());
}

}  // namespace
}  // namespace tilebout::testing
