#pragma once

#include <string>

#include "client/core/address.hpp"
#include "client/review/finished_game.hpp"

// A review in words, the same in a report and in a replay.
namespace tilebout::client {

// As in "4120" or "51.3%".
[[nodiscard]] std::string amount_text(double amount, bots::ValueUnit unit);

// What a slide was worth, or "-" if it changed nothing.
[[nodiscard]] std::string value_text(const review::ReviewedMove& move, Direction direction,
                                     bots::ValueUnit unit);

// As in "ada's move 37", and in solo "move 37".
[[nodiscard]] std::string turn_text(const FinishedGame& game, std::size_t move);

// "a blunder", "a mistake" or "the best", and empty for any other move.
[[nodiscard]] std::string grade_text(const review::ReviewedMove& move);

// As in "Down is better by 5.1%." Empty if the move played was the best.
[[nodiscard]] std::string better_move_text(const review::ReviewedMove& move, bots::ValueUnit unit);

// A line to leave in the terminal, with the command that reviews a match or a run.
[[nodiscard]] std::string how_to_review(const Address& server, const std::string& id);

}  // namespace tilebout::client
