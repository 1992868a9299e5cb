#include "client/console/replay_screen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/failure.hpp"
#include "client/core/wording.hpp"
#include "proto/replay.hpp"

namespace tilebout::console {
namespace {

constexpr std::uint32_t events_between_landmarks = 256;
constexpr int events_in_a_leap = 20;
constexpr int fastest_speed = 64;

}  // namespace

ReplayScreen::ReplayScreen(v1::Replay replay) : replay_(std::move(replay)) {
  const auto end = wire::verify(replay_, [this](const Position& position, const Event* event) {
    if (event != nullptr) events_.push_back(*event);
    if (position.seq % events_between_landmarks == 0) {
      landmarks_.emplace_back(position).outcome.reset();
    }
  });
  if (!end) throw client::Failure{"the replay does not verify: " + end.error().message};
  outcome_ = end->outcome.value();
  jump_to(0);
}

void ReplayScreen::update(Instant now) {
  const auto passed = now - std::exchange(updated_at_, now);
  if (!playing_) return;
  time_ += passed * speed_;
  while (!at_end() && events_[position_.seq].at <= time_) step_forward(now);
  playing_ = !at_end();
}

void ReplayScreen::press(Key pressed, Instant now) {
  if (is_quit(pressed)) return finish();
  const std::int64_t seq = position_.seq;
  const auto direction = direction_of(pressed);
  if (direction) playing_ = false;

  if (direction == Direction::right && !at_end()) step_forward(now);
  if (direction == Direction::left) jump_to(seq - 1);
  if (direction == Direction::down) jump_to(seq + events_in_a_leap);
  if (direction == Direction::up) jump_to(seq - events_in_a_leap);
  if (pressed == Key::home || pressed == key('r')) jump_to(0);
  if (pressed == Key::end || pressed == key('e')) jump_to(std::ssize(events_));
  if (pressed == key('+') || pressed == key('=')) speed_ = std::min(speed_ * 2, fastest_speed);
  if (pressed == key('-')) speed_ = std::max(speed_ / 2, 1);
  if (pressed == key(' ')) {
    if (at_end()) jump_to(0);
    playing_ = !playing_;
    updated_at_ = now;
  }
}

void ReplayScreen::draw(Canvas& canvas, Instant now) const {
  MatchPicture picture{
      .info = replay_.match(),
      .position = position_,
      .time = std::chrono::floor<MatchTime>(time_),
      .recent = recent_,
      .status = {fmt::format("Event {} of {}, {}", position_.seq, events_.size(),
                             playing_ ? fmt::format("playing at {}x", speed_) : "paused"),
                 styles::strong},
      .keys = "space: play  left/right: step  up/down: leap  r: rewind  e: end  +/-  q: quit"};
  if (at_end()) {
    picture.position.outcome = outcome_;
    picture.time = outcome_.at;
    picture.status = {client::verdict_of(replay_.match(), replay_.result(), {}), styles::banner};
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
  seq = std::clamp<std::int64_t>(seq, 0, std::ssize(events_));
  position_ = landmarks_[seq / events_between_landmarks];
  while (position_.seq < seq) position_ = after_event(position_, events_[position_.seq]);
  time_ = position_.at;
  recent_ = {};
}

}  // namespace tilebout::console
