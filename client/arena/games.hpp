#pragma once

#include <optional>

#include "client/bot/bot.hpp"
#include "engine/replay.hpp"

// One match, or one solo game, between bots. Given bots that choose alike each time, the same
// arguments give the same game. Each gives nothing if Ctrl-C came.
namespace tilebout::arena {

struct Thinking {
  std::int64_t decisions = 0;
  std::chrono::nanoseconds total{};
  std::chrono::nanoseconds longest{};

  void add(const Thinking& more);

  [[nodiscard]] double mean_ms() const;
  [[nodiscard]] double longest_ms() const;
};

// What a bot did in one game, apart from its moves.
struct Conduct {
  Thinking thinking;
  std::optional<client::Forfeit> forfeit;
};

struct PlayedMatch {
  Replay replay;
  BySeat<Conduct> conduct;
};

struct Player {
  client::Bot* bot = nullptr;
  MatchTime pace{};
};

// On match time alone: each move takes its player's pace, however long the bot really thinks. A
// forfeit is a resignation.
[[nodiscard]] std::optional<PlayedMatch> play_match(const Rules& rules, const std::string& seed,
                                                    BySeat<Player> players, std::uint64_t luck);

struct PlayedSolo {
  Score score = 0;
  std::int64_t largest_tile = 0;
  bool cut_off = false;
  Conduct conduct;
  double luck = 0;  // Of the spawns that were measured. 0 on a board that has no network.
};

struct SoloRules {
  Board empty;
  std::int64_t most_moves = 0;

  // A spawn's luck is measured only if it had at most so many cells to land on. That is known
  // before it lands, so the luck still averages zero.
  int most_cells_for_luck = Board::max_cells;
};

// Until the board locks or the bot forfeits, and on a large board for `most_moves`.
[[nodiscard]] std::optional<PlayedSolo> play_solo(const SoloRules& rules, std::uint64_t seed,
                                                  client::Bot& bot);

}  // namespace tilebout::arena
