#pragma once

#include <fmt/format.h>

#include <list>

#include "client/arena/arena.hpp"
#include "client/arena/games.hpp"
#include "client/arena/sheet.hpp"
#include "client/core/progress.hpp"

namespace tilebout::arena {

// One thread's bots. Only those that played last are kept, so a long roster is not all running.
class Stable {
 public:
  static constexpr std::size_t most_kept = 8;

  explicit Stable(const Field& field) : field_(field) {}

  client::Bot& bot(std::size_t entrant) {
    const auto found = std::find_if(bots_.begin(), bots_.end(),
                                    [&](const auto& kept) { return kept.first == entrant; });
    if (found != bots_.end()) {
      bots_.splice(bots_.begin(), bots_, found);
    } else {
      if (bots_.size() == most_kept) bots_.pop_back();
      bots_.emplace_front(entrant, field_.entrants[entrant].recipe.make(field_.programs));
    }
    return *bots_.front().second;
  }

  Player player(std::size_t entrant) { return {&bot(entrant), field_.entrants[entrant].pace}; }

 private:
  const Field& field_;
  std::list<std::pair<std::size_t, std::unique_ptr<client::Bot>>> bots_;
};

// A bot's conduct over all its games.
struct Record {
  static constexpr int most_forfeits_shown = 3;

  Thinking thinking;
  std::int64_t forfeits = 0;
  std::string first_cause;

  void add(const Conduct& conduct, const Entrant& entrant, client::Progress& progress) {
    thinking.add(conduct.thinking);
    if (!conduct.forfeit) return;
    if (++forfeits == 1) first_cause = conduct.forfeit->cause;
    if (forfeits > most_forfeits_shown) return;
    progress.note(fmt::format("{} forfeits: {}", shown(entrant.name), conduct.forfeit->cause));
  }

  void fill_in(Row& row) const {
    row.push_back({"forfeits", "Forfeits", forfeits});
    row.push_back({"meanMs", "ms a move", thinking.mean_ms(), 3});
    row.push_back({"longestMs", "Longest", thinking.longest_ms(), 1});
    row.push_back({"firstForfeit", "", first_cause});
  }
};

}  // namespace tilebout::arena
