#include "client/console/replay_screen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/wording.hpp"
#include "proto/replay.hpp"

namespace tilebout::console {
namespace {

constexpr std::uint32_t events_between_landmarks = 256;

}  // namespace

ReplayScreen::ReplayScreen(v1::Replay replay, const ReplayOptions& options)
    : replay_(std::move(replay)), options_(options), review_({replay_, "the replay"}, options) {
  const auto end = wire::verify(replay_, [this](const Position& position, const Event* event) {
    if (event != nullptr) events_.push_back(*event);
    if (position.seq % events_between_landmarks == 0) {
      landmarks_.emplace_back(position).outcome.reset();
    }
  });
  outcome_ = end->outcome.value();
  jump_to(0);
}

void ReplayScreen::update(Instant now) {
  time_ += controls_.advance(now);
  while (controls_.playing() && !at_end() && events_[position_.seq].at <= time_) step_forward(now);
  if (at_end()) controls_.pause();
}

void ReplayScreen::press(Key pressed, Instant now) {
  if (is_quit(pressed)) return finish();
  const std::int64_t seq = position_.seq;
  const std::optional<std::int64_t> reviewed = review_.press(pressed, seq);
  if (reviewed) controls_.pause();
  const std::int64_t goal =
      reviewed ? *reviewed : controls_.press(pressed, seq, std::ssize(events_), now);
  if (goal == seq + 1) return step_forward(now);
  if (goal != seq) jump_to(goal);
}

void ReplayScreen::draw(Canvas& canvas, Instant now) const {
  if (review_.shows_overview()) return review_.draw_overview(canvas);
  MatchPicture picture{.info = replay_.match(),
                       .position = position_,
                       .time = std::chrono::floor<MatchTime>(time_),
                       .you = options_.you,
                       .recent = recent_,
                       .status = {fmt::format("Event {} of {}, {}", position_.seq, events_.size(),
                                              controls_.state()),
                                  styles::strong},
                       .keys = ReplayControls::keys(options_.leaving()),
                       .notes = review_.notes_at(position_.seq, canvas)};
  if (at_end()) {
    picture.position.outcome = outcome_;
    picture.time = outcome_.at;
    picture.status = {client::verdict_of(replay_.match(), replay_.result(), options_.you),
                      styles::banner};
    picture.detail = {client::fairness_of({})};
  }
  draw_match(canvas, picture, now);
}

void ReplayScreen::step_forward(Instant now) {
  const Event& event = events_[position_.seq];
  recent_.add(position_, event, now);
  position_ = after_event(std::move(position_), event);
  time_ = std::max<decltype(time_)>(time_, event.at);
}

void ReplayScreen::jump_to(std::int64_t seq) {
  position_ = landmarks_[seq / events_between_landmarks];
  while (position_.seq < seq) position_ = after_event(position_, events_[position_.seq]);
  time_ = position_.at;
  recent_ = {};
}

}  // namespace tilebout::console
