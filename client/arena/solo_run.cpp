// The classic figures: each bot plays the same solo games.

#include <map>

#include "client/arena/in_order.hpp"
#include "client/arena/mistakes.hpp"
#include "client/arena/replay_folder.hpp"
#include "client/arena/replay_messages.hpp"
#include "client/arena/stable.hpp"
#include "client/core/failure.hpp"
#include "client/core/interruption.hpp"
#include "client/core/run_wording.hpp"
#include "engine/dice.hpp"

namespace tilebout::arena {
namespace {

// Measuring a spawn's luck takes ten times as long as such a bot's move, unless the board is nearly
// full. That is also where nearly all the luck is that makes a difference to it.
constexpr int cells_for_a_quick_bot = 2;

SoloRules rules_for(const client::Recipe& recipe, const SoloRun& solo) {
  SoloRules rules{solo.empty, solo.most_moves};
  if (recipe.command.empty() && recipe.strategy < bots::Strategy::expectimax) {
    rules.most_cells_for_luck = cells_for_a_quick_bot;
  }
  return rules;
}

struct SoloRecord {
  ScoresWithLuck games;
  std::map<std::int64_t, std::int64_t> games_by_largest_tile;
  std::int64_t cut_off = 0;
  Record record;

  [[nodiscard]] double percent_reaching(std::int64_t tile) const {
    std::int64_t reached = 0;
    for (const auto& [largest, count] : games_by_largest_tile)
      reached += largest >= tile ? count : 0;
    return 100 * static_cast<double>(reached) /
           static_cast<double>(std::max<std::int64_t>(games.scores().count(), 1));
  }
};

// With a column for each tile, from the last that every game reached to the largest that any did.
Sheet sheet_of(const Field& field, const std::vector<SoloRecord>& records) {
  std::int64_t least = Board::max_sum;
  std::int64_t most = 0;
  bool any_cut_off = false;
  bool any_without_luck = false;
  for (const SoloRecord& one : records) {
    for (const auto& [tile, games] : one.games_by_largest_tile) {
      least = std::min(least, tile);
      most = std::max(most, tile);
    }
    any_cut_off |= one.cut_off > 0;
    any_without_luck |= one.games.without_luck().has_value();
  }
  Sheet rows;
  for (const SoloRecord& one : records) {
    const Sample& scores = one.games.scores();
    const std::optional<Estimate> fair = one.games.without_luck();
    const Json mean = fair ? Json(fair->mean) : Json();
    const Json error = fair ? Json(fair->standard_error) : Json();
    Row row{{"name", "Bot", field.entrants[rows.size()].name},
            {"games", "Games", scores.count()},
            {"meanScore", "Mean score", scores.mean()},
            {"standardError", "Error", scores.standard_error()},
            {"", any_without_luck ? "Luck off" : "", mean},
            {"", any_without_luck ? "Error" : "", error},
            {"cutOff", any_cut_off ? "Cut off" : "", one.cut_off}};
    for (std::int64_t tile = least; tile <= most; tile *= 2) {
      row.push_back(
          {fmt::format("reached{}", tile), std::to_string(tile), one.percent_reaching(tile), 1});
    }
    one.record.fill_in(row);
    // Last, so that the other columns of a CSV file stay where programs expect them.
    row.push_back({"meanWithoutLuck", "", mean});
    row.push_back({"standardErrorWithoutLuck", "", error});
    rows.push_back(std::move(row));
  }
  return rows;
}

struct FinishedSolo {
  PlayedSolo played;
  v1::RunReplay replay;  // Only if it is wanted.
  std::vector<GradedPlay> grades;
};

// The bots take turns, and all get the same seeds.
std::optional<FinishedSolo> play_game(const Field& field, const SoloRun& solo, std::int64_t job,
                                      Stable& stable) {
  const std::size_t entrant = job % field.entrants.size();
  const std::uint64_t seed = Dice{field.seed}.roll() + job / field.entrants.size();
  auto played = play_solo(rules_for(field.entrants[entrant].recipe, solo), seed,
                          stable.bot(entrant), id_for_bots(job + 1));
  if (!played) return std::nullopt;
  FinishedSolo game{std::move(*played)};
  if (field.review || !field.replay_folder.empty()) {
    game.replay = message_of(game.played, field, job + 1, entrant);
    game.grades = grade(game.replay, field, entrant);
  }
  return game;
}

std::string results_of(const Field& field, const SoloRun& solo, const Sheet& sheet,
                       const MistakeLists& mistakes) {
  if (field.format == Format::csv) return to_csv(sheet);
  const std::string board = client::shape_of(solo.empty);
  if (field.format == Format::json) {
    Json all{{"mode", "solo"}, {"board", board}, {"seed", field.seed}, {"bots", to_json(sheet)}};
    mistakes.add_to(all);
    return dump(all);
  }
  return fmt::format("Solo on {}, seed {}; under each tile, the percentage that reached it\n\n{}{}",
                     board, field.seed, to_text(sheet), mistakes.to_text());
}

}  // namespace

void run(const Field& field, const SoloRun& solo, std::ostream& out) {
  const client::Interruption interruption;
  std::optional<ReplayFolder> folder;
  if (!field.replay_folder.empty()) folder.emplace(field.replay_folder);
  const std::size_t bots = field.entrants.size();
  std::vector<SoloRecord> records(bots);
  MistakeLists mistakes{field};
  client::Progress progress;

  const auto make_worker = [&] {
    return [&, stable = std::make_shared<Stable>(field)](std::int64_t job) {
      return play_game(field, solo, job, *stable);
    };
  };
  const auto take = [&](std::int64_t job, const FinishedSolo& game) {
    const PlayedSolo& played = game.played;
    SoloRecord& one = records[job % bots];
    one.games.add(static_cast<double>(played.replay.score), played.luck);
    ++one.games_by_largest_tile[played.replay.board.value().largest_tile()];
    one.cut_off += played.end == v1::RUN_END_CUT_OFF ? 1 : 0;
    one.record.add(played.conduct, field.entrants[job % bots], progress);
    if (folder) folder->save(game.replay);
    mistakes.add(game.grades);  // Only now, since each names its file.
    if (progress.is_due()) {
      progress.show(fmt::format("{} of {} games; the first bot's mean is {:.0f}", job + 1,
                                field.matches * bots, records[0].games.scores().mean()));
    }
    return true;
  };
  const auto print = [&] {
    progress.clear();
    out << results_of(field, solo, sheet_of(field, records), mistakes);
  };
  try {
    run_in_order<FinishedSolo>(field.matches * std::ssize(records), field.threads, make_worker,
                               take);
  } catch (const client::Failure&) {
    print();
    throw;
  }
  print();
}

}  // namespace tilebout::arena
