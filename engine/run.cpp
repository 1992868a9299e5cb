#include "engine/run.hpp"

#include <algorithm>
#include <map>

#include "engine/slide.hpp"

namespace tilebout {
namespace {

constexpr std::uint32_t starting_tiles = 2;

Spawn spawn_in(RunPosition& run, const Chance& chance, std::uint32_t draw) {
  const Spawn spawn = classic_spawn(run.board, chance.draw(0, draw));
  run.board = run.board.with(spawn.cell, spawn.content);
  return spawn;
}

std::optional<std::string> fault_in_time(const RunPosition& run, RunTime at, RunTime interval) {
  if (run.moves == 0) {
    if (at == RunTime{}) return std::nullopt;
    return "is not at 0 ms, though a run's time begins with it";
  }
  if (at >= run.at && at - run.at >= interval) return std::nullopt;
  return "is less than the pace of " + std::to_string(interval.count()) + " ms after the last";
}

std::optional<std::string> fault_in_end(const RunPosition& run, const RunReplay& claim) {
  if (run.score != claim.score) {
    return "the moves score " + std::to_string(run.score) + ", not " + std::to_string(claim.score);
  }
  if (is_locked(run.board) != claim.locked) {
    return claim.locked ? "the last board is not locked, though the file says so"
                        : "the last board is locked, though the file gives another end";
  }
  if (run.splits != claim.splits) return "the times to the milestones are not those of the moves";
  if (claim.board && *claim.board != run.board) return "the moves lead to another last board";
  return std::nullopt;
}

}  // namespace

const RunBoard* run_board_named(std::string_view name) {
  const auto* found = std::ranges::find(run_boards, name, &RunBoard::name);
  return found == run_boards.end() ? nullptr : found;
}

const RunBoard* arena_board_named(std::string_view name) {
  static const auto all = [] {
    std::map<std::string, RunBoard, std::less<>> boards;
    for (int rows = Board::min_size; rows <= Board::max_size; ++rows) {
      for (int columns = Board::min_size; columns <= Board::max_size; ++columns) {
        auto& [key, board] =
            *boards.try_emplace(std::to_string(rows) + 'x' + std::to_string(columns)).first;
        board = {key, rows, columns, run_boards.front().milestones};
      }
    }
    return boards;
  }();
  if (const RunBoard* usual = run_board_named(name)) return usual;
  const auto found = all.find(name);
  return found == all.end() ? nullptr : &found->second;
}

std::string no_such_run_board() {
  std::string text = "a run's board is one of";
  for (const RunBoard& board : run_boards) text.append(" ").append(board.name).append(",");
  return text + " with the rows first";
}

Chance run_chance(std::string_view seed, const std::string& entropy) {
  return {seed, {entropy, ""}};
}

RunPosition start_run(const RunBoard& kind, const Chance& chance) {
  RunPosition run{&kind, *Board::rectangle(kind.rows, kind.columns)};
  for (std::uint32_t draw = 0; draw < starting_tiles; ++draw) spawn_in(run, chance, draw);
  return run;
}

std::optional<Spawn> play_in_place(RunPosition& run, const Chance& chance, Direction direction,
                                   RunTime at) {
  const Slide slide = move(run.board, direction);
  if (!slide.changed) return std::nullopt;
  run.board = slide.board;
  run.score += slide.gained;
  run.at = at;
  const Spawn spawn = spawn_in(run, chance, starting_tiles + run.moves++);
  if (run.splits.size() < run.kind->milestones.size()) {
    const std::int64_t next = run.kind->milestones.at(run.splits.size());
    if (is_won(run.board, next)) run.splits.push_back({next, at, run.moves});
  }
  return spawn;
}

Result<RunPosition, Difference> verify(const RunReplay& replay, const RunObserver& observe) {
  if (sha256(replay.seed) != replay.commitment) {
    return Difference{"the seed is not the one that the server committed to"};
  }
  const Chance chance = run_chance(replay.seed, replay.entropy);
  RunPosition run = start_run(*replay.kind, chance);
  if (observe) observe(run, nullptr, nullptr);
  for (const RunMove& one : replay.moves) {
    const auto wrong = [number = run.moves + 1](const std::string& how) {
      return Difference{"move " + std::to_string(number) + " " + how};
    };
    if (const auto fault = fault_in_time(run, one.at, replay.move_interval)) return wrong(*fault);
    const std::optional<Spawn> spawn = play_in_place(run, chance, one.direction, one.at);
    if (!spawn) return wrong("changes nothing");
    if (observe) observe(run, &one, &*spawn);
  }
  if (auto fault = fault_in_end(run, replay)) return Difference{std::move(*fault)};
  return run;
}

}  // namespace tilebout
