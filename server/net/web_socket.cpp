#include "server/net/web_socket.hpp"

#include <array>

#include "proto/web_socket_frames.hpp"
#include "server/net/frame_reader.hpp"
#include "server/net/http_date.hpp"
#include "server/net/strand_host.hpp"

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

// The methods of Link are for any thread. All else runs on the connection's own. Beast has
// at most one read and one close under way. It is the watchdog's timer that keeps the
// connection alive.
class WebSocket final : public Channel, public Link {
 public:
  WebSocket(Transport::Released transport, Admission admission, std::shared_ptr<Site> site)
      : Channel(*IoThread::current(), std::move(transport)),
        first_thread_(thread()),
        site_(std::move(site)),
        watchdog_(thread().executor()),
        claims_{std::move(admission.slot), std::move(admission.address)} {}

  WebSocket(const WebSocket&) = delete;
  WebSocket& operator=(const WebSocket&) = delete;

  // The outbox is the base class's, and would outlive the site.
  ~WebSocket() override { outbox().stop_counting(); }

  void start(const HttpRequest& request, const Origin& origin) {
    session_ = std::make_shared<Session>(site_->environment(), shared(), origin);
    outbox().count_in(site_->unread_answers(), origin, [weak = std::weak_ptr{shared()}] {
      if (auto self = weak.lock()) {
        IoThread& its_thread = self->thread();
        its_thread.post([last = std::move(self)] { last->dispatch([&it = *last] { it.drop(); }); });
      }
    });
    check_in(site_->settings().handshake_timeout);
    frames_ = std::make_unique<FrameReader>(*this);
    frames_->stream().set_option(
        websocket::stream_base::decorator([](websocket::response_type& response) {
          response.set(boost::beast::http::field::date, http_date());
        }));
    frames_->stream().async_accept(request, unless_gone([this](ErrorCode error) {
                                     if (error) return drop();
                                     accepted_ = true;
                                     FrameReader::give_back(std::move(frames_));
                                     read();
                                   }));
    // Only now that the answer to the upgrade is in the outbox may anything else be.
    site_->add(shared());
  }

  void send(const Announcement& announcement, Priority priority) override {
    const Outbox::Added added = outbox().add(announcement, false);
    if (added.needs_flush) thread().flusher().add(shared_from_this(), priority);
    if (!added.overflowed) return;
    site_->environment().context.metrics.limit_hit(Limit::outbox);
    end_soon();
  }

  void close(const Announcement& farewell) override {
    outbox().add(farewell, true);
    end_soon();
  }

  void resume() override {
    post([this] { read(); });
  }

  // A reader's stream belongs to its thread, so a connection that has one stays where it is.
  void stay_near(const RoomMailbox* room) override {
    const auto* const host = dynamic_cast<const StrandHost<RoomMessage>*>(room);
    post([this, &home = host != nullptr ? host->home() : first_thread_] {
      if (!frames_ && !ending_) move_to(home);
    });
  }

 private:
  // A handler for Beast, which the channel may keep.
  template <class Then>
  struct UnlessGone {
    std::weak_ptr<Channel> channel;
    Then then;

    template <class... Results>
    void operator()(Results... results) const {
      if (const auto alive = channel.lock()) then(results...);
    }
  };

  template <class Then>
  UnlessGone<Then> unless_gone(Then then) {
    return {weak_from_this(), std::move(then)};
  }

  std::shared_ptr<WebSocket> shared() { return {shared_from_this(), this}; }

