#pragma once

#include "client/commands/commands.hpp"
#include "engine/recording.hpp"

// The subcommands that read a replay. All throw client::Failure.
namespace tilebout::commands {

// `source` is the id of a match or a run on the server, a file, or "-" for standard input. A file
// is the JSON of either, or one of 2048verse's.
void replay(const ServerFlags& server, const std::string& source);
void verify(const ServerFlags& server, const std::string& source);

// `name` is for the failure.
[[nodiscard]] Recording verified_recording(const v1::RunReplay& run, const std::string& name);

}  // namespace tilebout::commands
