#include "engine/replay.hpp"

namespace tilebout {
namespace {

std::string milliseconds(MatchTime time) { return std::to_string(time.count()) + " ms"; }

std::string score_line(const BySeat<Score>& scores) {
  return std::to_string(scores.first) + " to " + std::to_string(scores.second);
}

std::string explain(Refusal refusal, const Match& match, const TimedMove& move) {
  const Position position = advance_to(match, move.at).match.position;
  switch (refusal) {
    case Refusal::over: return "comes after the end: " + to_string(position.outcome.value());
    case Refusal::too_soon:
      if (move.at < position.at) return "goes back in time from " + milliseconds(position.at);
      return "is faster than the pace of " + milliseconds(position.rules.move_interval);
    case Refusal::not_your_turn: return "is out of turn";
    case Refusal::no_change:
      return "changes nothing on the board " + to_string(position.board_of(move.seat));
  }
  std::abort();
}

std::optional<Difference> difference_in_chance(const Replay& replay) {
  if (replay.seed.size() != seed_bytes) {
    return Difference{"the seed has " + std::to_string(replay.seed.size()) + " bytes, not 32"};
  }
  if (sha256(replay.seed) != replay.commitment) {
    return Difference{"the seed does not match its commitment"};
  }
  for (const Seat seat : both_seats) {
    if (replay.entropy[seat].size() > max_entropy_bytes) {
      return Difference{"the entropy of seat " + std::to_string(index_of(seat)) +
                        " has more than 32 bytes"};
    }
  }
  return std::nullopt;
}

// A resignation, a forfeit and an abort come from outside the rules; any other end must follow from
// them.
Step last_step(const Match& match, const Outcome& claimed) {
  switch (claimed.reason) {
    case EndReason::aborted: return abandon(match, claimed.at);
    case EndReason::resigned:
      if (claimed.winner) return resign(match, other(*claimed.winner), claimed.at);
      break;
    case EndReason::forfeit:
      if (claimed.winner) return forfeit(match, other(*claimed.winner), claimed.at);
      break;
    case EndReason::target:
    case EndReason::locked:
    case EndReason::time:
    case EndReason::idle: break;
  }
  return advance_to(match, claimed.at);
}

std::optional<Difference> difference_in_result(const Replay& replay, const Position& end) {
  if (!end.outcome) {
    return Difference{"the replay is cut short: its result is \"" + to_string(replay.outcome) +
                      "\", but after its " + std::to_string(replay.moves.size()) +
                      " moves the match is still going"};
  }
  if (end.outcome != replay.outcome) {
    return Difference{"the result is \"" + to_string(replay.outcome) + "\", but the rules give \"" +
                      to_string(*end.outcome) + "\""};
  }
  if (end.scores != replay.scores) {
    return Difference{"the scores are " + score_line(replay.scores) + ", but the moves give " +
                      score_line(end.scores)};
  }
  return std::nullopt;
}

}  // namespace

Result<Position, Difference> verify(const Replay& replay, const ReplayObserver& observe) {
  if (auto difference = difference_in_chance(replay)) return *difference;

  Match match = start_match(replay.rules, Chance{replay.seed, replay.entropy});
  if (observe) observe(match.position, nullptr);
  const auto take = [&](Step step) {
    if (observe) {
      for (const Event& event : step.events) {
        match.position = after_event(match.position, event);
        observe(match.position, &event);
      }
    }
    match = std::move(step.match);
  };

  std::size_t number = 0;
  for (const TimedMove& move : replay.moves) {
    ++number;
    auto step = play(match, move.seat, move.direction, move.at);
    if (!step) {
      return Difference{"move " + std::to_string(number) + " (seat " +
                        std::to_string(index_of(move.seat)) + ", " +
                        std::string{name_of(move.direction)} + " at " + milliseconds(move.at) +
                        ") " + explain(step.error(), match, move)};
    }
    take(std::move(*step));
  }
  take(last_step(match, replay.outcome));

  if (auto difference = difference_in_result(replay, match.position)) return *difference;
  return match.position;
}

Position after_event(Position position, const Event& event) {
  Board& board = position.boards[position.board_owner(event.seat)];
  for (const auto& [cell, content] : event.changes) board = board.with(cell, content);

  // Stones leave a queue at the front and join it at the back, and never both in one event. A move
  // has thrown exactly if it has changed a queue.
  const ModeTraits& mode = traits_of(position.rules.mode, position.rules.version);
  for (const Seat seat : both_seats) {
    std::vector<MatchTime>& stones = position.incoming[seat];
    const auto gone = std::ssize(stones) - event.incoming[seat];
    if (gone > 0) stones.erase(stones.begin(), stones.begin() + gone);
    stones.resize(event.incoming[seat], event.at + mode.stone_flight);
    if (gone != 0 && event.direction && mode.reload) {
      position.loaded_at[event.seat] = event.at + *mode.reload;
    }
  }
  if (event.direction) position.moved_at[event.seat] = event.at;
  position.scores[event.seat] = event.score;
  position.clocks = event.clocks;
  position.turn = event.turn;
  position.seq = event.seq;
  position.at = event.at;
  return position;
}

std::string to_string(const Outcome& outcome) {
  const std::string who =
      outcome.winner ? "seat " + std::to_string(index_of(*outcome.winner)) + " wins" : "no winner";
  return who + " (" + std::string{name_of(outcome.reason)} + ") at " + milliseconds(outcome.at);
}

}  // namespace tilebout
