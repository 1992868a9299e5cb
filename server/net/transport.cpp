#include "server/net/transport.hpp"

namespace tilebout::server::net {

Transport::Transport(Socket socket, std::shared_ptr<asio::ssl::context> tls)
    : socket_(std::move(socket)),
      tls_(tls ? std::make_unique<TlsSession>(socket_.native_handle(), std::move(tls)) : nullptr) {}

// It waits first, so that a peer that says nothing is given no buffers.
void Transport::handshake(std::function<void(ErrorCode)> done) {
  if (!tls_) return done({});
  await(
      Socket::wait_read, [this] { return tls_->handshake(); },
      [done = std::move(done)](ErrorCode error, std::size_t /*size*/) { done(error); });
}

void Transport::close() {
  ErrorCode ignored;
  socket_.close(ignored);
}

Transport::Released Transport::release() {
  return {socket_.is_open() ? socket_.release() : -1, std::move(tls_)};
}

// A wait ends at once if the socket has input already, so with none in OpenSSL a try is wasted.
void Transport::read_tls(asio::mutable_buffer room, IoDone done) {
  if (room.size() == 0) return start([] { return Attempt{}; }, std::move(done));
  Operation read = [this, room] { return tls_->read(room); };
  tls_->has_buffered_input() ? start(std::move(read), std::move(done))
                             : await(Socket::wait_read, std::move(read), std::move(done));
}

void Transport::write_tls(IoDone done) {
  const auto write = [this] {
    const Attempt made = tls_->write(asio::buffer(record_));
    if (!made.awaited) std::string{}.swap(record_);
    return made;
  };
  start(write, std::move(done));
}

// Tries at once, but `done` is never called before this returns.
void Transport::start(Operation operation, IoDone done) {
  const Attempt made = attempt(operation);
  if (made.awaited) return await(*made.awaited, std::move(operation), std::move(done));
  asio::post(get_executor(),
             [made, done = std::move(done)]() mutable { done(made.error, made.size); });
}

// `done` keeps the connection, and so this, alive.
void Transport::await(Socket::wait_type event, Operation operation, IoDone done) {
  socket_.async_wait(event, [this, operation = std::move(operation),
                             done = std::move(done)](ErrorCode error) mutable {
    const Attempt made = error ? Attempt{.error = error} : attempt(operation);
    if (made.awaited) return await(*made.awaited, std::move(operation), std::move(done));
    done(made.error, made.size);
  });
}

// A closed socket's number may be another connection's by now.
Attempt Transport::attempt(const Operation& operation) const {
  return socket_.is_open() ? operation() : Attempt{.error = asio::error::bad_descriptor};
}

}  // namespace tilebout::server::net
