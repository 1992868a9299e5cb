// New names and shut-outs in the core, where time can be made to pass.

#include "server/core/base/names.hpp"
#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

using server::ShutOut;

void rename_first_player(MemoryStore& store, const std::string& to) {
  Account& account = store.players.at(0).account;
  store.revocations.push_back({.number = std::ssize(store.revocations) + 1,
                               .renaming = {{account.id, std::exchange(account.name, to), to}}});
}

void order_shut_out(MemoryStore& store, const std::string& subject, WallTime until) {
  store.begin();
  store.accounts().add_shut_out({subject, subject, until});
  store.commit();
}

TEST(NameFilter, RefusesThoseWhoPoseAndLetsLookAlikesPlay) {
  const server::NameFilter filter;
  for (const char* name :
       {"admin", "Administrator", "The_Operator", "House_bot_5", "housebot", "HOUSE-3", "Guest4821",
        "guest_1", "real-admin", "Deleted_player", "TileboutTeam"}) {
    EXPECT_TRUE(filter.refusal_of_name(name)) << name;
  }
  for (const char* name : {"Badminton", "Lighthouse", "Guesthouse", "Theo", "Modesty", "42"}) {
    EXPECT_EQ(filter.refusal_of_name(name), std::nullopt) << name;
  }
}

TEST(NameFilter, FindsAWordInAnyLetterCaseAndScriptHoweverItIsSpelled) {
  server::NameFilter filter;
  filter.set_words({"Straße", "ПЛОХО", "bad egg", "-", "é"});
  for (const char* title :
       {"STRASSE", "очень плохо", "ｂａｄ ｅｇｇ", "b\u200bad egg", "cafe\u0301"}) {
    EXPECT_TRUE(filter.refusal_of_title(title)) << title;
  }
  EXPECT_EQ(filter.refusal_of_title("Friday-night cup"), std::nullopt);
  EXPECT_TRUE(filter.refusal_of_name("BadEgg7"));
  EXPECT_EQ(filter.refusal_of_name("Good-Egg"), std::nullopt);
}

TEST(NameFilter, FindsAWordThatATitleSpellsOutButNotOneThatTwoWordsHappenToMake) {
  server::NameFilter filter;
  filter.set_words({"rude", "wolf fox", "bad-word"});
  for (const char* title : {"R-u-d-e", "the R_u_d_est cup", "a r u d e cup", "wolf-fox",
                            "Wolf  fox", "badword", "one bad word"}) {
    EXPECT_TRUE(filter.refusal_of_title(title)) << title;
  }
  for (const char* title : {"Peru derby", "bad wording"}) {
    EXPECT_EQ(filter.refusal_of_title(title), std::nullopt) << title;
  }
}

using Renamed = CoreTest;

TEST_F(Renamed, IsShownAnewInEveryStatusAndPlaysOnUnderTheNewName) {
  FakePlayer& rude = with_status("name: 'rude'");
  FakePlayer& bob = with_status("name: 'bob'");
  rude.say("{challenge: {firstTo: 2}}");
  bob.say(look(rude.code()));
  rename_first_player(store, "ada");
  wait(1s);
  EXPECT_EQ(bob.status().invitation().host().name(), "ada");

  bob.say(join(rude.code()));
  EXPECT_EQ(bob.match().info().players(index_of(rude.seat())).name(), "ada");
  readied(by_seat(rude, bob));
  rename_first_player(store, "eve");
  wait(1s);
  EXPECT_EQ(bob.match().info().players(index_of(rude.seat())).name(), "eve");
  EXPECT_THAT(bob.status().DebugString(),
              ::testing::AllOf(HasSubstr("\"eve\""), Not(HasSubstr("\"ada\""))));
}

TEST_F(FakeCluster, TellsARoomOnAnotherNodeOfANewName) {
  FakePlayer& rude = at(1).named("rude");
  FakePlayer& bob = at(2).named("bob");
  readied(paired(rude, bob));
  wait(4s);
  rename_first_player(store, "ada");
  wait(1s);
  EXPECT_EQ(bob.match().info().players(index_of(rude.seat())).name(), "ada");
  EXPECT_EQ(watching(0, bob).match().info().players(index_of(rude.seat())).name(), "ada");
}

TEST_F(FakeCluster, ShutsAnAddressOutOfEveryNodeAlsoAfterTheLobbyHasMoved) {
  FakePlayer& guest = guest_at(2);
  order_shut_out(store, ShutOut::of_address("192.0.2.1"), FakeServer::wall_time_on(timeline) + 1h);
  wait(1s);
  EXPECT_EQ(guest.news(), "error:BANNED");
  nodes[0].reset();
  wait(7s);
  EXPECT_EQ(at(1).stranger().ask("{hello: {}}"), "error:BANNED");
  at(2).greeted("{}", "192.0.2.2");
}

using ShutOutGuest = CoreTest;

TEST_F(ShutOutGuest, MayComeBackWhenTheTimeIsUpAndTheAddressIsThenForgotten) {
  FakePlayer& guest = greeted();
  order_shut_out(store, ShutOut::of_guest(guest.last("welcome").welcome().player().name()),
                 FakeServer::wall_time_on(timeline) + 1min);
  wait(59s);
  EXPECT_TRUE(guest.closed);
  EXPECT_EQ(stranger().ask("{hello: {}}"), "error:BANNED");
  EXPECT_EQ(store.accounts().shut_outs().size(), 2);
  wait(2s);
  EXPECT_EQ(returned(guest).news(), "welcome");
  EXPECT_THAT(store.accounts().shut_outs(), ::testing::IsEmpty());
}

}  // namespace
}  // namespace tilebout::testing
