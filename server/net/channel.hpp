#pragma once

#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/websocket/teardown.hpp>
#include <memory>
#include <string>

#include "server/net/outbox.hpp"
#include "server/net/transport.hpp"

namespace tilebout::server::net {

// The stream under a WebSocket. Beast reads through it, and writes its handshake and its control
// frames through it. Messages go past Beast into the same outbox, which keeps all of it in order,
// and spares each message two turns on the strand. Only `flush` is for any thread.
class Channel : public std::enable_shared_from_this<Channel> {
 public:
  using executor_type = Strand;

  explicit Channel(Transport transport);
  virtual ~Channel() = default;

  void flush();
  void shut();

  [[nodiscard]] Strand get_executor() noexcept { return transport_.get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (!paused()) return transport_.async_read_some(buffers, std::forward<Handler>(handler));
    read_after_pause(boost::beast::buffers_front(buffers),
                     Transport::copyable(std::forward<Handler>(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    write_for_beast(boost::beast::buffers_to_string(buffers),
                    Transport::copyable(std::forward<Handler>(handler)));
  }

  // Beast finds these two by their names.
  friend void beast_close_socket(Channel& channel) { channel.shut(); }

  template <class Handler>
  friend void async_teardown(boost::beast::role_type role, Channel& channel, Handler&& handler) {
    channel.outbox_.flush_to(-1);
    boost::beast::websocket::async_teardown(role, channel.transport_.socket(),
                                            std::forward<Handler>(handler));
  }

 protected:
  [[nodiscard]] Outbox& outbox() { return outbox_; }
  [[nodiscard]] bool writing() const { return !being_written_.empty(); }

  // Takes from the outbox until it is empty.
  void write();

  // The socket is not read until then.
  void pause_until(Instant time) { paused_until_ = time; }
  [[nodiscard]] bool paused() const { return paused_until_.has_value(); }
  void after_pause(std::function<void()> then);

  virtual void on_written(ErrorCode error) = 0;
  virtual void on_drained() = 0;

 private:
  void read_after_pause(asio::mutable_buffer buffer, Transport::Done done);
  void write_for_beast(std::string_view bytes, Transport::Done done);

  Transport transport_;
  Outbox outbox_;
  std::string being_written_;
  std::optional<Instant> paused_until_;
  std::function<void(ErrorCode)> beast_waits_;  // For bytes that are still in the outbox.
};

}  // namespace tilebout::server::net
