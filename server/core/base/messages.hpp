#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "engine/seat.hpp"
#include "proto/hot.hpp"
#include "server/core/base/time.hpp"

namespace tilebout::server {

// A message for any number of clients, encoded at most once in each form. For one thread at a time.
class Announcement {
 public:
  Announcement(v1::ServerMessage message) : content_(std::move(message)) {}
  Announcement(wire::hot::Delta delta) : content_(std::move(delta)) {}

  // One of the two is null.
  [[nodiscard]] const wire::hot::Delta* delta() const { return std::get_if<1>(&content_); }
  [[nodiscard]] const v1::ServerMessage* message() const { return std::get_if<0>(&content_); }

  // As an item of a frame.
  [[nodiscard]] std::string_view encoded(wire::Form form) const;

 private:
  std::variant<v1::ServerMessage, wire::hot::Delta> content_;
  mutable std::array<std::string, 2> encoded_;
};

[[nodiscard]] v1::Error make_error(v1::ErrorCode code, std::string text, Duration retry_after = {});
[[nodiscard]] v1::Error closing(v1::Error error);
[[nodiscard]] v1::Error storage_down();
[[nodiscard]] v1::Error out_of_touch_error();
[[nodiscard]] v1::Error banned_error();
[[nodiscard]] v1::Error replaced_error();
[[nodiscard]] v1::Error in_match_error();
[[nodiscard]] v1::Error needs_status_error();

// For a request from a node of a newer release.
[[nodiscard]] v1::Error unknown_request_error();

// With no time to try again, for a refusal that lasts until somebody else is done.
[[nodiscard]] v1::Error unavailable(std::string why);

[[nodiscard]] v1::Error not_allowed(std::string why);

// Marks the error as the answer to that request.
[[nodiscard]] v1::Error answering(const v1::ClientMessage& request, v1::Error error);

// Each wraps its arguments in a ServerMessage.
namespace say {

v1::ServerMessage error(v1::Error error);
v1::ServerMessage error(v1::ErrorCode code, std::string text);
v1::ServerMessage waiting(const std::string& code = {});
v1::ServerMessage cancelled();
v1::ServerMessage status(v1::Status status);
v1::ServerMessage pong(std::uint32_t id);
v1::ServerMessage match_found(const v1::MatchInfo& info, Seat seat);
v1::ServerMessage hold(const v1::Hold& hold);
v1::ServerMessage snapshot(v1::Snapshot snapshot);
v1::ServerMessage rejected(std::uint32_t id, v1::Rejection reason);
v1::ServerMessage run_move_rejected(std::uint32_t id, v1::Rejection reason);
v1::ServerMessage presence(Seat seat, bool connected);
v1::ServerMessage match_ended(const std::string& id, const v1::Result& result);
v1::ServerMessage rematch_offered();
v1::ServerMessage tournament(v1::Tournament tournament);
v1::ServerMessage tournament_created(const std::string& id);

// The answer to a message for a room from someone who has no seat in one.
v1::ServerMessage not_playing(const v1::ClientMessage& request);

}  // namespace say
}  // namespace tilebout::server
