#include "server/net/http_connection.hpp"

#include <poll.h>

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "server/net/invitation.hpp"
#include "server/net/review_replies.hpp"
#include "server/net/upload.hpp"
#include "server/net/web_socket.hpp"

namespace tilebout::server::net {
namespace {

namespace http = boost::beast::http;

// For an answer to begin or to get a piece further, and for a refused connection's request.
constexpr std::chrono::seconds response_timeout{30};
constexpr std::chrono::seconds refusal_timeout{2};

// In place of `response_timeout`, for one who waits for a review.
constexpr std::chrono::minutes review_timeout{10};

// How often a request that waits, for its query or for memory, looks whether its client is still
// there. One that has only shut its sending side looks the same, and so is given this long.
constexpr std::chrono::milliseconds waiting_interval{1'000};

// Up to this much needs no room in `UnreadAnswers`.
constexpr std::size_t uncounted_bytes = 4 << 10;

// Of an address's pace of connecting.
constexpr int units_to_accept = 2;
constexpr int units_to_accept_tls = 6;
constexpr int units_to_upgrade = 2;

std::string forwarded_for(const HttpRequest& request) {
  std::string hops;
  for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field) {
    hops += (hops.empty() ? "" : ",") + std::string{field->value()};
  }
  return hops;
}

HttpReply malformed(unsigned status, std::string cause) {
  return failure(status, make_error(v1::ERROR_CODE_BAD_MESSAGE, std::move(cause)));
}

HttpReply wrong_method(std::string_view allowed) {
  HttpReply reply = malformed(405, "the methods for this target are: " + std::string{allowed});
  reply.allowed = allowed;
  return reply;
}

// Nothing if the client has simply gone.
std::optional<HttpReply> reply_to(ErrorCode error) {
  if (error == http::error::header_limit) return malformed(431, "the header is over 16 KiB");
  if (error == http::error::body_limit) return malformed(413, "the body is over 4 KiB");
  if (error.category() != make_error_code(http::error::bad_target).category() ||
      error == http::error::end_of_stream || error == http::error::partial_message) {
    return std::nullopt;
  }
  return malformed(400, "the request is not HTTP: " + error.message());
}

// Everything here runs on the connection's I/O thread.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Socket socket, Admission admission, std::shared_ptr<Site> site)
      : executor_(socket.get_executor()),
        transport_(std::move(socket),
                   site->certificate() ? site->certificate()->current() : nullptr),
        deadline_(executor_),
        delay_(executor_),
        admission_(std::move(admission)),
        site_(std::move(site)) {}

  void start() {
    asio::post(executor_, [self = shared_from_this()] { self->accept(); });
  }

 private:
  struct Question {
    Target target;
    std::shared_ptr<const std::string> file;  // In place of a target, until it is first asked.
    std::optional<AccountCall> call;          // In place of a target.
    Instant until;
    bool unanswered = false;
  };

  // A proxy's connections are not one client's, so it is the requests on them that count.
  void accept() {
    const Origins& origins = site_->settings().origins;
    origin_ = origins.of(admission_.peer);
    const int units = transport_.is_tls() ? units_to_accept_tls : units_to_accept;
    after(origins.is_proxy(admission_.peer) ? Duration{} : pace(Work::connecting, units), [this] {
      allow(time_to_speak());
      transport_.handshake([self = shared_from_this()](ErrorCode error) {
        if (!error) self->read();
      });
    });
  }

  [[nodiscard]] Duration pace(Work work, int units) const {
    if (!site_->has_players()) return {};
    return site_->environment().context.limits.pace(origin_, work, units, Clock::now());
  }

  // Replaces any earlier call that is still waiting, unless its time has come already.
  void after(Duration time, std::function<void()> then) {
    if (time == Duration{}) return then();
    delay_.expires_after(time);
    delay_.async_wait([self = shared_from_this(), then = std::move(then)](ErrorCode cancelled) {
      if (!cancelled) then();
    });
  }

  [[nodiscard]] Duration time_to_speak() const {
    const Duration usual = site_->settings().handshake_timeout;
    return admission_.refusal ? std::min<Duration>(usual, refusal_timeout) : usual;
  }

