#pragma once

#include <boost/asio/ssl/context.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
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
  [[nodiscard]] bool is_tls() const { return tls_ != nullptr; }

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
    // Joined, or each of an HTTP header's fields would be a TLS record of its own.
    asio::buffer_copy(next_record(asio::buffer_size(buffers)), buffers);
    write_tls(copyable(std::forward<Handler>(handler)));
  }

  template <class Handler>
  [[nodiscard]] static Done copyable(Handler&& handler) {
    return [shared = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               ErrorCode error, std::size_t size) { std::move (*shared)(error, size); };
  }

 private:
  struct Tls;

  Socket& tls_socket();
  void read_tls(asio::mutable_buffer buffer, Done done);
  asio::mutable_buffer next_record(std::size_t wanted);
  void write_tls(Done done);

  Socket plain_;
  std::unique_ptr<Tls> tls_;
};

}  // namespace tilebout::server::net
