// Uses the engine's headers of 0.1.0, and requires the answers that they gave.

#include <iostream>

#include "engine/board.hpp"
#include "engine/bots/strategy.hpp"
#include "engine/cell.hpp"
#include "engine/chance.hpp"
#include "engine/check.hpp"
#include "engine/direction.hpp"
#include "engine/match.hpp"
#include "engine/position.hpp"
#include "engine/replay.hpp"
#include "engine/result.hpp"
#include "engine/rules.hpp"
#include "engine/seat.hpp"
#include "engine/slide.hpp"
#include "engine/solo.hpp"
#include "engine/spawn.hpp"

namespace {

using namespace tilebout;
using namespace std::chrono_literals;

void use_cells_and_boards() {
  constexpr Cell eight = *Cell::from_value(8);
  static_assert(eight.is_tile() && eight.rank() == 3 && eight.doubled().value() == 16);
  static_assert(Cell{}.is_empty() && Cell::stone().is_stone());
  static_assert(Cell::two().doubled().merges_with(Cell::four()));
  static_assert(Board::min_size == 2 && Board::max_size == 16 && Board::max_cells == 256);
  static_assert(Board::max_sum == std::int64_t{1} << 58);

  const Board::Rows rows{{2, 0}, {-1, 4}};
  const Result<Board, BoardError> made = Board::from_rows(rows);
  TILEBOUT_CHECK(made && made->rows() == rows && to_string(*made) == "2 . / # 4");
  const Board board = made->with(1, eight);
  TILEBOUT_CHECK(board.size() == 2 && board.cell_count() == 4 && board.cells().size() == 4);
  TILEBOUT_CHECK(board[1] == eight && board.at(1, 0) == Cell::stone() && board.empty_count() == 0);
  TILEBOUT_CHECK(board.largest_tile() == 8 && is_won(board, 8) && is_locked(board));
  TILEBOUT_CHECK(board.edited([](std::span<Cell> cells) { cells[1] = Cell{}; }) == *made);
  TILEBOUT_CHECK(Board::empty(4)->rows() == Board{}.rows());

  const auto [kind, message] = Board::empty(1).error();
  TILEBOUT_CHECK(kind == BoardError::Kind::bad_size && !message.empty());
  TILEBOUT_CHECK(Board::from_rows({{2, 3}, {0, 0}}).error().kind == BoardError::Kind::not_a_tile);
  TILEBOUT_CHECK(Board::from_rows({{2, 2}, {0}}).error().kind == BoardError::Kind::ragged);
}

void use_slides_and_spawns() {
  const Board board = *Board::from_rows({{2, 2}, {0, 4}});
  const Slide slid = move(board, direction_named("LEFT").value());
  TILEBOUT_CHECK(to_string(slid.board) == "4 . / 4 ." && slid.board == move_left(board).board);
  TILEBOUT_CHECK(slid.changed && slid.gained == Score{4} && slid.merged == 1);
  TILEBOUT_CHECK(name_of(all_directions.back()) == "down");
  TILEBOUT_CHECK(legal_moves(board) ==
                 std::vector({Direction::left, Direction::right, Direction::down}));
  TILEBOUT_CHECK(motions(board, Direction::left).back() == Motion({.from = 3, .to = 2}));

  const Draw draw{.a = 7, .b = 7};
  const auto [cell, content] = classic_spawn(board, draw);
  TILEBOUT_CHECK(cell == 2 && pick_empty_cell(board, draw) == 2 && content.is_tile());
}

void use_solo_games() {
  const RandomSource random = seeded_source(2048);
  const SpawnStrategy spawn = classic_spawn;
  SoloGame game{SoloSetup{.board = Board{}, .target_tile = 64, .random = random, .spawn = spawn}};
  while (!game.locked()) TILEBOUT_CHECK(game.play(legal_moves(game.board()).front()));
  TILEBOUT_CHECK(game.won() && game.moves() == 109 && game.score() == 832);
  TILEBOUT_CHECK(game.undo() && !game.locked());
}

void use_rules() {
  static_assert(rules_version >= 1 && all_modes.size() == 3);
  const ModeTraits& duel = traits_of(mode_named("duel").value());
  TILEBOUT_CHECK(duel.name == "duel" && duel.takes_turns && !duel.has_stones);
  TILEBOUT_CHECK(is_standard(duel.standard) && duel.standard.increment == MatchTime{1s});

  const Rules rules = *make_rules(RulesRequest{Mode::race, 5, 512, 30'000, {}, 9'000, 20ms});
  TILEBOUT_CHECK(rules == Rules({Mode::race, 5, 512, 30s, std::nullopt, 9s, 20ms}));
  TILEBOUT_CHECK(!is_standard(rules) && rules < duel.standard);
  const RulesError error = make_rules({.board_size = 99}).error();
  TILEBOUT_CHECK(!error.message.empty());
}

void use_clocks(const Chance& chance) {
  static_assert(other(both_seats[0]) == Seat::second && index_of(Seat::second) == 1);
  const Match duel = start_match(traits_of(Mode::duel).standard, chance);
  const Position& start = duel.position;
  TILEBOUT_CHECK(start.board_owner(Seat::second) == Seat::first && !start.leader());
  TILEBOUT_CHECK(start.turn == Seat::first && start.can_move(Seat::first) && start.seq == 0);
  TILEBOUT_CHECK(start.earliest_move(Seat::first) == 0s && start.waiting_since(Seat::first) == 0s);
  TILEBOUT_CHECK(start.move_deadline(Seat::first) == 60s && next_due(duel) == 60s);
  TILEBOUT_CHECK(start.clock_at(Seat::first, 5s) == 55s && start.clocks.second == 60s);
  TILEBOUT_CHECK(play(duel, Seat::second, Direction::up, 0s).error() == Refusal::not_your_turn);

  const Step late = advance_to(duel, 60s);
  TILEBOUT_CHECK(late.match.position.outcome == Outcome({Seat::second, EndReason::time, 60s}));
  TILEBOUT_CHECK(late.events.empty() && stone_flight == 1s);
  const Outcome resigned = resign(duel, Seat::second, 2s).match.position.outcome.value();
  TILEBOUT_CHECK(to_string(resigned) == "seat 0 wins (resigned) at 2000 ms");
  TILEBOUT_CHECK(name_of(abandon(duel, 2s).match.position.outcome.value().reason) == "aborted");
}

// A battle in which each seat takes its first legal move, and its replay.
void use_matches(const std::string& seed, const BySeat<std::string>& entropy) {
  Replay replay{traits_of(Mode::battle).standard, sha256(seed), seed, entropy};
  Match match = start_match(replay.rules, Chance{seed, entropy});
  Position mirrored = match.position;
  std::vector<Event> events;
  for (MatchTime now = 0s; !match.position.outcome; now += 100ms) {
    const Seat seat = both_seats.at(now / 100ms % 2);
    if (!match.position.can_move(seat)) continue;
    const Direction direction = legal_moves(match.position.board_of(seat)).front();
    const std::optional<Refusal> refusal = play_in_place(match, seat, direction, now, events);
    if (!refusal) replay.moves.push_back(TimedMove{seat, direction, now});
  }
  replay.outcome = *match.position.outcome;
  replay.scores = match.position.scores;
  TILEBOUT_CHECK(events.size() == 86 && replay.scores == BySeat<Score>({176, 204}));

  const CellChange change = events.front().changes.front();
  TILEBOUT_CHECK(after_event(mirrored, events.front()).boards.first[change.cell] == change.content);
  const ReplayObserver follow = [&](const Position& position, const Event* event) {
    if (event == nullptr) return;
    TILEBOUT_CHECK(*event == events.at(event->seq - 1));
    mirrored = after_event(mirrored, *event);
    TILEBOUT_CHECK(mirrored.boards == position.boards && mirrored.at == event->at);
  };
  TILEBOUT_CHECK(*verify(replay, follow) == match.position && mirrored.seq == events.size());
  ++replay.scores[Seat::first];
  const Difference difference = verify(replay).error();
  TILEBOUT_CHECK(!difference.message.empty());
}

void use_bots(const Chance& chance) {
  const Position start = start_match(traits_of(Mode::duel).standard, chance).position;
  for (const bots::Strategy strategy : bots::all_strategies) {
    TILEBOUT_CHECK(bots::strategy_named(bots::name_of(strategy)) == strategy);
    TILEBOUT_CHECK(bots::house_strategy(static_cast<std::uint32_t>(strategy)) == strategy);
    const bots::Network* own = nullptr;
    const Direction direction = bots::choose(strategy, start, Seat::first, 1, own).value();
    TILEBOUT_CHECK(move(start.board_of(Seat::first), direction).changed);
  }
  TILEBOUT_CHECK(bots::strategy_named("steady") == bots::Strategy::steady);
}

}  // namespace

int main() try {
  const std::string seed(seed_bytes, 's');
  const BySeat<std::string> entropy{std::string(max_entropy_bytes, 'a'), "b"};
  const Chance chance{seed, entropy};
  TILEBOUT_CHECK(chance.key().size() == 32 && chance.draw(0, 0).a == 3573879203);

  use_cells_and_boards();
  use_slides_and_spawns();
  use_solo_games();
  use_rules();
  use_clocks(chance);
  use_matches(seed, entropy);
  use_bots(chance);
  std::cout << "the engine is as released\n";
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
