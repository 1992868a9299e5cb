#include "engine/review/verdict.hpp"

#include <algorithm>
#include <cmath>

namespace tilebout::review {
namespace {

// Smaller differences than these are not worth a word.
constexpr double notable_accuracy = 2;
constexpr double notable_percent = 10;  // Of a win, or of what a solo game was worth at its start.
constexpr double notable_pace = 1.1;

constexpr std::size_t fewest_moves_to_judge = 10;

std::string counted(std::ptrdiff_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string mistakes_clause(const SeatReview& own) {
  const auto blunders = std::ranges::count(own.moves, Grade::blunder, &ReviewedMove::grade);
  const auto mistakes = std::ranges::count(own.moves, Grade::mistake, &ReviewedMove::grade);
  if (blunders == 0 && mistakes == 0) return "You made no clear mistake";
  if (blunders == 0) return "You made " + counted(mistakes, "mistake");
  if (mistakes == 0) return "You made " + counted(blunders, "blunder");
  return "You made " + counted(blunders, "blunder") + " and " + counted(mistakes, "mistake");
}

std::string luck_clause(double percent) {
  if (std::abs(percent) < notable_percent) return "the tiles were fair";
  return percent > 0 ? "the tiles went your way" : "the tiles went against you";
}

// Accuracy and loss can disagree, since one blunder may cost more than many small slips.
std::string skill_clause(const SeatReview& own, const SeatReview& theirs) {
  const bool cost_more = own.loss >= theirs.loss + notable_percent;
  const bool cost_less = theirs.loss >= own.loss + notable_percent;
  if (own.accuracy >= theirs.accuracy + notable_accuracy) {
    return cost_more ? "You were more accurate but your errors cost more" : "You played better";
  }
  if (theirs.accuracy >= own.accuracy + notable_accuracy) {
    return cost_less ? "You were less accurate but your errors cost less"
                     : "Your opponent played better";
  }
  if (cost_more) return "You were about as accurate but your errors cost more";
  if (cost_less) return "You were about as accurate but your errors cost less";
  return "You played about as well as your opponent";
}

std::string play_sentence(const SeatReview& own, const SeatReview& theirs) {
  if (own.moves.empty()) return "You made no move.";
  if (std::min(own.moves.size(), theirs.moves.size()) < fewest_moves_to_judge) {
    return "There were too few moves to compare your play.";
  }
  return skill_clause(own, theirs) + ", and " + luck_clause(own.luck - theirs.luck) + ".";
}

// Nothing for a match that was won on the boards.
std::string ending_sentence(const Position& end, Seat seat) {
  const Outcome& outcome = end.outcome.value();
  const bool won = outcome.winner == seat;
  if (outcome.reason == EndReason::aborted) return "The match was aborted.";
  if (!outcome.winner) {
    return outcome.reason == EndReason::idle ? "You both stopped moving, so it was a draw."
                                             : "It was a draw.";
  }
  if (outcome.reason == EndReason::resigned) {
    return won ? "Your opponent resigned." : "You resigned.";
  }
  if (outcome.reason == EndReason::forfeit) {
    return won ? "Your opponent forfeited." : "You forfeited.";
  }
  if (outcome.reason == EndReason::idle) {
    return won ? "Your opponent lost by not moving in time." : "You lost by not moving in time.";
  }
  if (outcome.reason != EndReason::time) return "";
  if (traits_of(end.rules.mode).takes_turns &&
      end.clock_at(other(*outcome.winner), outcome.at) == MatchTime{}) {
    return won ? "Your opponent's clock ran out." : "Your clock ran out.";
  }
  return won ? "Time ran out with you ahead on points." : "Time ran out with you behind on points.";
}

// A locked board makes no more moves, so each pace is taken up to the seat's own last move.
std::string speed_sentence(const SeatReview& own, const SeatReview& theirs, const Position& end,
                           Seat seat) {
  const std::optional<Seat> winner = end.outcome.value().winner;
  if (!winner || traits_of(end.rules.mode).takes_turns) return "";
  const bool won = winner == seat;
  const std::size_t winners = (won ? own : theirs).moves.size();
  const std::size_t losers = (won ? theirs : own).moves.size();
  if (losers < fewest_moves_to_judge || winners <= losers) return "";
  const auto time_a_move = [&](Seat whose, std::size_t moves) {
    return static_cast<double>(end.waiting_since(whose).count()) / static_cast<double>(moves);
  };
  if (time_a_move(other(*winner), losers) <= notable_pace * time_a_move(*winner, winners)) {
    return "";
  }
  return (won ? "You were faster, with " : "Your opponent was faster, with ") +
         std::to_string(winners) + " moves to " + std::to_string(losers) + ".";
}

}  // namespace

std::string solo_verdict(const SeatReview& own, float start_value) {
  if (own.moves.empty()) return "You made no move.";
  const double percent = 100 * own.luck / std::max(start_value, 1.0F);
  std::string verdict = mistakes_clause(own) + ", and " + luck_clause(percent) + ".";
  if (percent <= -notable_percent) {
    verdict += own.loss > -own.luck ? " Your moves cost you more than the tiles did."
                                    : " The tiles cost you more than your moves did.";
  }
  return verdict;
}

std::string match_verdict(const SeatReview& own, const SeatReview& theirs, const Position& end,
                          Seat seat) {
  std::string verdict = play_sentence(own, theirs);
  for (const std::string& more :
       {ending_sentence(end, seat), speed_sentence(own, theirs, end, seat)}) {
    if (!more.empty()) verdict += " " + more;
  }
  return verdict;
}

}  // namespace tilebout::review
