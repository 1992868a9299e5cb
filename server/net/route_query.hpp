#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include "server/core/base/messages.hpp"
#include "server/net/route.hpp"

// What the readers of all routes need.
namespace tilebout::server::net {

using Query = decltype(Target::query);

// Removes and returns the text up to the next `separator`.
inline std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

template <class Number>
bool read_number(std::string_view text, Number& number) {
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && stop == text.data() + text.size();
}

[[nodiscard]] inline std::optional<std::string> value_of(const Query& query, const char* key) {
  const auto given = query.find(key);
  return given == query.end() ? std::nullopt : std::optional{given->second};
}

[[nodiscard]] inline HttpReply bad_request(std::string cause) {
  return failure(400, make_error(v1::ERROR_CODE_BAD_MESSAGE, std::move(cause)));
}

[[nodiscard]] inline HttpReply bad_page() {
  return bad_request("page must be the nextPage of an earlier answer");
}

// Each is given the segments of a target under /api/v1/runs or /api/v1/records.
Result<Route, HttpReply> run_route(const std::vector<std::string>& segments, const Query& query,
                                   int size);
Result<Route, HttpReply> records_route(const std::vector<std::string>& segments, const Query& query,
                                       int size);

// What ?bots= says.
Result<bool, HttpReply> asks_for_bots(const Query& query);

}  // namespace tilebout::server::net
