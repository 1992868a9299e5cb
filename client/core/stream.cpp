#include "client/core/stream.hpp"

#include <boost/asio/connect.hpp>

namespace tilebout::client {

Stream::Stream(asio::io_context& io, Address address)
    : address_(std::move(address)), resolver_(io), socket_(io) {}

void Stream::connect(const std::function<void(std::optional<std::string>)>& done) {
  const auto connected = [this, done](ErrorCode error, const asio::ip::tcp::endpoint& /*which*/) {
    if (!error) socket_.set_option(asio::ip::tcp::no_delay{true}, error);
    if (error) return done(error.message());
    address_.tls ? secure(done) : done(std::nullopt);
  };
  resolver_.async_resolve(address_.host, std::to_string(address_.port),
                          [this, done, connected](ErrorCode error, const auto& endpoints) {
                            if (error) return done(error.message());
                            asio::async_connect(socket_, endpoints, connected);
                          });
}

void Stream::close() {
  ErrorCode ignored;
  resolver_.cancel();
  socket_.close(ignored);
}

void Stream::secure(const std::function<void(std::optional<std::string>)>& done) {
  ErrorCode error;
  context_.emplace(asio::ssl::context::tls_client);
  SSL_CTX_set_min_proto_version(context_->native_handle(), TLS1_2_VERSION);
  if (address_.ca_file.empty()) {
    context_->set_default_verify_paths(error);
  } else {
    context_->load_verify_file(address_.ca_file, error);
  }
  if (error) return done("no certificate can be read from " + address_.ca_file);

  tls_.emplace(socket_, *context_);
  tls_->set_verify_mode(asio::ssl::verify_peer);
  SSL* ssl = tls_->native_handle();
  const char* host = address_.host.c_str();
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host) != 1) {
    if (SSL_set1_host(ssl, host) != 1 || SSL_set_tlsext_host_name(ssl, host) != 1) {
      return done("that name cannot be checked against a certificate");
    }
  }
  tls_->async_handshake(asio::ssl::stream_base::client, [ssl, done](ErrorCode failure) {
    if (!failure) return done(std::nullopt);
    const auto verdict = SSL_get_verify_result(ssl);
    if (verdict == X509_V_OK) return done("TLS failed: " + failure.message());
    done(std::string{"its certificate is refused: "} + X509_verify_cert_error_string(verdict));
  });
}

}  // namespace tilebout::client
