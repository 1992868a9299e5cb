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
};

// Until the board locks or the bot forfeits, and on a large board for `most_moves`.
[[nodiscard]] std::optional<PlayedSolo> play_solo(const Board& empty, std::uint64_t seed,
                                                  client::Bot& bot, std::int64_t most_moves);

}  // namespace tilebout::arena
