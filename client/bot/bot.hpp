#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "client/bot/question.hpp"
#include "engine/bots/strategy.hpp"
#include "engine/bots/weights_file.hpp"

namespace tilebout::client {

// Chooses moves, on a server or in the arena. For one thread.
class Bot {
 public:
  virtual ~Bot() = default;

  // Before a match, so that starting up need not cost time on its clock.
  virtual void get_ready() {}

  virtual Result<Answer, Forfeit> answer(const Question& question) = 0;

  virtual void hear(const Ending& /*ending*/) {}

  // In the arena, how much match time it lets pass before its next move, if it has been given
  // `pace`.
  [[nodiscard]] virtual MatchTime time_for_move(const Position& /*position*/, Seat /*seat*/,
                                                MatchTime pace) const {
    return pace;
  }
};

struct ProgramOptions {
  std::chrono::milliseconds decision{1'000};
  std::chrono::milliseconds start_up{
      10'000};            // For its first decision, and the first after a result.
  bool feedback = false;  // It is told each result, and may add a note to an answer.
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

  [[nodiscard]] std::unique_ptr<Bot> make(const ProgramOptions& options) const;
};

// Both throw Failure.
[[nodiscard]] bots::Trained load_weights(const std::filesystem::path& path);
[[nodiscard]] Recipe recipe_with_weights(const std::filesystem::path& path);

}  // namespace tilebout::client
