#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "server/core/announcer.hpp"
#include "server/core/house_seat.hpp"
#include "server/core/match_clock.hpp"
#include "server/core/rooms.hpp"
#include "server/core/scribe.hpp"

namespace tilebout::server {

// One match, from its pairing to its stored result. room.cpp has who is there and when play
// stands still; room_play.cpp has the moves.
//
//   readying -> countdown -> playing -> ending -> over
//   regathering (when the server has lost a player) -> countdown -> ...
//
// The server's own trouble, with storage or with reaching the players, can stall the room in any
// phase. Afterwards the phase begins again, and play begins again with a countdown.
class Room final : public Actor<RoomMessage> {
 public:
  static constexpr std::size_t max_waiting_moves = 8;

  // How long an event may wait to be stored before the match holds.
  static constexpr std::chrono::seconds storage_patience{1};

  Room(const Context& context, std::weak_ptr<LobbyMailbox> lobby, MatchRecord record, Opened opened,
       Instant now);

  void receive(RoomMessage&& message, Instant now) override;
  void wake(Instant now) override;
  [[nodiscard]] std::optional<Instant> next_wake() const override;

 private:
  enum class Phase { readying, regathering, countdown, playing, ending, over };

  struct WaitingMove {
    std::uint32_t id;
    Direction direction;
    MatchTime arrived_at;
  };

  struct Chair {
    std::optional<Viewer> viewer;
    bool away = false;
    bool awaited = false;  // The server lost the player, and play has not gone on since.
    std::vector<WaitingMove> waiting;

    [[nodiscard]] bool missed() const { return awaited && away; }
  };

  void on(const to_room::Enter& enter);
  void on(const to_room::Leave& leave);
  void on(to_room::OutOfTouch touch);
  void on(to_room::Absent absent);
  void on(to_room::CallOff call_off);
  void on(to_room::Request& request);
  void on(to_room::Stored stored);
  void on(to_room::LogSaved saved);
  void on(to_room::ResultRefused refused);
  void on(to_room::HouseMoved moved);
  void on(ledger::Settlement& settlement);
  static void on(const Errand& errand) { errand(); }
  void on(Halt& halt);

  void catch_up(Instant now);
  void run_phase();
  void send_out();
  void begin(Phase phase);
  void go_on();
  void stall();
  void recover();
  void pause_play();
  void give_up_waiting();
  void serve(Seat seat, const to_room::Request& request);
  void ready(Seat seat, const v1::Ready& ready);
  void resign(Seat seat);
  void set_away(Seat seat, bool away);

  void accept_move(Seat seat, const v1::Move& move);
  void play_what_is_due();
  void apply_waiting_move(Seat seat, MatchTime at);
  void announce(MatchRecord::Events events, std::uint32_t move_id);
  void reject(Seat seat, std::uint32_t id, v1::Rejection reason);
  void prompt_house();
  [[nodiscard]] std::optional<MatchTime> waiting_move_due(Seat seat) const;
  [[nodiscard]] std::optional<MatchTime> house_due() const;
  [[nodiscard]] std::optional<MatchTime> play_due() const;

  [[nodiscard]] bool frozen() const { return stalled_ || halted_; }
  [[nodiscard]] bool in_play() const { return phase_ == Phase::playing && !frozen(); }
  [[nodiscard]] bool both_ready() const;
  [[nodiscard]] std::optional<Instant> stall_due() const;
  [[nodiscard]] std::optional<Seat> seat_of(const Viewer& viewer) const;
  [[nodiscard]] std::optional<v1::Hold> hold() const;
  [[nodiscard]] v1::ServerMessage snapshot(std::optional<Seat> seat) const;

  const Context& context_;
  std::weak_ptr<LobbyMailbox> lobby_;
  MatchRecord record_;
  Scribe scribe_;
  Announcer announcer_;
  MatchClock clock_;
  Instant now_;

  Phase phase_ = Phase::readying;
  std::optional<Instant> deadline_;  // Of the phase.
  bool interrupted_;                 // By the server, so nobody is to blame for not being ready.
  bool out_of_touch_ = false;
  bool stalled_ = false;
  bool halted_ = false;
  std::optional<Ticket> halt_ticket_;

  BySeat<Chair> chairs_;
  bool someone_came_ = false;
  BySeat<bool> dodged_;
  v1::Result result_;

  const std::optional<HouseSeat> house_;
  bool house_thinking_ = false;
  std::size_t house_awaits_ = 0;  // Like any player, it moves on once its last move is stored.
};

}  // namespace tilebout::server
