#include "server/core/organisers/challenge/named_challenges.hpp"

#include <algorithm>

namespace tilebout::server {
namespace {

v1::Error too_soon(v1::ErrorCode code, const std::string& why, Duration wait) {
  using namespace std::chrono;
  const std::string when = wait > minutes{2}
                               ? std::to_string(ceil<minutes>(wait).count()) + " minutes"
                               : std::to_string(ceil<seconds>(wait).count()) + " s";
  return make_error(code, why + "; you may ask again in " + when, wait);
}

}  // namespace

RequestError NamedChallenges::refusal(const OnlinePlayer& host, const Account& opponent) const {
  const std::string& name = opponent.name;
  if (opponent.id == host.id()) {
    return make_error(v1::ERROR_CODE_OWN_CHALLENGE, "you cannot challenge yourself");
  }
  const OnlinePlayer* online = lobby_.players.find_with_status(opponent.id);
  if ((online != nullptr ? online->account : opponent).refuses_challenges) {
    return not_allowed(name + " has turned challenges off");
  }
  if (online == nullptr && lobby_.players.find(opponent.id) != nullptr) {
    return not_allowed(name + " plays with a program that cannot show challenges: send a code");
  }

  const std::string pair = pair_of(host.id(), host.session->origin(), opponent.id);
  if (const Duration wait = limits_.wait_after_decline(pair, lobby_.now); wait > Duration{}) {
    return too_soon(v1::ERROR_CODE_NOT_ALLOWED, name + " has just declined a challenge", wait);
  }
  if (const Duration wait = limits_.wait_for_pace(pair, lobby_.now); wait > Duration{}) {
    return too_soon(v1::ERROR_CODE_RATE_LIMITED, name + " has been challenged too often", wait);
  }
  const std::vector<PlayerId> hosts = open_.challengers_of(opponent.id);
  if (hosts.size() >= max_received && std::ranges::count(hosts, host.id()) == 0) {
    return unavailable(name + " has too many challenges waiting: try again later");
  }
  return std::nullopt;
}

void NamedChallenges::note_sent(const Challenge& challenge) {
  if (challenge.opponent) limits_.note_challenge(pair_of(challenge), lobby_.now);
}

void NamedChallenges::note_accepted(const Challenge& challenge) {
  if (challenge.opponent) limits_.forget(pair_of(challenge));
}

void NamedChallenges::decline(PlayerId host, const Ticket& ticket) {
  const Challenge& challenge = *open_.of(host);
  limits_.note_decline(pair_of(challenge), lobby_.now);
  tell_of_decline(host, challenge.opponent.value().shown);
  open_.close(host, ticket);
}

// It waits for a host who is away for as long as the challenge would have.
void NamedChallenges::tell_of_decline(PlayerId host, const v1::Player& opponent) {
  declined_by_[host] = opponent;
  expiries_.set(host, lobby_.now + OpenChallenges::life_without_host);
  lobby_.players.status_changed(host);
}

void NamedChallenges::forget_decline(PlayerId host) {
  if (declined_by_.erase(host) == 0) return;
  expiries_.clear(host);
  lobby_.players.status_changed(host);
}

void NamedChallenges::wake() {
  while (const auto host = expiries_.take_due(lobby_.now)) forget_decline(*host);
}

void NamedChallenges::describe_decline(PlayerId host, v1::Status& status) const {
  const auto found = declined_by_.find(host);
  if (found != declined_by_.end()) *status.mutable_declined_by() = found->second;
}

// A guest can come back as somebody new, so the guests at one address count as one challenger.
std::string NamedChallenges::pair_of(PlayerId host, const Origin& origin, PlayerId opponent) const {
  const auto text = [](PlayerId id) { return std::to_string(static_cast<std::int64_t>(id)); };
  const bool by_address =
      is_guest(host) && !origin.address.empty() && !lobby_.context.limits.exempt(origin);
  return (by_address ? "guests at " + origin.address : text(host)) + " to " + text(opponent);
}

}  // namespace tilebout::server
