#include "server/core/organisers/challenge/challenge_status.hpp"

#include "proto/convert.hpp"

namespace tilebout::server {
namespace {

template <class Part>
Part terms_for(PlayerId viewer, const Challenge& challenge, const LobbyContext& lobby) {
  Rules rules = challenge.match.rules;
  rules.version = newest_rules_version;
  rules = lobby.matches.rules_between(viewer, challenge.host.id, rules);
  Part part;
  part.set_code(challenge.code);
  *part.mutable_rules() = wire::to_wire(rules);
  part.set_rules_version(rules.version);
  part.set_first_to(challenge.match.first_to);
  return part;
}

// A host's connection can show a challenge, and one with no status cannot.
v1::Availability availability_to_answer(PlayerId opponent, const LobbyContext& lobby) {
  if (lobby.players.find_with_status(opponent) == nullptr) return v1::AVAILABILITY_AWAY;
  const bool busy = lobby.matches.of(opponent) != nullptr || lobby.is_engaged(opponent);
  return busy ? v1::AVAILABILITY_BUSY : v1::AVAILABILITY_FREE;
}

}  // namespace

v1::Status::Challenge shown_to_host(const Challenge& challenge, const LobbyContext& lobby) {
  auto shown = terms_for<v1::Status::Challenge>(challenge.host.id, challenge, lobby);
  for (const PlayerId joiner : challenge.joiners) {
    *shown.add_waiting() = describe(lobby.players.find(joiner)->account);
  }
  if (challenge.opponent) {
    *shown.mutable_opponent() = challenge.opponent->shown;
    shown.set_opponent_is(availability_to_answer(challenge.opponent->id, lobby));
  }
  return shown;
}

v1::Status::Invitation shown_to(PlayerId guest, const Challenge& challenge,
                                const LobbyContext& lobby) {
  auto shown = terms_for<v1::Status::Invitation>(guest, challenge, lobby);
  if (!challenge.host.shown.name().empty()) *shown.mutable_host() = challenge.host.shown;
  shown.set_host_is(lobby.availability(challenge.host.id));
  shown.set_accepted(challenge.is_accepted_by(guest));
  return shown;
}

}  // namespace tilebout::server
