#include "server/net/review_replies.hpp"

#include "proto/text.hpp"
#include "server/net/api.hpp"
#include "server/net/route_query.hpp"

namespace tilebout::server::net {
namespace {

// All who wait for a review share its text, which can be megabytes long.
class SharedText final : public BodyTail {
 public:
  explicit SharedText(reviews::Json text) : text_(std::move(text)) {}

  [[nodiscard]] std::size_t length() const override { return text_->size(); }
  [[nodiscard]] std::size_t memory() const override { return text_->capacity(); }

  void append_to(std::string& text, std::size_t bytes) override {
    text.append(*text_, given_, bytes);
    given_ = std::min(given_ + bytes, text_->size());
  }

 private:
  reviews::Json text_;
  std::size_t given_ = 0;
};

bool is_under_the_api(const Target& target, std::size_t length) {
  const std::vector<std::string>& segments = target.segments;
  return segments.size() == length && segments[0] == "api" && segments[1] == "v1";
}

unsigned status_for(reviews::Refusal::Cause cause) {
  using enum reviews::Refusal::Cause;
  switch (cause) {
    case bad_file: return 400;
    case not_found: return 404;
    case still_played: return 409;
    case unreviewable: return 422;
    case too_many: return 429;
    case unavailable: break;
  }
  return 503;
}

}  // namespace

bool takes_a_file(const Target& target) {
  return is_under_the_api(target, 3) && target.segments[2] == "reviews";
}

std::optional<reviews::Subject> review_subject(const Target& target) {
  using Kind = reviews::Subject::Kind;
  const std::vector<std::string>& segments = target.segments;
  const auto subject = [&](Kind kind) {
    return reviews::Subject{kind, wire::lower_case(wire::printable(segments[3]))};
  };
  if (is_under_the_api(target, 4) && segments[2] == "reviews") return subject(Kind::key);
  if (!is_under_the_api(target, 5) || segments[4] != "review") return std::nullopt;
  if (segments[2] == "matches") return subject(Kind::match);
  if (segments[2] == "runs") return subject(Kind::run);
  return std::nullopt;
}

Result<bool, HttpReply> asks_to_wait(const Target& target) {
  const std::string value = wire::lower_case(value_of(target.query, "wait").value_or("true"));
  if (value != "true" && value != "false") return bad_request("wait must be true or false");
  return value == "true";
}

HttpReply review_reply(const reviews::Answer& answer) {
  if (const auto* refusal = std::get_if<reviews::Refusal>(&answer.content)) {
    return failure(status_for(refusal->cause), refusal->error);
  }
  HttpReply reply;
  if (const auto* progress = std::get_if<v1::ReviewProgress>(&answer.content)) {
    reply = found(*progress);
    reply.status = 202;
  } else {
    reply.tail = std::make_shared<SharedText>(std::get<reviews::Json>(answer.content));
  }
  reply.location = "/api/v1/reviews/" + answer.key;
  return reply;
}

}  // namespace tilebout::server::net
