#pragma once

#include "engine/run.hpp"
#include "tilebout/v1/run.pb.h"

// Between the engine's runs and their messages. Each reader checks what it is given.
namespace tilebout::wire {

using Splits = google::protobuf::RepeatedPtrField<v1::Split>;

[[nodiscard]] Splits to_wire(const std::vector<Split>& splits);
[[nodiscard]] std::vector<Split> splits_from(const Splits& splits);

// Nothing unless it has that board's number of cells, and each is empty or a tile.
[[nodiscard]] std::optional<Board> board_from(const v1::Board& board, const RunBoard& kind);

// The claim that a file makes, for `verify`.
Result<RunReplay, Difference> run_replay_from(const v1::RunReplay& replay);

}  // namespace tilebout::wire
