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

RequestError LobbyContext::refusal_to_wait(const OnlinePlayer& player) const {
  if (matches.of(player.id()) != nullptr) return in_match_error();
  if (!is_engaged(player.id())) return std::nullopt;
  // A client with no status takes IN_MATCH to mean that a match is sure to come.
  const std::string why = "your next match is about to open";
  return player.has_status ? make_error(v1::ERROR_CODE_IN_MATCH, why)
                           : make_error(v1::ERROR_CODE_UNAVAILABLE, why, std::chrono::seconds{1});
}

// A client with no status could not know that its code or its watch had gone on.
void LobbyContext::replace_waits(PlayerId player, const Ticket& ticket, v1::Activity kept) const {
  for (const auto wait : {v1::ACTIVITY_SEEK, v1::ACTIVITY_INVITATION, v1::ACTIVITY_REMATCH_OFFER}) {
    if (wait == kept) continue;
    notify(&Organiser::cancel, Cancellation{player, wait, ticket, {}, true});
  }
  const OnlinePlayer* online = players.find(player);
  if (online == nullptr || online->has_status) return;
  notify(&Organiser::cancel, Cancellation{player, v1::ACTIVITY_CHALLENGE, ticket, {}, true});
  online->session->leave();
}

BySeat<Entrant> LobbyContext::toss(Entrant a, Entrant b) const {
  if (context.runtime.random_bytes(1).front() % 2 != 0) std::swap(a, b);
  return {std::move(a), std::move(b)};
}

}  // namespace tilebout::server
