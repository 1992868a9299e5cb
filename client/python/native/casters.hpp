#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <string_view>
#include <tuple>

#include "engine/direction.hpp"
#include "engine/modes/definition.hpp"
#include "engine/position.hpp"

// The engine's small values cross into Python as plain immutable ones, which are quicker to make
// than bound objects and can be hashed and pickled as they are. tilebout/_engine.pyi has the forms.
namespace tilebout::python {

namespace py = pybind11;

// Raises a ValueError in place of the engine's refusal.
template <class Value, class Error>
Value accepted(Result<Value, Error> result) {
  if (!result) throw py::value_error(result.error().message);
  return *std::move(result);
}

// A Form has the `Plain` type that stands for an engine's type, with `read` and `write` between
// them.
template <class Value>
struct Form;

template <>
struct Form<MatchTime> {
  using Plain = std::int64_t;

  static MatchTime read(Plain milliseconds) {
    // No sum of a few such times overflows.
    if (milliseconds < 0 || milliseconds > Plain{1} << 52) {
      throw py::value_error(std::to_string(milliseconds) + " ms is no time of a game");
    }
    return MatchTime{milliseconds};
  }
  static Plain write(MatchTime time) { return time.count(); }
};

template <>
struct Form<Seat> {
  using Plain = std::size_t;

  static Seat read(Plain index) { return both_seats.at(index); }
  static Plain write(Seat seat) { return index_of(seat); }
};

template <class Value>
struct Form<BySeat<Value>> {
  using Plain = std::pair<Value, Value>;

  static BySeat<Value> read(const Plain& pair) { return {pair.first, pair.second}; }
  static Plain write(const BySeat<Value>& both) { return {both.first, both.second}; }
};

template <>
struct Form<Direction> {
  using Plain = py::object;

  static Direction read(const Plain& name);
  static Plain write(Direction direction) { return py::str(name_of(direction)); }
};

// The height, the width, and then a byte for each cell.
template <>
struct Form<Board> {
  using Plain = py::bytes;

  static Board read(const Plain& packed);
  static Plain write(const Board& board);
};

// Reading fills in the settings that are left out, and the newest version.
template <>
struct Form<Rules> {
  using Setting = std::optional<std::int64_t>;
  using Plain = std::tuple<std::string, std::optional<std::uint32_t>, Setting, Setting, Setting,
                           Setting, Setting, std::optional<MatchTime>>;

  static Rules read(const Plain& settings);
  static Plain write(const Rules& rules);
};

template <>
struct Form<Outcome> {
  using Plain = std::tuple<std::optional<Seat>, std::string, MatchTime>;

  static Outcome read(const Plain& parts);
  static Plain write(const Outcome& outcome) {
    return {outcome.winner, std::string{name_of(outcome.reason)}, outcome.at};
  }
};

template <class Value>
struct FormCaster {
  using Plain = typename Form<Value>::Plain;

  PYBIND11_TYPE_CASTER(Value, py::detail::make_caster<Plain>::name);

  bool load(py::handle source, bool converts) {
    py::detail::make_caster<Plain> plain;
    if (!plain.load(source, converts)) return false;
    value = Form<Value>::read(py::detail::cast_op<Plain&&>(std::move(plain)));
    return true;
  }

  static py::handle cast(const Value& source, py::return_value_policy, py::handle parent) {
    return py::detail::make_caster<Plain>::cast(Form<Value>::write(source),
                                                py::return_value_policy::move, parent);
  }
};

}  // namespace tilebout::python

template <class Value>
class pybind11::detail::type_caster<Value,
                                    std::void_t<typename tilebout::python::Form<Value>::Plain>>
    : public tilebout::python::FormCaster<Value> {};
