#include "client/load/connection.hpp"

#include <fmt/format.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <charconv>
#include <cstring>
#include <system_error>

#include "client/core/failure.hpp"
#include "client/core/wording.hpp"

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

Destination::Destination(const client::Address& address, wire::Form message_form)
    : host(address.host),
      form(message_form),
      tls(address.tls ? tls_context_for(address) : nullptr),
      upgrade_request(fmt::format(
          "GET {}/ws HTTP/1.1\r\nHost: {}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
          "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGlsZWJvdXQtbG9hZC4uLg==\r\n\r\n",
          address.prefix, address.authority())) {
  find_socket_address(address, *this);
}

Connection::Connection(const Destination& destination)
    : socket_(::socket(destination.socket_address.ss_family,
                       SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)),
      opcode_(destination.form == wire::Form::json ? Opcode::text : Opcode::binary),
      request_left_(destination.upgrade_request.size()),
      unsent_(destination.upgrade_request) {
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
  SSL_set_tlsext_host_name(tls_.get(), destination.host.c_str());
  SSL_set1_host(tls_.get(), destination.host.c_str());
  SSL_set_connect_state(tls_.get());
}

void Connection::send(std::string_view message) {
  append_frame(opcode_, message, true, unsent_);
  if (upgraded_) flush();
}

void Connection::pump(bool peer_has_closed, std::span<char> scratch,
                      const std::function<void(std::string_view)>& hear) {
  flush();
  while (const std::size_t size = read_some(scratch)) {
    std::string_view bytes{scratch.data(), size};
    if (!unfinished_.empty()) bytes = unfinished_.append(bytes);
    if (!upgraded_) take_upgrade(bytes);
    if (upgraded_) take_frames(bytes, hear);
    unfinished_ = std::string{bytes};
    if (unfinished_.size() > max_pending_bytes) throw Failure{"a message is over 1 MiB"};
    // A short read has emptied a plain socket, and asking again would be a third of the work.
    if (size < scratch.size() && !tls_ && !peer_has_closed) break;
  }
  flush();
  if (unsent_.size() > max_pending_bytes) throw Failure{"the server is not reading"};
  if (!trouble_.empty()) throw Failure{trouble_};
}

void Connection::flush() {
  while (const std::size_t ready = upgraded_ ? unsent_.size() : request_left_) {
    const std::size_t sent = write_some({unsent_.data(), ready});
    if (sent == 0) return;
    unsent_.erase(0, sent);
    if (!upgraded_) request_left_ -= sent;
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
  ERR_clear_error();
  const long verdict = SSL_get_verify_result(tls_.get());
  if (verdict != X509_V_OK) {
    trouble_ =
        fmt::format("its certificate is refused: {}", X509_verify_cert_error_string(verdict));
  } else {
    trouble_ = upgraded_ ? hung_up : "the TLS handshake failed";
  }
  return 0;
}

void Connection::take_upgrade(std::string_view& bytes) {
  const std::size_t head_end = bytes.find("\r\n\r\n");
  if (head_end == std::string_view::npos) return;
  unsigned status = 0;
  const std::string_view rest = bytes.substr(std::min(bytes.find(' '), head_end) + 1);
  std::from_chars(rest.data(), rest.data() + rest.size(), status);
  if (status != 101) throw Failure{client::cause_of_refusal(status, bytes.substr(head_end + 4))};
  bytes.remove_prefix(head_end + 4);
  upgraded_ = true;
}

void Connection::take_frames(std::string_view& bytes,
                             const std::function<void(std::string_view)>& hear) {
  while (const auto frame = wire::take_frame(bytes)) {
    if (frame->opcode == Opcode::close) throw Failure{hung_up};
    if (frame->opcode == Opcode::ping) {
      append_frame(Opcode::pong, frame->payload, true, unsent_);
    } else if (frame->opcode == opcode_ && frame->last) {
      hear(frame->payload);
    } else {
      throw Failure{"a message is in pieces, or in the other form"};
    }
  }
}

}  // namespace tilebout::load
