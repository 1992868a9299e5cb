#include "server/net/web_socket.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/channel.hpp"
#include "server/net/http_date.hpp"

namespace tilebout::server::net {
namespace {

namespace websocket = boost::beast::websocket;

// For the last frame to be read and the closing handshake to be made.
constexpr std::chrono::seconds closing_timeout{2};

// Beast answers pings by itself, so the message rate never sees them.
constexpr int max_control_frames_between_checks = 2'000;

// A move costs the server little, and all else a unit of its address's pace for each of these
// bytes. A connection has a few units of its own, so that a busy neighbour does not slow a quiet
// one.
constexpr std::size_t bytes_in_a_unit = 256;
constexpr Rate own_units{std::chrono::milliseconds{500}, 4};

// Most messages fit, and an idle connection keeps a buffer of this size.
constexpr std::size_t read_chunk = 256;

// The three methods of Link are for any thread. All else runs on the connection's strand. Beast has
// at most one read, one close and one ping under way.
class WebSocket final : public Link, public Channel {
 public:
  WebSocket(Transport transport, Admission admission, std::shared_ptr<Site> site)
      : Channel(std::move(transport)),
        stream_(static_cast<Channel&>(*this)),
        watchdog_(get_executor()),
        admission_(std::move(admission)),
        site_(std::move(site)) {}

  WebSocket(const WebSocket&) = delete;
  WebSocket& operator=(const WebSocket&) = delete;

  // The outbox is the base class's, and would outlive the site.
  ~WebSocket() override { outbox().stop_counting(); }

  void start(const HttpRequest& request, const Origin& origin) {
    session_ = std::make_shared<Session>(site_->environment(), shared(), origin);
    outbox().count_in(site_->unread_answers(), origin, [weak = std::weak_ptr{shared()}] {
      if (auto self = weak.lock()) {
        const Strand strand = self->watchdog_.get_executor();
        asio::post(strand, [last = std::move(self)] { last->drop(); });
      }
    });
    stream_.set_option(websocket::stream_base::decorator([](websocket::response_type& response) {
      response.set(boost::beast::http::field::date, http_date());
    }));
    stream_.read_message_max(0);  // We count, to be able to say why we close.
    stream_.control_callback([this](websocket::frame_type, boost::beast::string_view) {
      heard_ = true;
      charge(0);
      if (++control_frames_ == max_control_frames_between_checks) {
        refuse(Limit::control_frames, v1::ERROR_CODE_RATE_LIMITED,
               "too many WebSocket pings or pongs");
      }
    });
    check_in(site_->settings().handshake_timeout);
    stream_.async_accept(request, [self = shared()](ErrorCode error) {
      if (error) return self->drop();
      self->accepted_ = true;
      self->write();
    });
    // Only now that the answer to the upgrade is in the outbox may anything else be.
    site_->add(shared());
  }

  void send(const Announcement& announcement, Priority priority) override {
    const Outbox::Added added = outbox().add(announcement, false);
    if (added.needs_flush) site_->flusher().add(shared_from_this(), priority);
    if (!added.overflowed) return;
    site_->environment().context.metrics.limit_hit(Limit::outbox);
    end_soon();
  }

  void close(const Announcement& farewell) override {
    outbox().add(farewell, true);
    end_soon();
  }

  void resume() override {
    asio::post(get_executor(), [self = shared()] { self->read(); });
  }

 private:
  std::shared_ptr<WebSocket> shared() { return {shared_from_this(), this}; }

  // Also when a write is stuck, to start the clock on it.
  void end_soon() {
    asio::post(get_executor(), [self = shared()] {
      self->begin_to_end();
      self->write();
    });
  }

  void refuse(Limit limit, v1::ErrorCode code, std::string why) {
    site_->environment().context.metrics.limit_hit(limit);
    close(say::error(closing(make_error(code, std::move(why)))));
  }

  void charge(std::size_t bytes) {
    const Context& context = site_->environment().context;
    const Instant now = Clock::now();
    const auto units = static_cast<int>(1 + bytes / bytes_in_a_unit);
    if (context.settings.message_rate == 0 || (units == 1 && units_.take(own_units, now))) return;
    const Duration pause =
        context.limits.pace(session_->origin(), Work::reading_messages, units, now);
    if (pause > Duration{}) pause_until(now + pause);
  }

