#include "server/core/match/seats.hpp"

#include <algorithm>
#include <utility>

namespace tilebout::server {

Seats::Seats(Announcer& announcer, BySeat<bool> awaited)
    : announcer_(announcer), away_(awaited), awaited_(awaited) {}

void Seats::sit(Seat seat, const Viewer& viewer) {
  if (const auto earlier = std::exchange(viewers_[seat], viewer)) announcer_.dismiss(*earlier);
  someone_came_ = true;
  set_away(seat, false);
}

void Seats::vacate(Seat seat) {
  viewers_[seat].reset();
  set_away(seat, true);
}

void Seats::note_absent(Seat seat) {
  if (!viewers_[seat]) set_away(seat, true);
}

void Seats::await(Seat seat) {
  awaited_[seat] = true;
  someone_came_ = viewers_[other(seat)].has_value();
}

void Seats::stop_awaiting() { awaited_ = {}; }

void Seats::tell(Seat seat, v1::ServerMessage message) const {
  if (const auto& viewer = viewers_[seat]) announcer_.to(*viewer, std::move(message));
}

void Seats::announce_name(Seat seat, const std::string& name) {
  if (!announcing_) return;
  v1::ServerMessage message = say::presence(seat, !away_[seat]);
  message.mutable_presence()->set_name(name);
  announcer_.to_all(std::move(message));
}

void Seats::tell_who_is_away(const Viewer& viewer) const {
  for (const Seat seat : both_seats) {
    if (away_[seat]) announcer_.to(viewer, say::presence(seat, false));
  }
}

std::optional<Seat> Seats::seat_of(const Viewer& viewer) const {
  for (const Seat seat : both_seats) {
    if (viewers_[seat] == viewer) return seat;
  }
  return std::nullopt;
}

bool Seats::someone_is_missed() const {
  return std::ranges::any_of(both_seats, [&](Seat seat) { return awaited_[seat] && away_[seat]; });
}

void Seats::set_away(Seat seat, bool away) {
  if (std::exchange(away_[seat], away) != away && announcing_) announcer_.presence(seat, !away);
}

}  // namespace tilebout::server
