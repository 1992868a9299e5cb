#include "client/core/standings_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "client/core/run_wording.hpp"
#include "client/core/tournament_wording.hpp"
#include "client/core/wording.hpp"

namespace tilebout::client {
namespace {

std::string remark_on(const v1::Standing& standing, v1::TournamentFormat format) {
  switch (standing.state()) {
    case v1::ENTRANT_STATE_WITHDRAWN: return is_timed(format) ? "paused" : "left";
    case v1::ENTRANT_STATE_NO_SHOW: return "no-show";
    case v1::ENTRANT_STATE_REMOVED: return "removed";
    case v1::ENTRANT_STATE_ELIMINATED: return "out";
    default: break;
  }
  return {};
}

template <class Number>
std::string number_if(bool present, Number number) {
  return present ? fmt::format("{}", number) : "";
}

}  // namespace

std::vector<TableColumn> standings_table(const v1::Tournament& tournament,
                                         const std::vector<v1::Standing>& standings) {
  using Row = const v1::Standing&;
  std::vector<TableColumn> table;
  // A column with nothing in it is left out.
  const auto add = [&](const char* heading, bool right_aligned, const auto& cell_of) {
    TableColumn column{{heading}, right_aligned};
    for (Row standing : standings) column.cells.push_back(cell_of(standing));
    if (std::any_of(column.cells.begin() + 1, column.cells.end(),
                    std::not_fn(&std::string::empty))) {
      table.push_back(std::move(column));
    }
  };
  const auto remark = [&](Row row) { return remark_on(row, tournament.settings().format()); };
  if (!tournament.has_started_at()) {
    add("Entered", false, [](Row row) { return name_and_rating(row.player()); });
    add("", false, remark);
    return table;
  }
  add("#", true, [](Row row) { return std::to_string(row.rank()); });
  add("Name", false, [](Row row) { return name_of(row.player()); });
  if (has_runs(tournament.settings().format())) {
    add("Time", true,
        [](Row row) { return row.has_time_ms() ? run_time_text(RunTime{row.time_ms()}) : ""; });
    add("Score", true, [](Row row) { return fmt::format("{}", row.points()); });
    add("Runs", true, [](Row row) { return std::to_string(row.runs()); });
    add("", false, remark);
    return table;
  }
  add("Points", true, [](Row row) { return fmt::format("{}", row.points()); });
  add("W-D-L", true,
      [](Row row) { return fmt::format("{}-{}-{}", row.wins(), row.draws(), row.losses()); });
  add("Buchholz", true, [](Row row) { return number_if(row.has_buchholz(), row.buchholz()); });
  add("S-B", true,
      [](Row row) { return number_if(row.has_sonneborn_berger(), row.sonneborn_berger()); });
  add("Streak", true, [](Row row) { return number_if(row.streak() > 0, row.streak()); });
  add("Seed", true, [](Row row) { return number_if(row.has_seed(), row.seed()); });
  add("", false, remark);
  return table;
}

std::string tie_breaks_of(v1::TournamentFormat format) {
  const std::string sonneborn_berger =
      "S-B (Sonneborn-Berger) adds the points of those beaten, and half of those drawn.\n";
  switch (format) {
    case v1::TOURNAMENT_FORMAT_ARENA:
      return "Ties go to fewer matches. From a streak of 2 wins on, points are doubled.\n";
    case v1::TOURNAMENT_FORMAT_SWISS:
      return "Ties go by Buchholz, the sum of the opponents' points, and then by S-B.\n" +
             sonneborn_berger;
    case v1::TOURNAMENT_FORMAT_ROUND_ROBIN: return "Ties go by S-B.\n" + sonneborn_berger;
    case v1::TOURNAMENT_FORMAT_KNOCKOUT:
      return "Points are the rounds got through. Those who went out in one round share a rank.\n";
    case v1::TOURNAMENT_FORMAT_TIME_ATTACK:
      return "Each entrant's best run counts. Those who are level share a rank.\n";
    default: break;
  }
  return {};
}

}  // namespace tilebout::client
