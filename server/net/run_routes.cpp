#include <fmt/format.h>

#include <algorithm>

#include "engine/run.hpp"
#include "proto/text.hpp"
#include "server/net/api.hpp"
#include "server/net/route_query.hpp"

namespace tilebout::server::net {
namespace {

std::optional<route::BestsPage> bests_page(const Query& query, int size) {
  route::BestsPage page{value_of(query, "player"), value_of(query, "run"), {}, size};
  const std::optional<std::string> given = value_of(query, "page");
  if (!given) return page;
  std::string_view text = *given;
  auto& [value, run] = page.after.emplace();
  const bool is_read = read_number(take_until(text, '_'), value) && read_number(text, run);
  return is_read ? std::optional{page} : std::nullopt;
}

Result<Route, HttpReply> history_route(const Query& query, int size) {
  const std::optional<std::string> player = value_of(query, "player");
  if (!player) return bad_request("say whose runs, as in ?player=NAME");
  route::Runs route{
      *player, wire::lower_case(value_of(query, "board").value_or("")), {.size = size}};
  if (!route.board.empty() && run_board_named(route.board) == nullptr) {
    return bad_request(no_such_run_board());
  }
  const std::optional<std::string> page = value_of(query, "page");
  if (page && (!read_number(*page, route.page.before) || route.page.before < 1)) return bad_page();
  return Route{route};
}

}  // namespace

Result<Route, HttpReply> run_route(const std::vector<std::string>& segments, const Query& query,
                                   int size) {
  if (segments.size() == 3) return history_route(query, size);
  const std::string id = wire::lower_case(segments[3]);
  if (segments.size() == 5) {
    const std::optional<route::BestsPage> page = bests_page(query, size);
    if (!page) return bad_page();
    return Route{route::Tries{id, *page}};
  }
  const std::string format = wire::lower_case(value_of(query, "format").value_or("json"));
  if (format != "json" && format != "vrs") return bad_request("format must be json or vrs");
  return Route{route::Run{id, format == "vrs"}};
}

Result<Route, HttpReply> records_route(const std::vector<std::string>& segments, const Query& query,
                                       int size) {
  const RunBoard* board = run_board_named(wire::lower_case(segments[3]));
  if (board == nullptr) return not_found(no_such_run_board());
  route::Records route{.board = std::string{board->name}};
  if (wire::lower_case(segments[4]) != "score" &&
      (!read_number(segments[4], route.tile) ||
       std::ranges::count(board->milestones, route.tile) == 0)) {
    return not_found(fmt::format("{} has records for score, {}", board->name,
                                 fmt::join(board->milestones, ", ")));
  }
  const auto period =
      best_lists::period_named(wire::lower_case(value_of(query, "period").value_or("all")));
  if (!period) return bad_request("period must be day, week or all");
  const auto bots = asks_for_bots(query);
  if (!bots) return bots.error();
  const std::optional<route::BestsPage> page = bests_page(query, size);
  if (!page) return bad_page();
  route.period = *period;
  route.bots = *bots;
  route.page = *page;
  return Route{route};
}

}  // namespace tilebout::server::net
