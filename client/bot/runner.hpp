#pragma once

#include <ostream>

#include "client/bot/bot.hpp"
#include "client/core/participant.hpp"

namespace tilebout::client {

struct BotRun {
  ClientOptions client;

  // How to get a match. After a challenge or a join, the later ones are rematches.
  v1::ClientMessage request;

  // A series counts as one. 0 plays until Ctrl-C or SIGTERM, which also gives up the match or the
  // series at hand.
  int matches = 1;

  // Said once, when the queue has had no opponent for ten seconds.
  std::string advice_when_alone;
};

struct Tally {
  int won = 0;
  int drawn = 0;
  int lost = 0;

  [[nodiscard]] int played() const { return won + drawn + lost; }
};

// Plays with no screen. A line for each match and series goes to `out`, and trouble that passes
// goes to `log`. Throws Failure for trouble that does not, and for a match that fails its check.
Tally run_bot(const BotRun& run, Bot& bot, std::ostream& out, std::ostream& log);

}  // namespace tilebout::client
