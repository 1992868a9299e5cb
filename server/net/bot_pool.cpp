#include "server/net/bot_pool.hpp"

#include <algorithm>
#include <random>

namespace tilebout::server::net {

BotPool::BotPool(int threads, const bots::Network* network)
    : network_(network), threads_(threads) {}

void BotPool::ask(Question question) {
  const bool is_master = question.strategy == bots::Strategy::master;
  if (const bots::Game* game = is_master ? bots::game_of(question.position) : nullptr) {
    const std::scoped_lock lock{mutex_};
    const auto [entry, is_new] = unpackings_.try_emplace(game);
    if (is_new) unpacking_thread_.run([this, game] { unpack(*game); });
    if (!entry->second.is_done) return entry->second.waiting.push_back(std::move(question));
  }
  think(std::move(question));
}

void BotPool::unpack(const bots::Game& game) {
  std::ignore = bots::shipped_weights(game);
  std::unique_lock lock{mutex_};
  Unpacking& unpacking = unpackings_.at(&game);
  unpacking.is_done = true;
  std::vector<Question> waiting = std::move(unpacking.waiting);
  lock.unlock();
  for (Question& question : waiting) think(std::move(question));
}

void BotPool::think(Question question) {
  threads_.run([this, question = std::move(question),
                asked_at = std::chrono::steady_clock::now()]() mutable {
    thread_local std::mt19937_64 luck{std::random_device{}()};
    if (std::chrono::steady_clock::now() - asked_at > hurry_after) {
      question.strategy = std::min(question.strategy, bots::Strategy::steady);
    }
    question.answer(bots::choose(question.strategy, question.position, question.seat, luck(),
                                 question.rated ? nullptr : network_));
  });
}

}  // namespace tilebout::server::net
