#include "engine/match.hpp"

#include <algorithm>
#include <utility>

#include "engine/modes/definition.hpp"
#include "engine/transitions.hpp"

namespace tilebout {
namespace {

constexpr int first_stone_stream = 2;

const Referee& referee_of(const Rules& rules) { return definition_of(rules).referee; }

Draw take_draw(Match& match, int stream) {
  return match.chance.draw(static_cast<std::uint8_t>(stream), match.draws.at(stream)++);
}

Spawn draw_tile(Match& match, Seat owner, const Board& board) {
  return classic_spawn(board, take_draw(match, index_of(owner)));
}

std::vector<CellChange> changes_between(const Board& before, const Board& after) {
  std::vector<CellChange> changes(after.cell_count());
  std::size_t count = 0;
  for (int cell = 0; cell < after.cell_count(); ++cell) {
    // With no branch, since none could be predicted.
    changes[count] = {cell, after[cell]};
    count += static_cast<std::size_t>(before[cell] != after[cell]);
  }
  changes.resize(count);
  return changes;
}

// Gives `event.seat` its new board, completes the event, and asks whether that ends the match.
Event conclude(Position& position, Event event, const Board& board) {
  event.changes = changes_between(position.board_of(event.seat), board);
  end_event(position, event.seat, board, event.at);

  event.seq = position.seq;
  event.score = position.scores[event.seat];
  for (const Seat seat : both_seats) {
    event.incoming[seat] = static_cast<int>(position.incoming[seat].size());
  }
  event.clocks = position.clocks;
  event.turn = position.turn;
  return event;
}

Event drop_stone(Match& match, StoneFall fall) {
  Position& position = match.position;
  begin_fall(position, fall.seat);
  const Board& board = position.board_of(fall.seat);
  const Draw draw = take_draw(match, first_stone_stream + index_of(fall.seat));
  const int cell = pick_empty_cell(board, draw);
  return conclude(position, {.at = fall.at, .seat = fall.seat, .placed_cell = cell},
                  board.with(cell, Cell::stone()));
}

void run_clock(Match& match, MatchTime now, std::vector<Event>& events) {
  Position& position = match.position;
  while (!position.outcome) {
    const Due due = referee_of(position.rules).next_due(position);
    if (time_of(due) > now) return;
    if (const auto* fall = std::get_if<StoneFall>(&due)) {
      events.push_back(drop_stone(match, *fall));
    } else {
      position.outcome = std::get<Outcome>(due);
    }
  }
}

Step end_early(const Match& match, Outcome outcome) {
  outcome.at = std::max(outcome.at, match.position.at);
  Step step = advance_to(match, outcome.at);
  if (!step.match.position.outcome) step.match.position.outcome = outcome;
  return step;
}

}  // namespace

Match start_match(const Rules& rules, const Chance& chance) {
  Match match{{.rules = rules}, chance};
  if (traits_of(rules.mode).takes_turns) {
    match.position.clocks = {rules.time_limit, rules.time_limit};
  }
  for (const Seat seat : both_seats) {
    if (match.position.board_owner(seat) != seat) continue;
    Board& board = match.position.boards[seat];
    board = *Board::empty(rules.board_size);
    for (int i = 0; i < 2; ++i) {
      const Spawn spawn = draw_tile(match, seat, board);
      board = board.with(spawn.cell, spawn.content);
    }
  }
  return match;
}

MatchTime next_due(const Match& match) {
  TILEBOUT_CHECK(!match.position.outcome);
  return time_of(referee_of(match.position.rules).next_due(match.position));
}

Step advance_to(const Match& match, MatchTime now) {
  Step step{match};
  run_clock(step.match, now, step.events);
  return step;
}

Result<Step, Refusal> play(const Match& match, Seat seat, Direction direction, MatchTime now) {
  Step step{match};
  const auto refusal = play_in_place(step.match, seat, direction, now, step.events);
  if (refusal) return *refusal;
  return step;
}

std::optional<Refusal> play_in_place(Match& match, Seat seat, Direction direction, MatchTime now,
                                     std::vector<Event>& events) {
  run_clock(match, now, events);
  Position& position = match.position;
  return begin_move(position, seat, direction, now, [&](const Board& board) {
    const Spawn spawn = draw_tile(match, position.board_owner(seat), board);
    events.push_back(conclude(
        position, {.at = now, .seat = seat, .direction = direction, .placed_cell = spawn.cell},
        board.with(spawn.cell, spawn.content)));
    run_clock(match, now, events);
  });
}

Step resign(const Match& match, Seat seat, MatchTime now) {
  return end_early(match, {other(seat), EndReason::resigned, now});
}

Step forfeit(const Match& match, Seat seat, MatchTime now) {
  return end_early(match, {other(seat), EndReason::forfeit, now});
}

Step abandon(const Match& match, MatchTime now) {
  return end_early(match, {std::nullopt, EndReason::aborted, now});
}

}  // namespace tilebout
