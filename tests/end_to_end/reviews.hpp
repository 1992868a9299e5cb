#pragma once

#include "tests/end_to_end/fixture.hpp"
#include "tests/support/recordings.hpp"
#include "tilebout/v1/review.pb.h"

namespace tilebout::testing {

inline std::string post_of(const std::string& file) {
  return "POST /api/v1/reviews HTTP/1.1\r\nHost: x\r\nContent-Length: " +
         std::to_string(file.size()) + "\r\n\r\n" + file;
}

inline HttpAnswer post(int port, const std::string& file, const std::string& from = "127.0.0.1") {
  return answer_to(port, post_of(file), from);
}

// From its Location or its Content-Location.
inline std::string location_in(const HttpAnswer& answer) {
  const std::size_t start = answer.head.find("/api/v1/reviews/");
  if (start == std::string::npos) throw std::runtime_error{"no location: " + answer.body};
  return answer.head.substr(start, answer.head.find('\r', start) - start);
}

// As in "404 there is no such run".
inline std::string refusal_in(const HttpAnswer& answer) {
  if (answer.status < 400) return "no refusal";
  return std::to_string(answer.status) + " " + parsed<v1::Error>(answer.body).message();
}

inline std::string review_of_file(int port, const std::string& file) {
  const HttpAnswer answer = get(port, location_in(post(port, file)));
  EXPECT_EQ(answer.status, 200) << answer.body;
  return answer.body;
}

}  // namespace tilebout::testing
