#include "client/load/web_socket_client.hpp"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <set>

#include "tests/support/messages.hpp"

namespace tilebout::testing {
namespace {

using namespace std::string_literals;

class LoadWebSocket : public ::testing::Test {
 protected:
  static std::string key_of(const load::WebSocketClient& client) {
    const std::string_view field = "Sec-WebSocket-Key: ";
    return std::string{client.ready().substr(client.ready().find(field) + field.size(), 24)};
  }

  // Takes the request, and gives a good answer to it but for its last line end.
  std::string answer() {
    const std::string salted = key_of(socket) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    socket.written(socket.ready().size());
    std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
    SHA1(reinterpret_cast<const unsigned char*>(salted.data()), salted.size(), digest.data());
    std::array<unsigned char, 29> accept{};
    EVP_EncodeBlock(accept.data(), digest.data(), digest.size());
    return "HTTP/1.1 101 OK\r\nupgrade: WebSocket\r\nCONNECTION: upgrade\r\nSec-WebSocket-Accept:" +
           std::string{accept.begin(), accept.end() - 1} + " \r\n";
  }

  // A byte at a time. Returns the cause of a failure.
  std::string feed(const std::string& bytes) {
    return failure_of([&] {
      for (const char byte : bytes) {
        socket.receive({&byte, 1}, [&](std::string_view message) { heard.emplace_back(message); });
      }
    });
  }

  // Each frame that is ready, as its opcode and its payload.
  std::vector<std::string> sent() {
    std::vector<std::string> frames;
    std::string_view bytes = socket.ready();
    while (const auto frame = wire::take_frame(bytes)) {
      masks.emplace(frame->mask);
      std::string& text =
          frames.emplace_back(std::to_string(static_cast<int>(frame->opcode)) + ":");
      for (std::size_t i = 0; i < frame->payload.size(); ++i) {
        text += static_cast<char>(frame->payload[i] ^ frame->mask.at(i % 4));
      }
    }
    socket.written(socket.ready().size());
    return frames;
  }

  void start_afresh() { socket = {{}, wire::Opcode::text}; }

  load::WebSocketClient socket{{}, wire::Opcode::text};
  std::vector<std::string> heard;
  std::set<std::string> masks;
};

TEST_F(LoadWebSocket, HasAKeyOfItsOwnAndAMaskForEachFrame) {
  EXPECT_NE(key_of(socket), key_of({{}, wire::Opcode::text}));
  for (int i = 0; i < 2'000; ++i) socket.send("hello");
  const std::string head = answer();
  EXPECT_EQ(socket.ready(), "") << "messages wait for the upgrade";
  feed(head + "\r\n");
  EXPECT_EQ(sent(), std::vector(2'000, "1:hello"s));
  EXPECT_GT(masks.size(), 1'990);
}

TEST_F(LoadWebSocket, RefusesAnUpgradeThatDoesNotAnswerItsRequest) {
  const std::string for_another_key = answer();
  start_afresh();
  EXPECT_THAT(feed(for_another_key + "\r\n"), HasSubstr("Sec-WebSocket-Accept"));
  start_afresh();
  EXPECT_THAT(feed(answer() + "Sec-WebSocket-Extensions: x\r\n\r\n"), HasSubstr("Extensions"));
}

TEST_F(LoadWebSocket, JoinsFragmentsAndAnswersAPingBetweenThemAndAClose) {
  EXPECT_EQ(feed(answer() + "\r\n\x01\x02M\xc3\x89\x01?\x8a\x00\x00\x00\x80\x02\xbcl\x81\x01!"s),
            "nothing thrown");
  EXPECT_THAT(heard, ElementsAre("Mül", "!"));
  EXPECT_THAT(feed("\x88\x03\x03\xe9x"), HasSubstr("the server closed"));
  socket.send("too late");
  socket.close();
  EXPECT_THAT(sent(), ElementsAre("10:?", "8:\x03\xe9"));
}

TEST_F(LoadWebSocket, ClosesWithTheRightCodeOnAFrameThatIsNotAllowed) {
  for (const auto& [frames, code] :
       std::vector<std::pair<std::string, std::string>>{{"\x81\x80mask", "\x03\xea"},
                                                        {"\xc1\x01x", "\x03\xea"},
                                                        {"\x83\x01x", "\x03\xea"},
                                                        {"\x09\x01x", "\x03\xea"},
                                                        {"\x80\x01x", "\x03\xea"},
                                                        {"\x01\x01x\x81\x01x", "\x03\xea"},
                                                        {"\x82\x01x", "\x03\xeb"},
                                                        {"\x81\x01\xff", "\x03\xef"}}) {
    start_afresh();
    EXPECT_NE(feed(answer() + "\r\n" + frames), "nothing thrown");
    EXPECT_THAT(sent(), ElementsAre("8:" + code));
  }
  EXPECT_THAT(heard, IsEmpty());
}

}  // namespace
}  // namespace tilebout::testing
