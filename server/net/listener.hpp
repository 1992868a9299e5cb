#pragma once

#include <memory>
#include <string>

#include "server/net/asio.hpp"
#include "server/net/site.hpp"

namespace tilebout::server::net {

// Accepts the connections of one port, and deals them out to the I/O threads.
class Listener : public std::enable_shared_from_this<Listener> {
 public:
  // Binds at once. Throws StartupError.
  Listener(EventLoop& loop, const Endpoint& endpoint, std::shared_ptr<Site> site);

  void start() { accept(); }

  // From any thread.
  void stop();

  [[nodiscard]] const std::string& url() const { return url_; }

 private:
  void accept();
  void on_accept(ErrorCode error, Socket socket);

  EventLoop& loop_;
  asio::basic_socket_acceptor<asio::ip::tcp, Executor> acceptor_;
  Timer back_off_;
  bool failing_ = false;
  std::shared_ptr<Site> site_;
  std::string url_;
};

}  // namespace tilebout::server::net
