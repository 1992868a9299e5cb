#pragma once

#include <limits>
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

// What a game's values, losses and luck are amounts of.
struct Measure {
  std::string_view phrase;  // It follows "the".
  std::string_view label;
};

[[nodiscard]] Measure measure_of(const ReviewedGame& reviewed);

// As in "ada's move 37 goes up, a mistake. Down is better by 5.1%." In solo there is no name.
[[nodiscard]] std::string move_text(const ReviewedGame& reviewed, std::size_t index,
                                    int name_columns = std::numeric_limits<int>::max());

// As in "Down is better by 5.1%." Empty if the move played was the best.
[[nodiscard]] std::string better_move_text(const review::ReviewedMove& move, bots::ValueUnit unit);

// A line to leave in the terminal, with the command that reviews a match or a run.
[[nodiscard]] std::string how_to_review(const Address& server, const std::string& id);

}  // namespace tilebout::client
