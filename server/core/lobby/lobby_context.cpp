#include "server/core/lobby/lobby_context.hpp"

#include <algorithm>

namespace tilebout::server {

v1::Availability LobbyContext::availability(PlayerId player) const {
  if (player == PlayerId::house) return v1::AVAILABILITY_FREE;
  const OnlinePlayer* online = players.find(player);
  if (online == nullptr || !online->caught_up) return v1::AVAILABILITY_AWAY;
  const bool busy = matches.of(player) != nullptr || is_engaged(player);
  return busy ? v1::AVAILABILITY_BUSY : v1::AVAILABILITY_FREE;
}

bool LobbyContext::is_engaged(PlayerId player, const Organiser* other_than) const {
  return std::ranges::any_of(
      organisers, [&](const auto& one) { return one.get() != other_than && one->engages(player); });
}

// A client with no status could not know that its code or its watch had gone on.
void LobbyContext::replace_waits(PlayerId player, const Ticket& ticket) const {
  for (const auto wait : {v1::ACTIVITY_SEEK, v1::ACTIVITY_INVITATION, v1::ACTIVITY_REMATCH_OFFER}) {
    notify(&Organiser::cancel, Cancellation{player, wait, ticket});
  }
  const OnlinePlayer* online = players.find(player);
  if (online == nullptr || online->has_status) return;
  notify(&Organiser::cancel, Cancellation{player, v1::ACTIVITY_CHALLENGE, ticket});
  online->session->leave();
}

BySeat<Entrant> LobbyContext::toss(Entrant a, Entrant b) const {
  if (context.runtime.random_bytes(1).front() % 2 != 0) std::swap(a, b);
  return {std::move(a), std::move(b)};
}

}  // namespace tilebout::server
