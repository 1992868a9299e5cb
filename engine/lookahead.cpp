#include "engine/lookahead.hpp"

#include <algorithm>
#include <utility>

#include "engine/replay.hpp"
#include "engine/transitions.hpp"

namespace tilebout {
namespace {

// What the clock does by `time`, if the next thing that it does is of this kind.
template <class Kind>
std::optional<Kind> due_by(const Lookahead::State& state, MatchTime time) {
  if (state.solo || state.mover || state.position.outcome) return std::nullopt;
  const Due due = definition_of(state.position.rules).referee.next_due(state.position);
  const Kind* found = std::get_if<Kind>(&due);
  if (found == nullptr || found->at > time) return std::nullopt;
  return *found;
}

bool holds_stone(const Board& board) { return std::ranges::any_of(board.cells(), &Cell::is_stone); }

LookaheadError no_room() { return {"a move always leaves room for its tile"}; }

bool can_land(Spawn spawn, const Board& board, bool is_fall) {
  const bool is_new_tile = spawn.content == Cell::two() || spawn.content == Cell::four();
  return spawn.cell >= 0 && spawn.cell < board.cell_count() && board[spawn.cell].is_empty() &&
         (is_fall ? spawn.content.is_stone() : is_new_tile);
}

std::optional<std::string> fault_in_seat(const Position& position, Seat seat, MatchTime now) {
  using std::to_string;
  const ModeTraits& mode = definition_of(position.rules).traits;
  const Board& board = position.board_of(seat);
  const std::vector<MatchTime>& stones = position.incoming[seat];
  const int size = position.rules.board_size;

  if (board.height() != size || board.width() != size) {
    return "the rules have boards of " + to_string(size) + "x" + to_string(size) + ", not " +
           to_string(board.height()) + "x" + to_string(board.width());
  }
  if (!mode.has_stones && (holds_stone(board) || !stones.empty())) {
    return "a " + std::string{mode.name} + " has no stones";
  }
  if (position.outcome) return std::nullopt;
  if (!std::ranges::is_sorted(stones)) return "incoming stones must be in the order that they fall";
  if (!stones.empty() && stones.back() > now + mode.stone_flight) {
    return "a stone is due in " + to_string(mode.stone_flight.count()) + " ms at most";
  }
  if (position.loaded_at[seat] > now + mode.reload.value_or(MatchTime{})) {
    return mode.reload ? "a reload takes " + to_string(mode.reload->count()) + " ms at most"
                       : "these rules have no reloading";
  }
  if (position.moved_at[seat] > now) return "a seat's last move is still to come";
  return std::nullopt;
}

}  // namespace

// Moves the time on to the first moment at which either seat may move.
Lookahead::Lookahead(State state) : state_(std::move(state)) {
  Position& position = state_.position;
  if (state_.mover) return;
  if (state_.solo) {
    if (is_locked(board())) position.outcome = Outcome{.reason = EndReason::locked};
    return;
  }
  MatchTime soonest = MatchTime::max();
  for (const Seat seat : both_seats) {
    if (position.can_move(seat)) soonest = std::min(soonest, position.earliest_move(seat));
  }
  if (soonest != MatchTime::max()) state_.now = std::max(state_.now, soonest);
  if (const auto outcome = due_by<Outcome>(state_, state_.now)) position.outcome = outcome;
  if (position.outcome) state_.now = position.outcome->at;
}

Lookahead::Next Lookahead::from(State state) {
  Position& position = state.position;
  if (state.solo) {
    return solo(position.boards.first, position.scores.first, state.mover.has_value());
  }
  if (state.mover && position.board_of(*state.mover).empty_count() == 0) return no_room();
  for (const Seat seat : both_seats) {
    if (auto fault = fault_in_seat(position, seat, state.now)) {
      return LookaheadError{std::move(*fault)};
    }
  }
  position.at = state.now;
  for (const Seat seat : both_seats) {
    if (position.outcome || state.mover) break;
    position.outcome = definition_of(position.rules).referee.judge(position, seat);
  }
  return Lookahead{std::move(state)};
}

Lookahead::Next Lookahead::solo(const Board& board, Score score, bool lacks_tile) {
  if (holds_stone(board)) return LookaheadError{"a solo game has no stones"};
  if (lacks_tile && board.empty_count() == 0) return no_room();
  return Lookahead{{.position = {.rules = {.mode = Mode::race, .board_size = board.size()},
                                 .boards = {board},
                                 .scores = {score}},
                    .mover = lacks_tile ? std::optional{Seat::first} : std::nullopt,
                    .solo = true}};
}

MatchTime Lookahead::time_of_move() const {
  const auto& [position, seat, now, mover, solo] = state_;
  const MatchTime earliest = position.earliest_move(seat);
  return earliest > now && !mover && position.can_move(seat) ? earliest : now;
}

MatchTime Lookahead::now() const {
  const std::optional<Outcome> end = outcome();
  return end ? end->at : time_of_move();
}

std::optional<Outcome> Lookahead::outcome() const {
  if (state_.position.outcome) return state_.position.outcome;
  return due_by<Outcome>(state_, time_of_move());
}

MatchTime Lookahead::time_left(Seat whose) const {
  const Position& position = state_.position;
  if (traits_of(position.rules.mode).takes_turns) return position.clock_at(whose, now());
  return time_until(position.rules.time_limit);
}

MatchTime Lookahead::time_until(MatchTime time) const {
  return std::max(time - now(), MatchTime{});
}

std::optional<LookaheadError> Lookahead::obstacle_to_waiting() const {
  if (const auto end = outcome()) {
    return LookaheadError{state_.solo ? "the game is over: the board is locked"
                                      : "the match is over: " + to_string(*end)};
  }
  if (spawn_seat()) {
    return LookaheadError{std::string{state_.mover ? "a tile" : "a stone"} +
                          " has to land first: choose one of the spawns"};
  }
  return std::nullopt;
}

std::optional<LookaheadError> Lookahead::obstacle() const {
  if (auto error = obstacle_to_waiting()) return error;
  if (state_.position.can_move(state_.seat)) return std::nullopt;
  return LookaheadError{is_locked(board()) ? "the board is locked" : "it is the other seat's turn"};
}

std::vector<Direction> Lookahead::legal() const {
  return obstacle() ? std::vector<Direction>{} : legal_moves(board());
}

std::optional<Seat> Lookahead::spawn_seat() const {
  if (const auto fall = due_by<StoneFall>(state_, time_of_move())) return fall->seat;
  return state_.mover;
}

std::vector<PossibleSpawn> Lookahead::spawns() const {
  const std::optional<Seat> seat = spawn_seat();
  if (!seat) return {};
  const Board& landing = state_.position.board_of(*seat);
  return state_.mover ? possible_tiles(landing) : possible_stones(landing);
}

Lookahead::Next Lookahead::play(Direction direction) const {
  if (auto error = obstacle()) return std::move(*error);
  State next = state_;
  Position& position = next.position;
  next.now = time_of_move();
  next.mover = next.seat;
  if (state_.solo) {
    const Slide slide = move(board(), direction);
    if (slide.changed) return solo(slide.board, position.scores.first + slide.gained, true);
  } else if (!begin_move(position, next.seat, direction, next.now, [&](const Board& slid) {
               position.boards[position.board_owner(next.seat)] = slid;
             })) {
    return Lookahead{std::move(next)};
  }
  return LookaheadError{std::string{name_of(direction)} + " changes nothing on the board " +
                        to_string(board())};
}

Lookahead::Next Lookahead::place(Spawn spawn) const {
  const std::optional<StoneFall> fall = due_by<StoneFall>(state_, time_of_move());
  if (!fall && !state_.mover) return LookaheadError{"nothing is about to land"};
  const Seat seat = fall ? fall->seat : *state_.mover;
  const Board& landing = state_.position.board_of(seat);
  if (!can_land(spawn, landing, fall.has_value())) {
    return LookaheadError{"that is not one of the possible spawns"};
  }
  const Board landed = landing.with(spawn.cell, spawn.content);
  if (state_.solo) return solo(landed, state_.position.scores.first);

  State next = state_;
  const MatchTime at = fall ? fall->at : next.now;
  if (fall) begin_fall(next.position, seat);
  end_event(next.position, seat, landed, at);
  next.now = std::max(next.now, at);
  next.mover.reset();
  return Lookahead{std::move(next)};
}

Lookahead Lookahead::settled(Dice& dice) const {
  Lookahead next = *this;
  while (const std::optional<Seat> seat = next.spawn_seat()) {
    const Board& landing = next.state_.position.board_of(*seat);
    const Draw draw = dice.draw();
    next = *next.place(next.state_.mover ? classic_spawn(landing, draw)
                                         : Spawn{pick_empty_cell(landing, draw), Cell::stone()});
  }
  return next;
}

Lookahead::Next Lookahead::wait(MatchTime time) const {
  if (state_.solo) return LookaheadError{"a solo game has no clock"};
  if (time < MatchTime{}) return LookaheadError{"time cannot go back"};
  if (auto error = obstacle_to_waiting()) return std::move(*error);
  State next = state_;
  next.now = time_of_move() + time;
  return Lookahead{std::move(next)};
}

Lookahead::Next Lookahead::swapped() const {
  if (state_.solo) return LookaheadError{"a solo game has one seat"};
  Lookahead theirs = *this;
  theirs.state_.seat = other(state_.seat);
  return theirs;
}

}  // namespace tilebout
