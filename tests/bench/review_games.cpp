#include "tests/bench/review_games.hpp"

#include "engine/review/history.hpp"
#include "tests/support/matches.hpp"
#include "tests/support/solo_games.hpp"

namespace tilebout::bench {
namespace {

// `Played` is a replay or a recording.
template <class Played>
void add_review(const Played& played, ReviewedGames& games) {
  const std::clock_t began = std::clock();
  const review::Review reviewed = (*review::Reviewer::of(played)).finish();
  games.reviewing += std::clock() - began;
  for (const review::SeatReview& seat : reviewed.seats) games.accuracies.push_back(seat.accuracy);

  const auto history = review::history_of(played);
  BySeat<std::size_t> made;
  for (std::size_t move = 0; move < played.moves.size(); ++move) {
    history->show_move(move, [&](const review::Change& change) {
      if (!change.direction) return;
      const review::SeatReview& seat = reviewed.seats.at(index_of(change.seat));
      games.choices.push_back({change.before, change.seat, seat.moves.at(made[change.seat]++)});
    });
  }
}

}  // namespace

ReviewedGames reviewed_games(const bots::Game& game, bots::Strategy strategy, std::size_t moves,
                             std::uint64_t seed) {
  const std::string_view name = game.traits().name;
  ReviewedGames games;
  for (Dice seeds{seed}; games.choices.size() < moves;) {
    if (const std::optional<Mode> mode = mode_named(name)) {
      const Rules& rules = traits_of(*mode, newest_rules_version).standard;
      add_review(testing::play_match(rules, {strategy, strategy}, seeds.roll()).replay, games);
    } else {
      const Board board = *Board::rectangle(name.front() - '0', name.back() - '0');
      add_review(testing::play_solo(board, strategy, seeds.roll(), moves), games);
    }
  }
  return games;
}

}  // namespace tilebout::bench
