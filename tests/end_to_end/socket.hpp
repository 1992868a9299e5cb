#pragma once

#include <deque>
#include <optional>
#include <string>

#include "tests/support/script_player.hpp"

// Plain blocking sockets that share no code with the product, and can misbehave on purpose.
namespace tilebout::testing {

class Socket {
 public:
  // From any address of the loopback network, to stand for different clients. With a
  // `receive_buffer`, the kernel takes only about so many bytes that are not read.
  explicit Socket(int port, const std::string& from = "127.0.0.1",
                  std::optional<int> receive_buffer = {});
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  // False once the peer has closed.
  bool write(const std::string& bytes) const;  // NOLINT(*nodiscard)

  // Shorter only if the peer closes. Throws if it stays silent.
  std::string read(std::size_t count) const;  // NOLINT(*nodiscard)
  [[nodiscard]] std::string read_through(const std::string& mark) const;
  [[nodiscard]] std::string read_to_end() const { return read(std::string::npos); }

 private:
  int descriptor_;
};

struct HttpAnswer {
  int status = 0;
  std::string head;
  std::string body;
};

[[nodiscard]] HttpAnswer read_answer(const Socket& socket);
[[nodiscard]] HttpAnswer answer_to(int port, const std::string& request,
                                   const std::string& from = "127.0.0.1");
[[nodiscard]] HttpAnswer get(int port, const std::string& target);
[[nodiscard]] std::string upgrade_request(const std::string& more_fields = "");

// A loopback port that nothing listens on. The system gives it to nobody else until this program
// ends, so a server can stop and come back to it while other tests run.
[[nodiscard]] int reserve_port();

// Returns once something listens there.
void await_port(int port);

enum class Opcode : std::uint8_t {
  continuation = 0,
  text = 1,
  binary = 2,
  close = 8,
  ping = 9,
  pong = 10
};

[[nodiscard]] std::string frame(Opcode opcode, const std::string& payload, bool last = true);

class RemotePlayer final : public ScriptPlayer {
 public:
  struct Way {
    wire::Form form = wire::Form::json;
    std::string from = "127.0.0.1";
    std::string more_fields;
    std::optional<int> receive_buffer;
  };

  // Throws, with the status and the body, if the upgrade is refused.
  RemotePlayer(int port, const Way& way);

  void say(const std::string& json) override;

  // The gist of the next message, or "closed". Pings are answered meanwhile.
  std::string next();
  std::string ask(const std::string& json);

  // Reads up to a message whose gist begins so. Throws if the connection ends first.
  void await(const std::string& gist);

  // Makes a move, if it has one, and waits until it is answered.
  void move_and_wait();

  // The next frame of any kind, with no answer to it.
  std::pair<Opcode, std::string> next_frame();

  [[nodiscard]] const Socket& socket() const { return socket_; }

  // Every frame's payload so far.
  [[nodiscard]] const std::string& bytes_heard() const { return bytes_heard_; }

 private:
  Socket socket_;
  wire::Form form_;
  std::deque<v1::ServerMessage> unread_;
  std::string bytes_heard_;
};

}  // namespace tilebout::testing
