#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>
#include <string>

#include "server/net/http_reply.hpp"

namespace tilebout::server::net {

using HttpRequest = boost::beast::http::request<boost::beast::http::string_body>;

// A reply as the bytes that answer one request, given out piece by piece.
class HttpResponse {
 public:
  static constexpr std::size_t piece_bytes = 16 << 10;

  HttpResponse(const HttpRequest& request, HttpReply reply, bool keep_alive);

  [[nodiscard]] bool keep_alive() const { return keep_alive_; }
  [[nodiscard]] std::size_t memory() const;

  // Empty once all is out. It lasts until the next call.
  [[nodiscard]] std::string_view next_piece();

 private:
  std::string text_;
  std::size_t given_ = 0;
  std::shared_ptr<BodyTail> tail_;
  bool keep_alive_;
};

}  // namespace tilebout::server::net
