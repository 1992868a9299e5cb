#include "engine/solo.hpp"

#include <string>
#include <utility>

#include "engine/chance.hpp"

namespace tilebout {

RandomSource seeded_source(std::uint64_t seed) {
  return [chance = Chance{std::to_string(seed), {}}](std::uint64_t n) {
    return chance.draw(static_cast<std::uint8_t>(n >> 32), static_cast<std::uint32_t>(n));
  };
}

SoloGame::SoloGame(SoloSetup setup) : setup_(std::move(setup)) {
  State start{setup_.board};
  if (start.board.empty_count() == start.board.cell_count()) {
    spawn_on(start);
    spawn_on(start);
  }
  history_.push_back(start);
}

std::optional<Spawn> SoloGame::play(Direction direction) {
  const Slide slide = move(board(), direction);
  if (!slide.changed) return std::nullopt;
  State next{slide.board, score() + slide.gained, history_.back().draws};
  const Spawn spawn = spawn_on(next);
  history_.push_back(next);
  return spawn;
}

bool SoloGame::undo() {
  if (moves() == 0) return false;
  history_.pop_back();
  return true;
}

Spawn SoloGame::spawn_on(State& state) const {
  const Spawn spawn = setup_.spawn(state.board, setup_.random(state.draws++));
  const Board before = std::exchange(state.board, state.board.with(spawn.cell, spawn.content));
  TILEBOUT_CHECK(before[spawn.cell].is_empty());
  return spawn;
}

}  // namespace tilebout
