#include "server/net/http_response.hpp"

#include <boost/beast/http/write.hpp>
#include <sstream>

#include "proto/codec.hpp"
#include "server/net/http_date.hpp"
#include "server/net/page.hpp"
#include "server/net/target.hpp"

namespace tilebout::server::net {
namespace {

namespace http = boost::beast::http;

bool has_already(const HttpRequest& request, const HttpReply& reply) {
  const std::string_view kept = request[http::field::if_none_match];
  return !reply.etag.empty() && (kept == "*" || kept.find(reply.etag) != std::string_view::npos);
}

// A person who asks for the page of a full server should not be answered in JSON.
bool wants_words(const HttpRequest& request, const HttpReply& reply) {
  return reply.retry_after_ms > 0 && request[http::field::accept].starts_with("text/html") &&
         Target::parse(request.target()).value_or(Target{}).path == "/";
}

void put_in_words(HttpReply& reply) {
  v1::Error error;
  TILEBOUT_CHECK(!wire::from_json(reply.body, wire::UnknownKeys::refuse, error));
  reply.body = "Tilebout: " + error.message() + ". This page tries again by itself.\n";
  reply.content_type = "text/plain; charset=utf-8";
}

// HTTP/1.0 closes unless it is told otherwise, and HTTP/1.1 the other way round.
std::string connection_options(const HttpRequest& request, bool keep_alive, bool offers_upgrade) {
  std::string options = keep_alive ? "" : "close";
  if (keep_alive && request.version() < 11) options = "keep-alive";
  if (offers_upgrade) options += options.empty() ? "upgrade" : ", upgrade";
  return options;
}

}  // namespace

HttpResponse::HttpResponse(const HttpRequest& request, HttpReply reply, bool keep_alive)
    : keep_alive_(keep_alive) {
  const std::string retry_seconds = std::to_string((reply.retry_after_ms + 999) / 1000);
  const bool unchanged = has_already(request, reply);
  http::response_header<> head;
  if (wants_words(request, reply)) {
    put_in_words(reply);
    head.set("Refresh", retry_seconds);
  }
  head.result(unchanged ? 304 : reply.status);
  head.set(http::field::date, http_date());
  const std::string options = connection_options(request, keep_alive, reply.status == 426);
  if (!options.empty()) head.set(http::field::connection, options);
  head.set(http::field::content_type, reply.content_type);
  head.set(http::field::content_length,
           std::to_string(reply.body.size() + (reply.tail ? reply.tail->length() : 0)));
  head.set(http::field::cache_control, reply.etag.empty() ? "no-store" : "no-cache");
  head.set("Content-Security-Policy", content_security_policy);
  head.set(http::field::access_control_allow_origin, "*");
  head.set("X-Content-Type-Options", "nosniff");
  if (!reply.allowed.empty()) head.set(http::field::allow, reply.allowed);
  if (!reply.location.empty()) {
    head.set(reply.status == 202 ? http::field::location : http::field::content_location,
             reply.location);
    head.set(http::field::access_control_expose_headers, "Location, Content-Location");
  }
  if (reply.status == 401) head.set(http::field::www_authenticate, "Bearer");
  if (reply.status == 426) head.set(http::field::upgrade, "websocket");
  if (reply.retry_after_ms > 0) head.set(http::field::retry_after, retry_seconds);
  if (!reply.etag.empty()) head.set(http::field::etag, reply.etag);
  if (!reply.file_name.empty()) {
    head.set(http::field::content_disposition, "attachment; filename=" + reply.file_name);
  }

  text_ = (std::ostringstream{} << head).str();
  if (unchanged || request.method() == http::verb::head) return;
  text_ += reply.body;
  tail_ = std::move(reply.tail);
  if (tail_) tail_->append_to(text_, piece_bytes / 2);
}

std::size_t HttpResponse::memory() const {
  return text_.capacity() + (tail_ ? tail_->memory() + 2 * piece_bytes : 0);
}

std::string_view HttpResponse::next_piece() {
  if (given_ == text_.size() && tail_) {
    text_.clear();
    given_ = 0;
    tail_->append_to(text_, piece_bytes - 100);  // It may go a little further.
  }
  const std::string_view piece = std::string_view{text_}.substr(given_, piece_bytes);
  given_ += piece.size();
  return piece;
}

}  // namespace tilebout::server::net
