#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "client/core/address.hpp"
#include "proto/web_socket_frames.hpp"

namespace tilebout::load {

// The client's side of RFC 6455, with no I/O: bytes go in, and messages and bytes come out.
class WebSocketClient {
 public:
  using Hear = std::function<void(std::string_view message)>;

  // Of a message, whole or in fragments.
  static constexpr std::size_t max_message_bytes = 1 << 20;

  // `kind` is text or binary, and is that of all messages in both directions.
  WebSocketClient(const client::Address& server, wire::Opcode kind);

  void send(std::string_view message);

  // Begins the closing handshake, unless it has begun. No message follows.
  void close();

  // Throws client::Failure when the connection is over. A close frame may then be left to write.
  void receive(std::string_view bytes, const Hear& hear);

  // What may be written now: messages wait for the server to accept the upgrade.
  [[nodiscard]] std::string_view ready() const;
  void written(std::size_t size);

  [[nodiscard]] std::size_t unsent_bytes() const { return unsent_.size(); }
  [[nodiscard]] bool upgraded() const { return upgraded_; }

 private:
  enum class CloseCode : std::uint16_t {
    normal = 1000,
    protocol_error = 1002,
    unsupported_data = 1003,
    invalid_text = 1007,
    too_big = 1009,
  };

  void take_upgrade(std::string_view& bytes);
  void take(const wire::Frame& frame, const Hear& hear);
  void take_data(const wire::Frame& frame, const Hear& hear);
  void add_frame(wire::Opcode opcode, std::string_view payload);
  void close_with(CloseCode code);
  [[noreturn]] void fail(CloseCode code, const std::string& cause);

  wire::Opcode kind_;
  bool upgraded_ = false;
  bool closing_ = false;
  bool in_fragments_ = false;
  std::string key_;
  std::string unsent_;
  std::size_t request_left_;  // Of `unsent_`.
  std::string unfinished_;    // A frame, or the answer to the upgrade.
  std::string fragments_;
};

}  // namespace tilebout::load
