#include "server/net/listener.hpp"

#include <netinet/tcp.h>
#include <spdlog/spdlog.h>

#include <sstream>

#include "server/core/base/startup_error.hpp"
#include "server/net/http_connection.hpp"
#include "server/net/io_thread.hpp"

namespace tilebout::server::net {
namespace {

constexpr std::chrono::milliseconds accept_back_off{100};

// Or the kernel would take megabytes of an answer for a client that does not read.
constexpr int most_unsent_bytes = 8 << 10;

IpAddress bytes_of(const asio::ip::address& address) {
  return (address.is_v4() ? asio::ip::make_address_v6(asio::ip::v4_mapped, address.to_v4())
                          : address.to_v6())
      .to_bytes();
}

}  // namespace

Listener::Listener(EventLoop& loop, const Endpoint& endpoint, std::shared_ptr<Site> site)
    : loop_(loop),
      acceptor_(loop.next_thread().executor()),
      back_off_(acceptor_.get_executor()),
      site_(std::move(site)) {
  try {
    const asio::ip::tcp::endpoint resolved =
        *asio::ip::tcp::resolver{acceptor_.get_executor()}
             .resolve(endpoint.host, std::to_string(endpoint.port),
                      asio::ip::tcp::resolver::passive)
             .begin();
    acceptor_.open(resolved.protocol());
    acceptor_.set_option(asio::socket_base::reuse_address{true});
    acceptor_.bind(resolved);
    acceptor_.listen();
  } catch (const boost::system::system_error& error) {
    throw StartupError{fmt::format("cannot listen on {}:{}: {}", endpoint.host, endpoint.port,
                                   error.code().message())};
  }
  std::ostringstream url;
  url << (site_->certificate() ? "https://" : "http://") << acceptor_.local_endpoint();
  url_ = url.str();
}

void Listener::stop() {
  asio::post(acceptor_.get_executor(), [self = shared_from_this()] { self->acceptor_.close(); });
}

void Listener::accept() {
  acceptor_.async_accept(loop_.next_thread().executor(),
                         [self = shared_from_this()](ErrorCode error, Socket socket) {
                           self->on_accept(error, std::move(socket));
                         });
}

void Listener::on_accept(ErrorCode error, Socket socket) {
  if (!acceptor_.is_open()) return;
  if (error) {
    // Mostly no descriptors are left. The connection is still waiting, so a retry would spin.
    if (!std::exchange(failing_, true)) spdlog::warn("cannot accept: {}", error.message());
    site_->environment().context.metrics.limit_hit(Limit::descriptors);
    back_off_.expires_after(accept_back_off);
    back_off_.async_wait([self = shared_from_this()](ErrorCode /*never*/) { self->accept(); });
    return;
  }
  failing_ = false;
  accept();

  const asio::ip::tcp::endpoint peer = socket.remote_endpoint(error);
  if (!error) socket.set_option(asio::ip::tcp::no_delay{true}, error);
  if (error) return;
  const IpAddress address = bytes_of(peer.address());
  if (!site_->environment().context.limits.exempt(site_->settings().origins.of(address))) {
    ::setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent_bytes,
                 sizeof most_unsent_bytes);
  }
  if (auto admission = site_->admit(address)) {
    serve_http(std::move(socket), std::move(*admission), site_);
  }
}

}  // namespace tilebout::server::net
