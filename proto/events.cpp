#include "proto/events.hpp"

namespace tilebout::wire {
namespace {

// Each throw takes a merge, so no honest match comes near this.
constexpr std::uint32_t most_incoming_stones = 1'000'000;

// A list by seat, which is empty in modes that do not use it.
std::uint32_t entry_for(const google::protobuf::RepeatedField<std::uint32_t>& list, Seat seat) {
  return index_of(seat) < list.size() ? list[index_of(seat)] : 0;
}

std::optional<Malformed> read_boards(const v1::Snapshot& snapshot, Position& position) {
  for (const Seat seat : both_seats) {
    if (position.board_owner(seat) != seat) continue;
    if (index_of(seat) >= snapshot.boards_size()) return Malformed{"a snapshot lacks a board"};
    const auto board = board_from(snapshot.boards(index_of(seat)), position.rules.board_size);
    if (!board) return board.error();
    position.boards[seat] = *board;
  }
  return std::nullopt;
}

}  // namespace

void write_position(const Position& position, MatchTime now, v1::Snapshot& snapshot) {
  const ModeTraits& mode = traits_of(position.rules.mode, position.rules.version);
  snapshot.set_seq(position.seq);
  snapshot.set_at_ms(to_wire(now));
  snapshot.set_turn(to_wire(position.turn));
  for (const Seat seat : both_seats) {
    if (position.board_owner(seat) == seat) *snapshot.add_boards() = to_wire(position.boards[seat]);
    snapshot.add_scores(score_to_wire(position.scores[seat]));
    snapshot.add_last_move_at_ms(to_wire(position.moved_at[seat].value_or(MatchTime{})));
    if (mode.takes_turns) snapshot.add_clocks_ms(to_wire(position.clock_at(seat, now)));
    if (mode.has_stones) {
      snapshot.add_incoming(static_cast<std::uint32_t>(position.incoming[seat].size()));
    }
    if (mode.reload) snapshot.add_loaded_at_ms(to_wire(position.loaded_at[seat]));
    for (const MatchTime due : position.incoming[seat]) {
      v1::Stone& stone = *snapshot.add_stones();
      stone.set_seat(to_wire(seat));
      stone.set_due_at_ms(to_wire(due));
    }
  }
}

void write_event(const Event& event, Mode mode, std::uint32_t move_id, v1::Delta& delta) {
  delta.set_seq(event.seq);
  delta.set_at_ms(to_wire(event.at));
  delta.set_seat(to_wire(event.seat));
  if (event.direction) {
    delta.set_direction(to_wire(*event.direction));
    delta.set_move_id(move_id);
  }
  delta.mutable_cells()->Reserve(static_cast<int>(event.changes.size()));
  delta.mutable_values()->Reserve(static_cast<int>(event.changes.size()));
  for (const auto& [cell, content] : event.changes) {
    delta.add_cells(cell);
    delta.add_values(static_cast<std::int32_t>(content.value()));
  }
  delta.set_placed_cell(event.placed_cell);
  delta.set_score(score_to_wire(event.score));
  delta.set_turn(to_wire(event.turn));
  const ModeTraits& traits = traits_of(mode);
  for (const Seat seat : both_seats) {
    if (traits.has_stones) delta.add_incoming(event.incoming[seat]);
    if (traits.takes_turns) delta.add_clocks_ms(to_wire(event.clocks[seat]));
  }
}

Result<Position, Malformed> position_from(const v1::Snapshot& snapshot) {
  const auto rules = rules_of(snapshot.match());
  if (!rules) return rules.error();
  const auto turn = seat_from(snapshot.turn());
  if (!turn) return Malformed{"a snapshot gives the turn to no seat"};

  Position position{
      .rules = *rules, .turn = *turn, .seq = snapshot.seq(), .at = MatchTime{snapshot.at_ms()}};
  if (auto malformed = read_boards(snapshot, position)) return *malformed;
  for (const Seat seat : both_seats) {
    position.scores[seat] = entry_for(snapshot.scores(), seat);
    position.clocks[seat] = MatchTime{entry_for(snapshot.clocks_ms(), seat)};
    position.loaded_at[seat] = MatchTime{entry_for(snapshot.loaded_at_ms(), seat)};
    if (entry_for(snapshot.last_move_ids(), seat) > 0) {
      position.moved_at[seat] = MatchTime{entry_for(snapshot.last_move_at_ms(), seat)};
    }
  }
  if (traits_of(rules->mode).takes_turns) {
    position.clocks[*turn] += position.at - position.waiting_since(*turn);
  }
  for (const v1::Stone& stone : snapshot.stones()) {
    const auto seat = seat_from(stone.seat());
    if (!seat) return Malformed{"a stone is bound for no seat"};
    position.incoming[*seat].emplace_back(stone.due_at_ms());
  }
  return position;
}

Result<Event, Malformed> event_from(const v1::Delta& delta, const Rules& rules) {
  const auto seat = seat_from(delta.seat());
  const auto turn = seat_from(delta.turn());
  const auto cell_count = static_cast<std::uint32_t>(rules.board_size * rules.board_size);
  if (!seat || !turn) return Malformed{"a delta names no seat"};
  if (delta.cells_size() != delta.values_size() || delta.placed_cell() >= cell_count) {
    return Malformed{"a delta does not fit the board"};
  }
  Event event{.seq = delta.seq(),
              .at = MatchTime{delta.at_ms()},
              .seat = *seat,
              .direction = direction_from(delta.direction()),
              .placed_cell = static_cast<int>(delta.placed_cell()),
              .score = delta.score(),
              .turn = *turn};
  for (int i = 0; i < delta.cells_size(); ++i) {
    const auto content = Cell::from_value(delta.values(i));
    if (!content || delta.cells(i) >= cell_count) return Malformed{"a delta has a bad cell"};
    event.changes.push_back({static_cast<int>(delta.cells(i)), *content});
  }
  for (const Seat whose : both_seats) {
    const std::uint32_t incoming = entry_for(delta.incoming(), whose);
    if (incoming > most_incoming_stones) return Malformed{"a delta has too many stones"};
    event.incoming[whose] = static_cast<int>(incoming);
    event.clocks[whose] = MatchTime{entry_for(delta.clocks_ms(), whose)};
  }
  return event;
}

}  // namespace tilebout::wire
