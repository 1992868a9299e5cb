#pragma once

#include <variant>

#include "proto/replay.hpp"
#include "proto/run.hpp"

// Not public.
namespace tilebout::wire {

using MatchOrRun = std::variant<v1::Replay, v1::RunReplay>;

// Reads a JSON replay of either kind, and does not verify it.
[[nodiscard]] Result<MatchOrRun, Malformed> parse_match_or_run(const std::string& text);

}  // namespace tilebout::wire
