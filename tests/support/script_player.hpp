#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/core/mirror.hpp"
#include "engine/slide.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::testing {

// A message in a word or two, as in "delta", "hold:STORAGE", "snapshot:held" or "error:IN_MATCH".
inline std::string gist_of(const v1::ServerMessage& message) {
  const auto tail = [](const std::string& name, std::string_view prefix) {
    return ":" + name.substr(prefix.size());
  };
  std::string gist = kind_of(message);
  if (message.has_error()) gist += tail(v1::ErrorCode_Name(message.error().code()), "ERROR_CODE_");
  if (message.has_hold())
    gist += tail(v1::HoldReason_Name(message.hold().reason()), "HOLD_REASON_");
  if (message.has_move_rejected()) {
    gist += tail(v1::Rejection_Name(message.move_rejected().reason()), "REJECTION_");
  }
  if (message.has_run_move_rejected()) {
    gist += tail(v1::Rejection_Name(message.run_move_rejected().reason()), "REJECTION_");
  }
  if (message.has_run_ended())
    gist += tail(v1::RunEnd_Name(message.run_ended().run().end()), "RUN_END_");
  if (message.has_run_hold()) gist += message.run_hold().held() ? ":held" : ":over";
  if (message.has_match_ended()) {
    gist += tail(v1::EndReason_Name(message.match_ended().result().reason()), "END_REASON_");
  }
  if (message.has_presence()) gist += message.presence().connected() ? ":back" : ":away";
  if (message.snapshot().has_hold()) gist += ":held";
  return gist;
}

// A client that says exactly what a test tells it to, and keeps all that it hears. Any delta that
// does not follow from the last fails the test.
class ScriptPlayer {
 public:
  virtual ~ScriptPlayer() = default;

  virtual void say(const std::string& json) = 0;

  void move(Direction direction) { move(direction, ++move_id_); }

  void move(Direction direction, std::uint32_t id) {
    say("{move: {id: " + std::to_string(id) +
        ", direction: " + std::to_string(wire::to_wire(direction)) + "}}");
  }

  // The first of the directions that change the board.
  void move() { move(legal_moves(board()).at(0)); }

  // The newest message of a kind.
  [[nodiscard]] v1::ServerMessage last(const std::string& kind) const {
    const auto found = std::find_if(heard_.rbegin(), heard_.rend(),
                                    [&](const auto& message) { return kind_of(message) == kind; });
    if (found != heard_.rend()) return *found;
    throw std::logic_error{"no " + kind + " was heard"};
  }

  [[nodiscard]] const std::vector<v1::ServerMessage>& all() const { return heard_; }
  [[nodiscard]] const client::Mirror& match() const { return match_.value(); }
  [[nodiscard]] const Position& position() const { return match().position().value(); }
  [[nodiscard]] Seat seat() const { return match().seat().value(); }
  [[nodiscard]] const Board& board() const { return position().board_of(seat()); }
  [[nodiscard]] const std::string& match_id() const { return match().info().id(); }
  [[nodiscard]] v1::Result result() const { return last("match_ended").match_ended().result(); }
  [[nodiscard]] v1::Error error() const { return last("error").error(); }
  [[nodiscard]] v1::Status status() const { return last("status").status(); }
  [[nodiscard]] std::string token() const { return last("welcome").welcome().token(); }
  [[nodiscard]] std::string code() const { return last("waiting").waiting().code(); }

 protected:
  void hear(const v1::ServerMessage& message) {
    heard_.push_back(message);
    const v1::Snapshot& snapshot = message.snapshot();
    if (message.has_match_found()) {
      const v1::MatchFound& found = message.match_found();
      match_ = *client::Mirror::open(found.match(), wire::seat_from(found.seat()));
      move_id_ = 0;
    } else if (message.has_snapshot() && !snapshot.has_seat() &&
               (!match_ || match_id() != snapshot.match().id())) {
      match_ = *client::Mirror::open(snapshot.match(), std::nullopt);
    }
    if (!match_) return;
    if (const auto complaint = match_->apply(message, {})) ADD_FAILURE() << complaint->cause;
    move_id_ = std::max(move_id_, match_->last_move_id());
  }

 private:
  std::vector<v1::ServerMessage> heard_;
  std::optional<client::Mirror> match_;
  std::uint32_t move_id_ = 0;
};

}  // namespace tilebout::testing
