#include "server/net/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "proto/web_socket_frames.hpp"

namespace tilebout::server::net {

Channel::Channel(IoThread& thread, Transport::Released transport)
    : thread_(&thread), socket_(transport.socket), tls_(std::move(transport.tls)) {
  watch_socket();
}

Channel::~Channel() { close_socket(); }

// The new poller tells of all that the socket is ready for, so nothing is missed on the way.
void Channel::move_to(IoThread& thread) {
  if (&thread == thread_) return;
  forget_socket();
  thread_ = &thread;
  post([this] {
    watch_socket();
    if (socket_ < 0) shut();
  });
}

void Channel::watch_socket() {
  if (socket_ < 0 || watched_by_ != nullptr) return;
  if (!thread().poller().watch(socket_, *this)) return close_socket();
  watched_by_ = &thread().poller();
}

void Channel::forget_socket() {
  if (watched_by_ != nullptr) std::exchange(watched_by_, nullptr)->forget(socket_);
}

void Channel::write() {
  while (take_output()) {
    const std::optional<ErrorCode> error = send_taken();
    if (!error) return;
    std::string{}.swap(being_written_);
    sent_ = 0;
    if (std::exchange(beasts_bytes_are_taken_, false)) {
      beast_waits_(*error, *error ? 0 : beasts_size_);
    }
    on_written(*error);
  }
  on_drained();
}

bool Channel::take_output() {
  if (writing()) return true;
  if (!outbox_.take(being_written_)) return false;
  beasts_bytes_are_taken_ = static_cast<bool>(beast_waits_);
  if (tls_ && !tls_->encrypt(being_written_)) close_socket();
  return true;
}

void Channel::shut() {
  close_socket();
  may_have_input_ = true;
  post([this] {
    receive();
    write();
  });
}

void Channel::on_ready(bool has_input, bool input_has_ended) {
  const auto alive = shared_from_this();
  may_have_input_ = may_have_input_ || has_input;
  input_has_ended_ = input_has_ended_ || input_has_ended;
  if (writing()) write();
  receive();
}

void Channel::after_pause(std::function<void()> then) {
  const auto timer = std::make_shared<Timer>(thread().executor(), paused_until_.value());
  paused_until_.reset();
  timer->async_wait([self = shared_from_this(), timer,
                     then = std::move(then)](ErrorCode /*never*/) { self->dispatch(then); });
}

void Channel::watch_for_input() {
  reader_ = {};
  watching_ = true;
  if (may_have_input_) receive_soon();
}

void Channel::await_input(asio::mutable_buffer room, IoDone done) {
  room_ = room;
  reader_ = std::move(done);
  if (!paused()) return receive_soon();
  receive_will_come_ = true;
  after_pause([this] {
    receive_will_come_ = false;
    receive();
  });
}

// One read in each turn, so that a peer that never stops sending cannot keep the thread.
void Channel::receive() {
  if (receive_will_come_) return;
  if (may_have_input_ && std::exchange(watching_, false)) {
    receive_will_come_ = true;
    on_input();
    receive_will_come_ = false;
  }
  if (!reader_) return;
  if (!may_have_input_) return on_out_of_input();

  Attempt made{.error = asio::error::bad_descriptor};
  if (socket_ >= 0) made = tls_ ? tls_->read(room_) : read_from(socket_, room_);
  if (made.awaited == Socket::wait_write) return;
  may_have_input_ = made.may_have_more || made.error || input_has_ended_;
  made.awaited ? receive_soon() : reader_(made.error, made.size);
}

void Channel::receive_soon() {
  if (receive_will_come_ || std::exchange(receive_is_posted_, true)) return;
  post([this] {
    receive_is_posted_ = false;
    receive();
  });
}

// Beast has one write under way at a time, and no message may follow its close frame.
void Channel::write_for_beast(std::string_view bytes, IoDone done) {
  std::string_view rest = bytes;
  const auto frame = wire::take_frame(rest);
  outbox_.add_bytes(bytes, frame && frame->last && frame->opcode == wire::Opcode::close);
  beasts_size_ = static_cast<std::uint32_t>(bytes.size());
  beast_waits_ = std::move(done);
  post([this] { write(); });
}

// Nothing if the socket is full.
std::optional<ErrorCode> Channel::send_taken() {
  if (socket_ < 0) return asio::error::bad_descriptor;
  while (sent_ < being_written_.size()) {
    const Attempt made = write_to(socket_, asio::buffer(being_written_) + sent_);
    if (made.awaited) return std::nullopt;
    if (made.error) return made.error;
    sent_ += made.size;
  }
  if (tls_) tls_->note_records_sent();
  return ErrorCode{};
}

// Closing with input unread would reset the connection, and could lose the last frames. A peer
// that goes on sending has to take that risk.
void Channel::hang_up(IoDone done) {
  ::shutdown(socket_, SHUT_WR);
  tls_.reset();
  paused_until_.reset();
  on_hang_up();
  constexpr int most_reads = 16;
  discard_input(most_reads, std::move(done));
}

void Channel::discard_input(int reads_left, IoDone done) {
  thread_local std::array<char, 4'096> discarded;
  await_input(asio::buffer(discarded), [this, reads_left, done = std::move(done)](
                                           ErrorCode error, std::size_t /*size*/) mutable {
    if (!error && reads_left > 1) return discard_input(reads_left - 1, std::move(done));
    done(error == asio::error::eof ? ErrorCode{} : error, 0);
  });
}

void Channel::close_socket() {
  forget_socket();
  if (socket_ >= 0) ::close(std::exchange(socket_, -1));
}

}  // namespace tilebout::server::net
