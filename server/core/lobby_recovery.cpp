// The part of Lobby that stores its challenges, and takes up what an earlier lobby left.

#include <spdlog/spdlog.h>

#include "proto/convert.hpp"
#include "server/core/lobby.hpp"

namespace tilebout::server {
namespace {

Pairing pairing_of(const StoredMatch& match) {
  return {{match.player(Seat::first), match.player(Seat::second)},
          *wire::rules_of(match.opening.info()),
          match.opening.info().rated(),
          match.opening.house_level()};
}

}  // namespace

void Lobby::on(const to_lobby::Resume& resume) {
  for (const StoredMatch& match : resume.matches) resume_match(match);

  // They expire one by one, so that no commit has to drop them all.
  Instant host_left_at = now_;
  for (const StoredChallenge& challenge : resume.challenges) {
    reopen_challenge(challenge, host_left_at);
    host_left_at += std::chrono::milliseconds{1};
  }
}

void Lobby::resume_match(const StoredMatch& match) {
  const std::string& id = match.id();
  std::shared_ptr<RoomMailbox> room;
  try {
    room = rooms_.open(match, Opened::by_restart, self(), now_);
  } catch (const StoreError& error) {
    spdlog::error("match {} cannot go on, and is left as it is: {}", id, error.what());
    return;
  }
  const Pairing pairing = pairing_of(match);
  for (const Seat seat : both_seats) {
    const PlayerId player = pairing.players[seat];
    if (player != PlayerId::house) {
      members_[player] = {.account = {.id = player}, .activity = doing::Playing{id, seat}};
    }
  }
  if (pairing.house_level > 0) ++house_matches_;
  matches_[id] = {pairing, std::move(room)};
}

// One that cannot be reopened is dropped.
void Lobby::reopen_challenge(const StoredChallenge& challenge, Instant host_left_at) {
  const PlayerId host = challenge.host;
  const auto rules = rules_for(challenge.rules);
  if (members_.contains(host) || !rules || !challenges_.open(challenge.code, host, *rules)) {
    unstored_hosts_.insert(host);
    return;
  }
  challenges_.host_left(challenge.code, host_left_at);
  members_[host] = {.account = {.id = host, .last_revocation = challenge.last_revocation},
                    .activity = doing::Hosting{challenge.code}};
  if (is_named(host)) unread_from_ = std::min(unread_from_, challenge.last_revocation);
}

// A code is given out without waiting for this, since a host whose code is lost asks for another.
void Lobby::store_challenges() {
  for (const PlayerId id : std::exchange(unstored_hosts_, {})) {
    Write write{[id](Store& store) { store.drop_challenge(id); },
                [ticket = in_hand_](bool /*always*/) {}};
    const Member* host = find(id);
    if (const auto* hosting = host != nullptr ? host->as<doing::Hosting>() : nullptr) {
      const StoredChallenge row{id, hosting->code,
                                wire::to_wire(challenges_.find(hosting->code)->rules),
                                host->account.last_revocation};
      write.work = [row](Store& store) { store.save_challenge(row); };
    }
    context_.storage.submit(std::move(write));
  }
}

}  // namespace tilebout::server
