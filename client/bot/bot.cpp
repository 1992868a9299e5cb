#include "client/bot/bot.hpp"

#include <algorithm>
#include <ctime>

#include "client/bot/program.hpp"
#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "engine/bots/master/game.hpp"
#include "engine/bots/master/master.hpp"
#include "engine/bots/reloading.hpp"

namespace tilebout::client {
namespace {

std::chrono::nanoseconds thread_time() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

// Its work is bounded, so it needs no time limit.
class BuiltIn final : public Bot {
 public:
  explicit BuiltIn(Recipe recipe) : recipe_(std::move(recipe)) {}

  Result<Answer, Forfeit> answer(const Question& question) override {
    unpack_network_for(question.position);
    const auto began = thread_time();
    Position position = question.position;
    position.at = std::max(position.at, question.now);
    auto direction = choose(position, question.seat, question.luck);
    if (bots::waits_to_reload(recipe_.strategy, position, question.seat, direction.value())) {
      direction.reset();
    }
    return Answer{direction, thread_time() - began};
  }

 private:
  // It is starting up, and so no part of a move's time.
  void unpack_network_for(const Position& position) const {
    if (recipe_.strategy != bots::Strategy::master) return;
    if (const bots::Game* game = bots::game_of(position)) {
      static_cast<void>(bots::shipped_weights(*game));
    }
  }

  [[nodiscard]] std::optional<Direction> choose(const Position& position, Seat seat,
                                                std::uint64_t luck) const {
    if (recipe_.effort) return bots::choose_with_effort(position, seat, luck, *recipe_.effort);
    return bots::choose(recipe_.strategy, position, seat, luck, recipe_.network.get());
  }

  Recipe recipe_;
};

}  // namespace

std::unique_ptr<Bot> Recipe::make(const ProgramOptions& options) const {
  if (maker != nullptr) return maker();
  if (command.empty()) return std::make_unique<BuiltIn>(*this);
  return std::make_unique<Program>(command, folder, options);
}

bots::Trained load_weights(const std::filesystem::path& path) {
  std::ifstream file = open_to_read(path);
  auto trained = bots::read_network(file);
  if (!trained) throw Failure{"cannot use " + path.string() + ": " + trained.error().cause};
  return std::move(*trained);
}

Recipe recipe_with_weights(const std::filesystem::path& path) {
  return {bots::Strategy::expectimax, std::make_shared<bots::Network>(load_weights(path).network)};
}

}  // namespace tilebout::client
