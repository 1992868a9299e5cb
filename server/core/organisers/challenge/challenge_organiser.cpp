#include "server/core/organisers/challenge/challenge_organiser.hpp"

#include <algorithm>

#include "proto/convert.hpp"
#include "proto/text.hpp"
#include "server/core/base/codes.hpp"
#include "server/core/organisers/challenge/challenge_status.hpp"

namespace tilebout::server {
namespace {

std::optional<Challenge> challenge_in(const StoredChallenge& row, const Settings& settings) {
  const stored::ChallengeDetails details =
      row.details.code() == row.code ? row.details : stored::ChallengeDetails{};
  const auto match = MatchRequest::checked(row.rules, details.first_to(), settings);
  if (!match || row.host == PlayerId::house || !codes::is_code(row.code)) return std::nullopt;
  Challenge challenge{
      row.code, {row.host, details.host(), v1::ACTIVITY_CHALLENGE}, row.last_revocation, *match};
  if (details.has_opponent()) {
    challenge.opponent = {PlayerId{details.opponent_id()}, details.opponent()};
  }
  return challenge;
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
  const v1::ClientMessage& message = request.message;
  if (message.has_decline()) {
    const Challenge* challenge = open_.with_code(codes::tidy(message.decline().code()));
    if (challenge != nullptr && challenge->is_for(request.player.account.principal())) {
      decline(challenge->host.id, request.ticket);
    }
    return std::nullopt;
  }
  if (!message.has_challenge()) return look_or_join(request);
  if (!message.challenge().has_opponent()) return host(request, nullptr);
  look_up_opponent(request);
  return std::nullopt;
}

void ChallengeOrganiser::cancel(const Cancellation& cancellation) {
  const PlayerId id = cancellation.player;
  if (cancellation.replaced || cancellation.activity == v1::ACTIVITY_CHALLENGE) {
    named_.forget_decline(id);
  }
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
  tell_challengers_of(player.account.principal());
  Challenge* own = open_.of(id);
  if (own == nullptr) return;
  own->host.shown = server::describe(player.account);
  own->last_revocation = player.account.last_revocation;
  own->origin = player.session->origin();
  open_.host_returned(id);
  if (player.has_status) return;
  // A client with no status does one thing at a time, and is told of its code by a Waiting.
  if (!lobby_.is_free(id) || own->opponent) return open_.close(id, nullptr);
  if (own->joiners.empty() || lobby_.halted) player.session->tell(say::waiting(own->code));
}

void ChallengeOrganiser::on_departure(const OnlinePlayer& player) {
  const PlayerId id = player.id();
  end_invitation(id);
  tell_challengers_of(player.account.principal());
  if (open_.of(id) != nullptr) open_.host_left(id, player.session->origin(), lobby_.now);
}

void ChallengeOrganiser::on_revocation(const Revocation& revocation) {
  const Challenge* own = open_.of(revocation.player);
  if (own != nullptr && revocation.number > own->last_revocation) {
    open_.close(revocation.player, nullptr);
  }
  if (revocation.player_is == Revocation::Now::welcome) return;
  for (const PlayerId host : open_.challengers_of(revocation.player)) open_.close(host, nullptr);
}

void ChallengeOrganiser::on_availability(PlayerId player) {
  tell_challengers_of(player);
  for (const PlayerId host : open_.challengers_of(player)) {
    const OnlinePlayer* online = lobby_.players.find_with_status(player);
    if (online != nullptr && online->account.refuses_challenges) decline(host, nullptr);
  }
  if (const Challenge* own = open_.of(player)) {
    if (own->opponent) lobby_.players.status_changed(own->opponent->id);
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
  named_.wake();
  while (const auto host = resting_hosts_.take_due(lobby_.now)) open_if_ready(*host, nullptr);
}

void ChallengeOrganiser::describe(PlayerId player, v1::Status& status) const {
  if (const Challenge* own = open_.of(player)) {
    *status.mutable_challenge() = shown_to_host(*own, lobby_);
  }
  if (const Challenge* challenge = invitation_of(player)) {
    *status.mutable_invitation() = shown_to(player, *challenge, lobby_);
  }
  const OnlinePlayer* online = lobby_.players.find(player);
  const PlayerId principal = online != nullptr ? online->account.principal() : player;
  for (const PlayerId host : open_.challengers_of(principal)) {
    *status.add_challenges_received() = shown_to(principal, *open_.of(host), lobby_);
  }
  named_.describe_decline(player, status);
}

void ChallengeOrganiser::list_standing(PlayerId player,
                                       std::vector<v1::ClientMessage>& list) const {
  const Challenge* challenge = invitation_of(player);
  if (challenge == nullptr) return;
  v1::ClientMessage& request = list.emplace_back();
  challenge->is_accepted_by(player) ? request.mutable_join()->set_code(challenge->code)
                                    : request.mutable_look()->set_code(challenge->code);
}

void ChallengeOrganiser::count(Census& census) const {
  census.challenges += open_.size();
  census.other += hosts_by_invited_.size();
}

RequestError ChallengeOrganiser::host(const Request& request, const Account* opponent) {
  const OnlinePlayer& player = request.player;
  const v1::Challenge& asked = request.message.challenge();
  const auto match =
      MatchRequest::checked(asked.rules(), asked.first_to(), lobby_.context.settings);
  if (!match) return match.error();
  if (auto refusal = lobby_.matches.refusal_to_open(false)) return refusal;
  const Challenge* own = open_.of(player.id());
  const bool stands = own != nullptr && player.has_status && own->match == *match &&
                      (opponent != nullptr ? own->is_for(opponent->id) : !own->opponent);
  if (opponent != nullptr && !stands) {
    if (auto refusal = named_.refusal(player, *opponent)) return refusal;
  }
  if (own == nullptr && !open_.make_room()) {
    return unavailable("the server has too many open challenges");
  }

  if (!player.has_status) lobby_.replace_waits(player.id(), request.ticket);
  if (!stands) {
    open_.close(player.id(), request.ticket);
    Challenge challenge{open_.unused_code(), entrant_of(player.account, v1::ACTIVITY_CHALLENGE),
                        player.account.last_revocation, *match};
    if (opponent != nullptr) challenge.opponent = entrant_of(*opponent, v1::ACTIVITY_INVITATION);
    challenge.origin = player.session->origin();
    named_.note_sent(challenge);
    open_.add(std::move(challenge));
  }
  named_.forget_decline(player.id());
  open_.store(player.id(), request.ticket);
  player.session->tell(say::waiting(open_.of(player.id())->code));
  return std::nullopt;
}

void ChallengeOrganiser::look_up_opponent(const Request& request) {
  const auto go_on = [this](const Request& same, const auto& found) -> RequestError {
    if (!found) return storage_down();
    if (auto refusal = lobby_.refusal_to_wait(same.player)) return refusal;
    if (*found && !(*found)->banned) return host(same, &**found);
    return make_error(v1::ERROR_CODE_NOT_FOUND,
                      "there is no player named \"" +
                          wire::printable(same.message.challenge().opponent(), 40) + "\"");
  };
  lobby_.context.storage.read(
      Requester::for_list(request.player.session->origin().address, request.player.connection),
      [name = std::string{wire::trimmed(request.message.challenge().opponent())}](
          StoreReader& reader) { return reader.account_named(name); },
      lobby_.resume_request(request, go_on));
}

// The opponent is not told that what they have declined is no longer open.
void ChallengeOrganiser::decline(PlayerId host, const Ticket& ticket) {
  const Challenge* challenge = open_.of(host);
  const PlayerId opponent = challenge->opponent.value().id;
  if (invitation_of(opponent) == challenge) end_invitation(opponent);
  named_.decline(host, ticket);
}

RequestError ChallengeOrganiser::look_or_join(const Request& request) {
  const v1::ClientMessage& message = request.message;
  const PlayerId id = request.player.id();
  const auto found =
      find(request.player, message.has_join() ? message.join().code() : message.look().code());
  if (!found) return found.error();
  Challenge& challenge = **found;
  const bool is_new = !challenge.invited.contains(id);
  const bool accepts = message.has_join() && !challenge.is_accepted_by(id);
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
  Challenge* challenge = open_.with_code(codes::tidy(typed));
  if (challenge != nullptr && challenge->is_for(player.id())) return challenge;
  AddressLimits& limits = lobby_.context.limits;
  const Origin& origin = player.session->origin();
  if (const auto wait = limits.peek(origin, Allowance::wrong_code, lobby_.now); wait > Duration{}) {
    return make_error(v1::ERROR_CODE_RATE_LIMITED, "too many wrong codes from your address", wait);
  }
  if (challenge == nullptr) {
    limits.spend(origin, Allowance::wrong_code, lobby_.now);
    return make_error(v1::ERROR_CODE_NOT_FOUND,
                      "no challenge has that code: it is mistyped, cancelled, used or expired");
  }
  if (challenge->host.id == player.id()) {
    return make_error(v1::ERROR_CODE_OWN_CHALLENGE, "that is your own code: give it to a friend");
  }
  if (challenge->opponent) return not_allowed("that challenge is for another player");
  return challenge;
}

void ChallengeOrganiser::tell_challengers_of(PlayerId opponent) {
  for (const PlayerId host : open_.challengers_of(opponent)) lobby_.players.status_changed(host);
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
  plan.terms.mutable_code()->set_by_name(challenge->opponent.has_value());
  named_.note_accepted(*challenge);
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

  std::optional<Entrant> opponent;
  if (plan.terms.code().by_name()) {
    opponent = plan.seats[other(seat)];
    if (!withdrew.empty()) return named_.tell_of_decline(host, opponent->shown);
    if (open_.challengers_of(opponent->id).size() >= NamedChallenges::max_received) return;
  }

  const OnlinePlayer* online = lobby_.players.find(host);
  const std::int64_t last_revocation =
      online != nullptr ? online->account.last_revocation : plan.terms.code().last_revocation();
  const auto asked =
      MatchRequest::checked(wire::to_wire(plan.rules), plan.first_to(), lobby_.context.settings);
  if (!asked || open_.size() >= OpenChallenges::max_open ||
      !open_.add({plan.terms.code().text(), plan.seats[seat], last_revocation, *asked, opponent,
                  report.connections[seat].origin})) {
    return;
  }
  open_.store(host, nullptr);
  const OnlinePlayer* guest = lobby_.players.find(plan.seats[other(seat)].id);
  if (guest != nullptr && guest->has_status && withdrew.empty() && !opponent)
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
