#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/bots/strategy.hpp"
#include "server/core/base/time.hpp"

namespace tilebout::server::net {

// The threads on which house bots think. They are all the CPU that the house can take, and they
// yield to the rest of the server. The queue has at most one question for each house match.
class BotPool {
 public:
  // A question that has waited this long is answered without search, so that a crowd of strong
  // bots plays worse rather than late.
  static constexpr std::chrono::milliseconds hurry_after{100};

  struct Question {
    bots::Strategy strategy;
    Position position;
    Seat seat;
    std::function<void(std::optional<Direction>)> answer;
  };

  // With a network, the top level uses it. It outlives this.
  explicit BotPool(int threads, const bots::Network* network = nullptr);

  void ask(Question question);

 private:
  struct Queued {
    Question question;
    Instant asked_at;
  };

  void work(const std::stop_token& stop);

  const bots::Network* network_;
  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::deque<Queued> queue_;
  std::vector<std::jthread> threads_;
};

}  // namespace tilebout::server::net
