#include "client/review/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace tilebout::client {
namespace {

constexpr int eighths = 8;
using Fills = std::array<const char*, eighths + 1>;

constexpr Fills block_fills{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
constexpr Fills ascii_fills{" ", "_", "_", ".", ".", ":", ":", "#", "#"};

// A few values are stretched over the columns, and many share them.
std::vector<float> bars_of(const Graph& graph, std::size_t columns) {
  std::vector<float> bars;
  for (std::size_t column = 0; column < columns; ++column) {
    const std::size_t first = column * graph.values.size() / columns;
    const std::size_t end = std::max((column + 1) * graph.values.size() / columns, first + 1);
    const std::span<const float> share = graph.values.subspan(first, end - first);
    bars.push_back(graph.bar == Graph::Bar::last ? share.back() : std::ranges::min(share));
  }
  return bars;
}

// Marks that fall in one column move apart, and keep their order.
std::string axis_of(const Graph& graph, std::size_t columns) {
  std::string axis(columns, '-');
  const std::size_t count = std::min(graph.marks.size(), columns);
  for (std::size_t i = 0, free = 0; i < count; ++i) {
    const Graph::Mark& mark = graph.marks[i];
    const std::size_t own = ((mark.index + 1) * columns - 1) / graph.values.size();
    const std::size_t column = std::clamp(own, free, columns - (count - i));
    axis[column] = mark.letter;
    free = column + 1;
  }
  return axis;
}

std::string label_of_row(const Graph& graph, int row, int rows) {
  if (row == rows - 1) return graph.top_label;
  if (row == 0) return graph.bottom_label;
  return 2 * row + 1 == rows ? graph.middle_label : "";
}

}  // namespace

std::vector<std::string> graph_lines(const Graph& graph, int width, int rows, bool unicode) {
  const auto margin = std::max({std::ssize(graph.top_label), std::ssize(graph.middle_label),
                                std::ssize(graph.bottom_label)});
  const auto columns = static_cast<std::size_t>(std::max<std::ptrdiff_t>(width - margin - 2, 1));
  const std::vector<float> bars = bars_of(graph, columns);

  std::vector<std::string> lines;
  for (int row = rows - 1; row >= 0; --row) {
    std::string line = fmt::format("{:>{}} |", label_of_row(graph, row, rows), margin);
    for (const float bar : bars) {
      const auto height = std::lround(bar / graph.top * static_cast<float>(rows * eighths));
      const int fill = std::clamp(static_cast<int>(height) - row * eighths, 0, eighths);
      line += (unicode ? block_fills : ascii_fills).at(fill);
    }
    lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  }
  lines.push_back(fmt::format("{:>{}} +{}", "", margin, axis_of(graph, columns)));
  return lines;
}

}  // namespace tilebout::client
