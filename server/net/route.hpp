#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "engine/result.hpp"
#include "server/core/storage/runs/best_lists.hpp"
#include "server/core/storage/store_reader.hpp"
#include "server/net/http_reply.hpp"
#include "server/net/target.hpp"

namespace tilebout::server::net {

namespace route {

inline constexpr int default_page_size = 50;
inline constexpr int max_page_size = 200;
inline constexpr int history_page_size = 2'000;

struct Page {
  std::int64_t before = std::numeric_limits<std::int64_t>::max();
  int size = default_page_size;
};

struct Live {
  Page page;
};

struct Activity {};

struct Match {
  std::string id;
};

struct Series {
  std::string id;
};

struct Player {
  std::string name;
  Page page;
};

struct History {
  std::string name;
  Page page;
};

struct Leaderboard {
  Mode mode = Mode::battle;
  bool bots = false;
  std::optional<LadderPlace> after;
  int size = default_page_size;
};

struct Tournaments {
  std::optional<v1::TournamentState> state;
  std::optional<std::string> player;
  Page page;
};

struct Tournament {
  std::string id;
  bool as_csv = false;
};

struct Pairings {
  std::string id;
  std::optional<std::uint32_t> entrant;
  std::optional<std::uint32_t> round;
  std::uint32_t from = 0;
  int size = default_page_size;
};

struct Run {
  std::string id;
  bool as_vrs = false;
};

struct Runs {
  std::string player;
  std::string board;  // Empty for all.
  Page page;
};

// Some entries of a list of bests, and that of one player: the one named, or who played that run.
struct BestsPage {
  std::optional<std::string> player;
  std::optional<std::string> run;
  std::optional<std::pair<std::int64_t, RunNumber>> after;  // A value and its run.
  int size = default_page_size;
};

struct Records {
  std::string board;
  std::uint32_t tile = 0;
  best_lists::Period period{};
  bool bots = false;
  BestsPage page;
};

struct Tries {
  std::string id;
  BestsPage page;
};

struct QrCode {
  std::string text;
};

}  // namespace route

using Route = std::variant<route::Live, route::Activity, route::Match, route::Series, route::Player,
                           route::History, route::Leaderboard, route::Tournaments,
                           route::Tournament, route::Pairings, route::Run, route::Runs,
                           route::Records, route::Tries, route::QrCode>;

// What a target under /api asks for, or the refusal.
Result<Route, HttpReply> parse_route(const Target& target);

// For ?page=. A page begins after a row, not at a count, so none is seen twice as others come.
[[nodiscard]] std::string page_after(const LadderPlace& place);

}  // namespace tilebout::server::net
