#include <future>

#include "proto/web_socket_frames.hpp"
#include "server/net/bot_pool.hpp"
#include "server/net/origins.hpp"
#include "server/net/outbox.hpp"
#include "server/net/route.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::server::net {
namespace {

std::string origin_of(const std::string& peer, const std::string& forwarded_for = "") {
  const Origins origins{{Network::parse("198.51.100.0/25").value()},
                        {Network::parse("10.0.0.0/8").value(), Network::parse("::1").value()}};
  const Origin origin = origins.of(parse_address(peer).value(), forwarded_for);
  return origin.address + (origin.trusted ? " trusted" : "");
}

TEST(Origins, CountAnIpv6SubscriberAsOneAddress) {
  EXPECT_EQ(origin_of("2001:db8:1:2:aaaa::1"), "2001:db8:1:2::/64");
  EXPECT_EQ(origin_of("::ffff:192.0.2.7"), "192.0.2.7");
}

TEST(Origins, TrustOnlyWhatIsInsideATrustedNetwork) {
  EXPECT_EQ(origin_of("198.51.100.127"), "198.51.100.127 trusted");
  EXPECT_EQ(origin_of("198.51.100.128"), "198.51.100.128");
}

TEST(Origins, BelieveAForwardedAddressOnlyFromAProxy) {
  EXPECT_EQ(origin_of("192.0.2.7", "198.51.100.1"), "192.0.2.7");
  EXPECT_EQ(origin_of("10.0.0.1", "198.51.100.1, 192.0.2.7"), "192.0.2.7");
  EXPECT_EQ(origin_of("::1", "192.0.2.7:4711 , 10.9.9.9"), "192.0.2.7");
  EXPECT_EQ(origin_of("::1", "[2001:db8::7]:4711"), "2001:db8::/64");
  EXPECT_EQ(origin_of("10.0.0.1", "192.0.2.7, unknown"), "10.0.0.1");
}

TEST(Origins, RefuseWhatIsNoNetwork) {
  for (const char* text :
       {"", "10.0.0.0/33", "10.0.0.0/", "10.0.0/8", "::/129", "::/-1", "example.org"}) {
    EXPECT_FALSE(Network::parse(text)) << text;
  }
}

TEST(Route, IsRefusedWithTheRightStatus) {
  const auto status_of = [](const char* target) {
    const auto route = parse_route(Target::parse(target).value_or(Target{}));
    return route ? 200 : route.error().status;
  };
  for (const char* target :
       {"/api/v1/live/", "/api/v1/live?x=[a|b]%&y=\xc3\xbc#", "/api/v1/history/a?limit=2000",
        "http://[::1]:2048/api/v1/live?limit=1", "/api/v1/live?page=&x=1",
        "/api/v1/leaderboard/RACE"}) {
    EXPECT_EQ(status_of(target), 200) << target;
  }
  for (const char* target : {"", "/api/v2/live", "/api/v1/", "/api/v1/live/1", "/api/v1/matches",
                             "/api/v1/players/a/b", "/api/v1/leaderboard/chess", "/api/v1/x/y"}) {
    EXPECT_EQ(status_of(target), 404) << target;
  }
  for (const char* target :
       {"/api/v1/live?page=x", "/api/v1/history/a?limit=2001", "/api/v1/live?limit=201",
        "/api/v1/live?limit=0", "/api/v1/players/a?page=-1", "/api/v1/leaderboard/duel?bots=maybe",
        "/api/v1/leaderboard/duel?page=p_nan_1"}) {
    EXPECT_EQ(status_of(target), 400) << target;
  }
  EXPECT_EQ(std::get<route::Player>(*parse_route(*Target::parse("/api/v1/players/a%2Db%"))).name,
            "a-b%");
}

TEST(Outbox, HoldsUpToItsLimitAndThenOnlyTheReasonForClosing) {
  Outbox outbox;
  const Announcement large = say::waiting(std::string(1'000, 'x'));
  int added = 0;
  while (!outbox.add(large, false).overflowed) ++added;
  EXPECT_EQ(added, 511);

  std::string bytes;
  ASSERT_TRUE(outbox.take(bytes));
  std::string_view rest = bytes;
  const std::string payload{wire::take_frame(rest).value().payload};
  EXPECT_TRUE(testing::parsed<v1::ServerFrame>(payload).messages(0).error().closing());
  EXPECT_EQ(rest, "");
  outbox.add(large, false);
  EXPECT_FALSE(outbox.take(bytes));
}

TEST(BotPool, StopsSearchingOnceQuestionsWaitTooLong) {
  // A position in which the search and the plain heuristic choose differently.
  Match match = start_match(traits_of(Mode::race).standard, Chance{"seed", {}});
  const auto choices = [&](bots::Strategy strategy) {
    std::set<Direction> all;
    for (int luck = 0; luck < 4; ++luck)
      all.insert(*choose(strategy, match.position, Seat::first, luck));
    return all;
  };
  while (choices(bots::Strategy::steady).size() > 1 ||
         choices(bots::Strategy::expectimax).contains(*choices(bots::Strategy::steady).begin())) {
    const MatchTime now = match.position.earliest_move(Seat::first);
    match = play(match, Seat::first, *choices(bots::Strategy::steady).begin(), now)->match;
  }

  BotPool pool{1};
  std::promise<void> both_asked;
  std::promise<Direction> answer;
  pool.ask({bots::Strategy::random, match.position, Seat::first, [&](auto) {
              both_asked.get_future().wait();
              std::this_thread::sleep_for(2 * BotPool::hurry_after);
            }});
  pool.ask({bots::Strategy::expectimax, match.position, Seat::first,
            [&](auto direction) { answer.set_value(*direction); }});
  both_asked.set_value();
  EXPECT_EQ(answer.get_future().get(), *choices(bots::Strategy::steady).begin());
}

TEST(BotPool, AnswersOthersWhileItUnpacksANetworkForLevelSix) {
  const Position position =
      start_match(traits_of(Mode::duel).standard, Chance{"seed", {}}).position;
  std::promise<void> all_asked;
  std::promise<void> master_answered;
  std::vector<std::string> order;
  BotPool pool{1};
  pool.ask({bots::Strategy::random, position, Seat::first,
            [&](auto) { all_asked.get_future().wait(); }});
  pool.ask({bots::Strategy::master, position, Seat::first, [&](auto direction) {
              order.emplace_back(direction ? "master" : "no move");
              master_answered.set_value();
            }});
  pool.ask(
      {bots::Strategy::random, position, Seat::first, [&](auto) { order.emplace_back("random"); }});
  all_asked.set_value();
  master_answered.get_future().wait();
  EXPECT_EQ(order, (std::vector<std::string>{"random", "master"}));
}

TEST(HttpFailure, AlwaysSaysWhenToTryAgainIfThatCouldHelp) {
  using server::net::failure;
  EXPECT_EQ(failure(503, server::unavailable("busy")).retry_after_ms, 1'000);
  EXPECT_EQ(failure(429, server::make_error(v1::ERROR_CODE_RATE_LIMITED, "", 7s)).retry_after_ms,
            7'000);
  EXPECT_EQ(failure(403, server::not_allowed("no")).retry_after_ms, 0);
}

}  // namespace
}  // namespace tilebout::server::net
