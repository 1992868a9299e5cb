#include "server/net/route.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/modes/definition.hpp"
#include "proto/text.hpp"
#include "server/core/base/messages.hpp"
#include "server/net/qr_code.hpp"
#include "server/net/route_query.hpp"

namespace tilebout::server::net {
namespace {

std::optional<LadderPlace> place_from(std::string_view page) {
  const std::string_view tier = take_until(page, '_');
  LadderPlace place{.provisional = tier == "p"};
  std::int64_t player = 0;
  if ((tier != "p" && tier != "s") || !read_number(take_until(page, '_'), place.value) ||
      !std::isfinite(place.value) || !read_number(page, player)) {
    return std::nullopt;
  }
  place.player = PlayerId{player};
  return place;
}

Result<Route, HttpReply> leaderboard_route(const std::string& name, const Query& query, int size) {
  const auto mode = mode_named(wire::lower_case(name));
  if (!mode) {
    return failure(404, make_error(v1::ERROR_CODE_NOT_FOUND, "the modes are " + mode_names("and")));
  }
  const auto bots = asks_for_bots(query);
  if (!bots) return bots.error();
  route::Leaderboard route{.mode = *mode, .bots = *bots, .size = size};
  if (const auto page = query.find("page"); page != query.end()) {
    route.after = place_from(page->second);
    if (!route.after) return bad_page();
  }
  return Route{route};
}

Result<Route, HttpReply> tournaments_route(const Query& query, route::Page page) {
  route::Tournaments route{.page = page};
  if (const auto player = query.find("player"); player != query.end())
    route.player = player->second;
  if (const auto state = query.find("state"); state != query.end()) {
    const std::string name = wire::lower_case(state->second);
    if (name == "open") route.state = v1::TOURNAMENT_STATE_OPEN;
    if (name == "running") route.state = v1::TOURNAMENT_STATE_RUNNING;
    if (name == "finished") route.state = v1::TOURNAMENT_STATE_FINISHED;
    if (!route.state) return bad_request("state must be open, running or finished");
  }
  return Route{route};
}

Result<Route, HttpReply> tournament_route(const std::string& id, const Query& query) {
  const auto given = query.find("format");
  const std::string format = given == query.end() ? "json" : wire::lower_case(given->second);
  if (format != "json" && format != "csv") return bad_request("format must be json or csv");
  return Route{route::Tournament{id, format == "csv"}};
}

Result<Route, HttpReply> pairings_route(const std::string& id, const Query& query, int size) {
  route::Pairings route{.id = id, .size = size};
  for (const auto& [key, value] : query) {
    if (key == "page" && !read_number(value, route.from)) return bad_page();
    if (key != "entrant" && key != "round") continue;
    if (!read_number(value, (key == "round" ? route.round : route.entrant).emplace())) {
      return bad_request(key + " must be a number");
    }
  }
  return Route{route};
}

Result<Route, HttpReply> qr_route(const Query& query) {
  const auto text = query.find("text");
  if (text == query.end() || text->second.empty() || text->second.size() > longest_qr_text) {
    return bad_request(fmt::format("text must have 1 to {} bytes", longest_qr_text));
  }
  return Route{route::QrCode{text->second}};
}

bool has_right_length(const std::vector<std::string>& segments) {
  const std::string& kind = segments[2];
  if (kind == "tournaments" || kind == "runs") {
    const char* part = kind == "runs" ? "tries" : "pairings";
    return segments.size() <= 4 || (segments.size() == 5 && segments[4] == part);
  }
  if (kind == "records") return segments.size() == 5;
  return segments.size() == (kind == "live" || kind == "activity" || kind == "qr" ? 3 : 4);
}

HttpReply no_such_route() {
  return failure(404,
                 make_error(v1::ERROR_CODE_NOT_FOUND,
                            "there is no such route; under /api/v1 are live, activity, "
                            "matches/ID, series/ID, players/NAME, history/NAME, leaderboard/MODE, "
                            "runs, runs/ID, runs/ID/tries, records/BOARD/score, "
                            "matches/ID/review, runs/ID/review, reviews/KEY, "
                            "tournaments, tournaments/ID, tournaments/ID/pairings, qr, server, "
                            "account and sign-in"));
}

// The routes whose answers come in pages.
Result<Route, HttpReply> list_route(const std::vector<std::string>& segments, const Query& query) {
  const std::string& kind = segments[2];
  const std::string& subject = segments.back();
  route::Page page;
  if (kind == "history") page.size = route::history_page_size;
  if (const auto limit = query.find("limit"); limit != query.end()) {
    const int most = std::max(page.size, route::max_page_size);
    if (!read_number(limit->second, page.size) || page.size < 1 || page.size > most) {
      return bad_request(fmt::format("limit must be from 1 to {}", most));
    }
  }
  if (kind == "runs") return run_route(segments, query, page.size);
  if (kind == "records") return records_route(segments, query, page.size);
  if (kind == "leaderboard") return leaderboard_route(subject, query, page.size);
  if (segments.size() == 5) return pairings_route(segments[3], query, page.size);

  if (const auto given = query.find("page"); given != query.end()) {
    if (!read_number(given->second, page.before) || page.before < 1) return bad_page();
  }
  if (kind == "live") return Route{route::Live{page}};
  if (kind == "tournaments") return tournaments_route(query, page);
  if (kind == "players") return Route{route::Player{subject, page}};
  if (kind == "history") return Route{route::History{subject, page}};
  return no_such_route();
}

}  // namespace

HttpReply failure(unsigned status, v1::Error error) {
  constexpr std::uint32_t where_nobody_knows_ms = 1'000;
  if ((status == 429 || status == 503) && error.retry_after_ms() == 0) {
    error.set_retry_after_ms(where_nobody_knows_ms);
  }
  return {.status = status, .body = wire::to_json(error), .retry_after_ms = error.retry_after_ms()};
}

Result<bool, HttpReply> asks_for_bots(const Query& query) {
  const std::string value = wire::lower_case(value_of(query, "bots").value_or("false"));
  if (value != "true" && value != "false") return bad_request("bots must be true or false");
  return value == "true";
}

Result<Route, HttpReply> parse_route(const Target& target) {
  const std::vector<std::string>& segments = target.segments;
  if (segments.size() < 3 || segments[0] != "api" || segments[1] != "v1") return no_such_route();
  const std::string& kind = segments[2];
  if (!has_right_length(segments)) return no_such_route();
  const std::string& subject = segments.back();
  if (kind == "activity") return Route{route::Activity{}};
  if (kind == "matches") return Route{route::Match{subject}};
  if (kind == "series") return Route{route::Series{subject}};

  const Query& query = target.query;
  if (kind == "qr") return qr_route(query);
  if (kind == "tournaments" && segments.size() == 4) return tournament_route(subject, query);
  if (kind == "runs" && segments.size() == 4) return run_route(segments, query, 0);

  return list_route(segments, query);
}

std::string page_after(const LadderPlace& place) {
  return fmt::format("{}_{}_{}", place.provisional ? 'p' : 's', place.value,
                     static_cast<std::int64_t>(place.player));
}

}  // namespace tilebout::server::net
