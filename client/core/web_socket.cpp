#include "client/core/web_socket.hpp"
#include "client/core/guest_files.hpp"

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>

#include "client/core/stream.hpp"
#include "client/core/wording.hpp"

namespace tilebout::client {
namespace {

namespace websocket = boost::beast::websocket;

constexpr std::chrono::seconds connect_timeout{10};

// The server is pinged after half of this, so a dead link is noticed within the idle limit.
constexpr std::chrono::seconds silence_timeout{10};

// For `on_silence`: a ping after a quiet second, which has a second and a half to be answered.
constexpr std::chrono::milliseconds probe_tick{500};
constexpr int quiet_ticks_before_a_ping = 2;
constexpr int quiet_ticks_of_silence = 5;

constexpr std::size_t max_frame_bytes = 4 << 20;
constexpr std::size_t max_unsent_messages = 4'096;

class BeastWebSocket final : public WebSocket, public std::enable_shared_from_this<BeastWebSocket> {
 public:
  BeastWebSocket(asio::io_context& io, const Address& server, Handlers handlers)
      : stream_(io, server), deadline_(io, connect_timeout), handlers_(std::move(handlers)) {
    stream_.read_message_max(max_frame_bytes);
    stream_.binary(true);
    stream_.set_option(websocket::stream_base::timeout{connect_timeout, silence_timeout, true});
    const std::string code = load_invitation(server);
    if (code.empty()) return;
    stream_.set_option(websocket::stream_base::decorator{
        [code](websocket::request_type& request) { request.set("Tilebout-Invitation", code); }});
  }

  void start(const Address& server) {
    deadline_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
      if (!cancelled) self->fail("it does not answer");
    });
    stream_.next_layer().connect([self = shared_from_this(), server](auto cause) {
      if (cause) return self->fail(*cause);
      self->stream_.async_handshake(self->response_, server.authority(), server.prefix + "/ws",
                                    [self](ErrorCode error) { self->on_handshake(error); });
    });
  }

  void send(std::string message) override {
    if (unsent_.size() >= max_unsent_messages) return fail("it is not reading");
    unsent_.push_back(std::move(message));
    write();
  }

  void read_on() override {
    if (!open_ || closing_ || std::exchange(reading_, true)) return;
    buffer_.clear();
    stream_.async_read(buffer_, [self = shared_from_this()](ErrorCode error, std::size_t size) {
      self->reading_ = false;
      if (error) return self->fail(self->cause_of(error));
      self->note_heard();
      const std::string_view frame{static_cast<const char*>(self->buffer_.data().data()), size};
      if (!self->closing_ && self->handlers_.on_frame(frame)) self->read_on();
    });
  }

  void close() override {
    closing_ = true;
    open_ ? write() : fail({});
  }

 private:
  [[nodiscard]] std::string cause_of(ErrorCode error) const {
    if (error == asio::error::eof) return "it hung up";
    if (error != websocket::error::closed) return error.message();
    const std::uint16_t code = stream_.reason().code;
    if (code == websocket::close_code::going_away) return "it is stopping";
    if (code == websocket::close_code::too_big) return "it refused a message as too long";
    return "it closed the connection with code " + std::to_string(code);
  }

  void on_handshake(ErrorCode error) {
    deadline_.cancel();
    if (error == websocket::error::upgrade_declined) {
      return fail(cause_of_refusal(response_.result_int(), response_.body()));
    }
    if (error) return fail(error.message());
    open_ = true;
    if (handlers_.on_silence) {
      stream_.control_callback(
          [this](websocket::frame_type, boost::beast::string_view) { note_heard(); });
      probe();
    }
    write();
    read_on();
  }

  void probe() {
    deadline_.expires_after(probe_tick);
    deadline_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
      if (cancelled || !self->open_ || self->closing_) return;
      if (++self->quiet_ticks_ == quiet_ticks_of_silence) self->handlers_.on_silence(true);
      if (self->quiet_ticks_ == quiet_ticks_before_a_ping && !std::exchange(self->pinging_, true)) {
        self->stream_.async_ping(
            {}, [self](ErrorCode /*a read will fail too*/) { self->pinging_ = false; });
      }
      self->probe();
    });
  }

  void note_heard() {
    if (std::exchange(quiet_ticks_, 0) >= quiet_ticks_of_silence && !closing_) {
      handlers_.on_silence(false);
    }
  }

  void write() {
    if (!open_ || writing_ || (unsent_.empty() && !closing_)) return;
    writing_ = true;
    if (unsent_.empty()) {
      stream_.async_close(
          websocket::close_code::normal,
          [self = shared_from_this()](ErrorCode /*either way*/) { self->fail({}); });
      return;
    }
    stream_.async_write(asio::buffer(unsent_.front()),
                        [self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
                          // After an error, reading goes on: the server may have said why.
                          if (error) return;
                          self->unsent_.pop_front();
                          self->writing_ = false;
                          self->write();
                        });
  }

  void fail(std::string cause) {
    open_ = false;
    deadline_.cancel();
    using Timeout = websocket::stream_base::timeout;
    stream_.set_option(Timeout{websocket::stream_base::none(), websocket::stream_base::none()});
    stream_.next_layer().close();
    if (!std::exchange(closing_, true)) handlers_.on_lost(std::move(cause));
  }

  websocket::stream<Stream, false> stream_;
  asio::steady_timer deadline_;
  Handlers handlers_;
  websocket::response_type response_;
  boost::beast::flat_buffer buffer_;
  std::deque<std::string> unsent_;
  int quiet_ticks_ = 0;
  bool pinging_ = false;
  bool open_ = false;
  bool reading_ = false;
  bool writing_ = false;
  bool closing_ = false;
};

}  // namespace

std::shared_ptr<WebSocket> WebSocket::open(asio::io_context& io, const Address& server,
                                           Handlers handlers) {
  auto socket = std::make_shared<BeastWebSocket>(io, server, std::move(handlers));
  socket->start(server);
  return socket;
}

}  // namespace tilebout::client
