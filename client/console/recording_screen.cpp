#include "client/console/recording_screen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/run_wording.hpp"

namespace tilebout::console {
namespace {

// A run may have stood still for days.
constexpr RunTime longest_wait_shown{3'000};
constexpr RunTime wait_if_unknown{200};

}  // namespace

RecordingScreen::RecordingScreen(Recording recording, std::string title, std::string fairness,
                                 const ReplayOptions& options)
    : options_(options),
      review_({recording, title}, options),
      playback_(std::move(recording)),
      title_(std::move(title)),
      fairness_(std::move(fairness)) {}

void RecordingScreen::update(Instant now) {
  waited_ += controls_.advance(now);
  while (controls_.playing() && !playback_.at_end() && waited_ >= wait_for_next_move()) {
    waited_ -= wait_for_next_move();
    step_forward(now);
  }
  if (playback_.at_end()) controls_.pause();
}

void RecordingScreen::press(Key pressed, Instant now) {
  if (is_quit(pressed)) return finish();
  const auto moves = static_cast<std::int64_t>(playback_.frame().moves);
  const std::optional<std::int64_t> reviewed = review_.press(pressed, moves);
  if (reviewed) controls_.pause();
  const std::int64_t goal =
      reviewed ? *reviewed : controls_.press(pressed, moves, std::ssize(playback_.moves()), now);
  if (goal == moves) return;
  waited_ = {};
  if (goal == moves + 1) return step_forward(now);
  playback_.seek(goal);
  motion_.reset();
}

void RecordingScreen::draw(Canvas& canvas, Instant now) const {
  if (review_.shows_overview()) return review_.draw_overview(canvas);
  const Playback::Frame& frame = playback_.frame();
  draw_solo(canvas,
            {.title = title_,
             .figures = fmt::format("Score {}   {}", frame.score, client::run_time_text(frame.at)),
             .own = {frame.board, motion_},
             .status = {fmt::format("Move {} of {}, {}", frame.moves, playback_.moves().size(),
                                    controls_.state()),
                        styles::strong},
             .detail = playback_.at_end() ? Line{fairness_}
                                          : Line{"1 to 9 go to a tenth of the way", styles::quiet},
             .keys = ReplayControls::keys(options_.leaving()),
             .notes = review_.notes_at(static_cast<std::int64_t>(frame.moves), canvas)},
            now);
}

bool RecordingScreen::animating(Instant now) const { return motion_ && motion_->running(now); }

void RecordingScreen::step_forward(Instant now) {
  const Playback::Frame& frame = playback_.frame();
  const RecordedMove& next = playback_.moves()[frame.moves];
  motion_ = {frame.board, next.direction, next.spawn.cell, now};
  playback_.seek(static_cast<std::int64_t>(frame.moves) + 1);
}

RunTime RecordingScreen::wait_for_next_move() const {
  const RecordedMove& next = playback_.moves()[playback_.frame().moves];
  return std::min(next.took.value_or(wait_if_unknown), longest_wait_shown);
}

}  // namespace tilebout::console