  // Closes the socket unless this is called again in time.
  void allow(Duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
      const auto self = weak.lock();
      if (self && !cancelled && self->deadline_.expiry() <= Clock::now()) self->transport_.close();
    });
  }

  void read() {
    allow(time_to_speak());
    parser_.emplace();
    parser_->header_limit(max_header_bytes);
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());  // Until the target is known.
    http::async_read_header(transport_, buffer_, *parser_, once_read([this] { on_header(); }));
  }

  std::function<void(ErrorCode, std::size_t)> once_read(std::function<void()> then) {
    return
        [self = shared_from_this(), then = std::move(then)](ErrorCode error, std::size_t /*size*/) {
          if (!error) return then();
          if (auto reply = reply_to(error)) self->reply_at_once(std::move(*reply), false);
        };
  }

  void on_header() {
    const HttpRequest& request = parser_->get();
    origin_ = site_->settings().origins.of(admission_.peer, forwarded_for(request));
    const std::optional<Target> target = Target::parse(request.target());
    if (site_->has_players() && target && needs_invitation(*target) && !has_invitation(*target)) {
      return reply_at_once(site_->refuse_request(*target, origin_).value_or(not_invited()), false);
    }
    if (request.method() == http::verb::post && is_for_files(target)) return begin_upload(*target);
    if (parser_->is_done()) return handle(request, target);
    if (parser_->content_length().value_or(0) > max_body_bytes) {
      return reply_at_once(reply_to(http::error::body_limit).value(), false);
    }
    parser_->body_limit(max_body_bytes);
    http::async_read(transport_, buffer_, *parser_,
                     once_read([this, target] { handle(parser_->get(), target); }));
  }

  [[nodiscard]] bool has_invitation(const Target& target) const {
    return is_invited(parser_->get(), target, site_->settings().invitation_code);
  }

  [[nodiscard]] bool is_for_files(const std::optional<Target>& target) const {
    return site_->has_players() && target && takes_a_file(*target);
  }

  // A refusal closes the connection, since the body is left unread.
  void begin_upload(const Target& target) {
    std::optional<HttpReply> refusal =
        admission_.refusal ? admission_.refusal : site_->refuse_request(target, origin_);
    const auto length = parser_->content_length();
    if (!refusal) {
      refusal = refuse_upload(length ? std::optional{*length} : std::nullopt, new_account(),
                              Clock::now());
    }
    if (refusal) return reply_at_once(std::move(*refusal), false);
    allow(time_to_upload);
    buffer_.reserve(HttpResponse::piece_bytes);
    asio::async_write(transport_, asio::buffer(leave_to_upload(parser_->get())),
                      once_read([this] { read_upload(); }));
  }

  void read_upload() {
    if (parser_->is_done()) {
      return ask_first(
          {.file = std::make_shared<const std::string>(std::move(parser_->get().body()))});
    }
    const Duration pause = pace(Work::answering, 1);
    account_.value().note_progress(Clock::now() + pause);
    after(pause, [this] {
      http::async_read_some(transport_, buffer_, *parser_, once_read([this] { read_upload(); }));
    });
  }

  void handle(const HttpRequest& request, const std::optional<Target>& target) {
    if (admission_.refusal) return reply_at_once(*admission_.refusal, false);
    const bool is_for_posts =
        is_for_files(target) || (site_->has_players() && target && changes_an_account(*target));
    if (is_for_posts && request.method() != http::verb::post) {
      return reply_at_once(wrong_method("POST"), request.keep_alive());
    }
    if (!is_for_posts && request.method() != http::verb::get &&
        request.method() != http::verb::head) {
      return reply_at_once(wrong_method("GET, HEAD"), request.keep_alive());
    }
    if (!target)
      return reply_at_once(malformed(400, "the target is neither a path nor a URL"), false);
    if (site_->has_players() && target->path == "/ws" &&
        boost::beast::websocket::is_upgrade(request)) {
      deadline_.expires_at(Instant::max());
      return after(pace(Work::connecting, units_to_upgrade), [this] { upgrade(); });
    }
    if (auto refusal = site_->refuse_request(*target, origin_)) {
      return reply_at_once(std::move(*refusal), request.keep_alive());
    }
    site_->has_players() ? route_for_players(request, *target) : ask_first({.target = *target});
  }

  void route_for_players(const HttpRequest& request, const Target& target) {
    if (asks_about_the_server(target)) {
      return reply_at_once(
          server_info_reply(site_->environment().context.settings,
                            !site_->settings().invitation_code.empty(), has_invitation(target)),
          request.keep_alive());
    }
    const std::optional<AccountRoute> route = account_route_of(target);
    if (!route) return ask_first({.target = target});
    ask_first({.call = AccountCall{*route, std::string{request[http::field::authorization]},
                                   request.body()}});
  }

  void ask_first(Question question) {
    const Duration patience = review_subject(question.target) ? review_timeout : response_timeout;
    allow(patience + 2 * waiting_interval);
    question.until = Clock::now() + patience;
    question_ = std::make_shared<Question>(std::move(question));
    ask();
  }

  void upgrade() {
    if (auto refusal = site_->refuse_upgrade(admission_, origin_))
      return reply_at_once(*refusal, false);
    serve_web_socket(transport_.release(), parser_->get(), origin_, std::move(admission_), site_);
  }

  void ask() {
    question_->unanswered = true;
    keep_waiting();
    // While the query waits, it is the timer that keeps the connection.
    const auto respond = [weak = weak_from_this(), executor = executor_](HttpReply reply) {
      asio::post(executor, [weak, answer = std::move(reply)]() mutable {
        if (const auto self = weak.lock()) self->on_answer(std::move(answer));
      });
    };
    if (question_->file)
      return site_->post(std::move(question_->file), origin_, question_, respond);
    if (question_->call) return site_->call(*question_->call, origin_, respond);
    site_->get(question_->target, origin_, question_, respond);
  }

  void keep_waiting() {
    after(waiting_interval, [this, asked = std::weak_ptr{question_}] {
      if (asked.expired()) return;
      pollfd socket{transport_.socket().native_handle(), POLLRDHUP, 0};
      if (::poll(&socket, 1, 0) != 0) return question_.reset();
      if (Clock::now() >= question_->until) return give_up();
      if (account_) account_->note_progress(Clock::now());  // Its file waits for the server.
      question_->unanswered ? keep_waiting() : ask();
    });
  }

  void give_up() {
    question_.reset();
    reply_at_once(
        failure(503, make_error(v1::ERROR_CODE_UNAVAILABLE,
                                "the server is too busy with other requests, perhaps from your "
                                "own address")),
        false);
  }

  // With no room for it, the answer is dropped and asked for again, so that waiting takes no
  // memory.
  void on_answer(HttpReply reply) {
    if (!question_) return;
    question_->unanswered = false;
    account_.reset();
    if (!reply.location.empty()) question_->target = Target::parse(reply.location).value();
    response_.emplace(parser_->get(), std::move(reply), parser_->get().keep_alive());
    if (response_->memory() > uncounted_bytes &&
        !new_account().hold(response_->memory(), Clock::now())) {
      account_.reset();
      return response_.reset();
    }
    question_.reset();
    delay_.cancel();
    write();
  }

  [[nodiscard]] UnreadAnswers::Account& new_account() {
    return account_.emplace(site_->unread_answers(), origin_,
                            [weak = weak_from_this(), executor = executor_] {
                              asio::post(executor, [weak] {
                                if (const auto self = weak.lock()) self->transport_.close();
                              });
                            });
  }

  void reply_at_once(HttpReply reply, bool keep_alive) {
    response_.emplace(parser_->get(), std::move(reply), keep_alive);
    write();
  }

  void write() {
    const std::string_view piece = response_->next_piece();
    if (piece.empty()) {
      const bool keep_alive = response_->keep_alive();
      response_.reset();
      account_.reset();
      return keep_alive ? read() : hang_up();
    }
    const Duration pause = pace(Work::answering, 1);
    allow(pause + response_timeout);
    if (account_) account_->note_progress(Clock::now() + pause);
    after(pause, [this, piece] {
      asio::async_write(transport_, asio::buffer(piece),
                        [self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
                          if (!error) self->write();
                        });
    });
  }

  // Closing with input unread would reset the connection, and could lose the response.
  void hang_up() {
    ErrorCode ignored;
    transport_.socket().shutdown(asio::socket_base::shutdown_send, ignored);
    allow(refusal_timeout);
    drain();
  }

  void drain() {
    buffer_.clear();
    transport_.socket().async_read_some(
        buffer_.prepare(max_body_bytes),
        [self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
          if (!error) self->drain();
        });
  }

  Executor executor_;
  Transport transport_;
  Timer deadline_;
  Timer delay_;
  Admission admission_;
  std::shared_ptr<Site> site_;
  boost::beast::flat_buffer buffer_{2 * max_header_bytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  Origin origin_;
  std::shared_ptr<Question> question_;  // Its query is dropped once this is let go.
  std::optional<HttpResponse> response_;
  std::optional<UnreadAnswers::Account> account_;
};

}  // namespace

void serve_http(Socket socket, Admission admission, std::shared_ptr<Site> site) {
  std::make_shared<HttpConnection>(std::move(socket), std::move(admission), std::move(site))
      ->start();
}

}  // namespace tilebout::server::net
