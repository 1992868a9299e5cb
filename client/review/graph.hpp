#pragma once

#include <span>
#include <string>
#include <vector>

namespace tilebout::client {

// Bars of text, from 0 up to `top`.
struct Graph {
  // A letter under the bar of one value.
  struct Mark {
    std::size_t index;
    char letter;
  };

  // What a bar shows of the several values that it may stand for.
  enum class Bar : std::uint8_t { last, lowest };

  std::span<const float> values;  // At least one.
  float top = 1;
  Bar bar = Bar::last;
  std::vector<Mark> marks;

  // Beside the highest, the middle and the lowest row.
  std::string top_label;
  std::string middle_label;
  std::string bottom_label;
};

// `rows` of bars and then the axis with its marks, none wider than `width`.
[[nodiscard]] std::vector<std::string> graph_lines(const Graph& graph, int width, int rows,
                                                   bool unicode);

}  // namespace tilebout::client
