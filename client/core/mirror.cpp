#include "client/core/mirror.hpp"

#include <algorithm>

#include "engine/replay.hpp"
#include "proto/events.hpp"

namespace tilebout::client {

bool is_set_aside(const v1::Result& result) {
  return result.reason() == v1::END_REASON_ABORTED && result.seed().empty() &&
         !result.has_winner() && result.rating_changes().empty();
}

Result<Mirror, wire::Malformed> Mirror::open(const v1::MatchInfo& info, std::optional<Seat> seat) {
  const auto rules = wire::rules_of(info);
  if (!rules) return rules.error();
  if (info.players_size() != 2) return wire::Malformed{"the match has not two players"};
  return Mirror{info, *rules, seat};
}

Mirror::Mirror(v1::MatchInfo info, const Rules& rules, std::optional<Seat> seat)
    : info_(std::move(info)), rules_(rules), seat_(seat) {}

std::optional<wire::Malformed> Mirror::apply(const v1::ServerMessage& message, Instant now) {
  if (message.has_snapshot()) return apply(message.snapshot(), now);
  if (message.has_delta()) return apply(message.delta(), now);
  if (message.has_match_ended()) return apply(message.match_ended());
  if (message.has_hold()) begin_hold(message.hold(), now);
  if (const auto seat = wire::seat_from(message.presence().seat());
      seat && message.has_presence()) {
    away_[*seat] = !message.presence().connected();
    if (message.presence().has_name())
      info_.mutable_players(index_of(*seat))->set_name(message.presence().name());
  }
  return std::nullopt;
}

void Mirror::lose_touch() {
  in_touch_ = false;
  away_ = {};
}

MatchTime Mirror::time_at(Instant now) const {
  if (!zero_) return last_time_;
  return std::max(last_time_, std::chrono::floor<MatchTime>(now - *zero_));
}

void Mirror::begin_hold(const v1::Hold& hold, Instant now) {
  last_time_ = time_at(now);
  zero_.reset();
  hold_ = Hold{hold.reason()};
  if (hold.at_most_ms() > 0) hold_->until = now + MatchTime{hold.at_most_ms()};
}

std::optional<wire::Malformed> Mirror::apply(const v1::Snapshot& snapshot, Instant now) {
  if (!snapshot.boards().empty()) {
    const auto position = wire::position_from(snapshot);
    if (!position) return position.error();
    if (position->rules != rules_) return wire::Malformed{"the rules changed in mid-match"};
    position_ = seen_.snapshots.emplace_back(*position);
  }
  if (seat_ && index_of(*seat_) < snapshot.last_move_ids_size()) {
    last_move_id_ = snapshot.last_move_ids(index_of(*seat_));
  }
  in_touch_ = true;
  last_time_ = MatchTime{snapshot.at_ms()};
  zero_ = now - last_time_;
  hold_.reset();
  if (snapshot.has_hold()) begin_hold(snapshot.hold(), now);
  return std::nullopt;
}

std::optional<wire::Malformed> Mirror::apply(const v1::Delta& delta, Instant now) {
  if (!position_ || delta.seq() != position_->seq + 1) {
    return wire::Malformed{"a delta is out of order"};
  }
  auto event = wire::event_from(delta, rules_);
  if (!event) return event.error();
  position_ = after_event(std::move(*position_), *event);
  last_time_ = std::max(last_time_, event->at);
  // The message that came quickest tells the time best.
  if (zero_) zero_ = std::min(*zero_, now - event->at);
  seen_.events.push_back(std::move(*event));
  return std::nullopt;
}

std::optional<wire::Malformed> Mirror::apply(const v1::MatchEnded& ended) {
  if (ended.match_id() != info_.id()) return std::nullopt;
  v1::Result result = ended.result();
  if (is_set_aside(result)) {
    result = wire::to_wire(Outcome{std::nullopt, EndReason::aborted, last_time_},
                           position_ ? position_->scores : BySeat<Score>{});
  }
  const auto outcome = wire::outcome_from(result);
  if (!outcome) return outcome.error();
  result_ = std::move(result);
  if (position_) position_->outcome = *outcome;
  last_time_ = outcome->at;
  zero_.reset();
  hold_.reset();
  return std::nullopt;
}

}  // namespace tilebout::client
