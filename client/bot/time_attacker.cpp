#include "client/bot/time_attacker.hpp"

#include <utility>

#include "client/core/failure.hpp"
#include "client/core/tournament_routes.hpp"
#include "proto/text.hpp"

namespace tilebout::client {
namespace {

constexpr std::chrono::seconds between_openings{1};

}  // namespace

void TimeAttacker::play_in(const std::string& tournament_id, Instant now) {
  RunClient& runs = player_.runs();
  runs.update(now);
  if (now < next_try_ || runs.will_retry()) return;
  if (!target_tile_ || (runs.refusal() && !runs.in_play())) {
    next_try_ = now + between_openings;
    return open(tournament_id);
  }
  const bool has_made_the_target = *target_tile_ > 0 && runs.has_open_run() &&
                                   runs.run()->position().board.largest_tile() >= *target_tile_;
  if (!runs.has_open_run() || has_made_the_target) runs.restart();
}

// A refusal that does not pass means that the time is over or the bot is out, which its entry
// tells.
void TimeAttacker::take(const Notice& notice, Instant now) {
  player_.take(notice, now);
  const RunClient& runs = player_.runs();
  if (!runs.refusal()) return;
  const auto* message = std::get_if<v1::ServerMessage>(&notice);
  if (message != nullptr && message->error().about_run()) next_try_ = now + between_openings;
  if (runs.will_retry()) say_once(wire::printable(runs.refusal()->message()));
}

void TimeAttacker::open(const std::string& tournament_id) {
  try {
    if (!target_tile_)
      target_tile_ = fetch_tournament(server_, tournament_id).settings().target_tile();
  } catch (const Failure& failure) {
    return say_once(failure.what());
  }
  v1::RunSlot slot;
  slot.set_tournament_id(tournament_id);
  player_.runs().open(slot);
  next_try_ = {};
}

void TimeAttacker::say_once(const std::string& cause) {
  if (std::exchange(last_cause_, cause) != cause) log_ << "waiting, since " << cause << '\n';
}

}  // namespace tilebout::client
