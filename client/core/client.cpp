#include "client/core/client.hpp"

#include <fmt/format.h>

#include <atomic>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <future>
#include <random>

#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "client/core/notice_queue.hpp"
#include "client/core/registration.hpp"
#include "client/core/token_file.hpp"
#include "client/core/web_socket.hpp"
#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds first_back_off{250};
constexpr milliseconds longest_back_off{5'000};
constexpr milliseconds time_to_close{500};

// With this many unread, the socket is not read until the caller has caught up.
constexpr std::size_t max_unread_notices = 4'096;

// After these, coming back would be refused too, or would throw the other connection out.
bool is_final(v1::ErrorCode code) {
  return code == v1::ERROR_CODE_REPLACED || code == v1::ERROR_CODE_BANNED ||
         code == v1::ERROR_CODE_BAD_TOKEN;
}

}  // namespace

// All but the public methods run on the worker's thread.
class Client::Worker {
 public:
  explicit Worker(ClientOptions options) : options_(std::move(options)) {
    has_usual_token_file_ = options_.token_file.empty() && !options_.name.empty();
    if (has_usual_token_file_) {
      options_.token_file = usual_token_path(options_.server, options_.name);
    }
    hello_.set_name(options_.name);
    hello_.set_bot(options_.bot);
    if (options_.wants_status) hello_.set_wants_status(true);
    if (options_.as_host) hello_.set_as_host(true);
    if (options_.rules_version > 1) hello_.set_rules_version(options_.rules_version);
    if (!options_.token_file.empty()) hello_.set_token(load_token(options_.token_file));
    if (!options_.name.empty()) key_.emplace(options_.token_file, options_.name);
    if (must_save_token()) prepare_to_register();
    connect();
    running_ = std::async(std::launch::async, [this] { io_.run(); });
  }

  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  // NOLINTNEXTLINE(bugprone-exception-escape): only if memory has run out.
  ~Worker() {
    boost::asio::post(io_, [this] { hang_up(); });
    keep_running_.reset();
    running_.wait_for(time_to_close);
    io_.stop();
    running_.wait();
  }

  void send(std::string bytes) {
    boost::asio::post(io_, [this, message = std::move(bytes)]() mutable {
      if (welcomed_) socket_->send(std::move(message));
    });
  }

  std::optional<Notice> next(milliseconds timeout) {
    auto notice = notices_.pop(timeout);
    if (notice && notices_.size() == max_unread_notices - 1) {
      boost::asio::post(io_, [this] {
        if (socket_) socket_->read_on();
      });
    }
    return notice;
  }

  [[nodiscard]] int descriptor() const { return notices_.descriptor(); }
  [[nodiscard]] bool server_is_silent() const { return silent_; }

 private:
  [[nodiscard]] bool must_save_token() const {
    return !options_.token_file.empty() && hello_.token().empty();
  }

  void prepare_to_register() {
    check_token_can_be_saved(options_.token_file);
    if (!key_) return;
    tried_before_ = key_->is_stored();
    const std::string key = key_->load_or_make();
    // Another program may have saved the token, and removed its key, since the first look.
    hello_.set_token(load_token(options_.token_file));
    if (!hello_.token().empty()) return;
    hello_.set_registration_key(key);
    if (!options_.guest_token.empty()) hello_.set_guest_token(options_.guest_token);
  }

  void connect() {
    WebSocket::Handlers handlers{[this](std::string_view frame) { return on_frame(frame); },
                                 [this](const std::string& cause) { on_lost(cause, {}); }};
    if (options_.probes) handlers.on_silence = [this](bool silent) { silent_ = silent; };
    socket_ = WebSocket::open(io_, options_.server, std::move(handlers));
    v1::ClientMessage message;
    *message.mutable_hello() = hello_;
    socket_->send(message.SerializeAsString());
  }

  bool on_frame(std::string_view bytes) {
    v1::ServerFrame frame;
    if (!frame.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
      give_up(options_.server.authority() + " does not speak Tilebout's protocol");
    }
    for (v1::ServerMessage& message : *frame.mutable_messages()) {
      if (message.has_welcome() && socket_) on_welcome(message.welcome());
      if (message.has_error() && socket_ && (message.error().closing() || !welcomed_)) {
        on_refusal(message.error());
      }
      if (!socket_) return false;
      notices_.push(std::move(message));
    }
    return notices_.size() < max_unread_notices;
  }

