// The classic figures: each bot plays the same solo games.

#include <map>

#include "client/arena/in_order.hpp"
#include "client/arena/stable.hpp"
#include "client/core/interruption.hpp"
#include "client/core/run_wording.hpp"
#include "engine/dice.hpp"

namespace tilebout::arena {
namespace {

struct SoloRecord {
  Sample scores;
  std::map<std::int64_t, std::int64_t> games_by_largest_tile;
  std::int64_t cut_off = 0;
  Record record;

  [[nodiscard]] double percent_reaching(std::int64_t tile) const {
    std::int64_t reached = 0;
    for (const auto& [largest, games] : games_by_largest_tile)
      reached += largest >= tile ? games : 0;
    return 100 * static_cast<double>(reached) /
           static_cast<double>(std::max<std::int64_t>(scores.count(), 1));
  }
};

// With a column for each tile, from the last that every game reached to the largest that any did.
Sheet sheet_of(const Field& field, const std::vector<SoloRecord>& records) {
  std::int64_t least = Board::max_sum;
  std::int64_t most = 0;
  bool any_cut_off = false;
  for (const SoloRecord& one : records) {
    for (const auto& [tile, games] : one.games_by_largest_tile) {
      least = std::min(least, tile);
      most = std::max(most, tile);
    }
    any_cut_off |= one.cut_off > 0;
  }
  Sheet rows;
  for (const SoloRecord& one : records) {
    Row row{{"name", "Bot", field.entrants[rows.size()].name},
            {"games", "Games", one.scores.count()},
            {"meanScore", "Mean score", one.scores.mean()},
            {"standardError", "Error", one.scores.standard_error()},
            {"cutOff", any_cut_off ? "Cut off" : "", one.cut_off}};
    for (std::int64_t tile = least; tile <= most; tile *= 2) {
      row.push_back(
          {fmt::format("reached{}", tile), std::to_string(tile), one.percent_reaching(tile), 1});
    }
    one.record.fill_in(row);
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
      return play_solo(solo.empty, seed, stable->bot(number % bots), solo.most_moves);
    };
  };
  const auto take = [&](std::int64_t number, const PlayedSolo& game) {
    SoloRecord& one = records[number % bots];
    one.scores.add(static_cast<double>(game.score));
    ++one.games_by_largest_tile[game.largest_tile];
    one.cut_off += game.cut_off ? 1 : 0;
    one.record.add(game.conduct, field.entrants[number % bots], progress);
    if (progress.is_due()) {
      progress.show(fmt::format("{} of {} games; the first bot's mean is {:.0f}", number + 1,
                                field.matches * bots, records[0].scores.mean()));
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
