#include "client/commands/slide.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "engine/slide.hpp"
#include "proto/text.hpp"

namespace tilebout::commands {
namespace {

using client::Failure;
using nlohmann::json;

const json& member_of(const json& question, std::string_view name) {
  for (const auto& [key, value] : question.items()) {
    if (wire::lower_case(key) == name) return value;
  }
  throw Failure{fmt::format("there is no \"{}\"", name)};
}

// 2.0 is taken for 2, since that is how numeric libraries print it.
std::int64_t value_of(const json& cell) {
  constexpr double beyond_any_tile = 0x1p62;
  if (cell.is_number()) {
    const auto real = cell.get<double>();
    if (std::abs(real) <= beyond_any_tile && real == std::floor(real)) {
      return cell.get<std::int64_t>();
    }
  }
  throw Failure{
      fmt::format("{} is no tile (a power of two from 2 to 2^58)",
                  cell.is_structured() ? "a list or an object" : cell.dump(-1, ' ', true))};
}

Board board_of(const json& given) {
  const auto require_list = [](const json& list) {
    if (!list.is_array()) throw Failure{"\"board\" must be a list of rows, each a list of numbers"};
  };
  require_list(given);
  Board::Rows rows;
  for (const json& row : given) {
    require_list(row);
    std::ranges::transform(row, std::back_inserter(rows.emplace_back()), value_of);
  }
  const auto board = Board::from_rows(rows);
  if (!board) throw Failure{board.error().message};
  return *board;
}

Direction direction_in(const json& given) {
  const std::string name = given.is_string() ? given.get<std::string>() : given.type_name();
  const auto direction = direction_named(name);
  if (!direction) {
    throw Failure{"\"direction\" must be left, right, up or down, not " +
                  wire::printable(name, 40)};
  }
  return *direction;
}

std::string answer_to(const std::string& line) {
  json question;
  try {
    question = json::parse(line);
  } catch (const json::exception& error) {
    const std::string_view what = error.what();
    throw Failure{"it is not JSON: " + wire::printable(what.substr(what.find(' ') + 1))};
  }
  if (!question.is_object()) throw Failure{"it is not a JSON object"};
  const Board board = board_of(member_of(question, "board"));
  const Slide slid = move(board, direction_in(member_of(question, "direction")));
  return fmt::format(R"({{"after": {}, "gained": {}, "changed": {}, "locked": {}}})",
                     json(slid.board.rows()).dump(), slid.gained, slid.changed, is_locked(board));
}

// False at the end of the input. Never reads past the end of the line, whose writer may be waiting
// for the answer.
bool read_line(std::istream& in, std::string& line, bool& after_return) {
  line.clear();
  for (char letter = 0; in.get(letter);) {
    const bool second_half = std::exchange(after_return, letter == '\r') && letter == '\n';
    if (second_half) continue;
    if (letter == '\n' || letter == '\r') return true;
    if (line.size() >= max_slide_line_bytes) throw Failure{"it is over 1 MiB long"};
    line += letter;
  }
  return !line.empty();
}

void answer_lines(std::istream& in, std::ostream& out) {
  std::size_t number = 1;
  try {
    bool after_return = false;
    for (std::string line; read_line(in, line, after_return); ++number) {
      line = wire::plain_text(line);
      if (line.find_first_not_of(" \t") != std::string::npos) out << answer_to(line) << std::endl;
    }
  } catch (const Failure& failure) {
    throw Failure{fmt::format("line {}: {}", number, failure.what())};
  }
}

}  // namespace

void slide(std::istream& in, std::ostream& out) {
  // No UTF-8 begins like this. UTF-16 comes from a saved file, so nobody waits for an answer.
  if (in.peek() < 0xfe) return answer_lines(in, out);
  std::istringstream converted{client::read_text(in, "the input")};
  answer_lines(converted, out);
}

}  // namespace tilebout::commands
