#pragma once

#include <ostream>
#include <string>

#include "client/bot/bot.hpp"
#include "client/core/client.hpp"

namespace tilebout::client {

// Enters a tournament, and plays until the bot has nothing more to play in it. Ctrl-C or SIGTERM
// withdraws it, and resigns the match at hand. A line for each result and the final standing go to
// `out`, and what it waits for goes to `log`. Throws Failure if it cannot enter, and as run_bot
// does.
void run_bot_in_tournament(const ClientOptions& options, const std::string& tournament_id, Bot& bot,
                           std::ostream& out, std::ostream& log);

}  // namespace tilebout::client
