#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "server/net/io_thread.hpp"
#include "server/net/outbox.hpp"
#include "server/net/transport.hpp"

namespace tilebout::server::net {

// The stream under a WebSocket. Beast reads through it, and writes its handshake and its control
// frames through it. Messages go past Beast into the same outbox, which keeps all of it in order.
// It is for its own I/O thread, but for what is marked.
//
// It keeps the handlers that wait, so they must not keep it alive.
class Channel : public Poller::Watcher, public std::enable_shared_from_this<Channel> {
 public:
  Channel(IoThread& thread, Transport::Released transport);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() override;

  // Takes from the outbox until it is empty, or until the socket is full.
  void write();

  // The first step of `write`, which must follow. False if there is nothing to write.
  bool take_output();

  // All that waits fails, and so Beast is never left waiting.
  void shut();

  void on_ready(bool has_input, bool input_has_ended) final;

  // For any thread.
  [[nodiscard]] IoThread& thread() const { return *thread_; }
  [[nodiscard]] bool is_here() const { return thread_ == IoThread::current(); }

  // For any thread. Runs the work on the channel's thread, whichever that is by then, and keeps the
  // channel alive until then.
  template <class Work>
  void post(Work work) {
    thread().post([self = shared_from_this(), work = std::move(work)]() mutable {
      self->dispatch(std::move(work));
    });
  }

  // The same, but at once if this is that thread.
  template <class Work>
  void dispatch(Work work) {
    is_here() ? work() : post(std::move(work));
  }

  // From here on it is for that thread, so this is the last that the caller may do with it. Not
  // from `on_ready`.
  void move_to(IoThread& thread);

  // For Beast. None calls `done` before it returns.
  void await_input(asio::mutable_buffer room, IoDone done);
  void write_for_beast(std::string_view bytes, IoDone done);
  void hang_up(IoDone done);
  virtual void on_control_frame() = 0;

  // So many bytes were no part of any message, as the headers of many fragments are not.
  virtual void on_surplus_input(std::size_t bytes) = 0;

 protected:
  // For any thread.
  [[nodiscard]] Outbox& outbox() { return outbox_; }

  [[nodiscard]] bool writing() const { return !being_written_.empty(); }

  // The socket is not read until then.
  void pause_until(Instant time) { paused_until_ = time; }
  [[nodiscard]] bool paused() const { return paused_until_.has_value(); }
  void after_pause(std::function<void()> then);

  // In place of any read that waits. `on_input` is called once, when there may be some, and a read
  // that it begins is served at once.
  void watch_for_input();
  virtual void on_input() = 0;

  // A read waits, and the socket has nothing for it.
  virtual void on_out_of_input() = 0;

  // Beast has said all that it will, and waits only for the peer to close.
  virtual void on_hang_up() = 0;

  virtual void on_written(ErrorCode error) = 0;
  virtual void on_drained() = 0;

 private:
  void watch_socket();
  void forget_socket();
  void receive();
  void receive_soon();
  [[nodiscard]] std::optional<ErrorCode> send_taken();
  void discard_input(int reads_left, IoDone done);
  void close_socket();

  std::atomic<IoThread*> thread_;
  Poller* watched_by_ = nullptr;  // Null on the way to another thread, and once it is closed.
  int socket_;
  std::unique_ptr<TlsSession> tls_;

  asio::mutable_buffer room_;
  IoDone reader_;
  std::optional<Instant> paused_until_;
  bool watching_ = false;
  bool receive_will_come_ = false;  // Of itself, or after a pause.
  bool receive_is_posted_ = false;
  bool may_have_input_ = true;
  bool input_has_ended_ = false;

  bool beasts_bytes_are_taken_ = false;
  std::uint32_t beasts_size_ = 0;
  IoDone beast_waits_;
  std::string being_written_;
  std::size_t sent_ = 0;
  Outbox outbox_;
};

}  // namespace tilebout::server::net
