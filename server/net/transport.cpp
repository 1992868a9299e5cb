#include "server/net/transport.hpp"

#include <boost/asio/ssl/stream.hpp>
#include <string>

namespace tilebout::server::net {

struct Transport::Tls {
  static constexpr std::size_t max_record = 16'384;

  Tls(Socket socket, std::shared_ptr<asio::ssl::context> shared_context)
      : context(std::move(shared_context)), stream(std::move(socket), *context) {}

  std::shared_ptr<asio::ssl::context> context;  // Outlives a reload.
  asio::ssl::stream<Socket> stream;
  std::string record;
};

Transport::Transport(Socket socket, std::shared_ptr<asio::ssl::context> tls)
    : plain_(std::move(socket)) {
  if (!tls) return;
  const Strand strand = plain_.get_executor();
  tls_ = std::make_unique<Tls>(std::exchange(plain_, Socket{strand}), std::move(tls));
}

Transport::Transport(Transport&& other) noexcept = default;

Transport::~Transport() = default;

void Transport::handshake(std::function<void(ErrorCode)> done) {
  if (!tls_) return done({});
  tls_->stream.async_handshake(asio::ssl::stream_base::server, std::move(done));
}

void Transport::close() {
  ErrorCode ignored;
  socket().close(ignored);
}

Socket& Transport::tls_socket() { return tls_->stream.next_layer(); }

void Transport::read_tls(asio::mutable_buffer buffer, Done done) {
  tls_->stream.async_read_some(buffer, std::move(done));
}

asio::mutable_buffer Transport::next_record(std::size_t wanted) {
  tls_->record.resize(std::min(wanted, Tls::max_record));
  return asio::buffer(tls_->record);
}

void Transport::write_tls(Done done) {
  tls_->stream.async_write_some(asio::buffer(tls_->record), std::move(done));
}

}  // namespace tilebout::server::net
