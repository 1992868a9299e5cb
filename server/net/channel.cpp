#include "server/net/channel.hpp"

#include <boost/asio/write.hpp>

#include "proto/web_socket_frames.hpp"

namespace tilebout::server::net {

Channel::Channel(Transport transport) : transport_(std::move(transport)) {
  if (!transport_.is_tls()) outbox_.flush_to(transport_.socket().native_handle());
}

void Channel::flush() {
  if (!outbox_.flush()) asio::post(get_executor(), [self = shared_from_this()] { self->write(); });
}

void Channel::shut() {
  outbox_.flush_to(-1);
  transport_.close();
}

// On a closed socket each write fails in its turn, and so Beast is never left waiting.
void Channel::write() {
  if (writing()) return;
  if (!outbox_.take(being_written_)) return on_drained();
  asio::async_write(transport_, asio::buffer(being_written_),
                    [self = shared_from_this(), beast_waits = std::exchange(beast_waits_, {})](
                        ErrorCode error, std::size_t /*size*/) {
                      std::string{}.swap(self->being_written_);
                      if (beast_waits) beast_waits(error);
                      self->on_written(error);
                      self->write();
                    });
}

void Channel::after_pause(std::function<void()> then) {
  const auto timer = std::make_shared<Timer>(get_executor(), paused_until_.value());
  paused_until_.reset();
  timer->async_wait(
      [self = shared_from_this(), timer, then = std::move(then)](ErrorCode /*never*/) { then(); });
}

void Channel::read_after_pause(asio::mutable_buffer buffer, Transport::Done done) {
  after_pause([this, buffer, done = std::move(done)] { transport_.async_read_some(buffer, done); });
}

// Beast has one write under way at a time, and no message may follow its close frame.
void Channel::write_for_beast(std::string_view bytes, Transport::Done done) {
  std::string_view rest = bytes;
  const auto frame = wire::take_frame(rest);
  outbox_.add_bytes(bytes, frame && frame->last && frame->opcode == wire::Opcode::close);
  beast_waits_ = [done = std::move(done), size = bytes.size()](ErrorCode error) {
    done(error, error ? 0 : size);
  };
  write();
}

}  // namespace tilebout::server::net
