#include "client/core/audit.hpp"
#include "client/core/participant.hpp"
#include "client/core/token_file.hpp"
#include "client/core/wording.hpp"
#include "tests/support/matches.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

using client::Address;

TEST(Address, IsAHostAHostAndPortOrAUrl) {
  const auto read = [](const char* text) {
    const Address address = Address::parse(text);
    return (address.tls ? "tls " : "") + address.authority() + address.prefix;
  };
  EXPECT_EQ(read("Example.org"), "example.org:2048");
  EXPECT_EQ(read("example.org:81"), "example.org:81");
  EXPECT_EQ(read("::1"), "[::1]:2048");
  EXPECT_EQ(read("ws://[::1]:81/ws"), "[::1]:81");
  EXPECT_EQ(read("http://example.org/"), "example.org:80");
  EXPECT_EQ(read("WSS://example.org/games/ws?x#y"), "tls example.org:443/games");
  EXPECT_EQ(read("[fe80::1%eth0]:81"), "[fe80::1%eth0]:81");
  EXPECT_EQ(read("http://::1/a%20b|c"), "[::1]:80/a%20b|c");
  EXPECT_EQ(read("my_host:0081/100%"), "my_host:81/100%");
  for (const char* bad : {"a:", "a:99999999999", "://a", "", ":80", "a:0", "a:65536", "a:b",
                          "ftp://a", "a b", "a\r\nHost: b"}) {
    EXPECT_THAT(failure_of([&] { read(bad); }), HasSubstr("no server address")) << bad;
  }
}

TEST(TokenFile, ReadsTheSameHoweverItWasSavedAndRefusesAnotherFile) {
  const Scratch scratch;
  EXPECT_EQ(client::load_token(scratch / "none"), "");
  for (const std::string& saved :
       {std::string{"tb_1"}, std::string{"\xef\xbb\xbf\r\n tb_1 \r\n"}, as_utf16("tb_1\r\n")}) {
    EXPECT_EQ(client::load_token(scratch.write("token", saved)), "tb_1");
  }
  EXPECT_THAT(failure_of([&] { return client::load_token(scratch.write("diary", "Dear diary")); }),
              HasSubstr("no token file"));
}

// The messages of one whole match, as its first seat would get them.
std::vector<v1::ServerMessage> story_of(const Replay& replay) {
  std::vector<v1::ServerMessage> story(1);
  *story[0].mutable_match_found()->mutable_match() = info_for(replay);
  TILEBOUT_CHECK(verify(replay, [&](const Position& position, const Event* event) {
    v1::ServerMessage& message = story.emplace_back();
    if (event != nullptr)
      return wire::write_event(*event, replay.rules.mode, event->seq, *message.mutable_delta());
    *message.mutable_snapshot()->mutable_match() = info_for(replay);
    wire::write_position(position, {}, *message.mutable_snapshot());
  }));
  v1::MatchEnded& ended = *story.emplace_back().mutable_match_ended();
  ended.set_match_id(info_for(replay).id());
  *ended.mutable_result() = message_for(replay).result();
  return story;
}

TEST(Audit, PassesAnHonestServerAndNamesWhatADishonestOneChanged) {
  const Replay replay = play_match(Mode::battle, 2).replay;
  const auto verdict = [&](const std::string& entropy,
                           const std::function<void(std::vector<v1::ServerMessage>&)>& cheat) {
    std::vector<v1::ServerMessage> story = story_of(replay);
    cheat(story);
    client::Mirror mirror = *client::Mirror::open(story[0].match_found().match(), Seat::first);
    mirror.note_own_entropy(entropy);
    for (const v1::ServerMessage& message : story) EXPECT_FALSE(mirror.apply(message, {}));
    return client::fairness_of(client::audit(mirror, Address{}));
  };
  EXPECT_THAT(verdict("a", [](auto&) {}), ::testing::StartsWith("Verified"));
  EXPECT_THAT(verdict("mine", [](auto&) {}), HasSubstr("did not use your entropy"));
  EXPECT_THAT(verdict("a", [](auto& story) { story[9].mutable_delta()->set_values(0, 1024); }),
              HasSubstr("event 8 was not"));
  EXPECT_THAT(
      verdict("a",
              [](auto& story) { story[1].mutable_snapshot()->mutable_boards(1)->set_cells(0, 8); }),
      HasSubstr("snapshot after event 0"));
  EXPECT_THAT(verdict("a",
                      [](auto& story) {
                        story[0].mutable_match_found()->mutable_match()->clear_seed_commitment();
                      }),
              HasSubstr("commitment"));
}

class Participant : public ::testing::Test {
 protected:
  void hear(const client::Notice& notice) { me.handle(notice, {}); }
  void hear(const char* json) { hear(parsed<v1::ServerMessage>(json)); }

  // The kinds of what was sent since the last call.
  std::string said() {
    std::string kinds;
    for (; told < sent.size(); ++told) {
      kinds +=
          std::string{
              v1::ClientMessage::descriptor()->FindFieldByNumber(sent[told].body_case())->name()} +
          " ";
    }
    return kinds;
  }

