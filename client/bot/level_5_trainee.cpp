#include <fmt/format.h>

#include "client/bot/bot.hpp"
#include "client/bot/trainee.hpp"
#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "engine/bots/learning.hpp"

namespace tilebout::client {
namespace {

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

class Level5Trainee final : public Trainee {
 public:
  Level5Trainee(const Training& training, bots::Trained start, Progress& progress)
      : training_(training),
        state_file_(training.file.string() + ".state"),
        learner_(std::move(start.network)),
        games_before_(start.games) {
    if (games_before_ > 0) read_state(progress);
  }

  [[nodiscard]] std::uint64_t lessons_before() const override { return games_before_; }

  Lesson practise(int /*thread*/, std::uint64_t lesson) override {
    const bots::Learner::Game game = learner_.practise(training_.seed, lesson);
    return {game.moves, static_cast<double>(game.score), game.largest_tile};
  }

  [[nodiscard]] std::string summary_of(const std::deque<Lesson>& latest) const override {
    double score = 0;
    double reached = 0;
    for (const Lesson& game : latest) {
      score += game.result;
      reached += game.largest_tile >= 8'192 ? 100 : 0;
    }
    const auto count = static_cast<double>(latest.size());
    return fmt::format("mean {:.0f}, 8192 in {:.0f}%", score / count, reached / count);
  }

  void save(std::uint64_t lessons) override {
    const bots::Network& network = learner_.network();
    write_file(training_.file, [&](std::ostream& out) { write_network(network, lessons, out); });
    write_file(state_file_,
               [&](std::ostream& out) { write_errors(learner_.errors(), network.shape(), out); });
  }

 private:
  void read_state(Progress& progress) {
    if (!std::filesystem::exists(state_file_)) {
      return progress.note("There is no " + state_file_ + ", so it will play worse for a while");
    }
    std::ifstream file = open_to_read(state_file_);
    if (const auto bad = read_errors(file, learner_.network().shape(), learner_.errors())) {
      throw Failure{
          fmt::format("cannot use {}: {}; delete it to go on without", state_file_, bad->cause)};
    }
  }

  const Training& training_;
  const std::string state_file_;
  bots::Learner learner_;
  const std::uint64_t games_before_;
};

}  // namespace

std::unique_ptr<Trainee> level_5_trainee(const Training& training, Progress& progress) {
  return std::make_unique<Level5Trainee>(training, starting_point(training), progress);
}

}  // namespace tilebout::client
