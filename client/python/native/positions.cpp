#include "client/python/native/parts.hpp"
#include "engine/bots/reloading.hpp"
#include "engine/lookahead.hpp"
#include "engine/match.hpp"

namespace tilebout::python {
namespace {

using Times = std::vector<MatchTime>;

// All that tells one Lookahead from another. Solo has no rules.
using State =
    std::tuple<std::optional<Rules>, BySeat<Board>, BySeat<Score>, BySeat<std::optional<MatchTime>>,
               BySeat<Times>, BySeat<MatchTime>, BySeat<MatchTime>, Seat, std::optional<Outcome>,
               Seat, MatchTime, std::optional<Seat>>;

Lookahead from_state(const State& state) {
  const auto& [rules, boards, scores, moved_at, incoming, loaded_at, clocks, turn, outcome, seat,
               now, mover] = state;
  return accepted(Lookahead::from({.position = {.rules = rules.value_or(Rules{}),
                                                .boards = boards,
                                                .scores = scores,
                                                .moved_at = moved_at,
                                                .incoming = incoming,
                                                .clocks = clocks,
                                                .turn = turn,
                                                .outcome = outcome,
                                                .loaded_at = loaded_at},
                                   .seat = seat,
                                   .now = now,
                                   .mover = mover,
                                   .solo = !rules}));
}

std::optional<Rules> rules_of(const Lookahead& game) {
  return game.state().solo ? std::nullopt : std::optional{game.state().position.rules};
}

State state_of(const Lookahead& game) {
  const auto& [position, seat, now, mover, solo] = game.state();
  return {rules_of(game),
          position.boards,
          position.scores,
          position.moved_at,
          position.incoming,
          position.loaded_at,
          position.clocks,
          position.turn,
          position.outcome,
          seat,
          now,
          mover};
}

Lookahead started_match(const Rules& rules, std::uint64_t seed) {
  const Chance chance{std::to_string(seed), {}};
  return accepted(Lookahead::from({.position = start_match(rules, chance).position}));
}

Lookahead started_solo(int height, int width, std::uint64_t seed) {
  Dice dice{seed};
  Board board = accepted(Board::rectangle(height, width));
  for (int tile = 0; tile < 2; ++tile) {
    board = accepted(Lookahead::solo(board, 0, true)).settled(dice).board();
  }
  return accepted(Lookahead::solo(board, 0));
}

Seat seat_of(const Lookahead& game, bool opponent) {
  return opponent ? other(game.state().seat) : game.state().seat;
}

Board board_of(const Lookahead& game, bool opponent) {
  return game.state().position.board_of(seat_of(game, opponent));
}

Score score_of(const Lookahead& game, bool opponent) {
  return game.state().position.scores[seat_of(game, opponent)];
}

Times incoming_of(const Lookahead& game, bool opponent) {
  Times stones = game.state().position.incoming[seat_of(game, opponent)];
  for (MatchTime& due : stones) due = game.time_until(due);
  return stones;
}

MatchTime reload_of(const Lookahead& game, bool opponent) {
  return game.time_until(game.state().position.loaded_at[seat_of(game, opponent)]);
}

MatchTime time_left_of(const Lookahead& game, bool opponent) {
  return game.state().solo ? MatchTime{} : game.time_left(seat_of(game, opponent));
}

py::list with_each_spawn(const Lookahead& game) {
  py::list all;
  for (const auto& [spawn, odds] : game.spawns()) {
    all.append(py::make_tuple(accepted(game.place(spawn)), odds));
  }
  return all;
}

Lookahead settled_by(const Lookahead& game, std::uint64_t seed) {
  Dice dice{seed};
  return game.settled(dice);
}

// Nothing means that the strategy waits until it is loaded.
std::optional<Direction> house_move(const Lookahead& game, std::size_t level, std::uint64_t luck) {
  const bots::Strategy strategy = bots::all_strategies.at(level - 1);
  if (const auto obstacle = game.obstacle()) throw py::value_error(obstacle->message);
  const Seat seat = game.state().seat;
  Position position = game.state().position;
  position.at = game.now();

  const py::gil_scoped_release unlocked;
  const Direction chosen = bots::choose(strategy, position, seat, luck).value();
  if (bots::waits_to_reload(strategy, position, seat, chosen)) return std::nullopt;
  return chosen;
}

}  // namespace

void bind_positions(py::module_& engine) {
  py::list strategies;
  for (const bots::Strategy strategy : bots::all_strategies) strategies.append(name_of(strategy));
  engine.attr("STRATEGIES") = py::tuple(strategies);
  engine.def("full_rules", [](const Rules& rules) { return rules; });
  engine.def("takes_turns", [](const Rules& rules) { return traits_of(rules.mode).takes_turns; });

  // Each takes a reference: pybind11 would call a member function on None with a null `this`.
  py::class_<Lookahead>(engine, "Lookahead")
      .def("state", &state_of)
      .def("rules", &rules_of)
      .def("seat", [](const Lookahead& game) { return game.state().seat; })
      .def("board", &board_of)
      .def("score", &score_of)
      .def("incoming", &incoming_of)
      .def("reload", &reload_of)
      .def("time_left", &time_left_of)
      .def("now", [](const Lookahead& game) { return game.now(); })
      .def("outcome", [](const Lookahead& game) { return game.outcome(); })
      .def("legal", [](const Lookahead& game) { return game.legal(); })
      .def("play", [](const Lookahead& game, Direction way) { return accepted(game.play(way)); })
      .def("wait", [](const Lookahead& game, MatchTime time) { return accepted(game.wait(time)); })
      .def("swapped", [](const Lookahead& game) { return accepted(game.swapped()); })
      .def("with_each_spawn", &with_each_spawn)
      .def("settled", &settled_by)
      .def("house_move", &house_move);
  engine.def("from_state", &from_state);
  engine.def("start_match", &started_match);
  engine.def("start_solo", &started_solo);
}

}  // namespace tilebout::python
