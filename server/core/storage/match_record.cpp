#include "server/core/storage/match_record.hpp"

#include "proto/events.hpp"
#include "proto/scratchpad.hpp"
#include "server/core/storage/damage.hpp"
#include "server/core/storage/elements.hpp"

namespace tilebout::server {
namespace {

[[noreturn]] void throw_bad_log() { throw DamagedMatch{"its log breaks the rules"}; }

Match first_deal(const StoredMatch& match) {
  if (const auto damage = damage_in(match)) throw DamagedMatch{*damage};
  return start_match(*wire::rules_of(match.opening.info()), Chance{match.opening.seed(), {}});
}

}  // namespace

MatchRecord::MatchRecord(StoredMatch stored)
    : stored_(std::move(stored)), match_(first_deal(stored_)) {
  for (const Seat seat : both_seats) {
    if (stored_.player(seat) == PlayerId::house) entropy_[seat] = "";
  }
  for_each_entry([this](const stored::Log::Entry& entry) { redo(entry); });
  if (stored_.result) match_.position.outcome = *wire::outcome_from(*stored_.result);
  look_ahead();
}

MatchRecord MatchRecord::of(StoredMatch stored, journal::Log log) {
  if (!log.whole) throw DamagedMatch{"a part of its log is missing or cannot be read"};
  stored.log = std::move(log.bytes);
  return MatchRecord{std::move(stored)};
}

void MatchRecord::ready(Seat seat, const std::string& entropy) {
  stored::Log::Entry entry;
  entry.mutable_ready()->set_seat(wire::to_wire(seat));
  entry.mutable_ready()->set_entropy(entropy);
  note(entry);
  redo(entry);
}

void MatchRecord::start() {
  stored::Log::Entry entry;
  entry.mutable_start();
  note(entry);
  redo(entry);
}

Result<MatchRecord::Events, Refusal> MatchRecord::play(Seat seat, Direction direction,
                                                       std::uint32_t id, MatchTime at) {
  TILEBOUT_CHECK(at < next_due_);
  Events events;
  if (const auto refusal = play_in_place(match_, seat, direction, at, events)) return *refusal;
  last_move_ids_[seat] = id;
  ++moves_made_[seat];
  last_directions_[seat] = direction;
  note(events, id);
  return events;
}

MatchRecord::Events MatchRecord::advance_to(MatchTime to) {
  return take(tilebout::advance_to(match_, to));
}

void MatchRecord::resign(Seat seat, MatchTime at) {
  TILEBOUT_CHECK(take(tilebout::resign(match_, seat, at)).empty());
}

void MatchRecord::abandon(MatchTime at, v1::NoStart blame) {
  blame_ = std::move(blame);
  TILEBOUT_CHECK(take(tilebout::abandon(match_, at)).empty());
}

v1::Snapshot MatchRecord::snapshot(std::optional<Seat> seat, MatchTime now) const {
  v1::Snapshot snapshot;
  *snapshot.mutable_match() = info();
  if (seat) snapshot.set_seat(wire::to_wire(*seat));
  wire::write_position(position(), now, snapshot);
  for (const Seat whose : both_seats) snapshot.add_last_move_ids(last_move_ids_[whose]);
  if (seat && info().players(index_of(*seat)).bot()) {
    for (const Seat whose : both_seats) {
      const std::optional<Direction> last = last_directions_[whose];
      snapshot.add_move_counts(moves_made_[whose]);
      snapshot.add_last_directions(last ? wire::to_wire(*last) : v1::DIRECTION_UNSPECIFIED);
    }
  }
  if (!started_) snapshot.clear_boards();
  return snapshot;
}

v1::Snapshot MatchRecord::last_view() const {
  return snapshot(std::nullopt, position().outcome.value().at);
}

v1::Result MatchRecord::result() const {
  v1::Result result = wire::to_wire(position().outcome.value(), position().scores);
  result.set_seed(stored_.opening.seed());
  for (const Seat seat : both_seats) result.add_entropy(entropy_[seat].value_or(""));
  if (!started_) *result.mutable_no_start() = blame_;
  const std::optional<Seat> winner = position().outcome->winner;
  if (winner && info().has_tournament()) result.set_winner_moves(moves_made_[*winner]);
  return result;
}

void MatchRecord::for_each_entry(
    const std::function<void(const stored::Log::Entry&)>& visit) const {
  if (!for_each_element<stored::Log::Entry>(stored_.log, visit)) {
    throw DamagedMatch{"its log cannot be read"};
  }
}

void MatchRecord::deal() {
  const BySeat<std::string> entropy{entropy_.first.value_or(""), entropy_.second.value_or("")};
  match_ = start_match(position().rules, Chance{stored_.opening.seed(), entropy});
}

void MatchRecord::redo(const stored::Log::Entry& entry) {
  if (entry.has_start() && is_ready(Seat::first) && is_ready(Seat::second)) {
    started_ = true;
  } else if (entry.has_event() && started_) {
    redo(entry.event());
  } else if (const auto seat = wire::seat_from(entry.ready().seat());
             entry.has_ready() && seat && !started_) {
    entropy_[*seat] = entry.ready().entropy();
    deal();
  } else {
    throw_bad_log();
  }
}

void MatchRecord::redo(const stored::Log::Event& event) {
  const MatchTime at{event.at_ms()};
  const auto seat = wire::seat_from(event.seat());
  const auto direction = wire::direction_from(event.direction());
  if (!seat || (!direction && event.direction() != v1::DIRECTION_UNSPECIFIED)) throw_bad_log();
  if (!direction) {
    match_ = tilebout::advance_to(match_, at).match;
    return;
  }
  if (Events events; play_in_place(match_, *seat, *direction, at, events)) throw_bad_log();
  last_move_ids_[*seat] = event.move_id();
  ++moves_made_[*seat];
  last_directions_[*seat] = direction;
}

MatchRecord::Events MatchRecord::take(Step step) {
  match_ = std::move(step.match);
  note(step.events, 0);
  return std::move(step.events);
}

void MatchRecord::note(const Events& events, std::uint32_t move_id) {
  using Noted = stored::Log::Event;
  for (const Event& event : events) {
    wire::Scratchpad pad;
    pad.field(stored::Log::kEntriesFieldNumber, [&] {
      pad.field(stored::Log::Entry::kEventFieldNumber, [&] {
        pad.field(Noted::kSeatFieldNumber, wire::to_wire(event.seat));
        if (event.direction)
          pad.field(Noted::kDirectionFieldNumber, wire::to_wire(*event.direction));
        pad.field(Noted::kAtMsFieldNumber, wire::to_wire(event.at));
        if (event.direction) pad.field(Noted::kMoveIdFieldNumber, move_id);
      });
    });
    stored_.log += pad.written();
  }
  look_ahead();
}

void MatchRecord::look_ahead() {
  next_due_ = position().outcome ? MatchTime::max() : tilebout::next_due(match_);
}

void MatchRecord::note(const stored::Log::Entry& entry) {
  wire::append_as_field(stored::Log::kEntriesFieldNumber, entry, stored_.log);
}

}  // namespace tilebout::server
