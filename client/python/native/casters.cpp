#include "client/python/native/casters.hpp"

#include <bit>

namespace tilebout::python {
namespace {

constexpr std::size_t shape_bytes = 2;

bool is_cell(Cell cell) {
  return cell.rank() <= std::countr_zero(static_cast<std::uint64_t>(Board::max_sum));
}

std::optional<std::int64_t> count_of(std::optional<MatchTime> time) {
  return time ? std::optional{time->count()} : std::nullopt;
}

}  // namespace

Direction Form<Direction>::read(const Plain& name) {
  py::detail::make_caster<std::string_view> text;
  const bool is_text = py::isinstance<py::str>(name);
  if (is_text && text.load(name, false)) {
    if (const auto direction = direction_named(static_cast<std::string_view&>(text))) {
      return *direction;
    }
  }
  const std::string message =
      R"(a direction is "left", "right", "up" or "down", not )" + std::string{py::repr(name)};
  if (is_text) throw py::value_error(message);
  throw py::type_error(message);
}

Board Form<Board>::read(const Plain& packed) {
  const auto bytes = static_cast<std::string_view>(packed);
  if (bytes.size() > shape_bytes) {
    const Board empty = accepted(Board::rectangle(bytes[0], bytes[1]));
    if (bytes.size() == shape_bytes + empty.cells().size()) {
      const Board board = empty.edited([&](std::span<Cell> cells) {
        std::memcpy(static_cast<void*>(cells.data()), &bytes[shape_bytes], cells.size());
      });
      if (std::ranges::all_of(board.cells(), is_cell)) return board;
    }
  }
  throw py::value_error("these bytes are no packed board");
}

py::bytes Form<Board>::write(const Board& board) {
  std::array<char, shape_bytes + Board::max_cells> bytes;
  bytes[0] = static_cast<char>(board.height());
  bytes[1] = static_cast<char>(board.width());
  std::memcpy(&bytes[shape_bytes], board.cells().data(), board.cells().size());
  return {bytes.data(), shape_bytes + board.cells().size()};
}

Rules Form<Rules>::read(const Plain& settings) {
  const auto& [name, version, size, target, time_limit, increment, idle_limit, pace] = settings;
  const std::optional<Mode> mode = mode_named(name);
  if (!mode) throw py::value_error("a mode is " + mode_names("or") + ", not '" + name + "'");
  const Rules rules = accepted(make_rules({.mode = *mode,
                                           .board_size = size,
                                           .target_tile = target,
                                           .time_limit_ms = time_limit,
                                           .increment_ms = increment,
                                           .idle_limit_ms = idle_limit,
                                           .move_interval = pace,
                                           .version = version.value_or(newest_rules_version)}));
  if (version && version != rules.version) {
    throw py::value_error("there is no rules version " + std::to_string(*version) + " of " + name +
                          ": the newest that this release knows is " +
                          std::to_string(traits_of(*mode, newest_rules_version).standard.version));
  }
  return rules;
}

Form<Rules>::Plain Form<Rules>::write(const Rules& rules) {
  return {std::string{traits_of(rules.mode).name},
          rules.version,
          rules.board_size,
          rules.target_tile,
          rules.time_limit.count(),
          count_of(rules.increment),
          count_of(rules.idle_limit),
          rules.move_interval};
}

Outcome Form<Outcome>::read(const Plain& parts) {
  const auto& [winner, name, at] = parts;
  for (int number = 0; number <= static_cast<int>(EndReason::forfeit); ++number) {
    const auto reason = static_cast<EndReason>(number);
    if (name_of(reason) == name) return {winner, reason, at};
  }
  throw py::value_error("no match ends by '" + name + "'");
}

}  // namespace tilebout::python
