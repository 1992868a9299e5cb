#include "server/core/organisers/rematch.hpp"

#include "server/core/organisers/match_request.hpp"

namespace tilebout::server {
namespace {

// An aborted match earns nothing. Clients with no status may still try an unrated one again, as
// they could in release 1; one with a status has the reopened code instead.
bool earns_a_rematch(const Report& report) {
  if (!report.opened || report.plan.tournament) return false;
  if (!report.aborted() || report.plan.house_level > 0) return true;
  const auto& [first, second] = report.connections;
  return !report.plan.rated && !first.has_status && !second.has_status;
}

}  // namespace

RequestError RematchOrganiser::serve(const Request& request) {
  const PlayerId id = request.player.id();
  const Side* side = find(id);
  if (side == nullptr) {
    return make_error(
        v1::ERROR_CODE_NOT_FOUND,
        "your opponent has left or declined, or you have no finished match to play again");
  }
  const PlayerId opponent = side->opponent().id;
  if (auto refusal = lobby_.matches.refusal_to_open(opponent == PlayerId::house)) return refusal;

  const bool offered_already = side->offered();
  lobby_.replace_waits(id, request.ticket);
  side->offered() = true;
  if (open_if_agreed(id, request.ticket)) return std::nullopt;
  request.player.session->tell(say::waiting());
  if (!offered_already) lobby_.players.tell(opponent, say::rematch_offered());
  lobby_.players.status_changed(id);
  lobby_.players.status_changed(opponent);
  return std::nullopt;
}

void RematchOrganiser::cancel(const Cancellation& cancellation) {
  if (cancellation.activity == v1::ACTIVITY_REMATCH_OFFER) withdraw_offer(cancellation.player);
  if (cancellation.activity == v1::ACTIVITY_REMATCH) end_chance(cancellation.player);
}

// A client with no status cannot learn of an offer that an earlier connection made.
void RematchOrganiser::on_arrival(const OnlinePlayer& player) {
  absences_.clear(player.id());
  if (!player.has_status) withdraw_offer(player.id());
}

// Nor can it say that it is leaving for good, so its opponent is not kept waiting.
void RematchOrganiser::on_departure(const OnlinePlayer& player) {
  if (!player.has_status) return end_chance(player.id());
  if (find(player.id()) == nullptr) return;
  absences_.set(player.id(), lobby_.now + lobby_.context.settings.return_timeout);
}

void RematchOrganiser::on_availability(PlayerId player) {
  const Side* side = find(player);
  if (side == nullptr) return;
  lobby_.players.status_changed(side->opponent().id);
  open_if_agreed(player, nullptr);
}

void RematchOrganiser::on_planned(const Plan& plan) {
  for (const Seat seat : both_seats) end_chance(plan.seats[seat].id);
}

void RematchOrganiser::on_report(const Report& report) {
  if (!earns_a_rematch(report)) return;
  const Plan& plan = report.plan;
  const auto can_agree = [&](Seat seat) {
    const PlayerId id = plan.seats[seat].id;
    const bool can_return =
        lobby_.players.find(id) != nullptr || report.connections[seat].has_status;
    return id == PlayerId::house || (can_return && !find(id) && !lobby_.matches.of(id));
  };
  if (!std::ranges::all_of(both_seats, can_agree)) return;

  const auto chance = std::make_shared<Chance>(
      Chance{report.match_id, plan, !report.aborted() || plan.house_level > 0});
  for (const Seat seat : both_seats) {
    const PlayerId id = plan.seats[seat].id;
    chance->offered[seat] = id == PlayerId::house;
    if (id == PlayerId::house) continue;
    chances_[id] = {chance, seat};
    if (lobby_.players.find(id) == nullptr) {
      absences_.set(id, lobby_.now + lobby_.context.settings.return_timeout);
    }
  }
}

void RematchOrganiser::wake() {
  while (const auto absentee = absences_.take_due(lobby_.now)) end_chance(*absentee);
}

void RematchOrganiser::describe(PlayerId player, v1::Status& status) const {
  const Side* side = find(player);
  if (side == nullptr || lobby_.is_engaged(player)) return;
  const Entrant& opponent = side->opponent();
  v1::Status::Rematch& rematch = *status.mutable_rematch();
  rematch.set_match_id(side->chance->match_id);
  rematch.set_seat(index_of(side->seat));
  *rematch.mutable_opponent() = opponent.shown;
  rematch.set_opponent_is(lobby_.availability(opponent.id));
  rematch.set_first_to(side->chance->last.first_to());
  rematch.set_offered(side->offered());
  rematch.set_received(side->received() && opponent.id != PlayerId::house);
}

// The next lobby refuses it, which tells the player that the offer is gone.
void RematchOrganiser::list_standing(PlayerId player, std::vector<v1::ClientMessage>& list) const {
  const Side* side = find(player);
  if (side != nullptr && side->offered()) list.emplace_back().mutable_rematch();
}

const RematchOrganiser::Side* RematchOrganiser::find(PlayerId player) const {
  const auto found = chances_.find(player);
  return found == chances_.end() ? nullptr : &found->second;
}

void RematchOrganiser::withdraw_offer(PlayerId player) {
  const Side* side = find(player);
  if (side == nullptr || !std::exchange(side->offered(), false)) return;
  lobby_.players.status_changed(player);
  lobby_.players.status_changed(side->opponent().id);
}

bool RematchOrganiser::open_if_agreed(PlayerId player, const Ticket& ticket) {
  const Side& side = chances_.at(player);
  // The house has room now, and may not once its opponent has caught up.
  const bool can_start = side.opponent().id == PlayerId::house ||
                         (lobby_.is_free(player) && lobby_.is_free(side.opponent().id));
  if (!side.offered() || !side.received() || !can_start) return false;

  const Plan& last = side.chance->last;
  Plan plan = MatchRequest{last.rules, last.first_to()}.plan_for(last.seats);
  plan.rated = last.rated && last.house_level == 0;  // Only the queue picks a level for a rating.
  plan.house_level = last.house_level;
  if (side.chance->swaps_seats) std::swap(plan.seats.first, plan.seats.second);
  for (const Seat seat : both_seats) plan.seats[seat].came_by = v1::ACTIVITY_REMATCH_OFFER;
  opener_.open(std::move(plan), ticket);
  return true;
}

void RematchOrganiser::end_chance(PlayerId player) {
  const auto ended = chances_.extract(player);
  if (!ended) return;
  const Side& side = ended.mapped();
  const PlayerId opponent = side.opponent().id;
  chances_.erase(opponent);
  for (const PlayerId id : {player, opponent}) {
    absences_.clear(id);
    lobby_.players.status_changed(id);
  }
  if (side.received()) {
    lobby_.players.tell(opponent,
                        say::error(v1::ERROR_CODE_NOT_FOUND, "your opponent has left or declined"));
  }
}

}  // namespace tilebout::server
