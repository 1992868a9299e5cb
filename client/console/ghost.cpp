#include "client/console/ghost.hpp"

#include <fmt/format.h>

namespace tilebout::console {

Ghost::Ghost(std::string name, Recording recording)
    : name_(std::move(name)), playback_(std::move(recording)) {}

void Ghost::follow(std::optional<RunTime> time, Instant now) {
  const Playback::Frame before = playback_.frame();
  playback_.seek(time.value_or(RunTime::min()));
  const std::size_t moves = playback_.frame().moves;
  if (moves == before.moves) return;
  motion_.reset();
  if (moves != before.moves + 1) return;
  const RecordedMove& made = playback_.moves()[before.moves];
  motion_ = {before.board, made.direction, made.spawn.cell, now};
}

SoloBoard Ghost::picture() const {
  const Playback::Frame& frame = playback_.frame();
  return {frame.board,
          motion_,
          {fmt::format("Recording: {}{}", frame.score, playback_.at_end() ? ", ended" : ""),
           styles::strong}};
}

std::string Ghost::title() const {
  return fmt::format("Against a recording of {}, unrated", name_);
}

Line Ghost::verdict_on(Score score, bool has_ended) const {
  const Score theirs = playback_.last_frame().score;
  if (score > theirs) return {fmt::format("You beat the recording's {}!", theirs), styles::triumph};
  if (has_ended) return {fmt::format("The recording's {} stands.", theirs), styles::alarm};
  return {fmt::format("Score more than {} to beat it. Your tiles are your own.", theirs)};
}

}  // namespace tilebout::console
