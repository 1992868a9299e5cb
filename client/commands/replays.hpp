#pragma once

#include "client/commands/commands.hpp"

// The subcommands that read a replay, from a `source` as `load_replay` takes it. All throw
// client::Failure.
namespace tilebout::commands {

void replay(const ServerFlags& server, const std::string& source);
void verify(const ServerFlags& server, const std::string& source);

enum class ReviewFormat : std::uint8_t { text, json };

void review_game(const ServerFlags& server, const std::string& source, ReviewFormat format);

}  // namespace tilebout::commands
