#include "server/net/http_connection.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "server/net/page.hpp"
#include "server/net/web_socket.hpp"

namespace tilebout::server::net {
namespace {

namespace http = boost::beast::http;

// For a whole response, and for a refused connection's request.
constexpr std::chrono::seconds response_timeout{30};
constexpr std::chrono::seconds refusal_timeout{2};

std::string forwarded_for(const HttpRequest& request) {
  std::string hops;
  for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field) {
    hops += (hops.empty() ? "" : ",") + std::string{field->value()};
  }
  return hops;
}

bool has_already(const HttpRequest& request, const HttpReply& reply) {
  const std::string_view kept = request[http::field::if_none_match];
  return !reply.etag.empty() && kept.find(reply.etag) != std::string_view::npos;
}

// A person who asks for the page of a full server should not be answered in JSON.
bool wants_words(const HttpRequest& request, const HttpReply& reply) {
  return reply.retry_after_ms > 0 && path_of(request.target()) == "/" &&
         request[http::field::accept].starts_with("text/html");
}

void put_in_words(HttpReply& reply) {
  v1::Error error;
  TILEBOUT_CHECK(!wire::from_json(reply.body, wire::UnknownKeys::refuse, error));
  reply.body = "Tilebout: " + error.message() + ". This page tries again by itself.\n";
  reply.content_type = "text/plain; charset=utf-8";
}

HttpReply malformed(unsigned status, std::string cause) {
  return failure(status, make_error(v1::ERROR_CODE_BAD_MESSAGE, std::move(cause)));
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

// Everything here runs on the connection's strand.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Socket socket, Admission admission, std::shared_ptr<Site> site)
      : strand_(socket.get_executor()),
        transport_(std::move(socket),
                   site->certificate() ? site->certificate()->current() : nullptr),
        deadline_(strand_),
        admission_(std::move(admission)),
        site_(std::move(site)) {}

  void start() {
    asio::post(strand_, [self = shared_from_this()] {
      self->allow(self->time_to_speak());
      self->transport_.handshake([self](ErrorCode error) {
        if (!error) self->read();
      });
    });
  }

 private:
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
    parser_->body_limit(max_body_bytes);
    http::async_read(transport_, buffer_, *parser_,
                     [self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
                       if (!error) return self->handle(self->parser_->get());
                       if (auto reply = reply_to(error)) self->write(std::move(*reply), false);
                     });
  }

  void handle(HttpRequest& request) {
    if (admission_.refusal) return write(*admission_.refusal, false);
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
      return write(malformed(405, "only GET and HEAD are allowed"), request.keep_alive());
    }
    const std::string_view target = request.target();
    const Origin origin = site_->settings().origins.of(admission_.peer, forwarded_for(request));
    if (site_->has_players() && path_of(target) == "/ws" &&
        boost::beast::websocket::is_upgrade(request)) {
      if (auto refusal = site_->refuse_upgrade(admission_, origin)) return write(*refusal, false);
      deadline_.expires_at(Instant::max());
      return serve_web_socket(std::move(transport_), request, origin, std::move(admission_), site_);
    }
    allow(response_timeout);
    site_->get(target, origin, [self = shared_from_this()](HttpReply reply) {
      asio::post(self->strand_, [self, answer = std::move(reply)]() mutable {
        self->write(std::move(answer), self->parser_->get().keep_alive());
      });
    });
  }

  void write(HttpReply reply, bool keep_alive) {
    const HttpRequest& request = parser_->get();
    const std::string retry_seconds = std::to_string((reply.retry_after_ms + 999) / 1000);
    response_ = {};
    if (wants_words(request, reply)) {
      put_in_words(reply);
      response_.set("Refresh", retry_seconds);
    }
    response_.result(reply.status);
    response_.keep_alive(keep_alive);
    response_.set(http::field::content_type, reply.content_type);
    response_.set(http::field::cache_control, reply.etag.empty() ? "no-store" : "no-cache");
    response_.set("Content-Security-Policy", content_security_policy);
    response_.set(http::field::access_control_allow_origin, "*");
    response_.set("X-Content-Type-Options", "nosniff");
    if (reply.status == 405) response_.set(http::field::allow, "GET, HEAD");
    if (reply.retry_after_ms > 0) response_.set(http::field::retry_after, retry_seconds);
    response_.content_length(reply.body.size());

    if (!reply.etag.empty()) response_.set(http::field::etag, reply.etag);
    if (has_already(request, reply)) {
      response_.result(http::status::not_modified);
    } else if (request.method() != http::verb::head) {
      response_.body() = std::move(reply.body);
    }

    http::async_write(transport_, response_,
                      [self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
                        if (error) return;
                        self->response_.keep_alive() ? self->read() : self->hang_up();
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

  Strand strand_;
  Transport transport_;
  Timer deadline_;
  Admission admission_;
  std::shared_ptr<Site> site_;
  boost::beast::flat_buffer buffer_{2 * max_header_bytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
};

}  // namespace

void serve_http(Socket socket, Admission admission, std::shared_ptr<Site> site) {
  std::make_shared<HttpConnection>(std::move(socket), std::move(admission), std::move(site))
      ->start();
}

}  // namespace tilebout::server::net
