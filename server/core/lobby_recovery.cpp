// The part of Lobby that stores its challenges, and takes up what an earlier lobby left.

#include <spdlog/spdlog.h>

#include "proto/convert.hpp"
#include "server/core/damage.hpp"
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
  const std::optional<std::string> damage =
      match.result ? "it is listed as live, and has a result" : damage_in(match);
  if (damage) {
    // If this fails, the next lobby tries again.
    spdlog::error("match {} (number {}) is set aside: {}", id, match.number, *damage);
    const auto work = [number = match.number](Store& store) { ledger::set_aside(store, number); };
    return context_.storage.submit(Write{work, [](bool /*either way*/) {}});
  }
  const Pairing pairing = pairing_of(match);
  for (const Seat seat : both_seats) {
    const PlayerId player = pairing.players[seat];
    if (player != PlayerId::house) {
      members_[player] = {.account = {.id = player}, .activity = doing::Playing{id, seat}};
    }
  }
  if (pairing.house_level > 0) ++house_matches_;
  matches_[id] = {pairing, rooms_.open(match, Opened::by_restart, self(), now_)};
}

// One that cannot be reopened is dropped.
void Lobby::reopen_challenge(const StoredChallenge& challenge, Instant host_left_at) {
  const PlayerId host = challenge.host;
  const auto rules = rules_for(challenge.rules);
  const bool sound = host != PlayerId::house && rules && Challenges::is_code(challenge.code);
  if (!sound || members_.contains(host) || !challenges_.open(challenge.code, host, *rules)) {
    unstored_hosts_.insert(host);
    return;
  }
  challenges_.host_left(challenge.code, host_left_at);
  members_[host] = {.account = {.id = host, .last_revocation = challenge.last_revocation},
                    .activity = doing::Hosting{challenge.code}};
  absent_hosts_.add(host, {}, host_left_at);
  if (is_named(host)) unread_from_ = std::min(unread_from_, challenge.last_revocation);
}

// A code is given out without waiting for this, since a host whose code is lost asks for another.
void Lobby::store_challenges() {
  for (const PlayerId id : std::exchange(unstored_hosts_, {})) {
    Write write{[id](Store& store) { store.drop_challenge(id); },
                [retry = back_here([this](PlayerId host) { refused_hosts_.insert(host); }), id,
                 ticket = in_hand_](bool stored) {
                  if (!stored) retry(id);
                }};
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
