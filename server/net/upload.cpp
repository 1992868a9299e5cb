#include "server/net/upload.hpp"

#include "server/core/base/messages.hpp"

namespace tilebout::server::net {

std::optional<HttpReply> refuse_upload(std::optional<std::uint64_t> length,
                                       UnreadAnswers::Account& account, Instant now) {
  if (!length) {
    return failure(411, make_error(v1::ERROR_CODE_BAD_MESSAGE,
                                   "send the file as the body, with a Content-Length"));
  }
  if (*length > max_upload_bytes) {
    return failure(413, make_error(v1::ERROR_CODE_BAD_MESSAGE, "the file is over 8 MiB"));
  }
  if (account.hold(*length, now)) return std::nullopt;
  return failure(429, make_error(v1::ERROR_CODE_RATE_LIMITED,
                                 "too many large files and answers are on their way just now",
                                 UnreadAnswers::stalled_after));
}

std::string_view leave_to_upload(const HttpRequest& request) {
  const bool waits =
      request.version() >= 11 &&
      boost::beast::iequals(request[boost::beast::http::field::expect], "100-continue");
  return waits ? "HTTP/1.1 100 Continue\r\n\r\n" : "";
}

}  // namespace tilebout::server::net
