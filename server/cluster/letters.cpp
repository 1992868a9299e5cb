#include "server/cluster/letters.hpp"

#include "proto/convert.hpp"

namespace tilebout::server::cluster {
namespace {

post::Rating posted(const Rating& rating, v1::Mode mode) {
  post::Rating to;
  to.set_mode(mode);
  to.set_value(rating.skill.value);
  to.set_deviation(rating.skill.deviation);
  to.set_volatility(rating.skill.volatility);
  to.set_matches(rating.matches);
  to.set_rated_at_ms(rating.rated_at.time_since_epoch().count());
  return to;
}

Rating rating_in(const post::Rating& from) {
  return {{from.value(), from.deviation(), from.volatility()},
          from.matches(),
          WallTime{WallTime::duration{from.rated_at_ms()}}};
}

}  // namespace

post::Arrival arrival_of(const Account& account, const Origin& origin) {
  post::Arrival arrival;
  arrival.set_player(static_cast<std::int64_t>(account.id));
  arrival.set_name(account.name);
  arrival.set_bot(account.bot);
  arrival.set_last_revocation(account.last_revocation);
  for (const auto& [mode, rating] : account.ratings) {
    *arrival.add_ratings() = posted(rating, wire::to_wire(mode));
  }
  arrival.set_address(origin.address);
  arrival.set_trusted(origin.trusted);
  return arrival;
}

Account account_in(const post::Arrival& arrival) {
  Account account{.id = PlayerId{arrival.player()},
                  .name = arrival.name(),
                  .bot = arrival.bot(),
                  .last_revocation = arrival.last_revocation()};
  for (const post::Rating& rating : arrival.ratings()) {
    if (const auto mode = wire::mode_from(rating.mode()))
      account.ratings[*mode] = rating_in(rating);
  }
  return account;
}

post::Admission admission_to(std::optional<Seat> seat) {
  post::Admission admission;
  if (seat) admission.set_seat(wire::to_wire(*seat));
  return admission;
}

std::optional<Seat> seat_in(const post::Admission& admission) {
  return admission.has_seat() ? wire::seat_from(admission.seat()) : std::nullopt;
}

post::Ending ending_of(const to_lobby::MatchOver& over) {
  post::Ending ending;
  *ending.mutable_result() = over.settlement.result;
  *ending.mutable_last_view() = over.last_view;
  for (const Seat seat : both_seats) {
    post::Ending::Seat& to = *ending.add_seats();
    if (const auto& rating = over.settlement.ratings[seat]) {
      *to.mutable_rating() = posted(*rating, over.last_view.match().rules().mode());
    }
    to.set_dodged(over.dodged[seat]);
  }
  return ending;
}

to_lobby::MatchOver match_over_in(const Letter& letter) {
  const post::Ending& ending = letter.over();
  to_lobby::MatchOver over{.match_id = letter.match_id(), .settlement = {ending.result()}};
  for (const Seat seat : both_seats) {
    if (index_of(seat) >= ending.seats_size()) break;
    const post::Ending::Seat& from = ending.seats(index_of(seat));
    if (from.has_rating()) over.settlement.ratings[seat] = rating_in(from.rating());
    over.dodged[seat] = from.dodged();
  }
  return over;
}

}  // namespace tilebout::server::cluster