  // Also when a write is stuck, to start the clock on it.
  void end_soon() {
    post([this] {
      begin_to_end();
      write();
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
    frames_ ? read_frames() : watch_for_input();
  }

  void on_input() override {
    if (!ending_) read_frames();
  }

  // As after a pong. Beast cannot be made to stop waiting, so this reader is of no more use.
  void on_out_of_input() override {
    if (ending_ || !frames_->is_clean()) return;
    watch_for_input();
    frames_.reset();
  }

  FrameReader& frames() {
    if (!frames_) frames_ = FrameReader::borrow(*this);
    return *frames_;
  }

  void read_frames() {
    FrameReader& reader = frames();
    reader.stream().async_read_some(
        reader.room(),
        unless_gone([this](ErrorCode error, std::size_t size) { on_read(error, size); }));
  }

  void on_control_frame() override {
    heard_ = true;
    charge(0);
    if (++control_frames_ == max_control_frames_between_checks) {
      refuse(Limit::control_frames, v1::ERROR_CODE_RATE_LIMITED,
             "too many WebSocket pings or pongs");
    }
  }

  void on_surplus_input(std::size_t bytes) override { charge(bytes); }

  void on_hang_up() override {
    closing_ = true;
    begin_to_end();
  }

  void on_read(ErrorCode error, std::size_t added) {
    reading_ = false;
    if (error) return drop();
    if (outbox().sealed()) return;
    heard_ = true;
    frames_->add(added);
    const std::size_t size = frames_->message().size();
    const wire::Form form = frames_->stream().got_text() ? wire::Form::json : wire::Form::binary;
    outbox().speak(form);
    if (size > max_message_bytes) {
      close_code_ = websocket::close_code::too_big;
      return refuse(Limit::message_size, v1::ERROR_CODE_BAD_MESSAGE,
                    "a message is over 4096 bytes");
    }
    if (!frames_->stream().is_message_done()) return read();
    if (size < bytes_in_a_unit) return deliver(form, false);

    // A long one is paid for before it is parsed, or a crowd of them would all be parsed at once.
    charge(size);
    if (!paused()) return deliver(form, true);
    reading_ = true;
    after_pause([this, form] {
      reading_ = false;
      if (!ending_) deliver(form, true);
    });
  }

  void deliver(wire::Form form, bool paid_for) {
    const bool was_a_move = session_->receive(frames_->message(), form, Clock::now());
    if (!was_a_move && !paid_for) charge(frames_->message().size());
    frames_->end_message();
    if (frames_->is_clean() && !ending_) FrameReader::give_back(std::move(frames_));
    read();
  }

  void on_written(ErrorCode error) override {
    write_overdue_ = false;
    error ? drop() : read();
  }

  void on_drained() override {
    if (!ending_) return read();
    if (!accepted_ || dropped_ || std::exchange(closing_, true)) return;
    frames().stream().async_close(
        site_->stopping() ? websocket::close_code::going_away : close_code_,
        unless_gone([this](ErrorCode /*either way*/) { drop(); }));
  }

  void check_in(Duration time) {
    watchdog_.expires_after(time);
    watchdog_.async_wait([this, alive = shared_from_this()](ErrorCode cancelled) {
      if (cancelled) return;
      dispatch([this] {
        if (watchdog_.expiry() <= Clock::now()) check();
      });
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
    if (!silent || outbox().sealed()) return;
    outbox().add_bytes(wire::frame_header(wire::Opcode::ping, 0, false), false);
    write();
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

  IoThread& first_thread_;
  std::shared_ptr<Site> site_;
  std::shared_ptr<Session> session_;

  std::unique_ptr<FrameReader> frames_;  // Null while there is nothing to read.
  TokenBucket units_;
  websocket::close_code close_code_ = websocket::close_code::normal;

  bool accepted_ = false;
  bool reading_ = false;
  bool ending_ = false;
  bool closing_ = false;
  bool dropped_ = false;

  // Since the watchdog's last check.
  bool heard_ = false;
  bool pinged_ = false;
  bool write_overdue_ = false;
  int control_frames_ = 0;

  Timer watchdog_;
  std::array<Claim, 2> claims_;  // Its places among the server's connections and its address's.
};

}  // namespace

void serve_web_socket(Transport::Released transport, const HttpRequest& request,
                      const Origin& origin, Admission admission, std::shared_ptr<Site> site) {
  std::make_shared<WebSocket>(std::move(transport), std::move(admission), std::move(site))
      ->start(request, origin);
}

}  // namespace tilebout::server::net
