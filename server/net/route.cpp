#include "server/net/route.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <map>

#include "proto/text.hpp"
#include "server/core/messages.hpp"

namespace tilebout::server::net {
namespace {

using Query = std::map<std::string, std::string, std::less<>>;

// Removes and returns the text up to the next `separator`.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string byte =
        text[i] == '%' ? wire::from_hex(wire::lower_case(text.substr(i + 1, 2))) : "";
    decoded += byte.empty() ? text[i] : byte.front();
    i += 2 * byte.size();
  }
  return decoded;
}

// Without those that have no value, as when a client passes on an empty `next_page`.
Query query_of(std::string_view target) {
  take_until(target, '?');
  Query query;
  while (!target.empty()) {
    std::string_view value = take_until(target, '&');
    const std::string_view key = take_until(value, '=');
    if (!value.empty()) query[percent_decoded(key)] = percent_decoded(value);
  }
  return query;
}

template <class Number>
bool read_number(std::string_view text, Number& number) {
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && stop == text.data() + text.size();
}

HttpReply bad_request(std::string cause) {
  return failure(400, make_error(v1::ERROR_CODE_BAD_MESSAGE, std::move(cause)));
}

HttpReply bad_page() { return bad_request("page must be the nextPage of an earlier answer"); }

std::optional<Rung> rung_from(std::string_view page) {
  const std::string_view tier = take_until(page, '_');
  Rung rung{.provisional = tier == "p"};
  std::int64_t player = 0;
  if ((tier != "p" && tier != "s") || !read_number(take_until(page, '_'), rung.value) ||
      !std::isfinite(rung.value) || !read_number(page, player)) {
    return std::nullopt;
  }
  rung.player = PlayerId{player};
  return rung;
}

Result<Route, HttpReply> leaderboard_route(const std::string& name, const Query& query, int size) {
  const auto mode = mode_named(wire::lower_case(name));
  if (!mode) {
    return failure(404,
                   make_error(v1::ERROR_CODE_NOT_FOUND, "the modes are race, battle and duel"));
  }
  route::Leaderboard route{.mode = *mode, .size = size};
  if (const auto bots = query.find("bots"); bots != query.end()) {
    const std::string value = wire::lower_case(bots->second);
    if (value != "true" && value != "false") return bad_request("bots must be true or false");
    route.bots = value == "true";
  }
  if (const auto page = query.find("page"); page != query.end()) {
    route.after = rung_from(page->second);
    if (!route.after) return bad_page();
  }
  return Route{route};
}

HttpReply no_such_route() {
  return failure(404, make_error(v1::ERROR_CODE_NOT_FOUND,
                                 "there is no such route; under /api/v1 are live, matches/ID, "
                                 "players/NAME and leaderboard/MODE"));
}

}  // namespace

HttpReply failure(unsigned status, const v1::Error& error) {
  return {.status = status, .body = wire::to_json(error), .retry_after_ms = error.retry_after_ms()};
}

std::string_view path_of(std::string_view target) { return take_until(target, '?'); }

Result<Route, HttpReply> parse_route(std::string_view target) {
  constexpr std::string_view prefix = "/api/v1/";
  if (!target.starts_with(prefix)) return no_such_route();
  std::string_view path = path_of(target).substr(prefix.size());
  const std::string_view kind = take_until(path, '/');
  const std::string subject = percent_decoded(take_until(path, '/'));
  if (!path.empty() || subject.empty() != (kind == "live")) return no_such_route();
  if (kind == "matches") return Route{route::Match{subject}};

  const Query query = query_of(target);
  route::MatchPage page;
  if (const auto limit = query.find("limit"); limit != query.end()) {
    if (!read_number(limit->second, page.size) || page.size < 1 ||
        page.size > route::max_page_size) {
      return bad_request(fmt::format("limit must be from 1 to {}", route::max_page_size));
    }
  }
  if (kind == "leaderboard") return leaderboard_route(subject, query, page.size);
  if (kind != "live" && kind != "players") return no_such_route();

  if (const auto given = query.find("page"); given != query.end()) {
    if (!read_number(given->second, page.before) || page.before < 1) return bad_page();
  }
  return kind == "live" ? Route{route::Live{page}} : Route{route::Player{subject, page}};
}

std::string page_after(const Rung& rung) {
  return fmt::format("{}_{}_{}", rung.provisional ? 'p' : 's', rung.value,
                     static_cast<std::int64_t>(rung.player));
}

}  // namespace tilebout::server::net
