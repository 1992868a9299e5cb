#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/bots/master/game.hpp"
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

  // With a network, level 5 uses it. It outlives this.
  explicit BotPool(int threads, const bots::Network* network = nullptr);
  ~BotPool();

  void ask(Question question);

 private:
  struct Queued {
    Question question;
    Instant asked_at;
  };

  // Level 6's first question about a game starts a thread that unpacks its network. Such questions
  // wait for that here, and all others go on. So no answer to level 6 comes before it is unpacked,
  // and a room that then consults the network never has to wait.
  struct Unpacking {
    bool is_done = false;
    std::vector<Question> waiting;
    std::jthread thread;
  };

  void work(const std::stop_token& stop);
  void unpack(const bots::Game& game);

  const bots::Network* network_;
  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::deque<Queued> queue_;
  std::map<const bots::Game*, Unpacking> unpackings_;
  std::vector<std::jthread> threads_;
};

}  // namespace tilebout::server::net
