#include "proto/convert.hpp"

#include <algorithm>
#include <limits>

namespace tilebout::wire {
namespace {

constexpr std::string_view house_name_prefix = "House bot ";

// Each of our enums lists its values in the protocol's order, without the protocol's zero.
static_assert(static_cast<int>(Direction::down) + 1 == v1::DIRECTION_DOWN);
static_assert(all_modes.size() == v1::Mode_MAX,
              "game.proto and rules.hpp must list the same modes");
static_assert(static_cast<int>(EndReason::forfeit) + 1 == v1::END_REASON_FORFEIT);

template <class Theirs, class Ours>
Theirs enum_to_wire(Ours value) {
  return static_cast<Theirs>(static_cast<int>(value) + 1);
}

template <class Ours>
std::optional<Ours> enum_from(int value, Ours last) {
  if (value < 1 || value > static_cast<int>(last) + 1) return std::nullopt;
  return static_cast<Ours>(value - 1);
}

}  // namespace

v1::Direction to_wire(Direction direction) { return enum_to_wire<v1::Direction>(direction); }

v1::Mode to_wire(Mode mode) { return enum_to_wire<v1::Mode>(mode); }

v1::Rules to_wire(const Rules& rules) {
  v1::Rules message;
  message.set_mode(to_wire(rules.mode));
  message.set_board_size(rules.board_size);
  if (rules.target_tile) message.set_target_tile(static_cast<std::uint32_t>(*rules.target_tile));
  message.set_time_limit_ms(to_wire(rules.time_limit));
  if (rules.increment) message.set_increment_ms(to_wire(*rules.increment));
  if (rules.idle_limit) message.set_idle_limit_ms(to_wire(*rules.idle_limit));
  message.set_move_interval_ms(to_wire(rules.move_interval));
  return message;
}

v1::Board to_wire(const Board& board) {
  v1::Board message;
  for (const Cell cell : board.cells()) message.add_cells(static_cast<std::int32_t>(cell.value()));
  return message;
}

v1::Result to_wire(const Outcome& outcome, const BySeat<Score>& scores) {
  v1::Result message;
  if (outcome.winner) message.set_winner(to_wire(*outcome.winner));
  message.set_reason(enum_to_wire<v1::EndReason>(outcome.reason));
  message.set_at_ms(to_wire(outcome.at));
  for (const Seat seat : both_seats) message.add_scores(score_to_wire(scores[seat]));
  return message;
}

std::uint32_t score_to_wire(Score score) {
  return static_cast<std::uint32_t>(
      std::min<Score>(score, std::numeric_limits<std::uint32_t>::max()));
}

std::optional<Direction> direction_from(v1::Direction direction) {
  return enum_from(direction, Direction::down);
}

std::optional<Mode> mode_from(v1::Mode mode) { return enum_from(mode, all_modes.back()); }

std::optional<Seat> seat_from(std::uint32_t seat) {
  if (seat >= both_seats.size()) return std::nullopt;
  return both_seats.at(seat);
}

Result<Board, Malformed> board_from(const v1::Board& board, int size) {
  if (board.cells_size() != size * size) {
    return Malformed{"a board has " + std::to_string(board.cells_size()) + " cells, not " +
                     std::to_string(size * size)};
  }
  Board::Rows rows(size);
  for (int cell = 0; cell < size * size; ++cell) rows[cell / size].push_back(board.cells(cell));
  const auto checked = Board::from_rows(rows);
  if (!checked) return Malformed{checked.error().message};
  return *checked;
}

Result<Outcome, Malformed> outcome_from(const v1::Result& result) {
  const auto reason = enum_from(result.reason(), EndReason::forfeit);
  if (!reason) return Malformed{"the result has no known reason"};
  if (result.scores_size() != 2) return Malformed{"the result does not have two scores"};
  Outcome outcome{.reason = *reason, .at = MatchTime{result.at_ms()}};
  if (result.has_winner()) {
    outcome.winner = seat_from(result.winner());
    if (!outcome.winner) return Malformed{"the winner is neither seat 0 nor seat 1"};
  }
  return outcome;
}

Result<Rules, RulesError> requested_rules(const v1::Rules& asked, std::optional<MatchTime> pace,
                                          std::uint32_t version) {
  const auto mode =
      asked.mode() == v1::MODE_UNSPECIFIED ? RulesRequest{}.mode : mode_from(asked.mode());
  if (!mode) return RulesError{"there is no mode " + std::to_string(asked.mode())};

  RulesRequest request{.mode = *mode, .move_interval = pace, .version = version};
  if (asked.has_board_size()) request.board_size = asked.board_size();
  if (asked.has_target_tile()) request.target_tile = asked.target_tile();
  if (asked.has_time_limit_ms()) request.time_limit_ms = asked.time_limit_ms();
  if (asked.has_increment_ms()) request.increment_ms = asked.increment_ms();
  if (asked.has_idle_limit_ms()) request.idle_limit_ms = asked.idle_limit_ms();
  return make_rules(request);
}

Result<Rules, Malformed> rules_of(const v1::MatchInfo& info) {
  const std::uint32_t version = info.rules_version();
  const auto unknown = [&](std::uint32_t newest) {
    return Malformed{"the match has rules version " + std::to_string(version) +
                     ", and this release knows its mode up to version " + std::to_string(newest)};
  };
  const auto mode = mode_from(info.rules().mode());
  if (mode && traits_of(*mode, version).standard.version != version) {
    return unknown(traits_of(*mode, newest_rules_version).standard.version);
  }
  const auto rules =
      requested_rules(info.rules(), MatchTime{info.rules().move_interval_ms()}, version);
  if (!rules) return Malformed{"the rules are not allowed: " + rules.error().message};

  v1::Rules stated = info.rules();
  stated.DiscardUnknownFields();
  if (to_wire(*rules).SerializeAsString() != stated.SerializeAsString()) {
    return Malformed{"the rules do not have exactly the settings of their mode"};
  }
  return *rules;
}

v1::Player house_player(std::uint32_t level) {
  v1::Player player;
  player.set_name(std::string{house_name_prefix} + std::to_string(level));
  player.set_bot(true);
  return player;
}

bool is_house(const v1::Player& player) { return player.name().starts_with(house_name_prefix); }

}  // namespace tilebout::wire
