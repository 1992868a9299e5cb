#include "server/net/tls.hpp"

#include <fmt/format.h>

#include <fstream>

#include "server/core/base/startup_error.hpp"
#include "server/net/asio.hpp"

namespace tilebout::server::net {
namespace {

// OpenSSL's own word for a missing file is "system lib".
void require_loaded(std::string_view flag, const std::string& path, ErrorCode error,
                    std::string_view wanted) {
  if (!error) return;
  const std::string cause = std::ifstream{path}
                                ? fmt::format("it must be {} ({})", wanted, error.message())
                                : std::generic_category().message(errno);
  throw StartupError{fmt::format("cannot use {} {}: {}", flag, path, cause)};
}

}  // namespace

Certificate::Certificate(std::string chain_path, std::string key_path)
    : chain_path_(std::move(chain_path)), key_path_(std::move(key_path)) {
  reload();
}

void Certificate::reload() {
  using asio::ssl::context;
  auto fresh = std::make_shared<context>(context::tls_server);
  SSL_CTX_set_min_proto_version(fresh->native_handle(), TLS1_2_VERSION);
  SSL_CTX_set_options(fresh->native_handle(), SSL_OP_NO_RENEGOTIATION);
  // Without this, an encrypted key would make OpenSSL ask at the terminal.
  fresh->set_password_callback([](std::size_t, context::password_purpose) { return ""; });

  ErrorCode error;
  fresh->use_certificate_chain_file(chain_path_, error);
  require_loaded("--tls-cert", chain_path_, error, "a certificate in PEM");
  fresh->use_private_key_file(key_path_, context::pem, error);
  require_loaded("--tls-key", key_path_, error,
                 "the certificate's key, in PEM, with no passphrase");
  if (SSL_CTX_check_private_key(fresh->native_handle()) != 1) {
    throw StartupError{fmt::format("--tls-key {} is not the key of {}", key_path_, chain_path_)};
  }
  const std::scoped_lock lock{mutex_};
  context_ = std::move(fresh);
}

std::shared_ptr<asio::ssl::context> Certificate::current() const {
  const std::scoped_lock lock{mutex_};
  return context_;
}

}  // namespace tilebout::server::net
