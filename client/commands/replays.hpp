#pragma once

#include "client/commands/commands.hpp"

// The subcommands that read a replay, from a `source` as `load_replay` takes it. All throw
// client::Failure.
namespace tilebout::commands {

void replay(const ServerFlags& server, const std::string& source);

// A folder, or the arena's index in it, stands for its replays. With more than one, each gets a
// line, and the failure comes after all have been checked.
void verify(const ServerFlags& server, const std::vector<std::string>& sources);

struct QuestionFlags {
  std::optional<int> move;  // The seat's own, from 1. Without one, it is the last.
  std::optional<int> seat;
};

// Prints the line that a bot program got, or would have got, for a move.
void question(const ServerFlags& server, const std::string& source, const QuestionFlags& flags);

enum class ReviewFormat : std::uint8_t { text, json };

void review_game(const ServerFlags& server, const std::string& source, ReviewFormat format);

}  // namespace tilebout::commands
