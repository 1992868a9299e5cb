// The classic figures: each bot plays the same solo games.

#include <map>

#include "client/arena/in_order.hpp"
#include "client/arena/stable.hpp"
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

}  // namespace

void run(const Field& field, const SoloRun& solo, std::ostream& out) {
  const client::Interruption interruption;
  const std::size_t bots = field.entrants.size();
  std::vector<SoloRecord> records(bots);
  client::Progress progress;

  const auto make_worker = [&] {
    return [&, stable = std::make_shared<Stable>(field)](std::int64_t number) {
      const std::uint64_t seed = Dice{field.seed}.roll() + number / bots;
      return play_solo(rules_for(field.entrants[number % bots].recipe, solo), seed,
                       stable->bot(number % bots));
    };
  };
  const auto take = [&](std::int64_t number, const PlayedSolo& game) {
    SoloRecord& one = records[number % bots];
    one.games.add(static_cast<double>(game.score), game.luck);
    ++one.games_by_largest_tile[game.largest_tile];
    one.cut_off += game.cut_off ? 1 : 0;
    one.record.add(game.conduct, field.entrants[number % bots], progress);
    if (progress.is_due()) {
      progress.show(fmt::format("{} of {} games; the first bot's mean is {:.0f}", number + 1,
                                field.matches * bots, records[0].games.scores().mean()));
    }
    return true;
  };
  run_in_order<PlayedSolo>(field.matches * std::ssize(records), field.threads, make_worker, take);

  progress.clear();
  const Sheet sheet = sheet_of(field, records);
  const std::string board = client::shape_of(solo.empty);
  if (field.format == Format::text) {
    out << fmt::format("Solo on {}, seed {}; under each tile, the percentage that reached it\n\n",
                       board, field.seed)
        << to_text(sheet);
  } else {
    out << (field.format == Format::csv ? to_csv(sheet)
                                        : dump({{"mode", "solo"},
                                                {"board", board},
                                                {"seed", field.seed},
                                                {"bots", to_json(sheet)}}));
  }
}

}  // namespace tilebout::arena
