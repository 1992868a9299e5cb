#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <optional>

#include "server/core/run/live_run.hpp"

namespace tilebout::server {

// One connection's solo runs: the slot that it has open, and the run in that slot.
//
// Opening, starting, ending and closing are each one transaction, and only one is under way at a
// time. Requests wait for it in order, and the session's tickets bound how many.
class RunRoom final : public Actor<RoomMessage> {
 public:
  // While another room has the slot's run. A node that has failed is evicted well within this.
  static constexpr std::chrono::milliseconds claim_retry{200};
  static constexpr int most_tries_to_claim = 50;

  // `on_done` is called once the player has left and the run is saved.
  RunRoom(const Context& context, RunPlayer player, std::function<void()> on_done);

  void receive(RoomMessage&& message, Instant now) override;
  void wake(Instant now) override;
  [[nodiscard]] std::optional<Instant> next_wake() const override;

 private:
  using Request = to_room::Request;

  struct Slot {
    v1::RunSlot name;
    StoredRun pattern;
    std::vector<v1::Record> bests;
    bool has_played = false;
  };

  // Something to be done again at a time, before any other request.
  struct Retry {
    Instant at;
    Task task;
  };

  void tend_run();
  void serve_next();
  void open(const Request& request, int tries);
  void on_opened(const Request& request, run_transactions::OpenedSlot opened);
  [[nodiscard]] std::optional<v1::Error> refusal_to_start(const v1::StartRun& asked);
  void start(const Request& request);
  void take_up(RunRecord record);
  void move(Request& request);
  void save();
  void let_go(v1::RunEnd end, Task then = {});
  void on_let_go(const run_transactions::Saved& saved);
  void tell_state();
  void refuse(const Request& request, v1::Error error) const;
  void note_hold();
  [[nodiscard]] std::optional<Instant> hold_due() const;

  template <class Work, class Then>
  void transact(const Work& work, const Then& then, Order order = Order::kept);

  const Context& context_;
  const RunPlayer player_;
  std::function<void()> on_done_;
  const ClaimKey key_;
  Instant now_;

  std::deque<Request> requests_;
  std::optional<Instant> transacting_since_;
  std::optional<Retry> retry_;
  bool held_ = false;
  bool left_ = false;

  std::optional<Slot> slot_;
  std::optional<LiveRun> run_;
  std::string next_seed_;  // The player has been told its hash.
};

}  // namespace tilebout::server
