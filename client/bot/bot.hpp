#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "engine/bots/strategy.hpp"
#include "engine/bots/weights_file.hpp"

namespace tilebout::client {

// One decision. The seat has a move.
struct Question {
  const Position& position;
  Seat seat;
  MatchTime now;
  std::uint64_t luck;  // For a bot that wants chance, and the same games from the same seed.
  bool solo = false;   // Then the position is a race with no target, and no opponent.
};

struct Answer {
  // It changes the board. With none, a bot that is reloading asks to be asked again once loaded.
  std::optional<Direction> direction;
  std::chrono::nanoseconds thought;
};

// The bot gives up this match, and may be asked again in the next.
struct Forfeit {
  std::string cause;
};

// Chooses moves, on a server or in the arena. For one thread.
class Bot {
 public:
  virtual ~Bot() = default;

  // Before a match, so that starting up need not cost time on its clock.
  virtual void get_ready() {}

  virtual Result<Answer, Forfeit> answer(const Question& question) = 0;

  // In the arena, how much match time it lets pass before its next move, if it has been given
  // `pace`.
  [[nodiscard]] virtual MatchTime time_for_move(const Position& /*position*/, Seat /*seat*/,
                                                MatchTime pace) const {
    return pace;
  }
};

struct TimeLimits {
  std::chrono::milliseconds decision{1'000};
  std::chrono::milliseconds start_up{10'000};  // For a program's first decision.
};

// How to make a bot, as often as there are threads to run one.
struct Recipe {
  bots::Strategy strategy = bots::Strategy::searching;
  std::shared_ptr<const bots::Network> network;

  // A program, for the shell to run in `folder`. Empty for a built-in strategy.
  std::string command;
  std::filesystem::path folder;

  std::unique_ptr<Bot> (*maker)() = nullptr;  // For a bot of any other kind.

  // How many times its usual work `master` does. Without one, it is 1.
  std::optional<int> effort;

  [[nodiscard]] std::unique_ptr<Bot> make(const TimeLimits& limits) const;
};

// Both throw Failure.
[[nodiscard]] bots::Trained load_weights(const std::filesystem::path& path);
[[nodiscard]] Recipe recipe_with_weights(const std::filesystem::path& path);

}  // namespace tilebout::client
