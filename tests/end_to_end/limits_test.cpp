#include <sys/resource.h>

#include <atomic>
#include <future>

#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {
namespace {

std::string repeated(const std::string& bytes, int times) {
  std::string all;
  while (times-- > 0) all += bytes;
  return all;
}

class Limits : public EndToEnd {
 protected:
  [[nodiscard]] double hits(const std::string& limit) const {
    return metric("tilebout_limit_hits_total{limit=\"" + limit + "\"}");
  }

  std::string refusal_of(const RemotePlayer::Way& way = {}) {
    return failure_of([&] { stranger(way); });
  }
};

TEST_F(Limits, OnMessageSizeAllowsFourKibibytesAndSaysWhyItClosesAtOneByteMore) {
  start();
  const Table table = started();
  RemotePlayer& player = stranger();
  const std::string ping = "{ping: {}}";
  EXPECT_EQ(player.ask(ping + std::string(4'096 - ping.size(), ' ')), "pong");
  player.socket().write(frame(Opcode::text, std::string(4'000, ' '), false) +
                        frame(Opcode::continuation, std::string(97, ' '), false));
  EXPECT_EQ(player.next(), "error:BAD_MESSAGE");
  EXPECT_THAT(player.error().message(), HasSubstr("4096"));
  EXPECT_EQ(player.next(), "closed");
  play_out(table);
}

TEST_F(Limits, OnMessageRateRefuseAndThenCloseOneFlooderAlone) {
  start({"--message-rate", "1"});
  RemotePlayer& flooder = greeted();
  flooder.socket().write(repeated(frame(Opcode::text, "{ping: {}}"), 1'200));
  flooder.await("error:RATE_LIMITED");
  flooder.await("closed");
  EXPECT_TRUE(flooder.error().closing());
  EXPECT_EQ(greeted().ask("{ping: {}}"), "pong");
}

TEST_F(Limits, OnControlFramesCloseAPingFlood) {
  start({"--handshake-timeout-ms", "60000"});
  RemotePlayer& flooder = greeted();
  flooder.socket().write(repeated(frame(Opcode::ping, ""), 2'000));
  EXPECT_EQ(flooder.next(), "error:RATE_LIMITED");
}

TEST_F(Limits, OnTimeEndASlowRequestAndAMissingHello) {
  start({"--handshake-timeout-ms", "500"});
  const Socket silent{port};
  const Socket slow{port};
  slow.write("GET /api/v1/live HTTP/1.1\r\n");
  RemotePlayer& mute = stranger();
  EXPECT_EQ(silent.read_to_end() + slow.read_to_end(), "");
  EXPECT_EQ(mute.next(), "error:OUT_OF_ORDER");
  EXPECT_EQ(mute.next(), "closed");
}

TEST_F(Limits, OnSilenceDropADeadPeerAndKeepOneThatAnswersPings) {
  start({"--handshake-timeout-ms", "2000", "--ping-interval-ms", "2000"});
  auto [dead, alive] = started();
  EXPECT_EQ(alive.next(), "presence:away");
  EXPECT_EQ(dead.next_frame().first, Opcode::ping);
  EXPECT_EQ(dead.next_frame().first, Opcode::close);
  EXPECT_EQ(alive.ask("{ping: {}}"), "pong");
}

TEST_F(Limits, OnConnectionsRefuseWithTheReasonAndFreeUpAgain) {
  start({"--max-per-address", "2", "--max-connections", "6", "--trusted-network", "127.9.0.0/16"});
  greeted();
  const RemotePlayer& second = greeted();
  EXPECT_THAT(refusal_of(),
              ::testing::ContainsRegex("429.*too many connections from your address"));
  greeted("{}", {.from = "127.0.0.2"});
  for (int i = 0; i < 2; ++i) greeted("{}", {.from = "127.9.0.1"});
  wait_until("the refused connection's place", [&] {
    return failure_of([&] { greeted("{}", {.from = "127.9.0.1"}); }) == "nothing thrown";
  });
  EXPECT_THAT(refusal_of({.from = "127.9.0.1"}), ::testing::ContainsRegex("503.*full"));
  EXPECT_THAT(run(tilebout({"bot"})).err, HasSubstr("the server is full"));
  const HttpAnswer page = answer_to(port, "GET / HTTP/1.1\r\nAccept: text/html,*/*\r\n\r\n");
  EXPECT_THAT(page.head, HasSubstr("Refresh: 5"));
  EXPECT_EQ(page.body, "Tilebout: the server is full. This page tries again by itself.\n");
  hang_up(second);
  wait_until("room", [&] { return refusal_of() == "nothing thrown"; });
}

TEST_F(Limits, OnConnectionsCountThoseThatNeverBecomeWebSockets) {
  start({"--max-per-address", "1"});
  const Socket one{port};
  const Socket two{port};
  EXPECT_EQ(get(port, "/").status, 429);
  EXPECT_EQ(hits("http_connections_per_address"), 1);
}

TEST_F(Limits, CountAForwardedAddressOnlyFromANamedProxy) {
  start({"--max-per-address", "1", "--trusted-proxy", "127.0.0.7"});
  const auto via = [](const std::string& proxy, const std::string& client) {
    return RemotePlayer::Way{.from = proxy, .more_fields = "X-Forwarded-For: " + client + "\r\n"};
  };
  greeted("{}", via("127.0.0.7", "2001:db8::1"));
  greeted("{}", via("127.0.0.7", "192.0.2.1"));
  EXPECT_THAT(refusal_of(via("127.0.0.7", "2001:db8::2")), HasSubstr("429"));
  greeted("{}", via("127.0.0.8", "192.0.2.2"));
  EXPECT_THAT(refusal_of(via("127.0.0.8", "192.0.2.3")), HasSubstr("429"));
}

TEST_F(Limits, OnHttpRequestsSayWhenToComeBackAndLetPlayersIn) {
  start();
  // Many at once, so that even a slow build outruns the refill.
  const std::array sockets{Socket{port}, Socket{port}, Socket{port}, Socket{port}};
  constexpr int at_once = 50;
  HttpAnswer answer;
  int served = 0;
  while (served < 30'000 && answer.status != 429) {
    for (const Socket& socket : sockets)
      socket.write(repeated("GET /nothing HTTP/1.1\r\n\r\n", at_once));
    for (const Socket& socket : sockets) {
      for (int i = 0; i < at_once; ++i) {
        const HttpAnswer one = read_answer(socket);
        ASSERT_TRUE(one.status == 404 || one.status == 429) << one.head;
        served += one.status == 404 ? 1 : 0;
        if (one.status == 429) answer = one;
      }
    }
  }
  EXPECT_GE(served, 3'000);
  EXPECT_THAT(answer.head, HasSubstr("Retry-After: 1"));
  greeted();
}

TEST_F(Limits, FitAClassroomWithOneBrokenProgramInIt) {
  start({"--message-rate", "100"});
  std::atomic<bool> over = false;
  auto looping = std::async(std::launch::async, [&] {
    for (int i = 0; i < 5'000 && !over; ++i) {
      RemotePlayer broken{port, {}};
      EXPECT_THAT(broken.ask("{hello: {token: 'tb_" + std::string(48, 'f') + "'}}"),
                  ::testing::AnyOf("error:BAD_TOKEN", "error:RATE_LIMITED"));
    }
  });
  wait_until("the limit on wrong tokens", [&] { return hits("wrong_tokens") > 0; });

  std::list<std::future<void>> pupils;
  for (int i = 0; i < 40; ++i) {
    pupils.push_back(std::async(std::launch::async, [this, i] {
      std::list<Socket> browser;
      for (int n = 0; n < 6; ++n) browser.emplace_back(port);
      for (int file = 0; file < 10; ++file) {
        for (const Socket& socket : browser) {
          socket.write("GET / HTTP/1.1\r\n\r\n");
          EXPECT_EQ(read_answer(socket).status, 200);
        }
      }
      RemotePlayer pupil{port, {}};
      ASSERT_EQ(pupil.ask("{hello: {name: 'pupil" + std::to_string(i) + "'}}"), "welcome");
      for (int again = 0; again < 3; ++again) {
        EXPECT_EQ(RemotePlayer(port, {}).ask("{hello: {token: '" + pupil.token() + "'}}"),
                  "welcome");
      }
    }));
  }
  for (auto& pupil : pupils) pupil.get();
  over = true;
  looping.get();
}

TEST_F(Limits, OnTheOutboxDropASpectatorWhoStopsReadingAndNobodyElse) {
  start({"--ping-interval-ms", "600000", "--handshake-timeout-ms", "600000"});
  RemotePlayer& binary = greeted("{}", {wire::Form::binary});
  auto [first, second] =
      started(binary, greeted("{}", {wire::Form::binary}),
              "{mode: 1, boardSize: 8, targetTile: 131072, idleLimitMs: 600000}");
  RemotePlayer& deaf = greeted();
  deaf.say("{watch: {matchId: '" + first.match_id() + "'}}");
  for (int round = 0; round < 300 && hits("outbox") == 0; ++round) {
    for (int i = 0; i < 200; ++i) first.move(all_directions.at(i % 4));
    first.say("{resync: {}}");
    first.await("snapshot");
    while (second.position().seq < first.position().seq) second.await("delta");
  }
  EXPECT_EQ(hits("outbox"), 1);
  await_metric("tilebout_connections", 2);
  second.move_and_wait();
}

TEST_F(Limits, NeverDropAClientThatReadsItsBurst) {
  start();
  auto [first, second] = started("{mode: 1, boardSize: 8, idleLimitMs: 600000}");
  RemotePlayer& reader = greeted();
  EXPECT_EQ(reader.ask("{watch: {matchId: '" + first.match_id() + "'}}"), "snapshot");
  // Several times the outbox, asked for before any of it is read.
  reader.socket().write(repeated(frame(Opcode::text, "{resync: {}}"), 2'500));
  for (int i = 0; i < 2'500; ++i) ASSERT_EQ(reader.next(), "snapshot");
  EXPECT_GT(reader.bytes_heard().size(), 3 * 512 * 1024);
}

TEST_F(Limits, KeepFramesWholeWhenPingsClosesAndBroadcastsOverlap) {
  start();
  RemotePlayer& player = greeted("{bot: true}");
  player.say(
      "{seek: {rules: {mode: 1, boardSize: 8, targetTile: 131072, idleLimitMs: 600000}, "
      "houseBotLevel: 1}}");
  player.await("match_found");
  player.say("{ready: {}}");
  RemotePlayer* seated = &player;
  for (int i = 0; i < 20; ++i) {
    seated->await("delta");
    seated->socket().write(repeated(frame(Opcode::ping, "are you there"), 20));
    if (i % 2 == 0) seated->socket().write(frame(Opcode::close, ""));
    RemotePlayer& next = returned(player);
    seated->await("closed");
    seated = &next;
  }
  await_metric("tilebout_connections", 1);
}

TEST_F(Limits, OfTheSystemOnDescriptorsMakeAcceptingBackOffAndResume) {
  start();
  const Table table = started();
  table.first.move_and_wait();
  const std::string open_files = "/proc/" + std::to_string(server->id()) + "/fd";
  rlimit usual{};
  ASSERT_EQ(::prlimit(server->id(), RLIMIT_NOFILE, nullptr, &usual), 0);
  const auto in_use = std::distance(std::filesystem::directory_iterator{open_files}, {});
  const rlimit tight{static_cast<rlim_t>(in_use + 3), usual.rlim_max};
  ASSERT_EQ(::prlimit(server->id(), RLIMIT_NOFILE, &tight, nullptr), 0);

  const auto began = std::chrono::steady_clock::now();
  {
    std::list<Socket> crowd;
    for (int i = 0; i < 20; ++i) crowd.emplace_back(port);
    server->line_after("cannot accept: Too many open files");
    for (int i = 0; i < 20; ++i) table.first.move_and_wait();
  }
  greeted();
  ASSERT_EQ(::prlimit(server->id(), RLIMIT_NOFILE, &usual, nullptr), 0);
  const double tries = hits("descriptors");
  EXPECT_LE(tries, 1 + (std::chrono::steady_clock::now() - began) / 100ms) << "it spins";
}

}  // namespace
}  // namespace tilebout::testing
