#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "client/console/canvas.hpp"
#include "engine/direction.hpp"

namespace tilebout::console {

using Instant = std::chrono::steady_clock::time_point;

// A printable key is its ASCII letter, in lower case.
enum class Key : std::uint8_t {
  left = 1,
  right,
  up,
  down,
  home,
  end,
  enter,
  backspace,
  escape,
  interrupt,  // Ctrl-C, a signal to stop, or a terminal that has gone.
};

[[nodiscard]] constexpr Key key(char letter) { return static_cast<Key>(letter); }

// Nothing for a letter that no key has. A Cyrillic or Greek letter counts as the Latin one that
// shares its key, so that nobody has to switch layouts to play.
[[nodiscard]] std::optional<Key> key_of_letter(char32_t letter);

// Arrows, WASD and hjkl.
[[nodiscard]] std::optional<Direction> direction_of(Key pressed);

[[nodiscard]] inline bool is_quit(Key pressed) {
  return pressed == key('q') || pressed == Key::escape || pressed == Key::interrupt;
}

// One interactive view. It is given keys and the time, and draws on a canvas.
class Screen {
 public:
  virtual ~Screen() = default;

  // Before each drawing.
  virtual void update(Instant /*now*/) {}
  virtual void press(Key pressed, Instant now) = 0;
  virtual void draw(Canvas& canvas, Instant now) const = 0;

  // Whether it needs a high rate of frames just now.
  [[nodiscard]] virtual bool animating(Instant now) const = 0;

  // Something besides the keyboard that calls for an update, or -1.
  [[nodiscard]] virtual int descriptor() const { return -1; }

  // Whether it shows a game that is over and can be reviewed. Only then may the review be opened.
  [[nodiscard]] virtual bool offers_review() const { return false; }
  [[nodiscard]] virtual std::unique_ptr<Screen> open_review() const { return nullptr; }

  [[nodiscard]] bool finished() const { return finished_; }

  // True once for each call of `ring`.
  [[nodiscard]] bool take_bell() { return std::exchange(rings_, false); }

 protected:
  void finish() { finished_ = true; }
  void ring() { rings_ = true; }

 private:
  bool finished_ = false;
  bool rings_ = false;
};

}  // namespace tilebout::console
