// Taking a name, with a key that makes it safe to repeat.

#include "tests/server/core_fixture.hpp"

namespace tilebout::testing {
namespace {

std::string hello_with_key(const std::string& name, char letter = 'k', std::size_t length = 32) {
  return "{hello: {name: '" + name + "', registrationKey: '" + std::string(length, letter) + "'}}";
}

class Registration : public CoreTest {};

TEST_F(Registration, GivesTheSameTokenAgainAfterALostAnswerAndARestart) {
  FakePlayer& lost = stranger();
  lost.whisper(hello_with_key("Ada"));
  lost.hang_up();
  ASSERT_THAT(lost.all(), IsEmpty());
  ASSERT_EQ(store.players.size(), 1);
  restart();
  FakePlayer& again = stranger();
  EXPECT_EQ(again.ask(hello_with_key("aDA")), "welcome");
  EXPECT_EQ(returned(again).last("welcome").welcome().player().name(), "Ada");
}

TEST_F(Registration, GivesNothingToAnotherKeyAndAnotherTokenToAnotherName) {
  FakePlayer& ada = stranger();
  FakePlayer& bob = stranger();
  ada.say(hello_with_key("ada"));
  EXPECT_EQ(bob.ask(hello_with_key("ada", 'x')), "error:NAME_TAKEN");
  EXPECT_EQ(bob.ask(hello_with_key("bob")), "welcome");
  EXPECT_NE(ada.token(), bob.token());
}

TEST_F(Registration, IsNoWayPastABanOrANewToken) {
  stranger().say(hello_with_key("ada"));
  store.players.at(0).account.banned = true;
  EXPECT_EQ(stranger().ask(hello_with_key("ada")), "error:BANNED");
  store.players.at(0).token_hash = "another";
  EXPECT_EQ(stranger().ask(hello_with_key("ada")), "error:NAME_TAKEN");
}

TEST_F(Registration, IsRepeatedEvenWhenTheAddressMayTakeNoMoreNames) {
  for (int i = 0; i < 120; ++i) stranger().say(hello_with_key("n" + std::to_string(i)));
  EXPECT_EQ(stranger().ask(hello_with_key("late")), "error:RATE_LIMITED");
  EXPECT_EQ(stranger().ask(hello_with_key("n119")), "welcome");
}

TEST_F(Registration, RefusesAKeyThatCouldBeGuessed) {
  EXPECT_EQ(stranger().ask(hello_with_key("ada", 'k', 31)), "error:BAD_MESSAGE");
  EXPECT_EQ(stranger().ask(hello_with_key("ada", 'k', 129)), "error:BAD_MESSAGE");
  EXPECT_THAT(store.players, IsEmpty());
}

}  // namespace
}  // namespace tilebout::testing
