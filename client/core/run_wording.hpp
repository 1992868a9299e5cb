#pragma once

#include <string>

#include "engine/recording.hpp"
#include "tilebout/v1/run.pb.h"

// Runs in words, the same in every command. Not public.
namespace tilebout::client {

// As in "3x4", with the rows first.
[[nodiscard]] std::string shape_of(const Board& board);

// As in "2:05.31", from an hour on as in "1:02:05", and from a day on as in "3d 4h".
[[nodiscard]] std::string run_time_text(RunTime time);

// As in "5228 points after 343 moves in 4:08.35, largest tile 512".
[[nodiscard]] std::string figures_of(const Playback::Frame& frame);

// As in "given up". For an end that is not known, "ended".
[[nodiscard]] std::string name_of(v1::RunEnd end);

// The figures and the end, as a sentence.
[[nodiscard]] std::string result_of(const RunPosition& last, v1::RunEnd end);

// As in "Run on 3x4 by ada".
[[nodiscard]] std::string title_of(const v1::RunInfo& info);

}  // namespace tilebout::client
