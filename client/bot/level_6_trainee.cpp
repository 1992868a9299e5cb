#include <fmt/format.h>

#include "client/bot/trainee.hpp"
#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "engine/bots/master/game.hpp"
#include "engine/dice.hpp"

namespace tilebout::client {
namespace {

class Level6Trainee final : public Trainee {
 public:
  explicit Level6Trainee(const Training& training)
      : training_(training), traits_(training.game->traits()), learned_(traits_.weights) {
    if (!training.pack.empty()) check_pack();
    if (std::filesystem::exists(training.file)) read_file();

    // With the count of lessons, so that a resumed training does not play the same games again.
    Dice seeds{training.seed << 40 ^ lessons_before_};
    for (int i = 0; i < training.threads; ++i) {
      courses_.push_back(training.game->new_course(seeds.roll()));
    }
  }

  [[nodiscard]] std::uint64_t lessons_before() const override { return lessons_before_; }

  Lesson practise(int thread, std::uint64_t /*lesson*/) override {
    const bots::Course::Lesson lesson = courses_.at(thread)->practise(learned_);
    return {lesson.moves, lesson.result};
  }

  [[nodiscard]] std::string summary_of(const std::deque<Lesson>& latest) const override {
    double sum = 0;
    for (const Lesson& lesson : latest) sum += lesson.result;
    return fmt::format("{} {:.1f}", traits_.lesson_result,
                       sum / static_cast<double>(latest.size()));
  }

  void save(std::uint64_t lessons) override {
    write_file(training_.file,
               [&](std::ostream& out) { write_learning(traits_.name, learned_, lessons, out); });
  }

  void finish(std::ostream& out) override {
    if (training_.pack.empty()) return;
    const auto packed = bots::PackedWeights::of(learned_, traits_.packing);
    const std::string bytes = packed.to_bytes();
    write_file(training_.pack, [&](std::ostream& file) { file << bytes; });
    out << fmt::format("Packed in {}: {:.2f} MB, and {:.1f} MB in memory\n",
                       training_.pack.string(), static_cast<double>(bytes.size()) / 1e6,
                       static_cast<double>(packed.bytes_in_memory()) / 1e6);
  }

 private:
  void check_pack() const {
    check_writable(training_.pack);
    if (weakly_canonical(absolute(training_.pack)) == weakly_canonical(absolute(training_.file))) {
      throw Failure{"--pack needs a file of its own"};
    }
  }

  void read_file() {
    std::ifstream file = open_to_read(training_.file);
    const auto lessons = read_learning(file, traits_.name, learned_);
    if (!lessons) {
      throw Failure{
          fmt::format("cannot use {}: {}", training_.file.string(), lessons.error().cause)};
    }
    lessons_before_ = *lessons;
  }

  const Training& training_;
  const bots::GameTraits& traits_;
  bots::LearnedWeights learned_;
  std::uint64_t lessons_before_ = 0;
  std::vector<std::unique_ptr<bots::Course>> courses_;
};

}  // namespace

std::unique_ptr<Trainee> level_6_trainee(const Training& training) {
  return std::make_unique<Level6Trainee>(training);
}

}  // namespace tilebout::client
