#pragma once

#include <optional>
#include <ostream>

#include "client/arena/entrants.hpp"
#include "client/arena/statistics.hpp"

namespace tilebout::arena {

enum class Format : std::uint8_t { text, csv, json };

struct Field {
  std::vector<Entrant> entrants;
  std::int64_t matches = 100;  // For each two bots, and even; or solo games for each.
  std::uint64_t seed = 0;
  int threads = 1;
  client::ProgramOptions programs;
  Format format = Format::text;
  std::filesystem::path replay_folder;
  bool review = false;  // Of each program or, if there is none, of the first bot.
};

struct Contest {
  Rules rules;
  std::optional<Sprt> sprt;  // Of the first of two bots against the second.
  bool charges_time = false;
};

struct SoloRun {
  Board empty;
  std::int64_t most_moves = 100'000;
};

// Both print their table to `out`, also of what was played before Ctrl-C, and progress,
// forfeits and warnings to standard error. They throw client::Failure.
void run(const Field& field, const Contest& contest, std::ostream& out);
void run(const Field& field, const SoloRun& solo, std::ostream& out);

}  // namespace tilebout::arena