  void read() {
    if (reading_ || ending_ || !accepted_ || !session_->wants_input() || outbox().crowded()) return;
    reading_ = true;
    if (paused()) {
      return after_pause([this] {
        reading_ = false;
        read();
      });
    }
    stream_.async_read_some(
        inbox_.prepare(read_chunk),
        [self = shared()](ErrorCode error, std::size_t size) { self->on_read(error, size); });
  }

  void on_read(ErrorCode error, std::size_t size) {
    reading_ = false;
    if (error) return drop();
    if (outbox().sealed()) return;
    heard_ = true;
    inbox_.commit(size);
    const wire::Form form = stream_.got_text() ? wire::Form::json : wire::Form::binary;
    outbox().speak(form);
    if (inbox_.size() > max_message_bytes) {
      close_code_ = websocket::close_code::too_big;
      return refuse(Limit::message_size, v1::ERROR_CODE_BAD_MESSAGE,
                    "a message is over 4096 bytes");
    }
    if (!stream_.is_message_done()) return read();
    if (inbox_.size() < bytes_in_a_unit) return deliver(form, false);

    // A long one is paid for before it is parsed, or a crowd of them would all be parsed at once.
    charge(inbox_.size());
    if (!paused()) return deliver(form, true);
    reading_ = true;
    after_pause([this, form] {
      reading_ = false;
      if (!ending_) deliver(form, true);
    });
  }

  void deliver(wire::Form form, bool paid_for) {
    const bool was_a_move = session_->receive(
        {static_cast<const char*>(inbox_.data().data()), inbox_.size()}, form, Clock::now());
    if (!was_a_move && !paid_for) charge(inbox_.size());
    inbox_.clear();
    if (inbox_.capacity() > 4 * read_chunk) inbox_.shrink_to_fit();
    read();
  }

  void on_written(ErrorCode error) override {
    write_overdue_ = false;
    error ? drop() : read();
  }

  void on_drained() override {
    if (!ending_) return read();
    if (!accepted_ || dropped_ || std::exchange(closing_, true)) return;
    stream_.async_close(site_->stopping() ? websocket::close_code::going_away : close_code_,
                        [self = shared()](ErrorCode /*either way*/) { self->drop(); });
  }

  // The watchdog is also what keeps the connection alive while it neither reads nor writes.
  void check_in(Duration time) {
    watchdog_.expires_after(time);
    watchdog_.async_wait([self = shared()](ErrorCode cancelled) {
      if (!cancelled && self->watchdog_.expiry() <= Clock::now()) self->check();
    });
  }

  void check() {
    if (ending_) return drop();
    check_in(site_->settings().ping_interval);
    control_frames_ = 0;
    if (!session_->greeted() && session_->wants_input()) {
      return refuse(Limit::hello_time, v1::ERROR_CODE_OUT_OF_ORDER, "there was no hello in time");
    }
    // While we are not reading, silence is not the peer's fault.
    const bool silent = !std::exchange(heard_, false) && reading_;
    const bool stuck = std::exchange(write_overdue_, writing());
    if (stuck || (silent && pinged_)) {
      site_->environment().context.metrics.limit_hit(Limit::dead_peer);
      return drop();
    }
    pinged_ = silent;
    if (silent && !std::exchange(pinging_, true)) {
      stream_.async_ping(
          {}, [self = shared()](ErrorCode /*a read will fail too*/) { self->pinging_ = false; });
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
    shut();
    site_->remove(this);
  }

  websocket::stream<Channel&, false> stream_;  // No deflate: it would cost 43 KB a connection.
  Timer watchdog_;
  Admission admission_;
  std::shared_ptr<Site> site_;
  std::shared_ptr<Session> session_;

  boost::beast::flat_buffer inbox_;
  TokenBucket units_;
  websocket::close_code close_code_ = websocket::close_code::normal;

  bool accepted_ = false;
  bool reading_ = false;
  bool pinging_ = false;
  bool ending_ = false;
  bool closing_ = false;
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
