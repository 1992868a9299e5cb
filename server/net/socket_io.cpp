#include "server/net/socket_io.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#include "engine/check.hpp"

namespace tilebout::server::net {
namespace {

Attempt failed_attempt(Socket::wait_type awaited) {
  if (errno == EAGAIN) return {.awaited = awaited};
  return {.error = {errno, boost::system::system_category()}};
}

}  // namespace

// A read that does not fill its room has emptied the socket. TCP's urgent data would also cut it
// short, but no WebSocket has any, and a peer that sent some would delay only itself.
Attempt read_from(int socket, asio::mutable_buffer room) {
  const auto size = ::recv(socket, room.data(), room.size(), MSG_DONTWAIT);
  if (size < 0) return failed_attempt(Socket::wait_read);
  if (size == 0) return {.error = asio::error::eof};
  return {.size = static_cast<std::size_t>(size),
          .may_have_more = std::cmp_equal(size, room.size())};
}

Attempt write_to(int socket, asio::const_buffer bytes) {
  const auto size = ::send(socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (size < 0) return failed_attempt(Socket::wait_write);
  return {.size = static_cast<std::size_t>(size)};
}

TlsSession::TlsSession(int socket, std::shared_ptr<asio::ssl::context> context)
    : context_(std::move(context)),
      ssl_(SSL_new(context_->native_handle()), SSL_free),
      socket_(socket) {
  BIO* bio = BIO_new(socket_method());
  TILEBOUT_CHECK(ssl_ != nullptr && bio != nullptr);
  BIO_set_data(bio, this);
  BIO_set_init(bio, 1);
  SSL_set_bio(ssl_.get(), bio, bio);
  SSL_set_mode(ssl_.get(), SSL_MODE_RELEASE_BUFFERS);
  SSL_set_read_ahead(ssl_.get(), 1);  // Or a record's header would be a read of its own.
  SSL_set_accept_state(ssl_.get());
}

template <class Call>
Attempt TlsSession::attempt(Call call) {
  if (ERR_peek_error() != 0) ERR_clear_error();
  std::size_t size = 0;
  const int result = call(&size);
  if (result == 1) return {.size = size};
  const int cause = SSL_get_error(ssl_.get(), result);
  if (cause == SSL_ERROR_WANT_READ) return {.awaited = Socket::wait_read};
  if (cause == SSL_ERROR_WANT_WRITE) return {.awaited = Socket::wait_write};
  ERR_clear_error();
  if (cause == SSL_ERROR_ZERO_RETURN) return {.error = asio::error::eof};
  return {.error = asio::error::connection_aborted};
}

Attempt TlsSession::handshake() {
  may_read_ = true;
  return attempt([&](std::size_t* /*size*/) { return SSL_do_handshake(ssl_.get()); });
}

Attempt TlsSession::read(asio::mutable_buffer room) {
  may_read_ = socket_may_have_more_ = true;
  Attempt made = attempt(
      [&](std::size_t* size) { return SSL_read_ex(ssl_.get(), room.data(), room.size(), size); });
  made.may_have_more = socket_may_have_more_ || (made.size > 0 && has_buffered_input());
  return made;
}

Attempt TlsSession::write(asio::const_buffer bytes) {
  if (bytes.size() == 0) return {};
  return attempt([&](std::size_t* size) {
    return SSL_write_ex(ssl_.get(), bytes.data(), bytes.size(), size);
  });
}

bool TlsSession::encrypt(std::string& bytes) {
  std::string records;
  records_ = &records;
  const bool is_whole = write(asio::buffer(bytes)).size == bytes.size();
  records_ = nullptr;
  if (!is_whole) return false;
  bytes.swap(records);
  records_are_out_ = true;
  return true;
}

bool TlsSession::has_buffered_input() const { return SSL_has_pending(ssl_.get()) == 1; }

const BIO_METHOD* TlsSession::socket_method() {
  static const BIO_METHOD* const method = [] {
    BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "tilebout");
    TILEBOUT_CHECK(made != nullptr);
    BIO_meth_set_read(made, receive);
    BIO_meth_set_write(made, send);
    BIO_meth_set_ctrl(made, [](BIO* /*bio*/, int command, long /*number*/, void* /*pointer*/) {
      return command == BIO_CTRL_FLUSH ? 1L : 0L;
    });
    return made;
  }();
  return method;
}

int TlsSession::receive(BIO* bio, char* bytes, int room) {
  TlsSession& self = *static_cast<TlsSession*>(BIO_get_data(bio));
  BIO_clear_retry_flags(bio);
  if (std::exchange(self.may_read_, false)) {
    const Attempt made = read_from(self.socket_, asio::buffer(bytes, room));
    self.socket_may_have_more_ = made.may_have_more;
    if (made.error) return made.error == asio::error::eof ? 0 : -1;
    if (!made.awaited) return static_cast<int>(made.size);
  }
  BIO_set_retry_read(bio);
  return -1;
}

int TlsSession::send(BIO* bio, const char* bytes, int count) {
  const TlsSession& self = *static_cast<TlsSession*>(BIO_get_data(bio));
  BIO_clear_retry_flags(bio);
  if (self.records_ != nullptr) {
    self.records_->append(bytes, count);
    return count;
  }
  const Attempt made = self.records_are_out_ ? Attempt{.awaited = Socket::wait_write}
                                             : write_to(self.socket_, asio::buffer(bytes, count));
  if (made.awaited) BIO_set_retry_write(bio);
  return made.size > 0 ? static_cast<int>(made.size) : -1;
}

}  // namespace tilebout::server::net
