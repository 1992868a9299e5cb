#pragma once

#include <optional>
#include <vector>

#include "server/store/sql.hpp"

// From rows to the core's types, for the store and the reader alike.
namespace tilebout::server::sql {

// Columns: number, id, opening, result.
[[nodiscard]] StoredMatch match_in(const Rows& rows);
[[nodiscard]] std::vector<StoredMatch> all_matches_in(Rows& rows);

// Columns: those of a match, and then the event's id, kind and state, and the match's place. The
// rows of one event are together.
[[nodiscard]] std::vector<StoredEvent> events_in(Rows& rows);

// Columns, from `first`: value, deviation, volatility, matches, rated_at.
[[nodiscard]] Rating rating_in(const Rows& rows, int first);

// Nothing if it cannot be parsed.
template <class Message>
[[nodiscard]] std::optional<Message> message_in(const Rows& rows, int column) {
  const std::string_view bytes = rows.bytes(column);
  Message message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return std::nullopt;
  return message;
}

}  // namespace tilebout::server::sql
