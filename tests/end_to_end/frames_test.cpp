// WebSocket frames, however they come. Connections share Beast's streams, and none may notice.

#include <random>

#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {
namespace {

using SharedStreams = EndToEnd;

std::string ping_message(int id, std::size_t size = 0) {
  std::string json = R"({"ping": {"id": )" + std::to_string(id) + "}}";
  json.resize(std::max(json.size(), size), ' ');
  return json;
}

// One request, in one of the ways that frames can carry it.
std::string framed_somehow(int id, std::mt19937& random) {
  const std::string json =
      ping_message(id, std::array{0, 0, 125, 126, 256, 2'000}.at(random() % 6));
  const std::string heartbeat = frame(Opcode::pong, std::string(random() % 126, 'x'));
  switch (random() % 16) {
    case 0: return frame(Opcode::text, "", false) + frame(Opcode::continuation, json);
    case 1:
      return frame(Opcode::text, json.substr(0, 6), false) + heartbeat +
             frame(Opcode::continuation, json.substr(6));
    case 2:
    case 3: return heartbeat + frame(Opcode::text, json);
    case 4:
    case 5: return frame(Opcode::text, json) + heartbeat;
    default: return frame(Opcode::text, json);
  }
}

TEST_F(SharedStreams, GiveEachConnectionItsOwnMessagesHoweverTheyAreCutAndMixed) {
  start({"--threads", "1", "--message-rate", "0", "--max-per-address", "0"});
  std::mt19937 random{20};  // NOLINT(cert-msc*): the same cuts each time.
  RemotePlayer& witness = greeted();
  for (int round = 0; round < 12; ++round) {
    std::vector<RemotePlayer*> clients;
    std::vector<std::string> unsent(4);
    for (int client = 0; client < 4; ++client) {
      clients.push_back(&greeted());
      for (int i = 1; i <= 3; ++i) unsent[client] += framed_somehow(100 * client + i, random);
    }
    for (int left = 4; left > 0;) {
      const std::size_t client = random() % 4;
      if (unsent[client].empty()) continue;
      const std::size_t size = 1 + random() % std::array{8, 40, 4'000}.at(random() % 3);
      clients[client]->socket().write(unsent[client].substr(0, size));
      if (unsent[client].erase(0, size).empty()) --left;
      ASSERT_EQ(witness.ask(ping_message(7)), "pong");
    }
    for (int client = 0; client < 4; ++client) {
      std::string in_order;
      for (int i = 1; i <= 3; ++i) {
        ASSERT_EQ(clients[client]->next(), "pong");
        in_order += R"(.*"pong":\{"id":)" + std::to_string(100 * client + i) + "\\}";
      }
      ASSERT_THAT(clients[client]->bytes_heard(), ::testing::ContainsRegex(in_order));
    }
  }
}

TEST_F(SharedStreams, AreNotPassedOnWithWhatFollowsAWholeMessage) {
  start(Words{"--threads", "1"});
  RemotePlayer& witness = greeted();
  for (const std::string& left_over :
       {frame(Opcode::text, "", false), frame(Opcode::text, ping_message(9)).substr(0, 6),
        frame(Opcode::close, ""), frame(Opcode::continuation, ""), std::string{"\x81"}}) {
    RemotePlayer& careless = greeted();
    careless.socket().write(frame(Opcode::text, ping_message(1)) + left_over);
    for (int i = 0; i < 3; ++i) ASSERT_EQ(witness.ask(ping_message(7)), "pong");
  }
}

using EndlessInput = EndToEnd;

TEST_F(EndlessInput, OfEmptyFragmentsIsPacedThoughItIsNoMessage) {
  start({"--message-rate", "100", "--max-per-address", "256"});
  RemotePlayer& wordy = greeted();
  std::string bytes = frame(Opcode::text, "", false);
  while (bytes.size() < 400'000) bytes += frame(Opcode::continuation, "", false);
  const auto began = std::chrono::steady_clock::now();
  wordy.socket().write(bytes + frame(Opcode::continuation, ping_message(1)));
  EXPECT_EQ(wordy.next(), "pong");
  EXPECT_GE(std::chrono::steady_clock::now() - began, 1s) << "over 1,500 units, at 1,000 a second";
  EXPECT_EQ(greeted().ask(ping_message(7)), "pong");
}

TEST_F(EndlessInput, AfterACloseFrameOrABadOneIsNotRead) {
  start();
  for (const Opcode last : {Opcode::close, Opcode::continuation}) {
    const Socket& socket = greeted().socket();
    socket.write(frame(last, ""));
    int mebibytes = 0;
    while (mebibytes < 64 && socket.write(std::string(1 << 20, 'x'))) ++mebibytes;
    EXPECT_LT(mebibytes, 64);
  }
  await_metric("tilebout_connections", 0);
}

}  // namespace
}  // namespace tilebout::testing
