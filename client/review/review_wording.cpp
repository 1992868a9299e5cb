#include "client/review/review_wording.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "client/core/columns.hpp"
#include "client/core/tournament_wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

std::string_view grade_text(const review::ReviewedMove& move) {
  switch (move.grade) {
    case review::Grade::blunder: return ", a blunder";
    case review::Grade::mistake: return ", a mistake";
    case review::Grade::sound: break;
  }
  return move.played == move.best ? ", the best" : "";
}

}  // namespace

// Adding zero turns -0 into 0.
std::string amount_text(double amount, bots::ValueUnit unit) {
  if (unit == bots::ValueUnit::points) return std::to_string(std::llround(amount));
  return fmt::format("{:.1f}%", std::round(10 * amount) / 10 + 0.0);
}

std::string value_text(const review::ReviewedMove& move, Direction direction,
                       bots::ValueUnit unit) {
  const std::optional<float>& value = move.values.at(static_cast<std::size_t>(direction));
  return value ? amount_text(*value, unit) : "-";
}

Measure measure_of(const ReviewedGame& reviewed) {
  if (reviewed.review.unit == bots::ValueUnit::points) {
    return {"points that best play would still score", "Points to come"};
  }
  if (reviewed.game.is_solo()) return {"board's safety", "Safety"};
  if (reviewed.game.is_race()) return {"chance of reaching 2048", "Chance of 2048"};
  return {"chance of winning", "Chance to win"};
}

std::string move_text(const ReviewedGame& reviewed, std::size_t index, int name_columns) {
  const FinishedGame& game = reviewed.game;
  const FinishedGame::Turn turn = game.turns().at(index);
  const review::ReviewedMove& move = reviewed.move(index);
  const std::string better = better_move_text(move, reviewed.review.unit);
  return fmt::format("{}move {} goes {}{}.{}",
                     game.is_solo() ? "" : fitted(game.name_of(turn.seat), name_columns) + "'s ",
                     turn.number, name_of(move.played), grade_text(move),
                     better.empty() ? "" : " " + better);
}

std::string better_move_text(const review::ReviewedMove& move, bots::ValueUnit unit) {
  if (move.played == move.best) return {};
  std::string best{name_of(move.best)};
  best.front() = static_cast<char>(std::toupper(best.front()));
  const std::string cost = amount_text(move.loss, unit);
  if (cost == amount_text(0, unit)) return best + " is barely better.";
  const std::string_view noun = cost == "1" ? " point" : " points";
  return fmt::format("{} is better by {}{}.", best, cost,
                     unit == bots::ValueUnit::points ? noun : "");
}

std::string how_to_review(const Address& server, const std::string& id) {
  return fmt::format("To see the mistakes and the luck:\n  tilebout review {}{}\n",
                     wire::printable(id), server_flag(server));
}

}  // namespace tilebout::client
