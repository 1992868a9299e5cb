#include "engine/recording.hpp"

#include <algorithm>
#include <utility>

#include "engine/slide.hpp"

namespace tilebout {
namespace {

constexpr std::size_t moves_between_landmarks = 256;

}  // namespace

Recording recording_of(const RunReplay& replay) {
  const Chance chance = run_chance(replay.seed, replay.entropy);
  RunPosition run = start_run(*replay.kind, chance);
  Recording recording{run.board};
  for (const auto& [direction, at] : replay.moves) {
    const auto took = run.moves == 0 ? std::nullopt : std::optional{at - run.at};
    const std::optional<Spawn> spawn = play_in_place(run, chance, direction, at);
    if (!spawn) break;
    recording.moves.push_back({direction, *spawn, took});
  }
  return recording;
}

Playback::Playback(Recording recording)
    : moves_(std::move(recording.moves)), landmarks_{{recording.start}}, frame_{recording.start} {
  while (!at_end()) {
    step();
    times_.push_back(frame_.at);
    if (frame_.moves % moves_between_landmarks == 0) landmarks_.push_back(frame_);
  }
  last_frame_ = std::exchange(frame_, landmarks_.front());
}

void Playback::seek(std::int64_t moves) {
  const auto goal =
      static_cast<std::size_t>(std::clamp<std::int64_t>(moves, 0, std::ssize(moves_)));
  const Frame& landmark = landmarks_[goal / moves_between_landmarks];
  if (frame_.moves > goal || frame_.moves < landmark.moves) frame_ = landmark;
  while (frame_.moves < goal) step();
}

void Playback::seek(RunTime time) { seek(std::ranges::upper_bound(times_, time) - times_.begin()); }

void Playback::step() {
  const auto& [direction, spawn, took] = moves_[frame_.moves++];
  const Slide slide = move(frame_.board, direction);
  frame_.board = slide.board.with(spawn.cell, spawn.content);
  frame_.score += slide.gained;
  frame_.at += took.value_or(RunTime{});
}

}  // namespace tilebout
