#pragma once

#include <optional>

#include "client/bot/bot.hpp"
#include "engine/replay.hpp"
#include "engine/run.hpp"

// One match, or one solo game, between bots. Given bots that choose alike each time, and no charge
// for their time, the same arguments give the same game. Each gives nothing if Ctrl-C came.
namespace tilebout::arena {

// A game's later notes are dropped.
inline constexpr std::size_t most_note_bytes = std::size_t{8} << 20;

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
  v1::ArenaRecord transcript;
};

struct Player {
  client::Bot* bot = nullptr;
  MatchTime pace{};
};

struct MatchSetup {
  Rules rules;
  std::string seed;
  std::uint64_t luck = 0;
  std::string id;  // As the bots are told it.

  // A move takes as long as its bot really thinks, if that is longer than its pace.
  bool charges_time = false;
};

[[nodiscard]] std::optional<PlayedMatch> play_match(const MatchSetup& setup,
                                                    BySeat<Player> players);

struct PlayedSolo {
  RunReplay replay;  // Its moves are as close together as a server allows.
  v1::RunEnd end = v1::RUN_END_LOCKED;
  Conduct conduct;
  v1::ArenaRecord transcript;
  double luck = 0;  // Of the spawns that were measured. 0 on a board that has no network.
};

struct SoloRules {
  Board empty;
  std::int64_t most_moves = 0;

  // A spawn's luck is measured only if it had at most so many cells to land on. That is known
  // before it lands, so the luck still averages zero.
  int most_cells_for_luck = Board::max_cells;
};

// Until the board locks or the bot forfeits, and on a large board for `most_moves`. The tiles are
// those of `tilebout solo` with that seed.
[[nodiscard]] std::optional<PlayedSolo> play_solo(const SoloRules& rules, std::uint64_t seed,
                                                  client::Bot& bot, std::string_view id = {});

}  // namespace tilebout::arena
