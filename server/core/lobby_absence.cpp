// The part of Lobby that bounds what players leave behind. A code or an unrated match outlives its
// connection, but gives way as soon as its address or the server needs the room.

#include <spdlog/spdlog.h>

#include "server/core/lobby.hpp"

namespace tilebout::server {

// The member may be gone afterwards.
void Lobby::note_absent(const Member& member) {
  Absentees* absentees = &absent_hosts_;
  if (const auto* playing = member.as<doing::Playing>()) {
    const Pairing& pairing = matches_.at(playing->match_id).pairing;
    if (pairing.rated) return;  // Or leaving would be a way out of a loss.
    absentees = pairing.house_level > 0 ? &absent_from_the_house_ : &absent_from_people_;
  }
  const Origin origin = member.origin;
  absentees->add(member.account.id, origin.address, now_);
  if (context_.limits.exempt(origin)) return;

  const auto limit = static_cast<std::size_t>(context_.settings.max_per_address);
  while (absentees->count_at(origin.address) > limit) {
    const auto first =
        absentees->first_at(origin.address, [this](PlayerId one) { return can_give_way(one); });
    if (!first) return;
    context_.metrics.limit_hit(Limit::places_per_address);
    give_way(*first);
  }
}

void Lobby::note_not_absent(PlayerId player) {
  for (Absentees* absentees : {&absent_hosts_, &absent_from_the_house_, &absent_from_people_}) {
    absentees->remove(player);
  }
}

// Not while a friend is waiting on the code, or the opponent is there.
bool Lobby::can_give_way(PlayerId absentee) {
  const Member& member = members_.at(absentee);
  if (const auto* hosting = member.as<doing::Hosting>()) {
    return challenges_.find(hosting->code)->joiners.empty();
  }
  const auto& [id, seat] = *member.as<doing::Playing>();
  const LiveMatch& match = matches_.at(id);
  const Member* opponent = player_in(id, match.pairing.players[other(seat)]);
  return match.room && !match.called_off && (opponent == nullptr || !opponent->session);
}

void Lobby::give_way(PlayerId absentee) {
  Member& member = members_.at(absentee);
  const auto* playing = member.as<doing::Playing>();
  if (playing == nullptr) return set_free(member);

  spdlog::info("match {} is called off: nobody is in it, and room is needed", playing->match_id);
  LiveMatch& match = matches_.at(playing->match_id);
  match.called_off = true;
  match.room->post(to_room::CallOff{});
  if (match.pairing.house_level > 0) --house_matches_;
  for (const Seat seat : both_seats) note_not_absent(match.pairing.players[seat]);
}

bool Lobby::make_room(const Absentees& absentees) {
  const auto first = absentees.first_anywhere([this](PlayerId one) { return can_give_way(one); });
  if (first) give_way(*first);
  return first.has_value();
}

}  // namespace tilebout::server
