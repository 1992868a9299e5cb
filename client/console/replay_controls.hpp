#pragma once

#include <cstdint>
#include <string>

#include "client/console/screen.hpp"

namespace tilebout::console {

// The keys of a replay of any kind, and whether and how fast it plays. A step is an event of a
// match or a move of a run.
class ReplayControls {
 public:
  using Time = std::chrono::duration<double, std::milli>;

  // `leaving` is what `q` is said to do.
  [[nodiscard]] static std::string keys(const std::string& leaving) {
    return "space: play  left/right: step  up/down: leap  r: rewind  e: end  +/-  q: " + leaving;
  }

  // The step that the key leads to from `step`, which is from 0 to `last`.
  [[nodiscard]] std::int64_t press(Key pressed, std::int64_t step, std::int64_t last, Instant now);

  // How much of the replay's time has passed since the last call.
  [[nodiscard]] Time advance(Instant now);

  void pause() { playing_ = false; }
  [[nodiscard]] bool playing() const { return playing_; }

  // As in "playing at 4x", or "paused".
  [[nodiscard]] std::string state() const;

 private:
  bool playing_ = false;
  int speed_ = 1;
  Instant advanced_at_;
};

}  // namespace tilebout::console
