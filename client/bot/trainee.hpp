#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "client/bot/training.hpp"
#include "client/core/progress.hpp"

namespace tilebout::client {

// A network that `train` teaches, with its files. Whatever touches a file throws Failure.
class Trainee {
 public:
  struct Lesson {
    std::int64_t moves = 0;
    double result = 0;
    std::int64_t largest_tile = 0;
  };

  virtual ~Trainee() = default;

  // How many lessons the file had had.
  [[nodiscard]] virtual std::uint64_t lessons_before() const = 0;

  // Threads may call at once, each with its own number from 0.
  virtual Lesson practise(int thread, std::uint64_t lesson) = 0;

  // As in "mean 8000, 8192 in 3%". There is at least one lesson.
  [[nodiscard]] virtual std::string summary_of(const std::deque<Lesson>& latest) const = 0;

  virtual void save(std::uint64_t lessons) = 0;

  // After the last save.
  virtual void finish(std::ostream& /*out*/) {}
};

// For `--weights`.
[[nodiscard]] std::unique_ptr<Trainee> level_5_trainee(const Training& training,
                                                       Progress& progress);

// For `training.game`.
[[nodiscard]] std::unique_ptr<Trainee> level_6_trainee(const Training& training);

}  // namespace tilebout::client
