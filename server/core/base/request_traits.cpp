#include "server/core/base/request_traits.hpp"

#include <algorithm>

#include "engine/modes/definition.hpp"
#include "proto/convert.hpp"

namespace tilebout::server {
namespace {

// Rules that are not allowed are refused by a lobby of any release.
template <class Request>
std::uint32_t release_for(const Request& request) {
  const auto mode = wire::mode_from(request.rules().mode());
  return std::max(mode ? definition_of(*mode).first_release : first_release,
                  request.first_to() > 0 ? 2 : first_release);
}

RequestTraits traits_of_seek(const v1::Seek& seek) {
  const bool is_new = seek.meanwhile() || !seek.also().empty();
  // If it took the match over, release 1 would set one against level 6 aside as damaged, and would
  // rate the house like a player.
  const bool needs_release_2 = is_new || seek.house_bot_level() > 5 || seek.or_house();
  RequestTraits traits{.needs_status = is_new,
                       .release = std::max(release_for(seek), needs_release_2 ? 2 : first_release)};
  // Only the queue knows whether the player's match is one that a seek may stand beside.
  if (seek.meanwhile() && seek.house_bot_level() == 0) {
    traits.allowed = RequestTraits::Allowed::always;
  }
  return traits;
}

RequestTraits traits_of_challenge(const v1::Challenge& challenge) {
  const bool by_name = challenge.has_opponent();
  return {.needs_status = by_name,
          .release = std::max(release_for(challenge), by_name ? 2 : first_release)};
}

}  // namespace

// There is no default, so the compiler asks about each new kind.
RequestTraits traits_of(const v1::ClientMessage& request, bool has_status) {
  using Message = v1::ClientMessage;
  using enum RequestTraits::Allowed;
  switch (request.body_case()) {
    case Message::kMove:
    case Message::kReady:
    case Message::kResign:
    case Message::kResync: return {.for_room = true};
    case Message::kSeek: return traits_of_seek(request.seek());
    case Message::kChallenge: return traits_of_challenge(request.challenge());
    case Message::kWatch: return {.allowed = outside_a_match, .for_hosts = true};
    case Message::kCancel:
      return {.allowed = has_status ? always : outside_a_match,
              .needs_status = request.cancel().only() != v1::ACTIVITY_UNSPECIFIED,
              .for_hosts = true};
    case Message::kLook: return {.allowed = always, .needs_status = true};
    case Message::kCaughtUp:
    case Message::kFollow: return {.allowed = always, .needs_status = true, .for_hosts = true};
    case Message::kDecline:
    case Message::kSetPreferences:
    case Message::kCreateTournament:
    case Message::kManageTournament:
    case Message::kFollowTournament:
    case Message::kLeaveTournament:
      return {.allowed = always, .needs_status = true, .for_hosts = true, .release = 2};
    case Message::kEnterTournament: return {.allowed = always, .needs_status = true, .release = 2};
    case Message::kOpenRun:
    case Message::kStartRun:
    case Message::kRunMove:
    case Message::kGiveUpRun:
    case Message::kCloseRun: return {.for_run = true, .release = 2};
    case Message::kJoin:
    case Message::kRematch:
    case Message::kHello:
    case Message::kPing:
    case Message::BODY_NOT_SET: break;
  }
  return {};
}

}  // namespace tilebout::server
