#include "server/core/organisers/challenge/challenge_organiser.hpp"

#include <algorithm>

#include "proto/convert.hpp"
#include "server/core/base/codes.hpp"

namespace tilebout::server {
namespace {

bool has_accepted(PlayerId player, const Challenge& challenge) {
  return std::ranges::count(challenge.joiners, player) > 0;
}

std::optional<Challenge> challenge_in(const StoredChallenge& row, const Settings& settings) {
  const stored::ChallengeDetails details =
      row.details.code() == row.code ? row.details : stored::ChallengeDetails{};
  const auto match = MatchRequest::checked(row.rules, details.first_to(), settings);
  if (!match || row.host == PlayerId::house || !codes::is_code(row.code)) return std::nullopt;
  return Challenge{
      row.code, {row.host, details.host(), v1::ACTIVITY_CHALLENGE}, row.last_revocation, *match};
}

}  // namespace

ChallengeOrganiser::ChallengeOrganiser(LobbyContext& lobby, MatchOpener& opener)
    : lobby_(lobby),
      opener_(opener),
      open_(lobby, [this](const Challenge& challenge) { on_closed(challenge); }) {}

// A row that cannot be reopened is dropped. The others expire one by one, so that no commit has to
// drop them all.
void ChallengeOrganiser::restore(const transactions::SavedLobby& saved) {
  Instant host_left_at = lobby_.now;
  for (const StoredChallenge& row : saved.challenges) {
    // A match that release 1 opened does not say which code it used up.
    const LiveMatch* match = lobby_.matches.of(row.host);
    const bool used_up = match != nullptr && (match->plan.terms.came_by().empty() ||
                                              match->plan.terms.code().text() == row.code);
    auto challenge = challenge_in(row, lobby_.context.settings);
    if (!used_up && challenge && open_.add(std::move(*challenge))) {
      open_.host_left(row.host, {}, host_left_at += std::chrono::milliseconds{1});
    } else {
      open_.store(row.host, nullptr);
    }
  }
}

RequestError ChallengeOrganiser::serve(const Request& request) {
  return request.message.has_challenge() ? host(request) : look_or_join(request);
}

void ChallengeOrganiser::cancel(const Cancellation& cancellation) {
  const PlayerId id = cancellation.player;
  if (cancellation.activity == v1::ACTIVITY_CHALLENGE) {
    const Challenge* own = open_.of(id);
    if (own != nullptr && cancellation.covers(own->code)) open_.close(id, cancellation.ticket);
  } else if (cancellation.activity == v1::ACTIVITY_INVITATION) {
    const Challenge* challenge = invitation_of(id);
    if (challenge != nullptr && cancellation.covers(challenge->code)) end_invitation(id);
  }
}

void ChallengeOrganiser::on_arrival(const OnlinePlayer& player) {
  const PlayerId id = player.id();
  end_invitation(id);
  Challenge* own = open_.of(id);
  if (own == nullptr) return;
  own->host.shown = server::describe(player.account);
  own->last_revocation = player.account.last_revocation;
  open_.host_returned(id);
  if (player.has_status) return;
  // A client with no status does one thing at a time, and is told of its code by a Waiting.
  if (!lobby_.is_free(id)) return open_.close(id, nullptr);
  if (own->joiners.empty() || lobby_.halted) player.session->tell(say::waiting(own->code));
}

void ChallengeOrganiser::on_departure(const OnlinePlayer& player) {
  const PlayerId id = player.id();
  end_invitation(id);
  if (open_.of(id) != nullptr) open_.host_left(id, player.session->origin(), lobby_.now);
}

void ChallengeOrganiser::on_revocation(const Revocation& revocation) {
  const Challenge* own = open_.of(revocation.player);
  if (own != nullptr && revocation.number > own->last_revocation) {
    open_.close(revocation.player, nullptr);
  }
}

void ChallengeOrganiser::on_availability(PlayerId player) {
  if (const Challenge* own = open_.of(player)) {
    for (const PlayerId id : own->invited) lobby_.players.status_changed(id);
    open_if_ready(player, nullptr);
  }
  if (const Challenge* other = invitation_of(player)) open_if_ready(other->host.id, nullptr);
}

void ChallengeOrganiser::on_report(const Report& report) {
  for (const Seat seat : both_seats) {
    const PlayerId id = report.plan.seats[seat].id;
    if (open_.of(id) != nullptr)
      resting_hosts_.set(id, lobby_.now + lobby_.context.settings.pause());
  }
  if (report.plan.terms.has_code() && report.never_started()) reopen(report);
}

void ChallengeOrganiser::wake() {
  open_.wake();
  while (const auto host = resting_hosts_.take_due(lobby_.now)) open_if_ready(*host, nullptr);
}

void ChallengeOrganiser::describe(PlayerId player, v1::Status& status) const {
  const auto describe_terms = [&](const Challenge& challenge, auto& part) {
    Rules rules = challenge.match.rules;
    rules.version = newest_rules_version;
    rules = lobby_.matches.rules_between(player, challenge.host.id, rules);
    part.set_code(challenge.code);
    *part.mutable_rules() = wire::to_wire(rules);
    part.set_rules_version(rules.version);
    part.set_first_to(challenge.match.first_to);
  };
  if (const Challenge* own = open_.of(player)) {
    describe_terms(*own, *status.mutable_challenge());
    for (const PlayerId joiner : own->joiners) {
      *status.mutable_challenge()->add_waiting() =
          server::describe(lobby_.players.find(joiner)->account);
    }
  }
  if (const Challenge* challenge = invitation_of(player)) {
    v1::Status::Invitation& invitation = *status.mutable_invitation();
    describe_terms(*challenge, invitation);
    if (!challenge->host.shown.name().empty()) *invitation.mutable_host() = challenge->host.shown;
    invitation.set_host_is(lobby_.availability(challenge->host.id));
    invitation.set_accepted(has_accepted(player, *challenge));
  }
}

void ChallengeOrganiser::list_standing(PlayerId player,
                                       std::vector<v1::ClientMessage>& list) const {
  const Challenge* challenge = invitation_of(player);
  if (challenge == nullptr) return;
  v1::ClientMessage& request = list.emplace_back();
  has_accepted(player, *challenge) ? request.mutable_join()->set_code(challenge->code)
                                   : request.mutable_look()->set_code(challenge->code);
}

void ChallengeOrganiser::count(Census& census) const {
  census.challenges += open_.size();
  census.other += hosts_by_invited_.size();
}

RequestError ChallengeOrganiser::host(const Request& request) {
  const OnlinePlayer& player = request.player;
  const v1::Challenge& asked = request.message.challenge();
  const auto match =
      MatchRequest::checked(asked.rules(), asked.first_to(), lobby_.context.settings);
  if (!match) return match.error();
  if (auto refusal = lobby_.matches.refusal_to_open(false)) return refusal;
  const Challenge* own = open_.of(player.id());
  if (own == nullptr && !open_.make_room()) {
    return unavailable("the server has too many open challenges");
  }

  if (!player.has_status) {
    lobby_.replace_waits(player.id(), request.ticket);
  } else if (own != nullptr && own->match != *match) {
    open_.close(player.id(), request.ticket);
  }
  if (open_.of(player.id()) == nullptr) {
    open_.add({open_.unused_code(), entrant_of(player.account, v1::ACTIVITY_CHALLENGE),
               player.account.last_revocation, *match});
  }
  open_.store(player.id(), request.ticket);
  player.session->tell(say::waiting(open_.of(player.id())->code));
  return std::nullopt;
}

RequestError ChallengeOrganiser::look_or_join(const Request& request) {
  const v1::ClientMessage& message = request.message;
  const PlayerId id = request.player.id();
  const auto found =
      find(request.player, message.has_join() ? message.join().code() : message.look().code());
  if (!found) return found.error();
  Challenge& challenge = **found;
  const bool is_new = !challenge.invited.contains(id);
  const bool accepts = message.has_join() && !has_accepted(id, challenge);
  if ((is_new && challenge.invited.size() >= max_invited) ||
      (accepts && challenge.joiners.size() >= max_joiners)) {
    return unavailable("too many players are already waiting for that challenge");
  }
  if (!message.has_join()) {
    if (is_new) invite(id, challenge);
    return std::nullopt;
  }
  if (auto refusal = lobby_.matches.refusal_to_open(false)) return refusal;

  if (accepts) {
    lobby_.replace_waits(id, request.ticket);
    invite(id, challenge);
    challenge.joiners.push_back(id);
    lobby_.players.status_changed(challenge.host.id);
  }
  const std::string code = challenge.code;
  if (!open_if_ready(challenge.host.id, request.ticket)) {
    request.player.session->tell(say::waiting(code));
  }
  return std::nullopt;
}

// Past the limit a right code is refused too, or the refusals would show which ones are wrong.
Result<Challenge*, v1::Error> ChallengeOrganiser::find(const OnlinePlayer& player,
                                                       const std::string& typed) {
  AddressLimits& limits = lobby_.context.limits;
  const Origin& origin = player.session->origin();
  if (const auto wait = limits.peek(origin, Allowance::wrong_code, lobby_.now); wait > Duration{}) {
    return make_error(v1::ERROR_CODE_RATE_LIMITED, "too many wrong codes from your address", wait);
  }
  Challenge* challenge = open_.with_code(codes::tidy(typed));
  if (challenge == nullptr) {
    limits.spend(origin, Allowance::wrong_code, lobby_.now);
    return make_error(v1::ERROR_CODE_NOT_FOUND,
                      "no challenge has that code: it is mistyped, cancelled, used or expired");
  }
  if (challenge->host.id == player.id()) {
    return make_error(v1::ERROR_CODE_OWN_CHALLENGE, "that is your own code: give it to a friend");
  }
  return challenge;
}

void ChallengeOrganiser::invite(PlayerId player, Challenge& challenge) {
  end_invitation(player);
  challenge.invited.insert(player);
  hosts_by_invited_[player] = challenge.host.id;
  lobby_.players.status_changed(player);
}

void ChallengeOrganiser::end_invitation(PlayerId player) {
  const auto ended = hosts_by_invited_.extract(player);
  if (!ended) return;
  Challenge& challenge = *open_.of(ended.mapped());
  challenge.invited.erase(player);
  if (std::erase(challenge.joiners, player) > 0) lobby_.players.status_changed(challenge.host.id);
  lobby_.players.status_changed(player);
}

bool ChallengeOrganiser::open_if_ready(PlayerId host, const Ticket& ticket) {
  const Challenge* challenge = open_.of(host);
  if (challenge == nullptr || !lobby_.is_free(host) || resting_hosts_.has(host)) return false;
  const auto first =
      std::ranges::find_if(challenge->joiners, [&](PlayerId id) { return lobby_.is_free(id); });
  if (first == challenge->joiners.end()) return false;

  const Entrant joiner = entrant_of(lobby_.players.find(*first)->account, v1::ACTIVITY_INVITATION);
  Plan plan = challenge->match.plan_for(lobby_.toss(challenge->host, joiner));
  plan.terms.mutable_code()->set_text(challenge->code);
  plan.terms.mutable_code()->set_last_revocation(challenge->last_revocation);
  end_invitation(joiner.id);
  open_.close(host, ticket);  // Stored first, so that no code is used twice.
  opener_.open(std::move(plan), ticket);
  return true;
}

void ChallengeOrganiser::reopen(const Report& report) {
  const Plan& plan = report.plan;
  const Seat seat = plan.seats.first.came_by == v1::ACTIVITY_CHALLENGE ? Seat::first : Seat::second;
  const PlayerId host = plan.seats[seat].id;
  const auto& withdrew = report.result.no_start().withdrew();
  if (std::count(withdrew.begin(), withdrew.end(), wire::to_wire(seat)) > 0) return;

  const OnlinePlayer* online = lobby_.players.find(host);
  const std::int64_t last_revocation =
      online != nullptr ? online->account.last_revocation : plan.terms.code().last_revocation();
  const auto asked =
      MatchRequest::checked(wire::to_wire(plan.rules), plan.first_to(), lobby_.context.settings);
  if (!asked || open_.size() >= OpenChallenges::max_open ||
      !open_.add({plan.terms.code().text(), plan.seats[seat], last_revocation, *asked})) {
    return;
  }
  open_.store(host, nullptr);
  const OnlinePlayer* guest = lobby_.players.find(plan.seats[other(seat)].id);
  if (guest != nullptr && guest->has_status && withdrew.empty())
    invite(guest->id(), *open_.of(host));
  if (online == nullptr) open_.host_left(host, report.connections[seat].origin, lobby_.now);
}

void ChallengeOrganiser::on_closed(const Challenge& challenge) {
  resting_hosts_.clear(challenge.host.id);
  const Announcement gone =
      say::error(v1::ERROR_CODE_NOT_FOUND,
                 "the challenge is no longer open: it is cancelled, used or expired");
  for (const PlayerId id : challenge.invited) {
    hosts_by_invited_.erase(id);
    lobby_.players.tell(id, gone);
    lobby_.players.status_changed(id);
  }
}

const Challenge* ChallengeOrganiser::invitation_of(PlayerId player) const {
  const auto found = hosts_by_invited_.find(player);
  return found == hosts_by_invited_.end() ? nullptr : open_.of(found->second);
}

}  // namespace tilebout::server
