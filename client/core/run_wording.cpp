#include "client/core/run_wording.hpp"

#include <fmt/format.h>

#include "client/core/wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {

std::string shape_of(const Board& board) {
  return fmt::format("{}x{}", board.height(), board.width());
}

std::string run_time_text(RunTime time) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time).count();
  const auto hours = seconds / 3'600;
  if (hours >= 24) return fmt::format("{}d {}h", hours / 24, hours % 24);
  if (hours >= 1) return fmt::format("{}:{:02}:{:02}", hours, seconds / 60 % 60, seconds % 60);
  return clock_text(time, 2);
}

std::string figures_of(const Playback::Frame& frame) {
  return fmt::format("{} points after {} move{} in {}, largest tile {}", frame.score, frame.moves,
                     frame.moves == 1 ? "" : "s", run_time_text(frame.at),
                     frame.board.largest_tile());
}

std::string name_of(v1::RunEnd end) {
  switch (end) {
    case v1::RUN_END_LOCKED: return "no moves left";
    case v1::RUN_END_GIVEN_UP: return "given up";
    case v1::RUN_END_TIME: return "out of time";
    case v1::RUN_END_DAMAGED: return "damaged";
    case v1::RUN_END_FORFEIT: return "forfeited";
    case v1::RUN_END_CUT_OFF: return "cut off";
    case v1::RUN_END_UNSPECIFIED:
    case v1::RunEnd_INT_MIN_SENTINEL_DO_NOT_USE_:
    case v1::RunEnd_INT_MAX_SENTINEL_DO_NOT_USE_: break;
  }
  return "ended";
}

std::string result_of(const RunPosition& last, v1::RunEnd end) {
  return fmt::format("{}; {}.", figures_of({last.board, last.score, last.moves, last.at}),
                     name_of(end));
}

std::string title_of(const v1::RunInfo& info) {
  return fmt::format("Run on {} by {}", wire::printable(info.board(), 8), name_of(info.player()));
}

}  // namespace tilebout::client