  void on_welcome(const v1::Welcome& welcome) {
    try {
      if (must_save_token()) save_token(options_.token_file, welcome.token());
      if (has_usual_token_file_) follow_rename(welcome);
    } catch (const Failure& failure) {
      return give_up(fmt::format("{}; put this token there yourself: {}", failure.what(),
                                 wire::printable(welcome.token())));
    }
    const std::string& name = welcome.player().name();
    if (!was_welcomed_ && !options_.name.empty() &&
        wire::lower_case(name) != wire::lower_case(options_.name)) {
      return give_up(fmt::format("the token in {} is that of {}, not of {}",
                                 options_.token_file.string(), wire::printable(name),
                                 options_.name));
    }
    if (key_ && !was_welcomed_) key_->remove();
    hello_.clear_registration_key();
    hello_.clear_guest_token();
    hello_.set_token(welcome.token());
    welcomed_ = was_welcomed_ = true;
    silent_ = false;
    lost_at_.reset();
  }

  // The operator may have changed the name. The old one goes on working here, and so does the new.
  void follow_rename(const v1::Welcome& welcome) {
    const std::string& name = welcome.player().name();
    if (welcome.player().guest() || wire::lower_case(name) == wire::lower_case(options_.name))
      return;
    std::ignore = create_private(usual_token_path(options_.server, name), welcome.token() + "\n");
    options_.name = name;
  }

  void on_refusal(const v1::Error& error) {
    std::string cause = wire::printable(error.message());
    if (error.code() == v1::ERROR_CODE_BAD_TOKEN && !options_.token_file.empty()) {
      cause +=
          fmt::format(" (it is in {}; put a new one there, or delete the file to register anew)",
                      options_.token_file.string());
    }
    // After NAME_TAKEN the key stays: a node of the first release says that of our own name too.
    if (error.code() == v1::ERROR_CODE_BAD_NAME && key_) key_->remove();
    if (error.code() == v1::ERROR_CODE_NAME_TAKEN && tried_before_) {
      cause += " (if an earlier try of yours took it, the server's operator can issue a token)";
    }
    if (is_final(error.code()) || !was_welcomed_) return give_up(cause);
    on_lost(cause, milliseconds{error.retry_after_ms()});
  }

  void on_lost(const std::string& cause, milliseconds at_least) {
    const auto now = std::chrono::steady_clock::now();
    if (!lost_at_) {
      lost_at_ = now;
      back_off_ = first_back_off;
    }
    if (!was_welcomed_ || now - *lost_at_ >= options_.patience) {
      const bool unsure = !hello_.registration_key().empty();
      return give_up(cannot_reach(options_.server, cause) +
                     (unsure ? "; it is safe to try the same name again" : ""));
    }
    hang_up();
    // With jitter, so that the clients of a restarted server do not all knock at once.
    std::uniform_int_distribution jitter{back_off_.count() / 2, back_off_.count()};
    const milliseconds wait = std::min(at_least, longest_back_off) + milliseconds{jitter(random_)};
    back_off_ = std::min(2 * back_off_, longest_back_off);
    notices_.push(Reconnecting{cause, wait});
    retrying_ = true;
    retry_.expires_after(wait);
    retry_.async_wait([this](boost::system::error_code cancelled) {
      if (!cancelled && retrying_) connect();
    });
  }

  void give_up(std::string cause) {
    hang_up();
    notices_.push(Disconnected{std::move(cause)});
  }

  void hang_up() {
    welcomed_ = retrying_ = false;
    retry_.cancel();
    if (const auto socket = std::exchange(socket_, nullptr)) socket->close();
  }

  ClientOptions options_;
  v1::Hello hello_;
  std::optional<RegistrationKey> key_;  // For a named player.
  bool has_usual_token_file_ = false;
  bool tried_before_ = false;
  NoticeQueue notices_;
  std::minstd_rand random_{std::random_device{}()};

  boost::asio::io_context io_{1};
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> keep_running_{
      io_.get_executor()};
  boost::asio::steady_timer retry_{io_};
  std::shared_ptr<WebSocket> socket_;

  std::atomic<bool> silent_ = false;
  bool welcomed_ = false;
  bool was_welcomed_ = false;
  bool retrying_ = false;
  std::optional<std::chrono::steady_clock::time_point> lost_at_;
  milliseconds back_off_{};

  std::future<void> running_;
};

Client::Client(ClientOptions options) : worker_(std::make_unique<Worker>(std::move(options))) {}

Client::~Client() = default;

void Client::send(const v1::ClientMessage& message) { worker_->send(message.SerializeAsString()); }

std::optional<Notice> Client::next(milliseconds timeout) { return worker_->next(timeout); }

int Client::notice_descriptor() const { return worker_->descriptor(); }

bool Client::server_is_silent() const { return worker_->server_is_silent(); }

}  // namespace tilebout::client
