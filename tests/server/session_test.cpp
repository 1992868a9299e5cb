#include "server/core/base/tokens.hpp"
#include "tests/server/core_fixture.hpp"

namespace tilebout::testing {
namespace {

class Session : public CoreTest {};

TEST_F(Session, AnswersEachBadMessageWithItsCauseAndStaysUsable) {
  FakePlayer& player = stranger();
  EXPECT_EQ(player.ask("{seek: {}}"), "error:OUT_OF_ORDER");
  EXPECT_EQ(player.ask("{hello: {}}"), "welcome");
  for (const auto& [json, gist, cause] : std::vector<std::array<std::string, 3>>{
           {"{hello: {}}", "OUT_OF_ORDER", "already"},
           {"{ready: {}}", "OUT_OF_ORDER", "not playing"},
           {"{resign: {}}", "OUT_OF_ORDER", "not playing"},
           {"nonsense", "BAD_MESSAGE", "JSON"},
           {"{move: {id: 3}}", "BAD_MESSAGE", "direction"},
           {"{move: {id: 3, direction: 9}}", "BAD_MESSAGE", "direction"},
           {"{move: {direction: 1}}", "BAD_MESSAGE", "id"},
           {"{ready: {entropy: '" + std::string(44, 'A') + "'}}", "BAD_MESSAGE", "32 bytes"},
           {"{seek: {houseBotLevel: 7}}", "BAD_MESSAGE", "1 to 6"},
           {"{seek: {rules: {mode: 7}}}", "BAD_RULES", "no mode 7"},
           {"{challenge: {rules: {timeLimitMs: 0}}}", "BAD_RULES", "time_limit_ms"}}) {
    EXPECT_EQ(player.ask(json), "error:" + gist) << json;
    EXPECT_THAT(player.error().message(), HasSubstr(cause));
    EXPECT_EQ(player.error().move_id(), json.find("id: 3") == std::string::npos ? 0 : 3);
  }
  EXPECT_EQ(player.ask("{seek: {}}"), "waiting");
}

TEST_F(Session, TakesMessagesInOrderThatDoNotWaitForTheirAnswers) {
  settings.commit_lag = settings.mailbox_lag = 5ms;
  FakePlayer& player = stranger();
  for (const char* json : {"{hello: {name: 'ada'}}", "{seek: {}}", "{cancel: {}}", "{ping: {}}"}) {
    player.whisper(json);
  }
  wait(1s);
  EXPECT_EQ(player.news(), "welcome waiting cancelled pong");
}

TEST_F(Session, AllowsABurstOfTwiceTheRateAndThenNamesTheMoveThatItDrops) {
  settings.core.message_rate = 10;
  FakePlayer& player = greeted();
  for (int i = 0; i < 19; ++i) ASSERT_EQ(player.ask("{ping: {}}"), "pong");
  EXPECT_EQ(player.ask("{move: {id: 4, direction: 1}}"), "error:RATE_LIMITED");
  EXPECT_EQ(player.error().move_id(), 4);
  wait(MatchTime{player.error().retry_after_ms()});
  EXPECT_EQ(player.ask("{ping: {}}"), "pong");

  for (int i = 0; i < 1'100; ++i) player.say("x");
  EXPECT_TRUE(player.closed);
}

TEST_F(Session, ServesTheFirstReadyAndResignationOfAMatchWhateverTheRate) {
  settings.core.message_rate = 1;
  FakePlayer& player = greeted();
  player.say("{seek: {houseBotLevel: 1}}");
  ASSERT_EQ(player.ask("{ping: {}}"), "error:RATE_LIMITED");
  EXPECT_EQ(player.ask("{ready: {}}"), "snapshot");
  EXPECT_EQ(player.ask("{ready: {}}"), "error:RATE_LIMITED");
  EXPECT_THAT(player.ask("{resign: {}}"), ::testing::StartsWith("match_ended"));
}

TEST_F(Session, RegistersOnlyAGoodNameOnceWhateverItsCase) {
  for (const std::string name :
       {"a", "twenty-one-characters", "a b", "Guest 1234", "\u00e9\u00e9", "a;--"}) {
    EXPECT_EQ(stranger().ask("{hello: {name: '" + name + "'}}"), "error:BAD_NAME") << name;
  }
  named("Twenty_characters-19");
  EXPECT_EQ(stranger().ask("{hello: {name: 'TWENTY_characters-19'}}"), "error:NAME_TAKEN");
}

TEST_F(Session, KnowsAPlayerByTheTokenAloneAndStoresOnlyItsHash) {
  const std::string token = greeted("{name: 'ada', bot: true}").token();
  EXPECT_EQ(store.players.at(0).token_hash, sha256(token));
  const v1::Player player =
      greeted("{name: 'other', token: '" + token + "'}").last("welcome").welcome().player();
  EXPECT_EQ(player.name(), "ada");
  EXPECT_TRUE(player.bot());
}

TEST_F(Session, KnowsAGuestAfterARestartWithoutARowAndRefusesAnyAlteredToken) {
  FakePlayer& guest = greeted("{bot: true}");
  restart();
  EXPECT_EQ(returned(guest).last("welcome").SerializeAsString(),
            guest.last("welcome").SerializeAsString());
  EXPECT_THAT(store.players, IsEmpty());
  EXPECT_FALSE(server::guest_with_token("another secret", guest.token()));
  for (std::size_t i = 0; i < guest.token().size(); ++i) {
    std::string altered = guest.token();
    altered[i] = altered[i] == '0' ? '1' : '0';
    EXPECT_FALSE(server::guest_with_token(store.secret(), altered)) << i;
  }
}

TEST_F(Session, LetsAWrongTokenHarmNoOneAndTheRightOneResume) {
  auto [first, second] = readied(paired(named("ada"), named("bob")));
  FakePlayer& again = stranger();
  EXPECT_EQ(again.ask("{hello: {name: 'ada', token: 'tb_" + std::string(48, '0') + "'}}"),
            "error:BAD_TOKEN");
  EXPECT_EQ(first.news() + second.news(), "");
  EXPECT_EQ(again.ask("{hello: {token: '" + first.token() + "'}}"), "welcome match_found snapshot");
}

TEST_F(Session, EndsOnARevocationMadeAfterItsHelloAndNoOther) {
  FakePlayer& ada = named("ada");
  store.revocations.push_back({1, PlayerId{1}, false});
  wait(1s);
  EXPECT_EQ(ada.news(), "error:BAD_TOKEN");
  store.revocations.push_back({2, PlayerId{1}, true});
  FakePlayer& pardoned = returned(ada);
  wait(1min);
  EXPECT_EQ(pardoned.news(), "welcome");
}

class AddressLimit : public CoreTest {
 protected:
  // How often `json` gets `gist` before it gets something else, each time on a new connection.
  int times_answered(const std::function<std::string(int)>& json, const std::string& gist) {
    int count = 0;
    while (count < 1'000 && stranger().ask(json(count)) == gist) ++count;
    return count;
  }
};

TEST_F(AddressLimit, OnNewNamesLeavesOtherAddressesAlone) {
  const auto hello = [](int i) { return "{hello: {name: 'n" + std::to_string(i) + "'}}"; };
  EXPECT_EQ(times_answered(hello, "welcome"), 120);
  EXPECT_EQ(stranger().ask(hello(500)), "error:RATE_LIMITED");
  EXPECT_EQ(stranger("192.0.2.2").ask(hello(501)), "welcome");
  wait(1min);
  EXPECT_EQ(stranger().ask(hello(502)), "welcome");
}

TEST_F(AddressLimit, OnWrongTokensLetsRightOnesThrough) {
  FakePlayer& ada = named("ada");
  EXPECT_EQ(times_answered([](int) { return "{hello: {token: 'x'}}"; }, "error:BAD_TOKEN"), 60);
  EXPECT_EQ(returned(ada).news(), "welcome");
}

TEST_F(AddressLimit, OnWrongCodesDoesNotGiveARightOneAway) {
  FakePlayer& host = greeted();
  FakePlayer& guesser = greeted();
  host.say("{challenge: {}}");
  for (int i = 0; i < 60; ++i)
    ASSERT_EQ(guesser.ask("{join: {code: 'AAAAAA'}}"), "error:NOT_FOUND");
  const std::string right = "{join: {code: '" + host.code() + "'}}";
  EXPECT_EQ(guesser.ask(right), "error:RATE_LIMITED");
  wait(2s);
  EXPECT_EQ(guesser.ask(right), "match_found");
}

TEST(AddressLimits, ForgetAnAddressThatHasNothingToRemember) {
  server::Metrics metrics;
  server::AddressLimits limits{1, metrics};
  const server::Claim held = limits.claim({"a"}, server::Holding::connection, {});
  limits.spend({"b"}, server::Allowance::wrong_code, {});
  EXPECT_FALSE(limits.claim({"a"}, server::Holding::connection, Instant{} + 1h));
  EXPECT_EQ(limits.addresses(), 1);
  EXPECT_TRUE(limits.claim({"a", true}, server::Holding::connection, Instant{} + 1h));
}

TEST(Announcement, IsEncodedOnceForEachFormHoweverManyGetIt) {
  const server::Announcement announcement = server::say::pong(1);
  for (const wire::Form form : {wire::Form::binary, wire::Form::json}) {
    const std::string_view first = announcement.encoded(form);
    EXPECT_EQ(static_cast<const void*>(announcement.encoded(form).data()), first.data());
  }
}

}  // namespace
}  // namespace tilebout::testing
