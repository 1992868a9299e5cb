#pragma once

#include <atomic>
#include <optional>
#include <thread>

#include "client/review/finished_game.hpp"

namespace tilebout::client {

// Reviews a game on a thread of its own, and stops when it is destroyed.
class BackgroundReview {
 public:
  explicit BackgroundReview(FinishedGame game);

  [[nodiscard]] const FinishedGame& game() const { return game_; }

  // False if there is no network for the game. Then there will be no result.
  [[nodiscard]] bool is_possible() const { return thread_.joinable(); }

  [[nodiscard]] int percent_done() const { return percent_done_; }

  // Null until it is done.
  [[nodiscard]] const ReviewedGame* result() const;

 private:
  void work(review::Reviewer reviewer, const std::stop_token& stop);

  const FinishedGame game_;
  std::optional<ReviewedGame> result_;  // The thread's, until `is_done_`.
  std::atomic<int> percent_done_;
  std::atomic<bool> is_done_;
  std::jthread thread_;  // Last, so that it ends before the others do.
};

}  // namespace tilebout::client
