#include "server/core/lobby/plan.hpp"

#include "engine/chance.hpp"
#include "proto/convert.hpp"

namespace tilebout::server {

Entrant entrant_of(const Account& account, v1::Activity came_by) {
  return {account.id, describe(account), came_by};
}

std::optional<Seat> Plan::seat_of(PlayerId player) const {
  for (const Seat seat : both_seats) {
    if (seats[seat].id == player) return seat;
  }
  return std::nullopt;
}

bool Plan::is_meanwhile() const {
  return house_level > 0 && !series && seats.first.came_by == v1::ACTIVITY_UNSPECIFIED &&
         seats.second.came_by == v1::ACTIVITY_UNSPECIFIED;
}

stored::Opening opening_of(const Plan& plan, const std::string& id, std::string seed) {
  stored::Opening opening;
  v1::MatchInfo& info = *opening.mutable_info();
  info.set_id(id);
  *info.mutable_rules() = wire::to_wire(plan.rules);
  info.set_rated(plan.rated);
  info.set_seed_commitment(sha256(seed));
  info.set_rules_version(plan.rules.version);
  if (plan.series) *info.mutable_series() = *plan.series;
  if (plan.tournament) *info.mutable_tournament() = *plan.tournament;
  opening.set_seed(std::move(seed));
  opening.set_house_level(plan.house_level);
  stored::Terms& terms = *opening.mutable_terms() = plan.terms;
  terms.clear_came_by();
  for (const Seat seat : both_seats) {
    opening.add_players(static_cast<std::int64_t>(plan.seats[seat].id));
    *info.add_players() = plan.seats[seat].shown;
    terms.add_came_by(plan.seats[seat].came_by);
  }
  return opening;
}

Plan plan_in(const stored::Opening& opening) {
  const v1::MatchInfo& info = opening.info();
  Plan plan{.rules = *wire::rules_of(info),
            .rated = info.rated(),
            .house_level = opening.house_level(),
            .terms = opening.terms()};
  if (info.has_series()) plan.series = info.series();
  if (info.has_tournament()) plan.tournament = info.tournament();
  for (const Seat seat : both_seats) {
    const int i = index_of(seat);
    Entrant& entrant = plan.seats[seat] = {PlayerId{opening.players(i)}, info.players(i)};
    entrant.shown.clear_rating();
    if (i < plan.terms.came_by_size()) entrant.came_by = plan.terms.came_by(i);
  }
  return plan;
}

}  // namespace tilebout::server
