#include "proto/replay.hpp"

namespace tilebout::wire {
namespace {

std::optional<Difference> difference_in_parts(const v1::Replay& message) {
  const v1::Result& result = message.result();
  if (!message.has_match()) return Difference{"the replay has no \"match\""};
  if (!message.has_result()) return Difference{"the replay is cut short: it has no \"result\""};
  if (message.match().players_size() != 2) return Difference{"the match has not two players"};
  if (result.entropy_size() != 2) return Difference{"the result lacks the entropy of a seat"};
  for (int seat = 0; seat < 2; ++seat) {
    if (is_house(message.match().players(seat)) && !result.entropy(seat).empty()) {
      return Difference{"the house bot in seat " + std::to_string(seat) + " gave entropy"};
    }
  }
  const bool counts = message.match().rated() && result.reason() != v1::END_REASON_ABORTED;
  if (!counts && !result.rating_changes().empty()) {
    return Difference{"the result changes ratings, but the match was unrated or aborted"};
  }
  return std::nullopt;
}

std::optional<Difference> difference_in_boards(const v1::Replay& message, const Position& end) {
  for (int index = 0; index < message.boards_size(); ++index) {
    const auto seat = seat_from(index);
    if (!seat || end.board_owner(*seat) != seat) return Difference{"there are too many boards"};
    const auto board = board_from(message.boards(index), end.rules.board_size);
    if (!board) return Difference{board.error().cause};
    if (*board != end.boards[*seat]) {
      return Difference{"final board " + std::to_string(index) + " is " + to_string(*board) +
                        ", but the moves give " + to_string(end.boards[*seat])};
    }
  }
  return std::nullopt;
}

}  // namespace

v1::Replay::Move to_wire(const TimedMove& move) {
  v1::Replay::Move message;
  message.set_seat(to_wire(move.seat));
  message.set_direction(to_wire(move.direction));
  message.set_at_ms(to_wire(move.at));
  return message;
}

v1::Replay to_wire(const Replay& replay, v1::MatchInfo info) {
  *info.mutable_rules() = to_wire(replay.rules);
  info.set_seed_commitment(replay.commitment);
  info.set_rules_version(replay.rules.version);
  v1::Replay message;
  *message.mutable_match() = std::move(info);
  for (const TimedMove& move : replay.moves) *message.add_moves() = to_wire(move);
  v1::Result& result = *message.mutable_result() = to_wire(replay.outcome, replay.scores);
  result.set_seed(replay.seed);
  for (const Seat seat : both_seats) result.add_entropy(replay.entropy[seat]);
  return message;
}

Result<v1::Replay, Malformed> parse_replay(std::string_view json) {
  v1::Replay replay;
  if (auto malformed = from_json(json, UnknownKeys::ignore, replay)) return *malformed;
  return replay;
}

Result<Replay, Difference> replay_from(const v1::Replay& message) {
  if (auto difference = difference_in_parts(message)) return *difference;
  const v1::Result& result = message.result();
  const auto rules = rules_of(message.match());
  if (!rules) return Difference{rules.error().cause};
  const auto outcome = outcome_from(result);
  if (!outcome) return Difference{outcome.error().cause};

  Replay replay{.rules = *rules,
                .commitment = message.match().seed_commitment(),
                .seed = result.seed(),
                .entropy = {result.entropy(0), result.entropy(1)},
                .outcome = *outcome,
                .scores = {result.scores(0), result.scores(1)}};
  for (const v1::Replay::Move& move : message.moves()) {
    const auto seat = seat_from(move.seat());
    const auto direction = direction_from(move.direction());
    if (!seat || !direction) {
      return Difference{"move " + std::to_string(replay.moves.size() + 1) + " has no valid " +
                        (seat ? "direction" : "seat")};
    }
    replay.moves.push_back({*seat, *direction, MatchTime{move.at_ms()}});
  }
  return replay;
}

Result<Position, Difference> verify(const v1::Replay& replay, const ReplayObserver& observe) {
  const auto claims = replay_from(replay);
  if (!claims) return claims.error();
  auto end = tilebout::verify(*claims, observe);
  if (!end) return end;
  if (auto difference = difference_in_boards(replay, *end)) return *difference;
  return end;
}

}  // namespace tilebout::wire
