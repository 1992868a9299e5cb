#pragma once

#include <string>
#include <variant>

#include "client/commands/commands.hpp"
#include "engine/recording.hpp"
#include "tilebout/v1/http.pb.h"
#include "tilebout/v1/run.pb.h"

namespace tilebout::commands {

// A match, a run, or one of 2048verse's games. Only the last has been checked.
using AnyReplay = std::variant<v1::Replay, v1::RunReplay, Recording>;

// `source` is the id of a match or a run on the server, a file, or "-" for standard input. A file
// is the JSON of either, or one of 2048verse's. Throws client::Failure.
[[nodiscard]] AnyReplay load_replay(const ServerFlags& server, const std::string& source);

[[nodiscard]] std::string vrs_title(const Recording& recording);

}  // namespace tilebout::commands
