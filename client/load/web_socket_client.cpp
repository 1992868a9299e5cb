#include "client/load/web_socket_client.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <charconv>

#include "client/core/failure.hpp"
#include "client/core/guest_files.hpp"
#include "client/core/random_bytes.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::load {
namespace {

constexpr std::size_t key_bytes = 16;
constexpr std::size_t max_control_bytes = 125;
constexpr std::size_t max_frame_header_bytes = 14;

std::string base64(std::string_view bytes) {
  std::string text(2 * bytes.size() + 4, '\0');
  text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                              reinterpret_cast<const unsigned char*>(bytes.data()),
                              static_cast<int>(bytes.size())));
  return text;
}

std::string accept_for(const std::string& key) {
  const std::string salted = key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  std::string digest(SHA_DIGEST_LENGTH, '\0');
  SHA1(reinterpret_cast<const unsigned char*>(salted.data()), salted.size(),
       reinterpret_cast<unsigned char*>(digest.data()));
  return base64(digest);
}

// Drawn in bulk, since a call into OpenSSL for each would cost more than the rest of a move.
wire::Mask fresh_mask() {
  thread_local std::string pool;
  wire::Mask mask{};
  if (pool.empty()) pool = client::random_bytes(1'024 * mask.size());
  pool.resize(pool.size() - pool.copy(mask.data(), mask.size(), pool.size() - mask.size()));
  return mask;
}

// `name` is in lower case. Empty if the head has no such field.
std::string_view field_in(std::string_view head, const std::string& name) {
  const std::size_t at = wire::lower_case(head).find("\r\n" + name + ":");
  if (at == std::string::npos) return {};
  head.remove_prefix(at + name.size() + 3);
  return wire::trimmed(head.substr(0, head.find("\r\n")));
}

void check_upgrade(std::string_view head, const std::string& key) {
  const auto require = [](bool holds, std::string_view field) {
    if (!holds) throw client::Failure{fmt::format("the server's upgrade has a wrong {}", field)};
  };
  require(wire::lower_case(field_in(head, "upgrade")) == "websocket", "Upgrade");
  require(wire::lower_case(field_in(head, "connection")).find("upgrade") != std::string::npos,
          "Connection");
  require(field_in(head, "sec-websocket-accept") == accept_for(key), "Sec-WebSocket-Accept");
  require(field_in(head, "sec-websocket-extensions").empty(), "Sec-WebSocket-Extensions");
  require(field_in(head, "sec-websocket-protocol").empty(), "Sec-WebSocket-Protocol");
}

std::string invitation_field_for(const client::Address& server) {
  const std::string code = client::load_invitation(server);
  return code.empty() ? "" : "Tilebout-Invitation: " + code + "\r\n";
}

}  // namespace

WebSocketClient::WebSocketClient(const client::Address& server, wire::Opcode kind)
    : kind_(kind),
      key_(base64(client::random_bytes(key_bytes))),
      unsent_(fmt::format(
          "GET {}/ws HTTP/1.1\r\nHost: {}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
          "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {}\r\n{}\r\n",
          server.prefix, server.authority(), key_, invitation_field_for(server))),
      request_left_(unsent_.size()) {}

void WebSocketClient::send(std::string_view message) { add_frame(kind_, message); }

void WebSocketClient::close() { close_with(CloseCode::normal); }

void WebSocketClient::receive(std::string_view bytes, const Hear& hear) {
  if (!unfinished_.empty()) bytes = unfinished_.append(bytes);
  if (!upgraded_) take_upgrade(bytes);
  while (const auto frame = upgraded_ ? wire::take_frame(bytes) : std::nullopt) take(*frame, hear);
  unfinished_ = std::string{bytes};
  if (unfinished_.size() > max_message_bytes + max_frame_header_bytes) {
    fail(CloseCode::too_big, "a message is over 1 MiB");
  }
}

std::string_view WebSocketClient::ready() const {
  return std::string_view{unsent_}.substr(0, upgraded_ ? unsent_.size() : request_left_);
}

void WebSocketClient::written(std::size_t size) {
  unsent_.erase(0, size);
  if (!upgraded_) request_left_ -= size;
}

void WebSocketClient::take_upgrade(std::string_view& bytes) {
  const std::size_t head_end = bytes.find("\r\n\r\n");
  if (head_end == std::string_view::npos) return;
  unsigned status = 0;
  const std::string_view rest = bytes.substr(std::min(bytes.find(' '), head_end) + 1);
  std::from_chars(rest.data(), rest.data() + rest.size(), status);
  if (status != 101) {
    throw client::Failure{client::cause_of_refusal(status, bytes.substr(head_end + 4))};
  }
  check_upgrade(bytes.substr(0, head_end), key_);
  bytes.remove_prefix(head_end + 4);
  upgraded_ = true;
}

void WebSocketClient::take(const wire::Frame& frame, const Hear& hear) {
  if (!frame.mask.empty() || frame.extended) {
    fail(CloseCode::protocol_error, "a frame is masked, or has a reserved bit set");
  }
  if (frame.opcode >= wire::Opcode::close &&
      (!frame.last || frame.payload.size() > max_control_bytes)) {
    fail(CloseCode::protocol_error, "a control frame is in fragments, or is too long");
  }
  switch (frame.opcode) {
    case wire::Opcode::continuation:
    case wire::Opcode::text:
    case wire::Opcode::binary: return take_data(frame, hear);
    case wire::Opcode::ping: return add_frame(wire::Opcode::pong, frame.payload);
    case wire::Opcode::pong: return;
    case wire::Opcode::close:
      if (frame.payload.size() == 1) fail(CloseCode::protocol_error, "a close code is cut short");
      add_frame(wire::Opcode::close, frame.payload.substr(0, 2));
      closing_ = true;
      throw client::Failure{"the server closed the connection"};
  }
  fail(CloseCode::protocol_error, "a frame has an unknown opcode");
}

void WebSocketClient::take_data(const wire::Frame& frame, const Hear& hear) {
  const bool continues = frame.opcode == wire::Opcode::continuation;
  if (continues != std::exchange(in_fragments_, !frame.last)) {
    fail(CloseCode::protocol_error, "a message's fragments are out of order");
  }
  if (!continues && frame.opcode != kind_) {
    fail(CloseCode::unsupported_data, "a message is in the other form");
  }
  const std::string_view message =
      continues || !frame.last ? fragments_.append(frame.payload) : frame.payload;
  if (message.size() > max_message_bytes) fail(CloseCode::too_big, "a message is over 1 MiB");
  if (!frame.last) return;
  if (kind_ == wire::Opcode::text && !wire::is_utf8(message)) {
    fail(CloseCode::invalid_text, "a text message is not UTF-8");
  }
  hear(message);
  fragments_.clear();
}

void WebSocketClient::add_frame(wire::Opcode opcode, std::string_view payload) {
  if (!closing_) wire::append_masked_frame(opcode, payload, fresh_mask(), unsent_);
}

void WebSocketClient::close_with(CloseCode code) {
  const auto number = static_cast<unsigned>(code);
  add_frame(wire::Opcode::close,
            std::string{static_cast<char>(number >> 8), static_cast<char>(number & 0xff)});
  closing_ = true;
}

void WebSocketClient::fail(CloseCode code, const std::string& cause) {
  close_with(code);
  throw client::Failure{cause};
}

}  // namespace tilebout::load
