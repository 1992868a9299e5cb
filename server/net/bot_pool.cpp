#include "server/net/bot_pool.hpp"

#include <algorithm>
#include <random>

#include "server/thread_priority.hpp"

namespace tilebout::server::net {

BotPool::BotPool(int threads, const bots::Network* network) : network_(network) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }
}

BotPool::~BotPool() {
  threads_.clear();
  for (auto& [game, unpacking] : unpackings_) unpacking.thread.join();
}

void BotPool::ask(Question question) {
  {
    const std::scoped_lock lock{mutex_};
    queue_.push_back({std::move(question), std::chrono::steady_clock::now()});
  }
  asked_.notify_one();
}

void BotPool::work(const std::stop_token& stop) {
  yield_to_players();
  std::mt19937_64 luck{std::random_device{}()};
  while (!stop.stop_requested()) {
    std::unique_lock lock{mutex_};
    if (!asked_.wait(lock, stop, [this] { return !queue_.empty(); })) return;
    auto [question, asked_at] = std::move(queue_.front());
    queue_.pop_front();
    const bool is_master = question.strategy == bots::Strategy::master;
    if (const bots::Game* game = is_master ? bots::game_of(question.position) : nullptr) {
      const auto [entry, is_new] = unpackings_.try_emplace(game);
      Unpacking& unpacking = entry->second;
      if (is_new) {
        lock.unlock();
        unpacking.thread = std::jthread{[this, game] { unpack(*game); }};
        lock.lock();
      }
      if (!unpacking.is_done) {
        unpacking.waiting.push_back(std::move(question));
        continue;
      }
    }
    lock.unlock();

    if (std::chrono::steady_clock::now() - asked_at > hurry_after) {
      question.strategy = std::min(question.strategy, bots::Strategy::steady);
    }
    question.answer(
        bots::choose(question.strategy, question.position, question.seat, luck(), network_));
  }
}

// The thread has the low priority of the one that started it.
void BotPool::unpack(const bots::Game& game) {
  std::ignore = bots::shipped_weights(game);
  std::unique_lock lock{mutex_};
  Unpacking& unpacking = unpackings_.at(&game);
  unpacking.is_done = true;
  std::vector<Question> waiting = std::move(unpacking.waiting);
  lock.unlock();
  for (Question& question : waiting) ask(std::move(question));
}

}  // namespace tilebout::server::net
