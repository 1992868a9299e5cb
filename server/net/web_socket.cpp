#include "server/net/web_socket.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/outbox.hpp"

namespace tilebout::server::net {
namespace {

namespace websocket = boost::beast::websocket;

// For the last frame to be read and the closing handshake to be made.
constexpr std::chrono::seconds closing_timeout{2};

// Beast answers pings by itself, so the message rate never sees them.
constexpr int max_control_frames_between_checks = 2'000;

// Most messages fit, and an idle connection keeps a buffer of this size.
constexpr std::size_t read_chunk = 256;
constexpr std::size_t most_frame_memory_kept = 2 * 1024;

// The three methods of Link are for any thread. All else runs on the connection's strand, with at
// most one read, one write or close, and one ping under way.
class WebSocket final : public Link, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(Transport transport, Admission admission, std::shared_ptr<Site> site)
      : strand_(transport.get_executor()),
        stream_(std::move(transport)),
        watchdog_(strand_),
        admission_(std::move(admission)),
        site_(std::move(site)) {}

  void start(const HttpRequest& request, const Origin& origin) {
    session_ = std::make_shared<Session>(site_->venue(), weak_from_this(), origin);
    site_->add(shared_from_this());
    stream_.read_message_max(0);  // We count, to be able to say why we close.
    stream_.auto_fragment(false);
    stream_.control_callback([this](websocket::frame_type, boost::beast::string_view) {
      heard_ = true;
      if (++control_frames_ == max_control_frames_between_checks) {
        refuse("control_frames", v1::ERROR_CODE_RATE_LIMITED, "too many WebSocket pings or pongs");
      }
    });
    check_in(site_->settings().handshake_timeout);
    writing_ = true;
    stream_.async_accept(request, [self = shared_from_this()](ErrorCode error) {
      self->accepted_ = !error;
      self->on_written(error);
    });
  }

  void send(const Announcement& announcement) override { add(announcement, false); }
  void close(const Announcement& farewell) override { add(farewell, true); }

  void resume() override {
    asio::post(strand_, [self = shared_from_this()] { self->read(); });
  }

 private:
  void add(const Announcement& announcement, bool last) {
    const Outbox::Added added = outbox_.add(announcement, last);
    if (added.overflowed) site_->venue().context.metrics.limit_hit("outbox");
    if (!added.wake_writer) return;
    asio::post(strand_, [self = shared_from_this(), ends = last || added.overflowed] {
      if (ends) self->begin_to_end();
      self->write();
    });
  }

  void refuse(std::string_view limit, v1::ErrorCode code, std::string why) {
    site_->venue().context.metrics.limit_hit(limit);
    close(say::error(closing(make_error(code, std::move(why)))));
  }

  void read() {
    if (reading_ || ending_ || !accepted_ || !session_->wants_input() || outbox_.crowded()) return;
    reading_ = true;
    stream_.async_read_some(inbox_.prepare(read_chunk),
                            [self = shared_from_this()](ErrorCode error, std::size_t size) {
                              self->on_read(error, size);
                            });
  }

  void on_read(ErrorCode error, std::size_t size) {
    reading_ = false;
    if (error) return drop();
    if (outbox_.sealed()) return;
    heard_ = true;
    inbox_.commit(size);
    const wire::Form form = stream_.got_text() ? wire::Form::json : wire::Form::binary;
    outbox_.speak(form);
    if (inbox_.size() > max_message_bytes) {
      return refuse("message_size", v1::ERROR_CODE_BAD_MESSAGE, "a message is over 4096 bytes");
    }
    if (stream_.is_message_done()) {
      session_->receive({static_cast<const char*>(inbox_.data().data()), inbox_.size()}, form,
                        Clock::now());
      inbox_.clear();
    }
    read();
  }

  void write() {
    if (writing_ || dropped_) return;
    wire::Form form{};
    const Outbox::Next next = outbox_.take(frame_, form);
    if (next == Outbox::Next::rest) return;
    writing_ = true;
    if (next == Outbox::Next::close) {
      stream_.async_close(websocket::close_code::normal,
                          [self = shared_from_this()](ErrorCode /*either way*/) { self->drop(); });
      return;
    }
    stream_.text(form == wire::Form::json);
    stream_.async_write(asio::buffer(frame_),
                        [self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
                          self->on_written(error);
                        });
  }

  void on_written(ErrorCode error) {
    if (error) return drop();
    writing_ = false;
    write_overdue_ = false;
    if (frame_.capacity() > most_frame_memory_kept) std::string{}.swap(frame_);
    write();
    read();
  }

  // The watchdog is also what keeps the connection alive while it neither reads nor writes.
  void check_in(Duration time) {
    watchdog_.expires_after(time);
    watchdog_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
      if (!cancelled && self->watchdog_.expiry() <= Clock::now()) self->check();
    });
  }

  void check() {
    if (ending_) return drop();
    check_in(site_->settings().ping_interval);
    control_frames_ = 0;
    if (!session_->greeted() && session_->wants_input()) {
      return refuse("hello_time", v1::ERROR_CODE_OUT_OF_ORDER, "there was no hello in time");
    }
    // While we are not reading, silence is not the peer's fault.
    const bool silent = !std::exchange(heard_, false) && reading_;
    const bool stuck = std::exchange(write_overdue_, writing_);
    if (stuck || (silent && pinged_)) {
      site_->venue().context.metrics.limit_hit("dead_peer");
      return drop();
    }
    pinged_ = silent;
    if (silent && !std::exchange(pinging_, true)) {
      stream_.async_ping({}, [self = shared_from_this()](ErrorCode /*a read will fail too*/) {
        self->pinging_ = false;
      });
    }
  }

  void begin_to_end() {
    if (std::exchange(ending_, true)) return;
    session_->disconnected();
    check_in(closing_timeout);
  }

  void drop() {
    if (std::exchange(dropped_, true)) return;
    begin_to_end();
    watchdog_.cancel();
    stream_.next_layer().close();
    site_->remove(this);
  }

  Strand strand_;
  websocket::stream<Transport, false> stream_;  // No deflate: it would cost 43 KB a connection.
  Timer watchdog_;
  Admission admission_;
  std::shared_ptr<Site> site_;
  std::shared_ptr<Session> session_;

  boost::beast::flat_buffer inbox_;
  Outbox outbox_;
  std::string frame_;

  bool accepted_ = false;
  bool reading_ = false;
  bool writing_ = false;
  bool pinging_ = false;
  bool ending_ = false;
  bool dropped_ = false;

  // Since the watchdog's last check.
  bool heard_ = false;
  bool pinged_ = false;
  bool write_overdue_ = false;
  int control_frames_ = 0;
};

}  // namespace

void serve_web_socket(Transport transport, const HttpRequest& request, const Origin& origin,
                      Admission admission, std::shared_ptr<Site> site) {
  std::make_shared<WebSocket>(std::move(transport), std::move(admission), std::move(site))
      ->start(request, origin);
}

}  // namespace tilebout::server::net
