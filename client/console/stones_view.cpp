#include "client/console/stones_view.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tilebout::console {
namespace {

constexpr MatchTime news_of_a_throw_lasts{2'000};
constexpr MatchTime about_to_land{1'000};
constexpr int reload_bar_width = 6;
constexpr int width_for_words = 31;

// Rounded up, so that it shows 0.0 only when the time has come.
std::string tenths_of(MatchTime time) {
  const auto tenths = (time.count() + 99) / 100;
  return fmt::format("{}.{}", tenths / 10, tenths % 10);
}

// Without words it is cut to `width`.
void draw_reload(Canvas& canvas, Point corner, int width, bool in_words, MatchTime left,
                 MatchTime whole) {
  const int bar = in_words ? reload_bar_width : std::clamp(width, 0, reload_bar_width);
  if (left <= MatchTime{}) {
    const std::string_view sign = in_words ? " LOADED " : std::string_view{"LOADED"}.substr(0, bar);
    return canvas.write(corner, sign, styles::triumph);
  }
  if (in_words) {
    constexpr std::string_view label = "reload ";
    canvas.write(corner, label, styles::quiet);
    corner.x += width_of(label);
  }
  const auto done = static_cast<int>(bar * (whole - std::min(left, whole)) / whole);
  canvas.fill(corner, {bar, 1}, U'·', styles::quiet);
  canvas.fill(corner, {done, 1}, U'━', styles::strong);
}

std::string incoming_text(std::size_t stones, MatchTime left, bool in_words) {
  const std::string what =
      in_words ? fmt::format("{} stone{}", stones, stones == 1 ? "" : "s") : std::to_string(stones);
  if (left <= MatchTime{}) return what + " due";  // They wait for an empty cell.
  return fmt::format("{} in {}{}", what, tenths_of(left), in_words ? "s" : "");
}

}  // namespace

std::optional<Throw> throw_in(const Position& before, const Event& event) {
  const auto growth = [&](Seat seat) {
    return static_cast<int>(event.incoming[seat] - std::ssize(before.incoming[seat]));
  };
  const Throw thrown{-growth(event.seat), growth(other(event.seat)), event.at};
  if (!event.direction || thrown.cancelled + thrown.sent == 0) return std::nullopt;
  return thrown;
}

std::string news_of(const Throw& thrown, const std::string& thrower, MatchTime now) {
  if (now >= thrown.at + news_of_a_throw_lasts) return {};
  if (thrown.cancelled == 0) return fmt::format("{} sent {}.", thrower, thrown.sent);
  if (thrown.sent == 0) return fmt::format("{} cancelled {}.", thrower, thrown.cancelled);
  return fmt::format("{} cancelled {} and sent {}.", thrower, thrown.cancelled, thrown.sent);
}

void draw_stones(Canvas& canvas, Point corner, int width, const Position& position, Seat seat,
                 MatchTime now) {
  if (position.outcome) return;
  const bool in_words = width >= width_for_words;
  if (const std::vector<MatchTime>& stones = position.incoming[seat]; !stones.empty()) {
    const MatchTime left = stones.front() - now;
    const std::string text = incoming_text(stones.size(), left, in_words);
    canvas.write({corner.x + width - width_of(text), corner.y}, text,
                 left < about_to_land ? styles::alarm : styles::bad);
    width -= width_of(text) + 1;
  }
  if (const auto reload = traits_of(position.rules.mode, position.rules.version).reload) {
    draw_reload(canvas, corner, width, in_words, position.loaded_at[seat] - now, *reload);
  }
}

}  // namespace tilebout::console
