#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "client/core/client.hpp"
#include "client/core/run_mirror.hpp"

namespace tilebout::client {

// The protocol's chores for solo runs, for a person's client and a bot's alike. It gives each start
// fresh entropy, numbers the moves, and after a reconnection opens its slot again. It does no I/O,
// and can share a connection with a Participant: give every notice to both. Not public.
class RunClient {
 public:
  using Send = std::function<void(const v1::ClientMessage&)>;

  explicit RunClient(Send send) : send_(std::move(send)) {}

  // Throws Failure on Disconnected, and when the server's messages make no sense.
  void handle(const Notice& notice, Instant now);

  // Call it often. It repeats a request that was refused only for a while.
  void update(Instant now);

  // Goes on with the slot's open run, or else begins one. Sent now or once connected.
  void open(const v1::RunSlot& slot);

  // An open run waits at the server.
  void close();

  // Begins another run, which gives up the open one. Does nothing while the slot is not open, so
  // that no run is lost to a key that was pressed long ago.
  void restart();

  // Sent now, and again after each reconnection until the run has ended.
  void give_up();

  // Does nothing unless it is `in_play`.
  void move(Direction direction);

  // The run at hand. One that has ended stays until there is another.
  [[nodiscard]] const std::optional<RunMirror>& run() const { return run_; }
  [[nodiscard]] bool has_open_run() const { return run_ && run_->is_open(); }
  [[nodiscard]] bool in_play() const;
  [[nodiscard]] std::size_t unanswered_moves() const { return unanswered_.size(); }

  // Each run that has ended is given once, oldest first.
  [[nodiscard]] std::vector<RunMirror> take_ended();

  // The player's own on the slot's board, as last heard.
  [[nodiscard]] const google::protobuf::RepeatedPtrField<v1::Record>& bests() const {
    return bests_;
  }

  // The server cannot store moves just now.
  [[nodiscard]] bool held() const { return held_; }

  // When the slot's time attack closes.
  [[nodiscard]] const std::optional<Instant>& ends_at() const { return ends_at_; }

  // Why the last request was refused, and whether `update` will repeat it.
  [[nodiscard]] const std::optional<v1::Error>& refusal() const { return refusal_; }
  [[nodiscard]] bool will_retry() const { return retry_at_.has_value(); }

 private:
  enum class Slot : std::uint8_t { closed, opening, open, starting };

  void on_message(const v1::ServerMessage& message, Instant now);
  void on_state(const v1::RunState& state, Instant now);
  void on_rejection(const v1::MoveRejected& rejected, Instant now);
  void on_error(const v1::Error& error, Instant now);
  void end_run(std::optional<v1::RunEnded> end);
  void send_open();
  void send_start();

  Send send_;
  bool connected_ = false;
  std::optional<v1::RunSlot> wanted_;
  Slot slot_ = Slot::closed;
  bool wants_start_ = false;
  bool giving_up_ = false;
  bool held_ = false;
  std::string next_commitment_;
  std::optional<RunMirror::OwnStart> last_start_;
  std::optional<RunMirror> run_;
  std::vector<RunMirror> ended_;
  google::protobuf::RepeatedPtrField<v1::Record> bests_;
  std::optional<Instant> ends_at_;
  std::optional<v1::Error> refusal_;
  std::optional<Instant> retry_at_;
  std::optional<Instant> doubted_since_;  // That the server still has the run.
  std::uint32_t last_move_id_ = 0;
  std::vector<std::uint32_t> unanswered_;
};

}  // namespace tilebout::client
