#pragma once

#include <ostream>
#include <random>

#include "client/bot/bot.hpp"
#include "client/core/run_client.hpp"

namespace tilebout::client {

// A bot that plays and reports the runs of one slot, on its owner's connection. Its owner opens the
// slot, and says when to begin another run.
class SoloPlayer {
 public:
  // Each run has a line in `out` when it is first shown, and one when it has ended and is checked.
  SoloPlayer(Client& connection, Address server, Bot& bot, std::ostream& out);

  // Moves only once all that has come is taken in. With nothing to do, it waits a moment.
  [[nodiscard]] std::optional<Notice> next_notice_or_move();

  // Throws Failure once the connection is over, and for a run that fails its check.
  void take(const Notice& notice, Instant now);

  // Ends the open run, so that its score counts. It waits two seconds at most for the answer.
  void give_up();

  [[nodiscard]] RunClient& runs() { return runs_; }
  [[nodiscard]] int ended() const { return ended_; }

  // After this it makes no more moves.
  [[nodiscard]] const std::optional<Forfeit>& forfeit() const { return forfeit_; }

 private:
  void decide();
  void report();

  Client& connection_;
  Address server_;
  Bot& bot_;
  std::ostream& out_;
  RunClient runs_;
  std::mt19937_64 luck_{std::random_device{}()};
  std::string announced_;  // A run's id.
  Instant paused_until_;
  std::optional<Forfeit> forfeit_;
  int ended_ = 0;
};

// Plays so many runs to their ends or, with 0, until Ctrl-C or SIGTERM. If it stops in a run, that
// stays open for a player who can come back, and is otherwise given up. Trouble that passes goes to
// `log`. Throws Failure for trouble that does not, which includes a forfeit.
void run_bot_solo(const ClientOptions& options, const v1::RunSlot& slot, int runs, Bot& bot,
                  std::ostream& out, std::ostream& log);

}  // namespace tilebout::client
