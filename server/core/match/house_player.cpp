#include "server/core/match/house_player.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/bots/reloading.hpp"
#include "proto/convert.hpp"

namespace tilebout::server {
namespace {

constexpr std::array<MatchTime, bots::all_strategies.size()> human_pause_by_level{
    MatchTime{1000}, MatchTime{750}, MatchTime{550},
    MatchTime{420},  MatchTime{330}, MatchTime{280}};

// Like a person, the house hurries when it is short of time.
constexpr int pauses_in_time_left = 10;

}  // namespace

std::optional<HousePlayer> HousePlayer::of(const MatchRecord& record) {
  const StoredMatch& match = record.stored();
  const std::uint32_t level = match.opening.house_level();
  const auto strategy = bots::house_strategy(level);
  if (!strategy) return std::nullopt;

  const v1::MatchInfo& info = record.info();
  const Seat seat = match.player(Seat::first) == PlayerId::house ? Seat::first : Seat::second;
  const bool like_a_person =
      !info.players(index_of(other(seat))).bot() && info.rules().move_interval_ms() > 0;
  return HousePlayer{record, seat, *strategy,
                     like_a_person ? human_pause_by_level.at(level - 1) : MatchTime{}};
}

void HousePlayer::note_own_move() {
  const std::uint32_t id = record_.last_move_id(seat_);
  if (std::exchange(last_move_id_, id) != id) log_size_with_last_move_ = record_.log().size();
}

std::optional<MatchTime> HousePlayer::due(std::size_t stored_log_size) const {
  const Position& position = record_.position();
  const auto deadline = position.move_deadline(seat_);
  if (thinking_ || stored_log_size < log_size_with_last_move_ || !deadline) return std::nullopt;
  if (waits_to_reload_) return position.loaded_at[seat_];
  const MatchTime since = position.waiting_since(seat_);
  if (is_locked(position.board_of(other(seat_)))) return since;  // Its opponent can only wait.
  return since + std::min(pause_, (*deadline - since) / pauses_in_time_left);
}

void HousePlayer::think(Runtime& runtime, std::shared_ptr<RoomMailbox> room, MatchTime now) {
  thinking_ = true;
  const auto answer = [room = std::move(room)](std::optional<Direction> direction) {
    room->post(to_room::HouseMoved{direction});
  };
  runtime.think({strategy_, position_at(now), seat_, answer, record_.info().rated()});
}

std::optional<v1::Move> HousePlayer::take(to_room::HouseMoved moved, MatchTime now) {
  thinking_ = false;
  if (!moved.direction) return std::nullopt;
  waits_to_reload_ = bots::waits_to_reload(strategy_, position_at(now), seat_, *moved.direction);
  if (waits_to_reload_) return std::nullopt;
  v1::Move move;
  move.set_id(record_.last_move_id(seat_) + 1);
  move.set_direction(wire::to_wire(*moved.direction));
  return move;
}

Position HousePlayer::position_at(MatchTime now) const {
  Position position = record_.position();
  position.at = std::max(position.at, now);
  return position;
}

}  // namespace tilebout::server
