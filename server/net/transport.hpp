#pragma once

#include <boost/asio/ssl/context.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/websocket/teardown.hpp>
#include <functional>
#include <memory>
#include <type_traits>

#include "server/net/asio.hpp"

namespace tilebout::server::net {

// A socket, with or without TLS, as one stream type. A plain socket is used directly. TLS is
// reached through std::function, so that it is compiled once and not for each of Beast's handlers.
class Transport {
 public:
  using executor_type = Strand;
  using Done = std::function<void(ErrorCode, std::size_t)>;

  // With no context, no TLS.
  Transport(Socket socket, std::shared_ptr<asio::ssl::context> tls);
  Transport(Transport&& other) noexcept;
  ~Transport();

  [[nodiscard]] Strand get_executor() noexcept { return socket().get_executor(); }
  [[nodiscard]] Socket& socket() { return tls_ ? tls_socket() : plain_; }

  void handshake(std::function<void(ErrorCode)> done);
  void close();

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (!tls_) return plain_.async_read_some(buffers, std::forward<Handler>(handler));
    read_tls(boost::beast::buffers_front(buffers), copyable(std::forward<Handler>(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (!tls_) return plain_.async_write_some(buffers, std::forward<Handler>(handler));
    // Joined, or a frame's header would be a TLS record of its own.
    asio::buffer_copy(next_record(asio::buffer_size(buffers)), buffers);
    write_tls(copyable(std::forward<Handler>(handler)));
  }

 private:
  struct Tls;

  template <class Handler>
  static Done copyable(Handler&& handler) {
    return [shared = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               ErrorCode error, std::size_t size) { std::move (*shared)(error, size); };
  }

  Socket& tls_socket();
  void read_tls(asio::mutable_buffer buffer, Done done);
  asio::mutable_buffer next_record(std::size_t wanted);
  void write_tls(Done done);

  Socket plain_;
  std::unique_ptr<Tls> tls_;
};

// Beast finds these two by their names.
inline void beast_close_socket(Transport& transport) { transport.close(); }

template <class Handler>
void async_teardown(boost::beast::role_type role, Transport& transport, Handler&& handler) {
  boost::beast::websocket::async_teardown(role, transport.socket(), std::forward<Handler>(handler));
}

}  // namespace tilebout::server::net
