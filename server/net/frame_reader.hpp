#pragma once

#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <memory>

#include "server/net/channel.hpp"

namespace tilebout::server::net {

// Beast's stream over a channel, and the message that it is reading.
//
// Between two messages such a stream knows nothing of its connection, and it would be most of an
// idle one's memory. So a connection borrows one when input comes, and gives it back once it is
// sure that the stream holds nothing. Mostly that is the thread's spare, which is in the cache.
//
// Invariant: no connection sees another's bytes. A reader is clean only if each byte that it was
// given belongs to a whole message, ping or pong that it has reported, each counted with the
// shortest header that it can have. Anything else, such as a part of a frame, a message in
// fragments or a close frame, leaves bytes over, and the connection keeps its reader.
class FrameReader {
 public:
  // What Beast takes for the socket.
  struct Layer {
    using executor_type = Executor;

    [[nodiscard]] Executor get_executor() const noexcept { return executor; }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
      channel->await_input(
          boost::beast::buffers_front(buffers),
          [this, done = std::forward<Handler>(handler)](ErrorCode error, std::size_t size) mutable {
            note_input(size);
            done(error, size);
          });
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
      channel->write_for_beast(boost::beast::buffers_to_string(buffers),
                               std::forward<Handler>(handler));
    }

    // Only a spare's handshake blocks, and that is with nobody.
    template <class Buffers, class... Error>
    std::size_t write_some(const Buffers& buffers, Error&... /*none*/) {
      return asio::buffer_size(buffers);
    }

    template <class Buffers, class... Error>
    std::size_t read_some(const Buffers& /*buffers*/, Error&... /*none*/) {
      std::abort();
    }

    // Beast finds these two by their names.
    friend void beast_close_socket(Layer& layer) { layer.channel->shut(); }

    template <class Handler>
    friend void async_teardown(boost::beast::role_type /*server*/, Layer& layer,
                               Handler&& handler) {
      layer.channel->hang_up([done = std::forward<Handler>(handler)](
                                 ErrorCode error, std::size_t /*size*/) mutable { done(error); });
    }

    void note_input(std::size_t size);

    Executor executor;
    Channel* channel = nullptr;
    std::size_t bytes_over = 0;
  };

  // No deflate: it would cost 43 KB, and could not be shared.
  using Stream = boost::beast::websocket::stream<Layer, false>;

  // Its stream has yet to accept.
  explicit FrameReader(Channel& channel);
  FrameReader(const FrameReader&) = delete;
  FrameReader& operator=(const FrameReader&) = delete;

  // Its stream is open. Both are for the channel's own thread.
  [[nodiscard]] static std::unique_ptr<FrameReader> borrow(Channel& channel);

  // It must be clean, with nothing under way.
  static void give_back(std::unique_ptr<FrameReader> reader);

  [[nodiscard]] Stream& stream() { return stream_; }
  [[nodiscard]] bool is_clean() const { return stream_.next_layer().bytes_over == 0; }

  // Where the message's next bytes go. `add` says how many came.
  [[nodiscard]] asio::mutable_buffer room();
  void add(std::size_t size) { message_.commit(size); }

  [[nodiscard]] std::string_view message() const {
    return {static_cast<const char*>(message_.data().data()), message_.size()};
  }

  // The message is whole, and has been used.
  void end_message();

 private:
  void account_for_frame(std::size_t payload_size);

  Stream stream_;
  boost::beast::flat_buffer message_;
};

}  // namespace tilebout::server::net
