#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <vector>

#include "engine/bots/master/game.hpp"
#include "server/core/runtime/house_question.hpp"
#include "server/threads/background_threads.hpp"

namespace tilebout::server::net {

// The threads on which house bots think. They are all the CPU that the house can take, and they
// yield to the rest of the server. The queue has at most one question for each house match.
class BotPool {
 public:
  // A question that has waited this long is answered without search, so that a crowd of strong
  // bots plays worse rather than late.
  static constexpr std::chrono::milliseconds hurry_after{100};

  using Question = HouseQuestion;

  // With a network, level 5 uses it in unrated matches. It outlives this.
  explicit BotPool(int threads, const bots::Network* network = nullptr);

  void ask(Question question);

 private:
  // Level 6's questions about a game wait here while its network is unpacked, and all others go on.
  // So a room that consults the network after an answer never has to wait.
  struct Unpacking {
    bool is_done = false;
    std::vector<Question> waiting;
  };

  void unpack(const bots::Game& game);
  void think(Question question);

  const bots::Network* network_;
  std::mutex mutex_;
  std::map<const bots::Game*, Unpacking> unpackings_;
  BackgroundThreads threads_;
  BackgroundThreads unpacking_thread_{1};
};

}  // namespace tilebout::server::net
