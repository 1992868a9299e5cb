// Clients that ask for much, and perhaps do not read it, beside those who play.

#include "server/store/postgres.hpp"
#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/services.hpp"

namespace tilebout::testing {
namespace {

class Unread : public EndToEnd {
 protected:
  static constexpr const char* heavy = "127.0.1.1";

  [[nodiscard]] double hits() const {
    return metric(R"(tilebout_limit_hits_total{limit="unread_answers"})");
  }

  // Its replay is far more than a socket holds. Returns the request for that.
  std::string long_match() {
    RemotePlayer& binary = greeted("{}", {wire::Form::binary});
    auto [first, second] =
        started(binary, greeted("{}", {wire::Form::binary}),
                "{mode: 1, boardSize: 8, targetTile: 131072, idleLimitMs: 600000}");
    hang_up(second);
    while (first.position().seq < 12'000) {
      for (int i = 0; i < 400; ++i) first.move(all_directions.at(std::array{0, 2, 1, 3}.at(i % 4)));
      first.say("{resync: {}}");
      first.await("snapshot");
    }
    first.say("{resign: {}}");
    first.await("match_ended");
    return "GET /api/v1/matches/" + first.match_id() + " HTTP/1.1\r\n\r\n";
  }
};

TEST_F(Unread, DownloadsGiveWayAndEveryReaderStillGetsAWholeOne) {
  start();
  const std::string request = long_match();
  const std::string whole = answer_to(port, request).body;
  ASSERT_GE(parsed<v1::Replay>(whole).moves_size(), 12'000);

  std::list<Socket> deaf;
  for (int i = 0; i < 150; ++i) deaf.emplace_back(port, heavy).write(request);
  wait_until("the limit on unread answers", [&] { return hits() > 0; });
  EXPECT_TRUE(answer_to(port, request, "127.0.2.1").body == whole);
  EXPECT_TRUE(answer_to(port, request, heavy).body == whole) << "a neighbour of the script";
  EXPECT_EQ(greeted("{name: 'ada'}", {.from = heavy}).ask("{ping: {}}"), "pong");
}

TEST_F(Unread, SnapshotsOfOneAddressAreBoundedOverAllItsConnections) {
  start();
  auto [first, second] = started("{mode: 1, boardSize: 8, idleLimitMs: 600000}");
  std::string requests;
  for (int i = 0; i < 400; ++i) requests += frame(Opcode::text, "{resync: {}}");
  for (int i = 0; i < 200 && hits() == 0; ++i) {
    RemotePlayer& deaf = greeted("{}", {.from = heavy, .receive_buffer = 4096});
    deaf.say("{watch: {matchId: '" + first.match_id() + "'}}");
    deaf.socket().write(requests);
  }
  wait_until("the limit on unread answers", [&] { return hits() > 0; });
  first.move_and_wait();
  second.await("delta");
}

class StuckQueries : public EndToEnd {
 protected:
  StuckQueries() { database_url = postgres.url(); }

  Postgres postgres;
};

TEST_F(StuckQueries, HoldUpNoLoginAndAreDroppedWithTheirClients) {
  start({"--max-per-address", "10"});
  const RemotePlayer& ada = named("ada");
  server::postgres::Connection locker{database(), 10s};
  server::postgres::Connection observer{database(), 10s};
  locker.run("BEGIN");
  locker.run("LOCK TABLE played");
  locker.integer("SELECT 1");

  std::list<Socket> askers;
  for (const char* address : {"127.0.1.1", "127.0.1.2"}) {
    for (int i = 0; i < 20; ++i) {
      askers.emplace_back(port, address).write("GET /api/v1/players/ada HTTP/1.1\r\n\r\n");
    }
  }
  wait_until("both query threads to be stuck", [&] {
    return observer.integer("SELECT count(*) FROM pg_locks WHERE NOT granted") >= 2;
  });
  returned(ada);

  // Each would keep its thread for five seconds, and its place among the address's connections.
  askers.clear();
  wait_until("room for all twenty again", [&] {
    std::list<Socket> again;
    for (int i = 0; i < 19; ++i) again.emplace_back(port, "127.0.1.1");
    return answer_to(port, "GET /healthz HTTP/1.1\r\n\r\n", "127.0.1.1").status == 200;
  });
}

}  // namespace
}  // namespace tilebout::testing
