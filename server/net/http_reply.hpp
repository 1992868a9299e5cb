#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "tilebout/v1/server.pb.h"

namespace tilebout::server::net {

// The end of a body that is too long to be kept as text, and is written out as the client reads.
class BodyTail {
 public:
  virtual ~BodyTail() = default;

  [[nodiscard]] virtual std::size_t length() const = 0;  // Of all its text.
  [[nodiscard]] virtual std::size_t memory() const = 0;

  // Appends about that many bytes, and none once all are out.
  virtual void append_to(std::string& text, std::size_t bytes) = 0;
};

struct HttpReply {
  unsigned status = 200;
  std::string body;
  std::shared_ptr<BodyTail> tail;
  std::string_view content_type = "application/json";
  std::uint32_t retry_after_ms = 0;
  std::string_view etag;  // With one, a browser may keep the body, and asks whether it has changed.
  std::string file_name;  // With one, a browser saves the body. It needs no quoting.
  std::string location;   // Where a GET gives the same answer, or will once it is ready.
  std::string_view allowed;  // The methods, with status 405.
};

// Its body is the Error as JSON.
[[nodiscard]] HttpReply failure(unsigned status, v1::Error error);

}  // namespace tilebout::server::net
