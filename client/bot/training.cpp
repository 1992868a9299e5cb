#include "client/bot/training.hpp"

#include <fmt/format.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <thread>

#include "client/bot/bot.hpp"
#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "client/core/interruption.hpp"
#include "client/core/progress.hpp"
#include "client/core/wording.hpp"
#include "engine/bots/learning.hpp"

namespace tilebout::client {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t games_in_the_mean = 1'000;

Clock::duration from_minutes(double minutes) {
  return std::chrono::round<Clock::duration>(std::chrono::minutes{1} * minutes);
}

bots::Trained starting_point(const Training& training) {
  if (!std::filesystem::exists(training.file)) {
    return {bots::Network{training.shape.value_or(bots::Shape::large)}};
  }
  bots::Trained trained = load_weights(training.file);
  if (training.shape && training.shape != trained.network.shape()) {
    throw Failure{training.file.string() + " holds a network of the other --shape"};
  }
  return trained;
}

class School {
 public:
  School(const Training& training, bots::Trained start)
      : training_(training),
        state_file_(training.file.string() + ".state"),
        learner_(std::move(start.network)),
        games_(start.games),
        last_game_(training.games ? start.games + *training.games : ~std::uint64_t{0}) {
    if (games_ > 0) resume();
  }

  void run(std::ostream& out) {
    const Clock::time_point end = began_ + from_minutes(training_.minutes);
    do {
      practise_until(std::min(end, Clock::now() + from_minutes(training_.checkpoint_minutes)));
      save();
    } while (Clock::now() < end && games_ < last_game_ && !Interruption::came());
    progress_.clear();
    out << status() << "\nSaved in " << training_.file.string() << '\n';
  }

 private:
  void resume() {
    progress_.note(fmt::format("Going on with {} after {} games", training_.file.string(), games_));
    if (!std::filesystem::exists(state_file_)) {
      return progress_.note("There is no " + state_file_ + ", so it will play worse for a while");
    }
    std::ifstream file = open_to_read(state_file_);
    if (const auto bad = read_errors(file, learner_.network().shape(), learner_.errors())) {
      throw Failure{
          fmt::format("cannot use {}: {}; delete it to go on without", state_file_, bad->cause)};
    }
  }

  void practise_until(Clock::time_point end) {
    std::atomic<int> working = training_.threads;
    std::vector<std::jthread> threads;
    threads.reserve(training_.threads);
    for (int i = 0; i < training_.threads; ++i) {
      threads.emplace_back([&] {
        while (Clock::now() < end && !Interruption::came() && practise()) {
        }
        --working;
      });
    }
    while (working > 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds{10});
      if (progress_.is_due()) progress_.show(status());
    }
  }

  // False if there have been enough games.
  bool practise() {
    std::unique_lock lock{mutex_};
    if (games_ == last_game_) return false;
    const std::uint64_t number = games_++;
    lock.unlock();
    const bots::Learner::Game game = learner_.practise(training_.seed, number);
    lock.lock();
    moves_ += game.moves;
    latest_.push_back(game);
    if (latest_.size() > games_in_the_mean) latest_.pop_front();
    return true;
  }

  void save() {
    const bots::Network& network = learner_.network();
    write_file(training_.file, [&](std::ostream& out) { write_network(network, games_, out); });
    write_file(state_file_,
               [&](std::ostream& out) { write_errors(learner_.errors(), network.shape(), out); });
  }

  std::string status() {
    const std::scoped_lock lock{mutex_};
    double score = 0;
    double reached = 0;
    for (const bots::Learner::Game& game : latest_) {
      score += static_cast<double>(game.score);
      reached += game.largest_tile >= 8'192 ? 100 : 0;
    }
    const auto count = static_cast<double>(std::max<std::size_t>(latest_.size(), 1));
    const std::chrono::duration<double> time = Clock::now() - began_;
    return fmt::format("{}  {} games, {:.1f}M moves a second; lately mean {:.0f}, 8192 in {:.0f}%",
                       clock_text(std::chrono::floor<MatchTime>(time)), games_,
                       static_cast<double>(moves_) / time.count() / 1e6, score / count,
                       reached / count);
  }

  const Training& training_;
  const std::string state_file_;
  const Clock::time_point began_ = Clock::now();
  bots::Learner learner_;
  Progress progress_;

  std::mutex mutex_;
  std::uint64_t games_;
  const std::uint64_t last_game_;
  std::int64_t moves_ = 0;
  std::deque<bots::Learner::Game> latest_;
};

}  // namespace

void train(const Training& training, std::ostream& out) {
  const Interruption interruption;
  check_writable(training.file);
  School{training, starting_point(training)}.run(out);
}

}  // namespace tilebout::client
