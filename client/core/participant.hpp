#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/core/client.hpp"
#include "client/core/mirror.hpp"

namespace tilebout::client {

// The requests that lead to a match.
namespace request {

[[nodiscard]] v1::ClientMessage seek(const v1::Rules& rules, std::uint32_t house_bot_level = 0);
[[nodiscard]] v1::ClientMessage challenge(const v1::Rules& rules);
[[nodiscard]] v1::ClientMessage join(const std::string& code);
[[nodiscard]] v1::ClientMessage rematch();
[[nodiscard]] v1::ClientMessage watch(const std::string& match_id);

}  // namespace request

// The protocol's chores, for a person's client and a bot's alike. It answers a pairing with fresh
// entropy, numbers the moves, keeps the mirror, and after a reconnection picks up the match or the
// request where it was. It does no I/O: notices go in, and messages come out.
class Participant {
 public:
  using Send = std::function<void(const v1::ClientMessage&)>;

  explicit Participant(Send send) : send_(std::move(send)) {}

  // Throws Failure on Disconnected, and when the server's messages make no sense.
  void handle(const Notice& notice, Instant now);

  // Sent now or once connected, and again after each reconnection until it has an answer.
  void ask(const v1::ClientMessage& request);
  void cancel();

  // Does nothing unless the player has a seat in a match that is in play.
  void move(Direction direction);
  void resign();

  // Absent until the first Welcome.
  [[nodiscard]] const std::optional<v1::Player>& player() const { return player_; }
  [[nodiscard]] const std::optional<Reconnecting>& reconnecting() const { return reconnecting_; }

  // The request that is waiting for a match, and the code of a challenge.
  [[nodiscard]] const std::optional<v1::ClientMessage>& request() const { return request_; }
  [[nodiscard]] const std::string& code() const { return code_; }

  // Why the last request, or move, was refused. Cleared by the next.
  [[nodiscard]] const std::optional<v1::Error>& refusal() const { return refusal_; }

  // The match at hand. One that has ended stays until there is another.
  [[nodiscard]] const std::optional<Mirror>& match() const { return match_; }
  [[nodiscard]] bool in_match() const { return match_ && !match_->result(); }
  [[nodiscard]] bool rematch_offered() const { return rematch_offered_; }
  [[nodiscard]] std::size_t unanswered_moves() const { return unanswered_.size(); }

  // The id of a match that the server set aside before it could show it. Cleared by the next match.
  [[nodiscard]] const std::optional<std::string>& set_aside() const { return set_aside_; }

 private:
  void on_message(const v1::ServerMessage& message, Instant now);
  void on_welcome(const v1::Welcome& welcome);
  void carry_on();
  void on_match_ended(const v1::ServerMessage& message, Instant now);
  void on_match_found(const v1::MatchFound& found);
  void on_error(const v1::Error& error);
  void open_mirror(const v1::MatchInfo& info, std::optional<Seat> seat);
  void update_mirror(const v1::ServerMessage& message, Instant now);

  Send send_;
  std::optional<v1::Player> player_;
  std::optional<Reconnecting> reconnecting_;
  std::optional<v1::ClientMessage> request_;
  std::string code_;
  std::optional<v1::Error> refusal_;
  std::optional<Mirror> match_;
  std::string inherited_match_;  // One that an earlier run of the program may have readied.
  std::optional<std::string> set_aside_;
  std::string entropy_;
  bool rematch_offered_ = false;
  bool resyncing_ = false;
  std::uint32_t last_move_id_ = 0;
  std::vector<std::uint32_t> unanswered_;
};

}  // namespace tilebout::client
