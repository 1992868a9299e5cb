// What RFC 9110, 9112 and 6455 ask of the server.

#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {
namespace {

class Http : public EndToEnd {
 protected:
  static int close_code_of(RemotePlayer& player) {
    for (;;) {
      const auto [opcode, payload] = player.next_frame();
      if (opcode != Opcode::close) continue;
      return static_cast<unsigned char>(payload.at(0)) << 8 |
             static_cast<unsigned char>(payload.at(1));
    }
  }
};

TEST_F(Http, DatesEveryAnswer) {
  start();
  const auto dated = ::testing::ContainsRegex(
      "\r\nDate: [A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} 2[0-9]{3} [0-9:]{8} GMT\r\n");
  for (const char* target : {"/", "/nothing", "/api/v1/live"}) {
    EXPECT_THAT(get(port, target).head, dated);
  }
  EXPECT_THAT(answer_to(port, "nonsense\r\n\r\n").head, dated);
  const Socket upgraded{port};
  upgraded.write(upgrade_request());
  EXPECT_THAT(upgraded.read_through("\r\n\r\n"), ::testing::AllOf(HasSubstr(" 101 "), dated));
}

TEST_F(Http, NamesTheUpgradeThatItRequires) {
  start();
  const HttpAnswer answer = answer_to(port, "GET /ws HTTP/1.1\r\n\r\n");
  EXPECT_EQ(answer.status, 426);
  EXPECT_THAT(answer.head, HasSubstr("Upgrade: websocket\r\n"));
  EXPECT_THAT(answer.head, HasSubstr("Connection: upgrade\r\n"));
}

TEST_F(Http, KeepsAnOldClientsConnectionOnlyIfAskedAndSaysSo) {
  start();
  const Socket socket{port};
  socket.write("GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\n\r\n");
  EXPECT_THAT(read_answer(socket).head, HasSubstr("Connection: keep-alive\r\n"));
  socket.write("GET /healthz HTTP/1.0\r\n\r\n");
  EXPECT_THAT(socket.read_to_end(), HasSubstr("Connection: close\r\n"));
}

TEST_F(Http, TakesAWholeUrlForATargetAndWhatBrowsersLeaveUnescaped) {
  start();
  EXPECT_EQ(get(port, "http://" + address() + "/api/v1/live?limit=1").status, 200);
  EXPECT_EQ(get(port, "http://" + address()).body, get(port, "/").body);
  EXPECT_EQ(get(port, "/?from=[a|b]&off=50%").status, 200);
  EXPECT_EQ(get(port, "api/v1/live").status, 400);
}

TEST_F(Http, ClosesAWebSocketWithTheCodeForItsReason) {
  start();
  RemotePlayer& wordy = greeted();
  wordy.socket().write(frame(Opcode::text, std::string(5'000, ' ')));
  EXPECT_EQ(close_code_of(wordy), 1009);
  RemotePlayer& replaced = greeted();
  RemotePlayer& last = returned(replaced);
  EXPECT_EQ(close_code_of(replaced), 1000);
  server->signal(SIGTERM);
  EXPECT_EQ(close_code_of(last), 1001);
}

TEST_F(Http, HasEveryCounterFromTheStart) {
  start();
  const std::string text = get(metrics_port, "/metrics").body;
  for (const char* series : {R"(tilebout_limit_hits_total{limit="message_size"} 0)",
                             R"(tilebout_limit_hits_total{limit="challenges"} 0)",
                             R"(tilebout_matches_ended_total{reason="target"} 0)",
                             R"(tilebout_matches_ended_total{reason="aborted"} 0)"}) {
    EXPECT_THAT(text, HasSubstr(series));
  }
}

TEST_F(Http, WritesAReplayExactlyAsProtobufWould) {
  start();
  const Table table = started();
  play_out(table);
  const std::string target = "/api/v1/matches/" + table.first.match_id();
  const HttpAnswer answer = get(port, target);
  EXPECT_EQ(answer.body, wire::to_json(parsed<v1::Replay>(answer.body)));
  const Socket socket{port};
  socket.write("HEAD " + target + " HTTP/1.1\r\nConnection: close\r\n\r\n");
  EXPECT_THAT(socket.read_to_end(),
              ::testing::AllOf(HasSubstr("Content-Length: " + std::to_string(answer.body.size())),
                               ::testing::EndsWith("\r\n\r\n")));
}

}  // namespace
}  // namespace tilebout::testing
