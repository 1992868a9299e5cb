#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "server/core/match/announcer.hpp"
#include "server/core/match/house_player.hpp"
#include "server/core/match/journal_writer.hpp"
#include "server/core/match/match_clock.hpp"
#include "server/core/match/move_queue.hpp"
#include "server/core/runtime/rooms.hpp"

namespace tilebout::server {

// One match, from its pairing to its stored result. The room itself decides when play runs and when
// it stands still. Its parts know who is there (Seats), which move is next (MoveQueue,
// HousePlayer), how much is stored (JournalWriter) and what may be sent (Announcer).
//
//   readying -> countdown -> playing -> ending -> over
//   regathering (when the server has lost a player) -> countdown -> ...
//
// The server's own trouble, with storage or with reaching the players, can stall the room in any
// phase. Afterwards the phase begins again, and play begins again with a countdown.
class Room final : public Actor<RoomMessage> {
 public:
  Room(const Context& context, std::weak_ptr<LobbyMailbox> lobby, MatchRecord record, Opened opened,
       Instant now);

  void receive(RoomMessage&& message, Instant now) override;
  void wake(Instant now) override;
  [[nodiscard]] std::optional<Instant> next_wake() const override;

 private:
  enum class Phase { readying, regathering, countdown, playing, ending, over };

  void on(const to_room::Enter& enter);
  void on(const to_room::Leave& leave);
  void on(to_room::OutOfTouch touch);
  void on(to_room::Absent absent);
  void on(to_room::CallOff call_off);
  void on(to_room::Withdraw withdraw);
  void on(const to_room::Rename& rename);
  void on(to_room::Request& request);
  void on(to_room::Stored stored);
  void on(to_room::LogSaved saved);
  void on(to_room::ResultRefused refused);
  void on(to_room::HouseMoved moved);
  void on(transactions::Settlement& settlement);
  static void on(const Task& task) { task(); }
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
  void accept_move(Seat seat, const v1::Move& move);
  void play_what_is_due();

  [[nodiscard]] std::optional<MatchTime> house_due() const;
  [[nodiscard]] Duration time_to_get_ready() const;
  [[nodiscard]] bool decided() const { return phase_ == Phase::ending || phase_ == Phase::over; }
  [[nodiscard]] bool frozen() const { return stalled_ || halted_; }
  [[nodiscard]] bool in_play() const { return phase_ == Phase::playing && !frozen(); }
  [[nodiscard]] bool both_ready() const;
  [[nodiscard]] std::optional<Instant> stall_due() const;
  [[nodiscard]] std::optional<v1::Hold> hold() const;
  [[nodiscard]] v1::ServerMessage snapshot(std::optional<Seat> seat) const;

  const Context& context_;
  std::weak_ptr<LobbyMailbox> lobby_;
  MatchRecord record_;
  JournalWriter journal_writer_;
  Announcer announcer_;
  std::optional<HousePlayer> house_;
  Seats seats_;
  MoveQueue moves_;
  MatchClock clock_;
  Instant now_;

  Phase phase_ = Phase::readying;
  std::optional<Instant> deadline_;  // Of the phase.
  bool interrupted_;                 // By the server, so nobody is to blame for not being ready.
  bool out_of_touch_ = false;
  bool stalled_ = false;
  bool halted_ = false;
  std::optional<Ticket> halt_ticket_;
  v1::Result result_;  // Once it is over.
};

}  // namespace tilebout::server
