#include "server/core/base/messages.hpp"

#include "proto/convert.hpp"
#include "server/core/base/request_traits.hpp"

namespace tilebout::server {

std::string_view Announcement::encoded(wire::Form form) const {
  std::string& bytes = encoded_.at(static_cast<std::size_t>(form));
  if (bytes.empty()) {
    bytes = message() != nullptr ? wire::encode_frame_item(*message(), form)
                                 : wire::hot::encode_frame_item(std::get<1>(content_), form);
  }
  return bytes;
}

v1::Error make_error(v1::ErrorCode code, std::string text, Duration retry_after) {
  v1::Error error;
  error.set_code(code);
  error.set_message(std::move(text));
  error.set_retry_after_ms(wire::to_wire(std::chrono::ceil<MatchTime>(retry_after)));
  return error;
}

v1::Error storage_down() {
  return make_error(v1::ERROR_CODE_UNAVAILABLE, "the server's storage is down; try again shortly",
                    std::chrono::seconds{1});
}

v1::Error out_of_touch_error() {
  return closing(make_error(v1::ERROR_CODE_UNAVAILABLE,
                            "this server is out of touch with its cluster; try again shortly",
                            std::chrono::seconds{1}));
}

v1::Error closing(v1::Error error) {
  error.set_closing(true);
  return error;
}

v1::Error banned_error() {
  return closing(make_error(v1::ERROR_CODE_BANNED, "this player is banned from this server"));
}

v1::Error replaced_error() {
  return closing(make_error(v1::ERROR_CODE_REPLACED, "this player has connected from elsewhere"));
}

v1::Error in_match_error() {
  return make_error(v1::ERROR_CODE_IN_MATCH, "you are in a match: finish it or resign first");
}

v1::Error unknown_request_error() {
  return make_error(v1::ERROR_CODE_UNAVAILABLE,
                    "a part of this server is too old for that request; try after its upgrade");
}

v1::Error needs_status_error() {
  return make_error(
      v1::ERROR_CODE_OUT_OF_ORDER,
      "that request needs a welcome with status_follows: say hello with wants_status");
}

v1::Error unavailable(std::string why) {
  return make_error(v1::ERROR_CODE_UNAVAILABLE, std::move(why));
}

v1::Error not_allowed(std::string why) {
  return make_error(v1::ERROR_CODE_NOT_ALLOWED, std::move(why));
}

v1::Error answering(const v1::ClientMessage& request, v1::Error error) {
  error.set_move_id(request.has_run_move() ? request.run_move().id() : request.move().id());
  if (traits_of(request, true).for_run) error.set_about_run(true);
  if (request.has_request_id()) error.set_request_id(request.request_id());
  return error;
}

namespace say {

v1::ServerMessage error(v1::Error error) {
  v1::ServerMessage message;
  *message.mutable_error() = std::move(error);
  return message;
}

v1::ServerMessage error(v1::ErrorCode code, std::string text) {
  return error(make_error(code, std::move(text)));
}

v1::ServerMessage waiting(const std::string& code) {
  v1::ServerMessage message;
  message.mutable_waiting()->set_code(code);
  return message;
}

v1::ServerMessage cancelled() {
  v1::ServerMessage message;
  message.mutable_cancelled();
  return message;
}

v1::ServerMessage status(v1::Status status) {
  v1::ServerMessage message;
  *message.mutable_status() = std::move(status);
  return message;
}

v1::ServerMessage pong(std::uint32_t id) {
  v1::ServerMessage message;
  message.mutable_pong()->set_id(id);
  return message;
}

v1::ServerMessage match_found(const v1::MatchInfo& info, Seat seat) {
  v1::ServerMessage message;
  *message.mutable_match_found()->mutable_match() = info;
  message.mutable_match_found()->set_seat(wire::to_wire(seat));
  return message;
}

v1::ServerMessage hold(const v1::Hold& hold) {
  v1::ServerMessage message;
  *message.mutable_hold() = hold;
  return message;
}

v1::ServerMessage snapshot(v1::Snapshot snapshot) {
  v1::ServerMessage message;
  *message.mutable_snapshot() = std::move(snapshot);
  return message;
}

v1::ServerMessage rejected(std::uint32_t id, v1::Rejection reason) {
  v1::ServerMessage message;
  message.mutable_move_rejected()->set_id(id);
  message.mutable_move_rejected()->set_reason(reason);
  return message;
}

v1::ServerMessage run_move_rejected(std::uint32_t id, v1::Rejection reason) {
  v1::ServerMessage message;
  *message.mutable_run_move_rejected() = rejected(id, reason).move_rejected();
  return message;
}

v1::ServerMessage presence(Seat seat, bool connected) {
  v1::ServerMessage message;
  message.mutable_presence()->set_seat(wire::to_wire(seat));
  message.mutable_presence()->set_connected(connected);
  return message;
}

v1::ServerMessage match_ended(const std::string& id, const v1::Result& result) {
  v1::ServerMessage message;
  message.mutable_match_ended()->set_match_id(id);
  *message.mutable_match_ended()->mutable_result() = result;
  return message;
}

v1::ServerMessage rematch_offered() {
  v1::ServerMessage message;
  message.mutable_rematch_offered();
  return message;
}

v1::ServerMessage tournament(v1::Tournament tournament) {
  v1::ServerMessage message;
  *message.mutable_tournament() = std::move(tournament);
  return message;
}

v1::ServerMessage tournament_created(const std::string& id) {
  v1::ServerMessage message;
  message.mutable_tournament_created()->set_tournament_id(id);
  return message;
}

v1::ServerMessage not_playing(const v1::ClientMessage& request) {
  if (request.has_move()) return rejected(request.move().id(), v1::REJECTION_NOT_PLAYING);
  return error(v1::ERROR_CODE_OUT_OF_ORDER, "you are not playing in a match");
}

}  // namespace say
}  // namespace tilebout::server
