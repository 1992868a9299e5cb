#include "client/console/key_limit.hpp"

#include <algorithm>
#include <utility>

namespace tilebout::console {
namespace {

// A key that is held down must not go on moving after it is let go, even on a slow line. Keys that
// are really pressed may fill the server's queue.
constexpr std::size_t most_repeats_ahead = 3;
constexpr std::size_t most_moves_ahead = 8;

constexpr MatchTime refusal_shown_for{400};

}  // namespace

bool KeyLimit::admit(Direction direction, const Backlog& backlog, Instant now) {
  // Each estimate can only be too long: the first counts moves whose answers are on their way, and
  // the second counts keys that changed nothing.
  const Instant::duration by_answers = std::max(backlog.until_next_move, MatchTime{}) +
                                       backlog.pace * static_cast<int>(backlog.unanswered);
  const Instant::duration wait = std::min(by_answers, std::max(queue_empty_at_, now) - now);

  const bool repeated = std::exchange(last_direction_, direction) == direction;
  if (wait > longest_wait ||
      backlog.unanswered >= (repeated ? most_repeats_ahead : most_moves_ahead)) {
    refused_at_ = now;
    return false;
  }
  queue_empty_at_ = now + wait + backlog.pace;
  return true;
}

bool KeyLimit::has_just_refused(Instant now) const {
  return refused_at_ && now < *refused_at_ + refusal_shown_for;
}

}  // namespace tilebout::console
