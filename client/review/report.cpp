#include "client/review/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/columns.hpp"
#include "client/review/graph.hpp"
#include "client/review/review_wording.hpp"

namespace tilebout::client {
namespace {

using Lines = std::vector<std::string>;

constexpr int most_graph_rows = 7;
constexpr int least_graph_rows = 3;
constexpr int rows_around_graph = 2;  // A gap and its axis.
constexpr int gap_in_a_table = 2;

void append(Lines& lines, const Lines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

void append_paragraph(Lines& lines, const Lines& paragraph) {
  if (!lines.empty() && !paragraph.empty()) lines.emplace_back();
  append(lines, paragraph);
}

std::span<const Seat> seats_of(const ReviewedGame& reviewed) {
  return std::span{both_seats}.first(reviewed.review.seats.size());
}

std::vector<std::size_t> turning_points_of(const ReviewedGame& reviewed) {
  std::vector<std::size_t> moves;
  for (std::size_t move = 0; move < reviewed.game.turns().size(); ++move) {
    if (reviewed.move(move).turning_point) moves.push_back(move);
  }
  return moves;
}

char letter_of(std::size_t turning_point) { return static_cast<char>('A' + turning_point); }

Lines figures_of(const ReviewedGame& reviewed, Seat seat) {
  const review::SeatReview& own = reviewed.of(seat);
  const auto count_of = [&](review::Grade grade) {
    return std::to_string(std::ranges::count(own.moves, grade, &review::ReviewedMove::grade));
  };
  const bots::ValueUnit unit = reviewed.review.unit;
  return {reviewed.game.name_of(seat),
          std::to_string(own.moves.size()),
          own.moves.empty() ? "-" : amount_text(own.accuracy, bots::ValueUnit::percent),
          count_of(review::Grade::mistake),
          count_of(review::Grade::blunder),
          amount_text(own.loss, unit),
          (own.luck > 0 ? "+" : "") + amount_text(own.luck, unit)};
}

// With a row for each player or, where that is too wide, a column.
Lines table_of(const ReviewedGame& reviewed, int width) {
  std::vector<TableColumn> narrow{
      {{"", "Moves", "Accuracy", "Mistakes", "Blunders", "Loss", "Luck"}}};
  for (const Seat seat : seats_of(reviewed)) narrow.push_back({figures_of(reviewed, seat), true});

  const bool has_names = !reviewed.game.is_solo();
  std::vector<TableColumn> wide;
  for (std::size_t i = has_names ? 0 : 1; i < narrow.front().cells.size(); ++i) {
    wide.push_back({{}, i > 0});
    for (const TableColumn& column : narrow) wide.back().cells.push_back(column.cells[i]);
  }
  if (Lines rows = aligned_rows(wide); columns_of(rows.front()) <= width) return rows;
  const int for_a_name = (width - columns_of("Accuracy")) / 2 - gap_in_a_table;
  for (TableColumn& column : narrow) column.cells[0] = fitted(column.cells[0], for_a_name);
  Lines rows = aligned_rows(narrow);
  if (!has_names) rows.erase(rows.begin());
  return rows;
}

Lines verdicts_of(const ReviewedGame& reviewed, int width) {
  Lines lines;
  for (const Seat seat : seats_of(reviewed)) {
    const std::string to = reviewed.game.is_solo() ? "" : reviewed.game.name_of(seat) + ": ";
    append(lines, wrapped(to + reviewed.of(seat).verdict, width));
  }
  return lines;
}

std::string graph_title(const ReviewedGame& reviewed, Seat graphed) {
  if (!reviewed.game.is_solo()) return reviewed.game.name_of(graphed) + "'s chance of winning";
  return reviewed.review.unit == bots::ValueUnit::points ? "The points still to come"
                                                         : "The board's safety";
}

Lines graph_of(const ReviewedGame& reviewed, const Page& page, int rows) {
  const review::Review& review = reviewed.review;
  const bool is_chance = review.unit == bots::ValueUnit::percent;
  const float top = is_chance ? 100 : std::max(std::ranges::max(review.standing), 1.0F);
  const auto label = [is_chance](float value) {
    return fmt::format("{:.0f}{}", value, is_chance ? "%" : "");
  };
  std::vector<float> standing = review.standing;
  if (page.graphed == Seat::second) {
    for (float& chance : standing) chance = top - chance;
  }
  // In solo it is the brief dangers that are worth seeing.
  Graph graph{.values = standing,
              .top = top,
              .bar = reviewed.game.is_solo() ? Graph::Bar::lowest : Graph::Bar::last,
              .top_label = label(top),
              .middle_label = label(top / 2),
              .bottom_label = label(0)};
  for (const std::size_t move : turning_points_of(reviewed)) {
    graph.marks.push_back({move + 1, letter_of(graph.marks.size())});
  }
  return graph_lines(graph, page.width, rows, page.unicode);
}

Lines explanation_of(const ReviewedGame& reviewed, int width) {
  return wrapped(
      fmt::format("Loss adds up what the moves gave away, and luck what the tiles gave or "
                  "took, in the {}. {}",
                  measure_of(reviewed).phrase, reviewed.review.not_measured),
      width);
}

std::string cell_text(Cell cell) {
  if (cell.is_empty()) return ".";
  return cell.is_stone() ? "#" : std::to_string(cell.value());
}

Lines board_lines(const Board& board) {
  std::size_t widest = 0;
  for (const Cell cell : board.cells()) widest = std::max(widest, cell_text(cell).size());
  Lines lines(board.height(), " ");
  for (int cell = 0; cell < board.cell_count(); ++cell) {
    lines[cell / board.width()] += fmt::format("  {:>{}}", cell_text(board[cell]), widest);
  }
  return lines;
}

Lines value_lines(const review::ReviewedMove& move, bots::ValueUnit unit) {
  Lines lines;
  for (const Direction direction : all_directions) {
    std::string line =
        fmt::format("   {:<5} {:>7}", name_of(direction), value_text(move, direction, unit));
    if (direction == move.played) line += "  played";
    if (direction == move.best) line += "  best";
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace

Lines board_with_values(const ReviewedGame& reviewed, std::size_t index, int width) {
  Lines board = board_lines(reviewed.game.board_before(index));
  const Lines values = value_lines(reviewed.move(index), reviewed.review.unit);
  const std::size_t left = board.front().size() + 2;
  if (std::cmp_greater(left + std::ranges::max(values, {}, &std::string::size).size(), width)) {
    append_paragraph(board, values);
    return board;
  }
  board.resize(std::max(board.size(), values.size()));
  for (std::size_t row = 0; row < values.size(); ++row) {
    board[row].resize(left, ' ');
    board[row] += values[row];
  }
  return board;
}

Lines overview_of(const ReviewedGame& reviewed, const Page& page) {
  const Lines heading = wrapped(reviewed.game.heading(), page.width);
  const Lines explanation = explanation_of(reviewed, page.width);
  Lines figures = table_of(reviewed, page.width);
  append_paragraph(figures, verdicts_of(reviewed, page.width));

  auto spare = page.height - std::ssize(figures);
  const auto if_it_fits = [&spare](const Lines& paragraph) {
    if (std::ssize(paragraph) >= spare) return Lines{};
    spare -= std::ssize(paragraph) + 1;
    return paragraph;
  };
  const Lines last = if_it_fits(explanation);
  Lines lines = if_it_fits(heading);
  append_paragraph(lines, figures);
  const Lines title = wrapped(graph_title(reviewed, page.graphed), page.width);
  const auto rows =
      std::min<std::ptrdiff_t>(spare - std::ssize(title) - rows_around_graph, most_graph_rows);
  if (rows >= least_graph_rows && !reviewed.game.turns().empty()) {
    append_paragraph(lines, title);
    append(lines, graph_of(reviewed, page, static_cast<int>(rows)));
  }
  append_paragraph(lines, last);
  return lines;
}

std::string report_of(const ReviewedGame& reviewed, const Page& page) {
  Lines lines = overview_of(reviewed, page);
  const std::vector<std::size_t> moves = turning_points_of(reviewed);
  if (!moves.empty()) {
    append_paragraph(lines, wrapped(fmt::format("Turning points, with the {} after each slide",
                                                measure_of(reviewed).phrase),
                                    page.width));
  } else if (!reviewed.game.turns().empty()) {
    append_paragraph(lines, wrapped("No move was a clear mistake.", page.width));
  }
  for (std::size_t i = 0; i < moves.size(); ++i) {
    append_paragraph(
        lines,
        wrapped(fmt::format("{}: {}", letter_of(i), move_text(reviewed, moves[i])), page.width));
    append(lines, board_with_values(reviewed, moves[i], page.width));
  }
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

}  // namespace tilebout::client
