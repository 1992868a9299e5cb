#include "engine/review/history.hpp"

#include <utility>
#include "engine/bots/master/game.hpp"

#include "engine/slide.hpp"

namespace tilebout::review {
namespace {

class MatchHistory final : public History {
 public:
  explicit MatchHistory(const Replay& replay)
      : moves_(replay.moves),
        ended_at_(replay.outcome.at),
        match_(start_match(replay.rules, Chance{replay.seed, replay.entropy})),
        position_(match_.position) {}

  [[nodiscard]] const Position& position() const override { return position_; }

  void show_move(std::size_t move, const Observer& observe) override {
    const auto& [seat, direction, at] = moves_.at(move);
    std::vector<Event> events;
    const std::optional<Refusal> refusal = play_in_place(match_, seat, direction, at, events);
    TILEBOUT_CHECK(!refusal);
    show(events, observe);
    if (move + 1 == moves_.size()) show(advance_to(match_, ended_at_).events, observe);
  }

 private:
  void show(const std::vector<Event>& events, const Observer& observe) {
    for (const Event& event : events) {
      Position after = after_event(position_, event);
      position_.at = event.at;
      observe({position_, after, event.seat, event.direction, event.placed_cell});
      position_ = std::move(after);
    }
  }

  std::vector<TimedMove> moves_;
  MatchTime ended_at_;
  Match match_;
  Position position_;
};

class SoloHistory final : public History {
 public:
  explicit SoloHistory(const Recording& recording)
      : moves_(recording.moves), position_(bots::solo_position(recording.start)) {}

  [[nodiscard]] const Position& position() const override { return position_; }

  void show_move(std::size_t move, const Observer& observe) override {
    const auto& [direction, spawn, took] = moves_.at(move);
    const Slide slide = tilebout::move(position_.boards.first, direction);
    Position after = position_;
    after.boards.first = slide.board.with(spawn.cell, spawn.content);
    after.scores.first += slide.gained;
    observe({position_, after, Seat::first, direction, spawn.cell});
    position_ = std::move(after);
  }

 private:
  std::vector<RecordedMove> moves_;
  Position position_;
};

}  // namespace

std::unique_ptr<History> history_of(const Replay& replay) {
  return std::make_unique<MatchHistory>(replay);
}

std::unique_ptr<History> history_of(const Recording& recording) {
  return std::make_unique<SoloHistory>(recording);
}

}  // namespace tilebout::review
