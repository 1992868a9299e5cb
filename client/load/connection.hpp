#pragma once

#include <sys/socket.h>

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "client/core/address.hpp"
#include "client/core/descriptor.hpp"
#include "client/load/web_socket_client.hpp"
#include "proto/codec.hpp"

struct ssl_st;
struct ssl_ctx_st;

namespace tilebout::load {

// What all connections to one server share, worked out once.
struct Destination {
  // Throws client::Failure.
  Destination(client::Address address, wire::Form message_form);

  client::Address server;
  wire::Form form;
  sockaddr_storage socket_address{};
  socklen_t socket_address_size = 0;
  std::shared_ptr<ssl_ctx_st> tls;
};

// A WebSocket that never blocks, for an edge-triggered epoll loop.
class Connection {
 public:
  static constexpr std::size_t max_unsent_bytes = 1 << 20;

  // `destination` outlives this. Throws client::Failure.
  explicit Connection(const Destination& destination);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // Writes a close frame if the socket has room, and does not wait for the answer.
  ~Connection();

  [[nodiscard]] int descriptor() const { return socket_.number(); }

  // Any trouble shows in the next `pump`.
  void send(std::string_view message);

  // Reads, with `scratch` for room, and writes what the socket allows. Throws client::Failure when
  // the connection is lost.
  void pump(bool peer_has_closed, std::span<char> scratch,
            const std::function<void(std::string_view message)>& hear);

 private:
  void flush();
  std::size_t write_some(std::string_view bytes);
  std::size_t read_some(std::span<char> room);
  std::size_t after_tls(int result);
  std::size_t after_socket(ssize_t result);

  client::Descriptor socket_;
  std::shared_ptr<ssl_st> tls_;
  WebSocketClient web_socket_;
  std::string trouble_;
};

}  // namespace tilebout::load
