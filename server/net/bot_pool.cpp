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
    lock.unlock();

    if (std::chrono::steady_clock::now() - asked_at > hurry_after) {
      question.strategy = std::min(question.strategy, bots::Strategy::steady);
    }
    question.answer(
        bots::choose(question.strategy, question.position, question.seat, luck(), network_));
  }
}

}  // namespace tilebout::server::net
