#include "client/bot/training.hpp"

#include <fmt/format.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <thread>

#include "client/bot/trainee.hpp"
#include "client/core/files.hpp"
#include "client/core/interruption.hpp"
#include "client/core/progress.hpp"
#include "client/core/wording.hpp"

namespace tilebout::client {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t games_in_the_mean = 1'000;

Clock::duration from_minutes(double minutes) {
  return std::chrono::round<Clock::duration>(std::chrono::minutes{1} * minutes);
}

class TrainingRun {
 public:
  explicit TrainingRun(const Training& training)
      : training_(training),
        trainee_(training.game != nullptr ? level_6_trainee(training)
                                          : level_5_trainee(training, progress_)),
        games_(trainee_->lessons_before()),
        last_game_(training.games ? games_ + *training.games : ~std::uint64_t{0}) {
    if (games_ == 0) return;
    progress_.note(fmt::format("Going on with {} after {} games", training_.file.string(), games_));
  }

  void run(std::ostream& out) {
    const Clock::time_point end = began_ + from_minutes(training_.minutes);
    do {
      practise_until(std::min(end, Clock::now() + from_minutes(training_.checkpoint_minutes)));
      trainee_->save(games_);
    } while (Clock::now() < end && games_ < last_game_ && !Interruption::came());
    progress_.clear();
    out << status() << "\nSaved in " << training_.file.string() << '\n';
    trainee_->finish(out);
  }

 private:
  void practise_until(Clock::time_point end) {
    std::atomic<int> working = training_.threads;
    std::vector<std::jthread> threads;
    threads.reserve(training_.threads);
    for (int i = 0; i < training_.threads; ++i) {
      threads.emplace_back([&, i] {
        while (Clock::now() < end && !Interruption::came() && practise(i)) {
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
  bool practise(int thread) {
    std::unique_lock lock{mutex_};
    if (games_ == last_game_) return false;
    const std::uint64_t number = games_++;
    lock.unlock();
    const Trainee::Lesson game = trainee_->practise(thread, number);
    lock.lock();
    moves_ += game.moves;
    latest_.push_back(game);
    if (latest_.size() > games_in_the_mean) latest_.pop_front();
    return true;
  }

  std::string status() {
    const std::scoped_lock lock{mutex_};
    const std::chrono::duration<double> time = Clock::now() - began_;
    return fmt::format("{}  {} games, {:.1f}M moves a second; lately {}",
                       clock_text(std::chrono::floor<MatchTime>(time)), games_,
                       static_cast<double>(moves_) / time.count() / 1e6,
                       latest_.empty() ? "none" : trainee_->summary_of(latest_));
  }

  const Training& training_;
  Progress progress_;
  const std::unique_ptr<Trainee> trainee_;
  const Clock::time_point began_ = Clock::now();

  std::mutex mutex_;
  std::uint64_t games_;
  const std::uint64_t last_game_;
  std::int64_t moves_ = 0;
  std::deque<Trainee::Lesson> latest_;
};

}  // namespace

void train(const Training& training, std::ostream& out) {
  const Interruption interruption;
  check_writable(training.file);
  TrainingRun{training}.run(out);
}

}  // namespace tilebout::client
