#include "server/core/storage/runs/best_lists.hpp"

#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "engine/run.hpp"

namespace tilebout::server::best_lists {
namespace {

constexpr std::array<std::string_view, 3> period_names{"all", "week", "day"};
constexpr std::string_view time_attack_prefix = "tournament/";

std::string prefix_of(Period period, std::string_view board) {
  std::string prefix = std::string{period_names.at(static_cast<std::size_t>(period))} + '/';
  return board.empty() ? prefix : prefix.append(board) + '/';
}

std::int64_t first_day_of(Period period, WallTime time) {
  using namespace std::chrono;
  if (period == Period::all) return 0;
  const sys_days today = floor<days>(time);
  return (period == Period::day ? today : today - (weekday{today} - Monday))
      .time_since_epoch()
      .count();
}

WallTime wall_time_of(const StoredRun& run, std::uint64_t at_ms) {
  return WallTime{RunTime{static_cast<std::uint64_t>(run.row.first_move_at()) + at_ms}};
}

// The milestone that an entry is for, if it is for one.
const v1::Split* split_of(const ListedBest& entry) {
  for (const v1::Split& split : entry.run.row.splits()) {
    const bool is_its = entry.best.list.ends_with('/' + std::to_string(split.tile()));
    if (is_its && entry.best.value <= 0) return &split;
  }
  return nullptr;
}

}  // namespace

std::optional<Period> period_named(std::string_view name) {
  const auto* found = std::ranges::find(period_names, name);
  if (found == period_names.end()) return std::nullopt;
  return static_cast<Period>(found - period_names.begin());
}

BestsQuery records(Period period, WallTime now, std::string_view board, std::uint32_t tile,
                   bool bots) {
  return {prefix_of(period, board) + std::to_string(tile), first_day_of(period, now), bots};
}

BestsQuery tries_against(std::string_view ghost_id) { return {"ghost/" + std::string{ghost_id}}; }

BestsQuery time_attack(std::int64_t tournament, std::uint32_t tile) {
  return {std::string{time_attack_prefix} + std::to_string(tournament) + '/' +
          std::to_string(tile)};
}

bool is_of_a_time_attack(const StoredBest& best) {
  return best.list.starts_with(time_attack_prefix);
}

std::vector<StoredBest> earned_by(const StoredRun& run) {
  const stored::RunRow& row = run.row;
  if (run.struck || row.move_count() == 0 || row.end() == v1::RUN_END_DAMAGED) return {};
  std::vector<StoredBest> earned;
  const auto add = [&](const BestsQuery& list, std::int64_t value, std::uint32_t tries = 0) {
    earned.push_back({list.list, run.player, list.since, list.bots, value, run.number, tries});
  };
  const auto add_record = [&](std::uint32_t tile, std::uint64_t at_ms, std::int64_t value) {
    for (const Period period : {Period::all, Period::week, Period::day}) {
      add(records(period, wall_time_of(run, at_ms), row.info().board(), tile,
                  row.info().player().bot()),
          value);
    }
  };

  if (!row.info().ghost_id().empty()) {
    if (!run.is_open()) add(tries_against(row.info().ghost_id()), row.score(), 1);
    return earned;
  }
  if (!run.is_open() && row.score() > 0) add_record(0, row.time_ms(), row.score());
  if (run.tournament > 0) add(time_attack(run.tournament, 0), row.score(), run.is_open() ? 0 : 1);
  for (const v1::Split& split : row.splits()) {
    const auto value = static_cast<std::int64_t>(-split.at_ms());
    add_record(split.tile(), split.at_ms(), value);
    if (split.tile() == row.target_tile()) add(time_attack(run.tournament, split.tile()), value);
  }
  return earned;
}

v1::Record describe(const ListedBest& entry) {
  const stored::RunRow& row = entry.run.row;
  const v1::Split* split = split_of(entry);
  v1::Record record;
  *record.mutable_player() = row.info().player();
  record.set_run_id(entry.run.id());
  record.set_board(row.info().board());
  record.set_tile(split != nullptr ? split->tile() : 0);
  record.set_score(row.score());
  record.set_time_ms(split != nullptr ? split->at_ms() : row.time_ms());
  *record.mutable_set_at() = google::protobuf::util::TimeUtil::MillisecondsToTimestamp(
      wall_time_of(entry.run, record.time_ms()).time_since_epoch().count());
  record.set_open(entry.run.is_open());
  record.set_tries(entry.best.tries);
  return record;
}

std::vector<v1::Record> of_player(RunReader& runs, PlayerId player, std::string_view board) {
  std::vector<v1::Record> all;
  for (const ListedBest& entry : runs.bests_of(player, prefix_of(Period::all, board))) {
    if (entry.run.row.has_cells()) all.push_back(describe(entry));
  }
  std::ranges::sort(all, {}, [](const v1::Record& record) {
    return std::pair{run_board_named(record.board()), record.tile()};
  });
  return all;
}

}  // namespace tilebout::server::best_lists
