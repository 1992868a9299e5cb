#include "client/console/replay_controls.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tilebout::console {
namespace {

constexpr int steps_in_a_leap = 20;
constexpr int fastest_speed = 64;

// A digit goes to so many tenths of the way.
constexpr int tenths = 10;

}  // namespace

std::int64_t ReplayControls::press(Key pressed, std::int64_t step, std::int64_t last, Instant now) {
  const auto direction = direction_of(pressed);
  if (direction) playing_ = false;
  if (direction == Direction::right) ++step;
  if (direction == Direction::left) --step;
  if (direction == Direction::down) step += steps_in_a_leap;
  if (direction == Direction::up) step -= steps_in_a_leap;
  if (pressed == Key::home || pressed == key('r')) step = 0;
  if (pressed == Key::end || pressed == key('e')) step = last;
  if (pressed >= key('0') && pressed <= key('9')) {
    step = last * (static_cast<int>(pressed) - '0') / tenths;
  }
  if (pressed == key('+') || pressed == key('=')) speed_ = std::min(speed_ * 2, fastest_speed);
  if (pressed == key('-')) speed_ = std::max(speed_ / 2, 1);
  if (pressed == key(' ')) {
    if (step == last) step = 0;
    playing_ = !playing_;
    advanced_at_ = now;
  }
  return std::clamp<std::int64_t>(step, 0, last);
}

ReplayControls::Time ReplayControls::advance(Instant now) {
  const Time passed = now - std::exchange(advanced_at_, now);
  return playing_ ? passed * speed_ : Time{};
}

std::string ReplayControls::state() const {
  return playing_ ? fmt::format("playing at {}x", speed_) : "paused";
}

}  // namespace tilebout::console
