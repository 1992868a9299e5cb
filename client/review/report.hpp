#pragma once

#include <limits>
#include <string>
#include <vector>

#include "client/review/finished_game.hpp"

// A review as plain text.
namespace tilebout::client {

struct Page {
  int width = 80;
  int height = std::numeric_limits<int>::max();
  bool unicode = false;
  Seat graphed = Seat::first;  // Whose chance the graph of a match shows.
};

// The figures, the verdicts, the graph and what is not measured. To fit the page's height, the
// graph is made lower, and then the least needed parts are left out.
[[nodiscard]] std::vector<std::string> overview_of(const ReviewedGame& reviewed, const Page& page);

// The board that a move was made on. The four slides' values stand beside it, or else below it.
[[nodiscard]] std::vector<std::string> board_with_values(const ReviewedGame& reviewed,
                                                         std::size_t index, int width);

// The overview, and each turning point with its board.
[[nodiscard]] std::string report_of(const ReviewedGame& reviewed, const Page& page);

}  // namespace tilebout::client
