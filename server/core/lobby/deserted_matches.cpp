#include "server/core/lobby/deserted_matches.hpp"

#include "server/core/lobby/lobby_context.hpp"

namespace tilebout::server {

DesertedMatches::DesertedMatches(LobbyContext& lobby) : lobby_(lobby) {}

void DesertedMatches::note_departure(PlayerId player, const Origin& origin, const Plan& plan) {
  if (plan.rated) return;  // Or leaving would be a way out of a loss.
  (plan.house_level > 0 ? from_the_house_ : from_people_).add(player, origin, lobby_.now);
}

void DesertedMatches::forget(PlayerId player) {
  from_the_house_.remove(player);
  from_people_.remove(player);
}

Absentees DesertedMatches::new_list() {
  return {lobby_.context, [this](PlayerId absentee) { return is_deserted(absentee); },
          [this](PlayerId absentee) {
            lobby_.matches.call_off(lobby_.matches.of(absentee)->id,
                                    "nobody is in it, and room is needed");
          }};
}

bool DesertedMatches::is_deserted(PlayerId absentee) const {
  const LiveMatch& match = *lobby_.matches.of(absentee);
  const auto is_here = [&](Seat seat) { return lobby_.players.find(match.plan.seats[seat].id); };
  return match.room && !match.called_off && std::ranges::none_of(both_seats, is_here);
}

}  // namespace tilebout::server
