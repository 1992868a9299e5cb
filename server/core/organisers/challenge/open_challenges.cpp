#include "server/core/organisers/challenge/open_challenges.hpp"

#include "proto/convert.hpp"
#include "server/core/base/codes.hpp"

namespace tilebout::server {
namespace {

constexpr std::chrono::seconds challenge_retry_interval{1};

StoredChallenge row_of(const Challenge& challenge) {
  StoredChallenge row{challenge.host.id, challenge.code, wire::to_wire(challenge.match.rules),
                      challenge.last_revocation};
  row.details.set_code(challenge.code);
  row.details.set_first_to(challenge.match.first_to);
  *row.details.mutable_host() = challenge.host.shown;
  if (challenge.opponent) {
    row.details.set_opponent_id(static_cast<std::int64_t>(challenge.opponent->id));
    *row.details.mutable_opponent() = challenge.opponent->shown;
  }
  return row;
}

}  // namespace

// A code that a friend is waiting on does not give way.
OpenChallenges::OpenChallenges(LobbyContext& lobby, std::function<void(const Challenge&)> on_closed)
    : lobby_(lobby),
      on_closed_(std::move(on_closed)),
      absent_hosts_(
          lobby.context, [this](PlayerId host) { return by_host_.at(host).joiners.empty(); },
          [this](PlayerId host) { close(host, nullptr); }) {}

bool OpenChallenges::make_room() {
  if (size() < max_open) return true;
  lobby_.context.metrics.limit_hit(Limit::challenges);
  return absent_hosts_.make_room();
}

std::string OpenChallenges::unused_code() const {
  for (;;) {
    std::string code = codes::from_random(lobby_.context.runtime.random_bytes(codes::length));
    if (!hosts_by_code_.contains(code)) return code;
  }
}

bool OpenChallenges::add(Challenge challenge) {
  const PlayerId host = challenge.host.id;
  if (by_host_.contains(host) || !hosts_by_code_.emplace(challenge.code, host).second) return false;
  lobby_.revocations.cover(host, challenge.last_revocation);
  lobby_.players.status_changed(host);
  if (challenge.opponent) {
    hosts_by_opponent_[challenge.opponent->id].push_back(host);
    lobby_.players.status_changed(challenge.opponent->id);
  }
  by_host_.emplace(host, std::move(challenge));
  return true;
}

void OpenChallenges::close(PlayerId host, const Ticket& ticket) {
  const auto closed = by_host_.extract(host);
  if (!closed) return;
  hosts_by_code_.erase(closed.mapped().code);
  if (const std::optional<Entrant>& opponent = closed.mapped().opponent) {
    std::vector<PlayerId>& hosts = hosts_by_opponent_.at(opponent->id);
    std::erase(hosts, host);
    if (hosts.empty()) hosts_by_opponent_.erase(opponent->id);
    lobby_.players.status_changed(opponent->id);
  }
  host_returned(host);
  store(host, ticket);
  lobby_.players.status_changed(host);
  on_closed_(closed.mapped());
}

void OpenChallenges::store(PlayerId host, const Ticket& ticket) {
  const auto retry = lobby_.on_strand(
      [this](PlayerId whose) { failed_writes_.set(whose, lobby_.now + challenge_retry_interval); });
  Write write{[host](Store& store) { store.drop_challenge(host); },
              [retry, host, ticket](bool stored) {
                if (!stored) retry(host);
              }};
  if (const Challenge* challenge = of(host)) {
    write.work = [row = row_of(*challenge)](Store& store) { store.save_challenge(row); };
  }
  lobby_.context.storage.submit(std::move(write));
}

void OpenChallenges::host_left(PlayerId host, const Origin& origin, Instant at) {
  expiries_.set(host, at + life_without_host);
  absent_hosts_.add(host, origin, at);
}

void OpenChallenges::host_returned(PlayerId host) {
  expiries_.clear(host);
  absent_hosts_.remove(host);
}

void OpenChallenges::wake() {
  while (const auto host = expiries_.take_due(lobby_.now)) close(*host, nullptr);
  while (const auto host = failed_writes_.take_due(lobby_.now)) store(*host, nullptr);
}

Challenge* OpenChallenges::with_code(const std::string& code) {
  const auto found = hosts_by_code_.find(code);
  return found == hosts_by_code_.end() ? nullptr : of(found->second);
}

Challenge* OpenChallenges::of(PlayerId host) {
  const auto found = by_host_.find(host);
  return found == by_host_.end() ? nullptr : &found->second;
}

const Challenge* OpenChallenges::of(PlayerId host) const {
  const auto found = by_host_.find(host);
  return found == by_host_.end() ? nullptr : &found->second;
}

std::vector<PlayerId> OpenChallenges::challengers_of(PlayerId opponent) const {
  const auto found = hosts_by_opponent_.find(opponent);
  return found == hosts_by_opponent_.end() ? std::vector<PlayerId>{} : found->second;
}

}  // namespace tilebout::server
