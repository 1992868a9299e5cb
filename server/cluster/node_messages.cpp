#include "server/cluster/node_messages.hpp"

#include "proto/convert.hpp"

namespace tilebout::server::cluster {
namespace {

pb::Rating to_message(const Rating& rating, v1::Mode mode) {
  pb::Rating to;
  to.set_mode(mode);
  to.set_value(rating.skill.value);
  to.set_deviation(rating.skill.deviation);
  to.set_volatility(rating.skill.volatility);
  to.set_matches(rating.matches);
  to.set_rated_at_ms(rating.rated_at.time_since_epoch().count());
  return to;
}

Rating rating_in(const pb::Rating& from) {
  return {{from.value(), from.deviation(), from.volatility()},
          from.matches(),
          WallTime{WallTime::duration{from.rated_at_ms()}}};
}

}  // namespace

pb::Arrival arrival_of(const to_lobby::Arrival& local) {
  const Account& account = local.account;
  const Origin& origin = local.session->origin();
  pb::Arrival arrival;
  arrival.set_player(static_cast<std::int64_t>(account.id));
  arrival.set_name(account.name);
  arrival.set_bot(account.bot);
  arrival.set_refuses_challenges(account.refuses_challenges);
  arrival.set_last_revocation(account.last_revocation);
  for (const auto& [mode, rating] : account.ratings) {
    *arrival.add_ratings() = to_message(rating, wire::to_wire(mode));
  }
  arrival.set_address(origin.address);
  arrival.set_trusted(origin.trusted);
  arrival.set_wants_status(local.wants_status);
  arrival.set_rules_version(local.rules_version);
  if (account.acts_for) arrival.set_acts_for(static_cast<std::int64_t>(*account.acts_for));
  return arrival;
}

Account account_in(const pb::Arrival& arrival) {
  Account account{.id = PlayerId{arrival.player()},
                  .name = arrival.name(),
                  .bot = arrival.bot(),
                  .refuses_challenges = arrival.refuses_challenges(),
                  .last_revocation = arrival.last_revocation()};
  if (arrival.acts_for() != 0) account.acts_for = PlayerId{arrival.acts_for()};
  for (const pb::Rating& rating : arrival.ratings()) {
    if (const auto mode = wire::mode_from(rating.mode()))
      account.ratings[*mode] = rating_in(rating);
  }
  return account;
}

pb::Admission admission_to(std::optional<Seat> seat) {
  pb::Admission admission;
  if (seat) admission.set_seat(wire::to_wire(*seat));
  return admission;
}

std::optional<Seat> seat_in(const pb::Admission& admission) {
  return admission.has_seat() ? wire::seat_from(admission.seat()) : std::nullopt;
}

pb::Ending ending_of(const to_lobby::MatchOver& over) {
  pb::Ending ending;
  *ending.mutable_result() = over.settlement.result;
  *ending.mutable_last_view() = over.last_view;
  for (const Seat seat : both_seats) {
    pb::Ending::Seat& to = *ending.add_seats();
    if (const auto& rating = over.settlement.ratings[seat]) {
      *to.mutable_rating() = to_message(*rating, over.last_view.match().rules().mode());
    }
    to.set_dodged(over.dodged[seat]);
  }
  return ending;
}

to_lobby::MatchOver match_over_in(const NodeMessage& message) {
  const pb::Ending& ending = message.over();
  to_lobby::MatchOver over{.match_id = message.match_id(), .settlement = {ending.result()}};
  for (const Seat seat : both_seats) {
    if (index_of(seat) >= ending.seats_size()) break;
    const pb::Ending::Seat& from = ending.seats(index_of(seat));
    if (from.has_rating()) over.settlement.ratings[seat] = rating_in(from.rating());
    over.dodged[seat] = from.dodged();
  }
  return over;
}

}  // namespace tilebout::server::cluster
