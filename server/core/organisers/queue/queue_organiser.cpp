#include "server/core/organisers/queue/queue_organiser.hpp"

#include "proto/convert.hpp"
#include "server/core/organisers/match_request.hpp"

namespace tilebout::server {

// Two players who were stood up one after the other are both free again within the ready timeout.
QueueOrganiser::QueueOrganiser(LobbyContext& lobby)
    : lobby_(lobby), matchmaker_(lobby.context.settings.ready_timeout + std::chrono::seconds{2}) {}

RequestError QueueOrganiser::serve(const Request& request) {
  const PlayerId id = request.player.id();
  const v1::Seek& seek = request.message.seek();
  if (seek.first_to() > 0) {
    return make_error(v1::ERROR_CODE_BAD_RULES,
                      "the queue has no series: first_to needs a challenge or a house bot");
  }
  const auto asked = MatchRequest::checked(seek.rules(), 0, lobby_.context.settings);
  if (!asked) return asked.error();
  if (const Duration wait = dodges_.wait_left(id, lobby_.now); wait > Duration{}) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(wait).count();
    return make_error(v1::ERROR_CODE_RATE_LIMITED,
                      "you left an opponent waiting before the start; you may seek again in " +
                          std::to_string(seconds) + " s",
                      wait);
  }
  if (auto refusal = lobby_.matches.refusal_to_open(false)) return refusal;

  lobby_.replace_waits(id, request.ticket);
  request.player.session->tell(say::waiting());
  seeks_[id] = {asked->rules};
  lobby_.players.status_changed(id);
  on_availability(id);
  return std::nullopt;
}

void QueueOrganiser::cancel(const Cancellation& cancellation) {
  if (cancellation.activity == v1::ACTIVITY_SEEK) end_seek(cancellation.player);
}

void QueueOrganiser::on_departure(const OnlinePlayer& player) {
  end_seek(player.id());
  attendance_.erase(player.id());
}

void QueueOrganiser::on_availability(PlayerId player) {
  const auto seek = seeks_.find(player);
  if (seek == seeks_.end() || !lobby_.is_free(player)) return;
  if (std::exchange(seek->second.queued, true)) return;
  matchmaker_.add(seeker_for(*lobby_.players.find(player), seek->second.rules), lobby_.now);
}

void QueueOrganiser::on_planned(const Plan& plan) {
  for (const Seat seat : both_seats) {
    const auto last = attendance_.find(plan.seats[seat].id);
    if (last != attendance_.end()) last->second.stood_up = false;
  }
}

void QueueOrganiser::on_report(const Report& report) {
  const Plan& plan = report.plan;
  if (!report.opened || plan.house_level > 0 || plan.terms.no_show_forfeits()) return;
  for (const Seat seat : both_seats) {
    const PlayerId id = plan.seats[seat].id;
    const bool showed_up = !report.dodged[seat];
    if (lobby_.players.find(id) != nullptr) {
      attendance_[id] = {showed_up, showed_up && report.dodged[other(seat)]};
    }
    if (showed_up) continue;
    dodges_.note(id, lobby_.now);
    const std::string group = group_of(id, report.connections[seat].origin);
    if (!group.empty()) matchmaker_.note_dodge(group, lobby_.now);
  }
}

void QueueOrganiser::wake() {
  const auto entrant = [&](PlayerId id) {
    return entrant_of(lobby_.players.find(id)->account, v1::ACTIVITY_SEEK);
  };
  while (const auto pair = matchmaker_.take(lobby_.now)) {
    const bool rated = is_standard(pair->rules) && is_named(pair->first) && is_named(pair->second);
    lobby_.matches.open(
        {lobby_.toss(entrant(pair->first), entrant(pair->second)), pair->rules, rated}, nullptr);
  }
}

void QueueOrganiser::describe(PlayerId player, v1::Status& status) const {
  const auto seek = seeks_.find(player);
  if (seek == seeks_.end()) return;
  *status.mutable_seek()->mutable_rules() = wire::to_wire(seek->second.rules);
}

void QueueOrganiser::list_standing(PlayerId player, std::vector<v1::ClientMessage>& list) const {
  const auto seek = seeks_.find(player);
  if (seek == seeks_.end()) return;
  *list.emplace_back().mutable_seek()->mutable_rules() = wire::to_wire(seek->second.rules);
}

void QueueOrganiser::count(Census& census) const { census.seekers += seeks_.size(); }

void QueueOrganiser::end_seek(PlayerId player) {
  if (seeks_.erase(player) == 0) return;
  matchmaker_.remove(player, lobby_.now);
  lobby_.players.status_changed(player);
}

Seeker QueueOrganiser::seeker_for(const OnlinePlayer& player, const Rules& rules) const {
  const Account& account = player.account;
  Seeker seeker{account.id, rules, account.bot};
  if (const auto rating = account.ratings.find(rules.mode); rating != account.ratings.end()) {
    seeker.skill = rating->second.skill_at(lobby_.context.runtime.wall_time());
  }
  const auto found = attendance_.find(account.id);
  const Attendance last = found == attendance_.end() ? Attendance{} : found->second;
  seeker.stood_up = last.stood_up;
  seeker.dodged_at = dodges_.last_of(account.id);
  if (!last.showed_up && account.ratings.empty()) {
    seeker.group = group_of(account.id, player.session->origin());
  }
  return seeker;
}

// For Probation. Empty if the address is not known, or has no limits.
std::string QueueOrganiser::group_of(PlayerId player, const Origin& origin) const {
  if (origin.address.empty() || lobby_.context.limits.exempt(origin)) return {};
  return (is_guest(player) ? "guests at " : "names at ") + origin.address;
}

}  // namespace tilebout::server
