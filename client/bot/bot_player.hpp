#pragma once

#include <optional>
#include <ostream>
#include <random>
#include <string>

#include "client/bot/match_reports.hpp"
#include "client/core/failure.hpp"

namespace tilebout::client {

// A bot's connection, which plays and reports whatever match it is given. Its owner gets the
// matches.
class BotPlayer {
 public:
  enum class Heard : std::uint8_t { other, new_match, result, refusal };

  BotPlayer(const ClientOptions& options, Bot& bot, std::ostream& out, std::ostream& log);
  BotPlayer(const BotPlayer&) = delete;
  BotPlayer& operator=(const BotPlayer&) = delete;
  ~BotPlayer() = default;

  // Moves only once all that has come is taken in. With nothing to do, it waits a moment.
  [[nodiscard]] std::optional<Notice> next_notice_or_move();

  // Throws Failure once the connection is over.
  Heard take(const Notice& notice, Instant now);

  // For a refusal that passes. After the pause, what the match needs is asked for again.
  void pause_until(Instant end) { pause_until_ = end; }
  [[nodiscard]] bool is_unpaused(Instant now);

  // A program that cannot make a single move must not go on losing for ever.
  [[nodiscard]] bool is_broken() const;
  [[nodiscard]] static Failure broken();

  // As client::leave says.
  void leave();

  [[nodiscard]] Client& connection() { return client_; }
  [[nodiscard]] Participant& me() { return me_; }
  [[nodiscard]] MatchReports& reports() { return reports_; }

 private:
  [[nodiscard]] bool has_move() const;
  void decline_challenges();
  void decide(const Mirror& match);
  void count_moves(const v1::ServerMessage& message);
  void tell_result(const Mirror& match);

  Bot& bot_;
  std::ostream& out_;
  std::ostream& log_;
  Client client_;
  Participant me_{[this](const v1::ClientMessage& message) { client_.send(message); }};
  MatchReports reports_;
  std::string match_id_;
  MovesSoFar moves_;
  std::mt19937_64 luck_{std::random_device{}()};
  std::optional<Instant> pause_until_;
  MatchTime waits_until_{};  // The bot has chosen to wait for its reload.
  bool forfeited_ = false;
  int forfeits_since_a_move_ = 0;
};

}  // namespace tilebout::client
