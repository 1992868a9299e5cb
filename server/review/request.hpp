#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>

#include "server/core/base/address_limits.hpp"
#include "tilebout/v1/review.pb.h"
#include "tilebout/v1/server.pb.h"

namespace tilebout::server::reviews {

// More than any run has.
inline constexpr std::size_t max_moves = 200'000;

// Which review is meant.
struct Subject {
  enum class Kind : std::uint8_t { match, run, key, file };

  Kind kind = Kind::key;
  std::string id;                           // Or the key. Empty for a file.
  std::shared_ptr<const std::string> file;  // As it was saved.
};

struct Refusal {
  enum class Cause : std::uint8_t {
    bad_file,
    not_found,
    still_played,
    unreviewable,
    too_many,  // For one address.
    unavailable,
  };

  Cause cause;
  v1::Error error;
};

using Json = std::shared_ptr<const std::string>;  // Of a v1::Review.

struct Answer {
  std::string key;  // Empty in a refusal.
  std::variant<Json, v1::ReviewProgress, Refusal> content;
};

struct Request {
  Subject subject;
  bool waits = true;  // Or else it is answered with the progress so far.
  Origin origin;
  std::weak_ptr<const void> client;  // Once this has expired, there may be no answer.
  std::function<void(Answer)> respond;
};

}  // namespace tilebout::server::reviews
