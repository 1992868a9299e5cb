#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tilebout::server {

// The limits whose hits are counted. docs/limits.md describes each.
enum class Limit : std::uint8_t {
  message_size,
  message_rate,
  control_frames,
  outbox,
  hello_time,
  dead_peer,
  connections_per_address,
  http_connections_per_address,
  places_per_address,
  new_names,
  wrong_tokens,
  wrong_codes,
  http_requests,
  connection_pace,
  answer_pace,
  message_pace,
  unread_answers,
  connections,
  descriptors,
  house_matches,
  challenges,
  run_lookups,
  new_runs,
  new_runners,
  new_tournaments,
  tournament_entries,
  tournaments,
  account_changes,
  new_reviews,
  reviews_per_address,
  reviews,
};

inline constexpr auto limit_names = std::to_array<std::string_view>({
    "message_size",
    "message_rate",
    "control_frames",
    "outbox",
    "hello_time",
    "dead_peer",
    "connections_per_address",
    "http_connections_per_address",
    "places_per_address",
    "new_names",
    "wrong_tokens",
    "wrong_codes",
    "http_requests",
    "connection_pace",
    "answer_pace",
    "message_pace",
    "unread_answers",
    "connections",
    "descriptors",
    "house_matches",
    "challenges",
    "run_lookups",
    "new_runs",
    "new_runners",
    "new_tournaments",
    "tournament_entries",
    "tournaments",
    "account_changes",
    "new_reviews",
    "reviews_per_address",
    "reviews",
});
static_assert(limit_names.size() == static_cast<std::size_t>(Limit::reviews) + 1);

}  // namespace tilebout::server