  std::vector<v1::ServerMessage> story = story_of(play_match(Mode::race, 1).replay);
  std::vector<v1::ClientMessage> sent;
  std::size_t told = 0;
  client::Participant me{[this](const v1::ClientMessage& message) { sent.push_back(message); }};
};

TEST_F(Participant, AsksOnceWelcomedAndAgainAfterAReconnection) {
  me.ask(client::request::seek({}));
  EXPECT_EQ(said(), "");
  hear("{welcome: {}}");
  hear(client::Reconnecting{});
  hear("{welcome: {}}");
  EXPECT_EQ(said(), "seek seek ");
}

TEST_F(Participant, KeepsACodeThatOutlivedTheConnectionAndReplacesOneThatDidNot) {
  hear("{welcome: {}}");
  me.ask(client::request::challenge({}));
  hear("{waiting: {code: 'ABC'}}");
  for (const bool outlived : {true, false}) {
    said();
    hear(client::Reconnecting{});
    hear("{welcome: {}}");
    if (outlived) hear("{waiting: {code: 'ABC'}}");
    hear("{pong: {}}");
    EXPECT_EQ(said(), outlived ? "ping " : "ping challenge ");
  }
}

TEST_F(Participant, GivesTheSameEntropyAgainAndAsksForAResultThatItMissed) {
  hear("{welcome: {}}");
  hear(story[0]);
  hear(story[0]);
  EXPECT_EQ(said(), "ready ready ");
  EXPECT_EQ(sent[0].ready().entropy().size(), 32);
  EXPECT_EQ(sent[0].ready().entropy(), sent[1].ready().entropy());
  hear(story[1]);
  hear(client::Reconnecting{});
  me.move(Direction::left);
  hear("{welcome: {}}");
  EXPECT_EQ(said(), "watch ");
}

TEST_F(Participant, AsksOnceForASnapshotAfterAGap) {
  for (const int i : {0, 1, 2, 4, 5}) hear(story[i]);
  EXPECT_EQ(said(), "ready resync ");
  EXPECT_EQ(me.match()->position()->seq, 1);
}

constexpr const char* set_aside_end =
    "{matchEnded: {matchId: '00ff', result: {reason: 'END_REASON_ABORTED'}}}";

TEST_F(Participant, EndsAMatchThatIsSetAsideWithTheScoresThatItSaw) {
  for (int i = 0; i < 40; ++i) hear(story[i]);
  const Score score = me.match()->position()->scores.first;
  hear(set_aside_end);
  const v1::Result& result = me.match()->result().value();
  EXPECT_THAT(result.scores(), ElementsAre(score, ::testing::_));
  EXPECT_THAT(client::verdict_of(me.match()->info(), result, {}), HasSubstr("aside as damaged"));
  EXPECT_THAT(failure_of([&] { return client::audit(*me.match(), Address{}); }),
              HasSubstr("gave no seed"));
}

TEST_F(Participant, GoesOnWithItsRequestWhenAMatchThatItNeverSawIsSetAside) {
  me.ask(client::request::seek({}));
  hear("{welcome: {matchId: '00ff'}}");
  EXPECT_EQ(said(), "");
  hear(set_aside_end);
  hear(set_aside_end);
  EXPECT_EQ(said(), "seek ");
  EXPECT_EQ(me.set_aside(), "00ff");
  hear(story[0]);
  EXPECT_EQ(me.set_aside(), std::nullopt);
}

TEST_F(Participant, IsRefusedWhenTheMatchThatItAskedToWatchIsSetAside) {
  hear("{welcome: {}}");
  me.ask(client::request::watch("00ff"));
  hear(set_aside_end);
  EXPECT_THAT(me.refusal().value().message(), HasSubstr("aside as damaged"));
  EXPECT_FALSE(me.request());
}

TEST_F(Participant, IgnoresAKindOfMessageFromALaterRelease) {
  for (const int i : {0, 1}) hear(story[i]);
  said();
  v1::ServerMessage later;
  ASSERT_TRUE(later.ParseFromString({"\xfa\x07\x00", 3}));
  hear(later);
  EXPECT_EQ(said(), "");
  EXPECT_TRUE(me.match()->in_play());
}

TEST(Wording, SaysWhoWonAndWhyWithNoControlCharacterFromTheServer) {
  v1::MatchInfo info = info_for({.rules = traits_of(Mode::race).standard});
  info.mutable_players(1)->set_name("b\x1b[2J");
  const auto verdict = [&](const std::string& fields, std::optional<Seat> you) {
    return client::verdict_of(info, parsed<v1::Result>("{scores: [0, 0], " + fields + "}"), you);
  };
  EXPECT_EQ(verdict("winner: 0, reason: 1", Seat::first), "You win: you reached 2048.");
  EXPECT_EQ(verdict("winner: 0, reason: 4", Seat::second), "You lose: you did not move in time.");
  EXPECT_EQ(verdict("winner: 1, reason: 5", {}), "b?[2J wins: ada resigned.");
  EXPECT_EQ(verdict("reason: 3", {}), "A draw: equal scores when time ran out.");
  EXPECT_EQ(verdict("reason: 5", {}), "A draw.") << "no draw has that reason, so none is made up";
  EXPECT_EQ(verdict("winner: 0, reason: 99", {}), "The match is over.");
}

}  // namespace
}  // namespace tilebout::testing
