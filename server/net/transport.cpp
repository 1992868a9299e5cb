#include "server/net/transport.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#include <optional>
#include <string>

#include "engine/check.hpp"

namespace tilebout::server::net {

// OpenSSL works on the socket itself, and has a buffer only while a record is in it. Asio's own TLS
// stream keeps about 100 KB for the life of a connection.
//
// An operation is tried, and if OpenSSL needs the socket to be ready, it waits and is tried again.
// A try reads the socket at most once, so a peer that never stops sending cannot keep a thread.
struct Transport::Tls {
  static constexpr std::size_t max_record = 16'384;

  // Returns 1 and sets the size, or else what OpenSSL's function returned.
  using Operation = int (*)(SSL* ssl, void* bytes, std::size_t room, std::size_t* size);

  Tls(Socket tcp, std::shared_ptr<asio::ssl::context> shared_context)
      : context(std::move(shared_context)),
        socket(std::move(tcp)),
        ssl(SSL_new(context->native_handle()), SSL_free) {
    BIO* bio = BIO_new(socket_method());
    TILEBOUT_CHECK(ssl != nullptr && bio != nullptr);
    BIO_set_data(bio, this);
    BIO_set_init(bio, 1);
    SSL_set_bio(ssl.get(), bio, bio);
    SSL_set_mode(ssl.get(), SSL_MODE_RELEASE_BUFFERS);
    SSL_set_read_ahead(ssl.get(), 1);  // Or a record's header would be a read of its own.
    SSL_set_accept_state(ssl.get());
  }

  // Tries at once, but `done` is never called before this returns.
  void start(Operation operation, asio::mutable_buffer buffer, Done done) {
    const Progress progress = attempt(operation, buffer);
    if (progress.awaited) return await(*progress.awaited, operation, buffer, std::move(done));
    asio::post(socket.get_executor(),
               [progress, done = std::move(done)] { done(progress.error, progress.size); });
  }

  // `done` keeps the connection, and so this, alive.
  void await(Socket::wait_type event, Operation operation, asio::mutable_buffer buffer, Done done) {
    socket.async_wait(
        event, [this, operation, buffer, done = std::move(done)](ErrorCode error) mutable {
          const Progress progress = error ? Progress{.error = error} : attempt(operation, buffer);
          if (progress.awaited) return await(*progress.awaited, operation, buffer, std::move(done));
          done(progress.error, progress.size);
        });
  }

  std::shared_ptr<asio::ssl::context> context;  // Outlives a reload.
  Socket socket;
  std::unique_ptr<SSL, void (*)(SSL*)> ssl;
  std::string record;  // Empty except during a write.
  bool may_read = false;

 private:
  struct Progress {
    std::optional<Socket::wait_type> awaited;
    ErrorCode error;
    std::size_t size = 0;
  };

  Progress attempt(Operation operation, asio::mutable_buffer buffer) {
    if (!socket.is_open()) return {.error = asio::error::bad_descriptor};
    may_read = true;
    ERR_clear_error();
    std::size_t size = 0;
    const int result = operation(ssl.get(), buffer.data(), buffer.size(), &size);
    if (result == 1) return {.size = size};
    const int cause = SSL_get_error(ssl.get(), result);
    if (cause == SSL_ERROR_WANT_READ) return {Socket::wait_read};
    if (cause == SSL_ERROR_WANT_WRITE) return {Socket::wait_write};
    ERR_clear_error();
    if (cause == SSL_ERROR_ZERO_RETURN) return {.error = asio::error::eof};
    return {.error = asio::error::connection_aborted};
  }

  static int receive(BIO* bio, char* bytes, int room) {
    Tls& tls = *static_cast<Tls*>(BIO_get_data(bio));
    BIO_clear_retry_flags(bio);
    if (std::exchange(tls.may_read, false)) {
      const auto size = ::recv(tls.socket.native_handle(), bytes, room, MSG_DONTWAIT);
      if (size >= 0 || errno != EAGAIN) return static_cast<int>(size);
    }
    BIO_set_retry_read(bio);
    return -1;
  }

  static int send(BIO* bio, const char* bytes, int count) {
    Tls& tls = *static_cast<Tls*>(BIO_get_data(bio));
    BIO_clear_retry_flags(bio);
    const auto size = ::send(tls.socket.native_handle(), bytes, count, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (size < 0 && errno == EAGAIN) BIO_set_retry_write(bio);
    return static_cast<int>(size);
  }

  static const BIO_METHOD* socket_method() {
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
};

Transport::Transport(Socket socket, std::shared_ptr<asio::ssl::context> tls)
    : plain_(std::move(socket)) {
  if (!tls) return;
  const Strand strand = plain_.get_executor();
  tls_ = std::make_unique<Tls>(std::exchange(plain_, Socket{strand}), std::move(tls));
}

Transport::Transport(Transport&& other) noexcept = default;

Transport::~Transport() = default;

// It waits first, so that a peer that says nothing is given no buffers.
void Transport::handshake(std::function<void(ErrorCode)> done) {
  if (!tls_) return done({});
  tls_->await(
      Socket::wait_read,
      [](SSL* ssl, void* /*bytes*/, std::size_t /*room*/, std::size_t* /*size*/) {
        return SSL_do_handshake(ssl);
      },
      {}, [done = std::move(done)](ErrorCode error, std::size_t /*size*/) { done(error); });
}

void Transport::close() {
  ErrorCode ignored;
  socket().close(ignored);
}

Socket& Transport::tls_socket() { return tls_->socket; }

// A wait ends at once if the socket has input already, so with none in OpenSSL a try is wasted.
void Transport::read_tls(asio::mutable_buffer buffer, Done done) {
  if (buffer.size() == 0)
    return asio::post(get_executor(), [done = std::move(done)] { done({}, 0); });
  if (SSL_has_pending(tls_->ssl.get()) == 1)
    return tls_->start(SSL_read_ex, buffer, std::move(done));
  tls_->await(Socket::wait_read, SSL_read_ex, buffer, std::move(done));
}

asio::mutable_buffer Transport::next_record(std::size_t wanted) {
  tls_->record.resize(std::min(wanted, Tls::max_record));
  return asio::buffer(tls_->record);
}

void Transport::write_tls(Done done) {
  const auto write = [](SSL* ssl, void* bytes, std::size_t count, std::size_t* size) {
    const int result = count == 0 ? 1 : SSL_write_ex(ssl, bytes, count, size);
    if (result == 1) std::string{}.swap(static_cast<Tls*>(BIO_get_data(SSL_get_wbio(ssl)))->record);
    return result;
  };
  tls_->start(write, asio::buffer(tls_->record), std::move(done));
}

}  // namespace tilebout::server::net
