#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "engine/result.hpp"
#include "server/core/archive.hpp"
#include "tilebout/v1/server.pb.h"

namespace tilebout::server::net {

struct HttpReply {
  unsigned status = 200;
  std::string body;
  std::string_view content_type = "application/json";
  std::uint32_t retry_after_ms = 0;
  std::string_view etag;  // With one, a browser may keep the body, and asks whether it has changed.
};

// Its body is the Error as JSON.
[[nodiscard]] HttpReply failure(unsigned status, const v1::Error& error);

namespace route {

inline constexpr int default_page_size = 50;
inline constexpr int max_page_size = 200;

struct MatchPage {
  MatchNumber before = std::numeric_limits<MatchNumber>::max();
  int size = default_page_size;
};

struct Live {
  MatchPage page;
};

struct Match {
  std::string id;
};

struct Player {
  std::string name;
  MatchPage page;
};

struct Leaderboard {
  Mode mode = Mode::battle;
  bool bots = false;
  std::optional<Rung> after;
  int size = default_page_size;
};

}  // namespace route

using Route = std::variant<route::Live, route::Match, route::Player, route::Leaderboard>;

// The target of a request without its query.
[[nodiscard]] std::string_view path_of(std::string_view target);

// What a target under /api asks for, or the refusal.
Result<Route, HttpReply> parse_route(std::string_view target);

// For ?page=. A page begins after a row, not at a count, so none is seen twice as others come.
[[nodiscard]] std::string page_after(const Rung& rung);

}  // namespace tilebout::server::net
