#pragma once

#include <string_view>

#include "engine/replay.hpp"
#include "proto/convert.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::wire {

[[nodiscard]] v1::Replay::Move to_wire(const TimedMove& move);

// `info` gives the match's id and players, and the replay the rest.
[[nodiscard]] v1::Replay to_wire(const Replay& replay, v1::MatchInfo info);

// Reads the JSON of a replay. Keys from later releases are ignored.
Result<v1::Replay, Malformed> parse_replay(std::string_view json);

// The claim that the message makes, which is not yet verified.
Result<Replay, Difference> replay_from(const v1::Replay& message);

// The engine's `verify`, and what only the message can get wrong: missing parts, entropy from the
// house, ratings on an unrated match, the final boards.
Result<Position, Difference> verify(const v1::Replay& replay, const ReplayObserver& observe = {});

}  // namespace tilebout::wire
