#pragma once

#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "engine/review/review.hpp"
#include "server/review/request.hpp"

namespace tilebout::server::reviews {

// The one thread that computes reviews, at a low priority. On a busy machine it can be kept from
// running at any point, so it takes no lock that another thread could need: a turn is handed to it
// through an atomic, and its owner asks whether that is over. For one owning thread at a time.
class Worker {
 public:
  static constexpr std::chrono::milliseconds turn_time{50};

  struct Turn {
    std::shared_ptr<review::Reviewer> reviewer;  // Null afterwards, if the review is finished.
    std::size_t moves_done = 0;                  // In all its turns.
    Json json;
    std::vector<std::string> parts;
  };

  Worker();
  ~Worker();

  // The last turn must have been collected.
  void begin(std::shared_ptr<review::Reviewer> reviewer);

  // Nothing while the turn lasts.
  [[nodiscard]] std::optional<Turn> collect();

 private:
  enum class State : std::uint8_t { idle, working, done, stopping };

  void work_until_stopped();
  void take_turn();

  std::atomic<State> state_ = State::idle;
  Turn turn_;  // The thread's while it is working, and otherwise the owner's.
  std::jthread thread_;
};

}  // namespace tilebout::server::reviews
