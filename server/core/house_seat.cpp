#include "server/core/house_seat.hpp"

#include <algorithm>
#include <array>

namespace tilebout::server {
namespace {

constexpr std::array<MatchTime, bots::all_strategies.size()> human_pause_by_level{
    MatchTime{1000}, MatchTime{750}, MatchTime{550}, MatchTime{420}, MatchTime{330}};

// Like a person, the house hurries when it is short of time.
constexpr int pauses_in_time_left = 10;

}  // namespace

std::optional<MatchTime> HouseSeat::wakes_at(const Position& position) const {
  const auto deadline = position.move_deadline(seat);
  if (!deadline) return std::nullopt;
  const MatchTime since = position.waiting_since(seat);
  return since + std::min(pause, (*deadline - since) / pauses_in_time_left);
}

std::optional<HouseSeat> house_seat_of(const StoredMatch& match) {
  const std::uint32_t level = match.opening.house_level();
  const auto strategy = bots::house_strategy(level);
  if (!strategy) return std::nullopt;

  const v1::MatchInfo& info = match.opening.info();
  const Seat seat = match.player(Seat::first) == PlayerId::house ? Seat::first : Seat::second;
  const bool like_a_person =
      !info.players(index_of(other(seat))).bot() && info.rules().move_interval_ms() > 0;
  return HouseSeat{seat, *strategy,
                   like_a_person ? human_pause_by_level.at(level - 1) : MatchTime{}};
}

}  // namespace tilebout::server
