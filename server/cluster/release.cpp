#include "server/cluster/release.hpp"

#include "proto/convert.hpp"

namespace tilebout::server::cluster {
namespace {

// Rules that are not allowed are refused by a lobby of any release.
std::uint32_t oldest_that_plays(const v1::Rules& rules) {
  switch (wire::mode_from(rules.mode()).value_or(Mode::battle)) {
    case Mode::race:
    case Mode::battle:
    case Mode::duel: break;
  }
  return Release::first;
}

}  // namespace

// There is no default, so the compiler asks for the release of each new kind and mode.
std::uint32_t Release::oldest_that_serves(const v1::ClientMessage& request) {
  using Message = v1::ClientMessage;
  switch (request.body_case()) {
    case Message::kSeek: return oldest_that_plays(request.seek().rules());
    case Message::kChallenge: return oldest_that_plays(request.challenge().rules());
    case Message::kHello:
    case Message::kJoin:
    case Message::kCancel:
    case Message::kReady:
    case Message::kMove:
    case Message::kResign:
    case Message::kRematch:
    case Message::kWatch:
    case Message::kResync:
    case Message::kPing:
    case Message::kCaughtUp:
    case Message::kLook:
    case Message::kFollow:
    case Message::BODY_NOT_SET: break;
  }
  return first;
}

}  // namespace tilebout::server::cluster
