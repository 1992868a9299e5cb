#include "engine/review/review.hpp"

#include <algorithm>
#include <utility>

#include "engine/review/grading.hpp"
#include "engine/review/history.hpp"
#include "engine/review/refusals.hpp"
#include "engine/review/verdict.hpp"

namespace tilebout::review {
namespace {

// Absent if the match was ended by a clock or from outside, with play left on the boards.
std::optional<float> standing_when_played_out(const Outcome& outcome) {
  if (outcome.reason != EndReason::target && outcome.reason != EndReason::locked) {
    return std::nullopt;
  }
  if (!outcome.winner) return 50;
  return outcome.winner == Seat::first ? 100 : 0;
}

}  // namespace

struct Reviewer::State {
  const bots::Game& game;
  std::unique_ptr<History> history;
  std::size_t moves_in_all;
  std::optional<Position> end;  // Of a match.

  std::size_t moves_done = 0;
  BySeat<SeatReview> seats;
  std::vector<float> standing;

  void note_standing(const Position& position) {
    standing.push_back(game.standing_of(bots::shipped_weights(game), position));
  }

  void take(const Change& change) {
    SeatReview& seat = seats[change.seat];
    if (change.direction) {
      seat.moves.push_back(graded_move(game, change.before, change.seat, *change.direction));
      seat.loss += seat.moves.back().loss;
      note_standing(change.after);
    }
    const float luck = luck_of(game, change.after, change.seat, change.placed_cell);
    seat.luck += luck;
    if (!seat.moves.empty()) seat.moves.back().luck += luck;
  }
};

Result<Reviewer, Unreviewable> Reviewer::of(const Replay& replay) {
  const auto end = verify(replay);
  if (!end) return Unreviewable{"the replay does not verify: " + end.error().message};
  const auto game = game_for(*end);
  if (!game) return game.error();
  return Reviewer{
      std::make_unique<State>(State{**game, history_of(replay), replay.moves.size(), *end})};
}

Result<Reviewer, Unreviewable> Reviewer::of(const Recording& recording) {
  const auto game = game_for(recording);
  if (!game) return game.error();
  return Reviewer{
      std::make_unique<State>(State{**game, history_of(recording), recording.moves.size()})};
}

Reviewer::Reviewer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Reviewer::Reviewer(Reviewer&&) noexcept = default;
Reviewer& Reviewer::operator=(Reviewer&&) noexcept = default;
Reviewer::~Reviewer() = default;

bool Reviewer::advance(std::size_t moves) {
  State& state = *state_;
  if (state.standing.empty()) state.note_standing(state.history->position());
  for (; moves > 0 && state.moves_done < state.moves_in_all; --moves) {
    state.history->show_move(state.moves_done++, [&](const Change& change) { state.take(change); });
  }
  return state.moves_done < state.moves_in_all;
}

std::size_t Reviewer::moves_done() const { return state_->moves_done; }
std::size_t Reviewer::moves_in_all() const { return state_->moves_in_all; }

Review Reviewer::finish() && {
  advance(moves_in_all());
  BySeat<SeatReview>& seats = state_->seats;
  for (const Seat seat : both_seats) {
    seats[seat].accuracy = accuracy_of(seats[seat].moves, thresholds_of(state_->game));
    mark_turning_points(seats[seat].moves);
  }

  const bots::GameTraits& traits = state_->game.traits();
  Review review{.unit = traits.unit,
                .standing = std::move(state_->standing),
                .not_measured = traits.not_measured};
  const std::optional<Position>& end = state_->end;
  if (!end) {
    // A searched value is truer than the network's own, and agrees with the moves' values.
    std::ranges::transform(
        seats.first.moves, review.standing.begin(),
        [](const ReviewedMove& move) { return std::ranges::max(move.values).value(); });
    seats.first.verdict = solo_verdict(seats.first, review.standing.front());
    review.seats.push_back(std::move(seats.first));
    return review;
  }
  for (const Seat seat : both_seats) {
    seats[seat].verdict = match_verdict(seats[seat], seats[other(seat)], *end, seat);
  }
  for (const Seat seat : both_seats) review.seats.push_back(std::move(seats[seat]));
  if (const auto last = standing_when_played_out(end->outcome.value())) {
    review.standing.back() = *last;
  }
  return review;
}

}  // namespace tilebout::review
