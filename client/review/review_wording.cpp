#include "client/review/review_wording.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "client/core/tournament_wording.hpp"
#include "proto/text.hpp"

namespace tilebout::client {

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

std::string turn_text(const FinishedGame& game, std::size_t move) {
  const auto [seat, number, step] = game.turns().at(move);
  return fmt::format("{}move {}", game.is_solo() ? "" : game.name_of(seat) + "'s ", number);
}

std::string grade_text(const review::ReviewedMove& move) {
  switch (move.grade) {
    case review::Grade::blunder: return "a blunder";
    case review::Grade::mistake: return "a mistake";
    case review::Grade::sound: break;
  }
  return move.played == move.best ? "the best" : "";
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
