#include "client/load/connection.hpp"

#include <fmt/format.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <csignal>
#include <cstring>
#include <system_error>

#include "client/core/failure.hpp"

namespace tilebout::load {
namespace {

using client::Failure;
using wire::Opcode;

constexpr const char* hung_up = "the server closed the connection";

std::string errno_text() { return std::generic_category().message(errno); }

std::shared_ptr<SSL_CTX> tls_context_for(const client::Address& address) {
  std::shared_ptr<SSL_CTX> context{SSL_CTX_new(TLS_client_method()), SSL_CTX_free};
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
  SSL_CTX_set_mode(context.get(), SSL_MODE_ENABLE_PARTIAL_WRITE |
                                      SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER |
                                      SSL_MODE_RELEASE_BUFFERS);
  if (address.ca_file.empty()) {
    SSL_CTX_set_default_verify_paths(context.get());
  } else if (SSL_CTX_load_verify_file(context.get(), address.ca_file.c_str()) != 1) {
    throw Failure{"cannot read a certificate from " + address.ca_file};
  }
  return context;
}

// Of a host's addresses, the first that takes a connection.
void find_socket_address(const client::Address& address, Destination& destination) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  const int status =
      ::getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &first);
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> found{first, ::freeaddrinfo};
  std::string cause = ::gai_strerror(status);
  for (const addrinfo* one = first; one != nullptr; one = one->ai_next) {
    const client::Descriptor probe{::socket(one->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    const timeval patience{10};
    ::setsockopt(probe.number(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    if (::connect(probe.number(), one->ai_addr, one->ai_addrlen) == 0) {
      std::memcpy(&destination.socket_address, one->ai_addr, one->ai_addrlen);
      destination.socket_address_size = one->ai_addrlen;
      return;
    }
    cause = errno == EINPROGRESS ? "no answer" : errno_text();
  }
  throw Failure{fmt::format("cannot reach {}: {}", address.authority(), cause)};
}

}  // namespace

Destination::Destination(client::Address address, wire::Form message_form)
    : server(std::move(address)),
      form(message_form),
      tls(server.tls ? tls_context_for(server) : nullptr) {
  // OpenSSL writes without MSG_NOSIGNAL, and a close frame may go to a server that has gone.
  if (tls) static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  find_socket_address(server, *this);
}

Connection::Connection(const Destination& destination)
    : socket_(::socket(destination.socket_address.ss_family,
                       SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)),
      web_socket_(destination.server,
                  destination.form == wire::Form::json ? Opcode::text : Opcode::binary) {
  const int yes = 1;
  ::setsockopt(descriptor(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  if (::connect(descriptor(), reinterpret_cast<const sockaddr*>(&destination.socket_address),
                destination.socket_address_size) != 0 &&
      errno != EINPROGRESS) {
    throw Failure{errno_text()};
  }
  if (!destination.tls) return;
  tls_.reset(SSL_new(destination.tls.get()), SSL_free);
  SSL_set_fd(tls_.get(), descriptor());
  SSL_set_tlsext_host_name(tls_.get(), destination.server.host.c_str());
  SSL_set1_host(tls_.get(), destination.server.host.c_str());
  SSL_set_connect_state(tls_.get());
}

// NOLINTNEXTLINE(bugprone-exception-escape): only if memory or random bytes have run out.
Connection::~Connection() {
  if (!web_socket_.upgraded() || !trouble_.empty()) return;
  web_socket_.close();
  flush();
}

void Connection::send(std::string_view message) {
  web_socket_.send(message);
  if (web_socket_.upgraded()) flush();
}

void Connection::pump(bool peer_has_closed, std::span<char> scratch,
                      const std::function<void(std::string_view)>& hear) {
  flush();
  while (const std::size_t size = read_some(scratch)) {
    web_socket_.receive({scratch.data(), size}, hear);
    // A short read has emptied a plain socket, and asking again would be a third of the work.
    if (size < scratch.size() && !tls_ && !peer_has_closed) break;
  }
  flush();
  if (web_socket_.unsent_bytes() > max_unsent_bytes) throw Failure{"the server is not reading"};
  if (!trouble_.empty()) throw Failure{trouble_};
}

void Connection::flush() {
  while (!web_socket_.ready().empty()) {
    const std::size_t sent = write_some(web_socket_.ready());
    if (sent == 0) return;
    web_socket_.written(sent);
  }
}

std::size_t Connection::write_some(std::string_view bytes) {
  if (tls_) return after_tls(SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size())));
  return after_socket(::send(descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

std::size_t Connection::read_some(std::span<char> room) {
  if (tls_) return after_tls(SSL_read(tls_.get(), room.data(), static_cast<int>(room.size())));
  return after_socket(::recv(descriptor(), room.data(), room.size(), 0));
}

std::size_t Connection::after_socket(ssize_t result) {
  if (result > 0) return result;
  if (trouble_.empty() && (result == 0 || errno != EAGAIN)) {
    trouble_ = result == 0 ? hung_up : errno_text();
  }
  return 0;
}

std::size_t Connection::after_tls(int result) {
  if (result > 0) return result;
  const int error = SSL_get_error(tls_.get(), result);
  if (error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE) return 0;
  if (error == SSL_ERROR_SYSCALL && errno != 0) return after_socket(-1);
  ERR_clear_error();
  const long verdict = SSL_get_verify_result(tls_.get());
  if (verdict != X509_V_OK) {
    trouble_ =
        fmt::format("its certificate is refused: {}", X509_verify_cert_error_string(verdict));
  } else {
    trouble_ = web_socket_.upgraded() ? hung_up : "the TLS handshake failed";
  }
  return 0;
}

}  // namespace tilebout::load
