#pragma once

#include <boost/beast/core/buffers_prefix.hpp>
#include <functional>
#include <memory>
#include <string>

#include "server/net/io_done.hpp"
#include "server/net/socket_io.hpp"

namespace tilebout::server::net {

// The socket of an HTTP connection, with or without TLS, as one stream type. A plain socket is used
// directly. TLS takes its handlers as IoDone, so that it is compiled once and not for each of them.
class Transport {
 public:
  using executor_type = Executor;

  // The socket is the caller's to close.
  struct Released {
    int socket;
    std::unique_ptr<TlsSession> tls;
  };

  // With no context, no TLS.
  Transport(Socket socket, std::shared_ptr<asio::ssl::context> tls);

  [[nodiscard]] Executor get_executor() noexcept { return socket_.get_executor(); }
  [[nodiscard]] Socket& socket() { return socket_; }
  [[nodiscard]] bool is_tls() const { return tls_ != nullptr; }

  void handshake(std::function<void(ErrorCode)> done);
  void close();

  // Nothing may be under way. The socket is -1 if it has been closed.
  [[nodiscard]] Released release();

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (!tls_) return socket_.async_read_some(buffers, std::forward<Handler>(handler));
    read_tls(boost::beast::buffers_front(buffers), std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (!tls_) return socket_.async_write_some(buffers, std::forward<Handler>(handler));
    // Joined, or each of an HTTP header's fields would be a TLS record of its own.
    record_.resize(std::min(asio::buffer_size(buffers), max_record));
    asio::buffer_copy(asio::buffer(record_), buffers);
    write_tls(std::forward<Handler>(handler));
  }

 private:
  static constexpr std::size_t max_record = 16'384;

  using Operation = std::function<Attempt()>;

  void read_tls(asio::mutable_buffer room, IoDone done);
  void write_tls(IoDone done);
  void start(Operation operation, IoDone done);
  void await(Socket::wait_type event, Operation operation, IoDone done);
  [[nodiscard]] Attempt attempt(const Operation& operation) const;

  Socket socket_;
  std::unique_ptr<TlsSession> tls_;
  std::string record_;  // Empty except during a write over TLS.
};

}  // namespace tilebout::server::net
