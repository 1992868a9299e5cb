#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>

#include "server/core/base/request_traits.hpp"
#include "server/core/runtime/run_rooms.hpp"
#include "server/core/runtime/session_handle.hpp"
#include "server/core/session/authenticator.hpp"

namespace tilebout::server {

// The socket's side of a session. Any thread may call, and no call comes back into the session.
class Link {
 public:
  virtual ~Link() = default;

  virtual void send(const Announcement& announcement, Priority priority) = 0;

  // Sends this after what is queued, and then nothing more.
  virtual void close(const Announcement& farewell) = 0;

  // `Session::wants_input` may have become true.
  virtual void resume() = 0;

  // The client plays in that room, and is best served by the room's own thread. Null is for a
  // spectator, who should not add to that thread's work.
  virtual void stay_near(const RoomMailbox* /*room*/) {}
};

// One client's conversation, without the socket: limits its rate, parses and checks its messages,
// and routes each to the lobby, to its match's room or to its own room for runs.
class Session final : public SessionHandle,
                      public ViewerSink,
                      public std::enable_shared_from_this<Session> {
 public:
  // Requests that a room may have from one client and not yet have answered.
  static constexpr int max_unanswered = 64;

  // What all sessions share.
  struct Environment {
    Context context;
    const Authenticator& authenticator;
    LobbyMailbox& lobby;
    RunRooms& run_rooms;
    std::function<bool()> in_touch = [] { return true; };  // With the lobby and the rooms.
    std::function<std::uint32_t()> oldest_release = [] { return this_release; };
  };

  Session(const Environment& environment, std::weak_ptr<Link> link, Origin origin);

  // For the link, which calls them one at a time.
  [[nodiscard]] bool wants_input() const { return unanswered_ < max_unanswered; }
  [[nodiscard]] bool greeted() const;
  void disconnected();

  // Returns whether it was a move and drew no error, which is the one thing that costs little.
  bool receive(std::string_view bytes, wire::Form form, Instant now);

  [[nodiscard]] const Origin& origin() const override { return origin_; }
  void send(const Announcement& announcement, Priority priority) override;
  void refuse(v1::Error error) override;
  void enter(const std::shared_ptr<RoomMailbox>& room, std::optional<Seat> seat,
             Ticket ticket) override;
  void leave() override;
  void relay(std::uint64_t stay, const Announcement& announcement) override;

 private:
  // False if the session is in no room, and then `message` is untouched. The room may run at once.
  bool pass_to_room(v1::ClientMessage& message);

  [[nodiscard]] std::optional<v1::Error> pass_to_run_room(v1::ClientMessage& message);
  void leave_run_room();

  [[nodiscard]] bool use_exemption(const v1::ClientMessage& message);
  [[nodiscard]] std::optional<v1::Error> over_rate(Instant now);
  [[nodiscard]] std::optional<v1::Error> route(v1::ClientMessage& message, Instant now);
  void greet(const v1::Hello& hello, Instant now);
  void leave_locked();
  [[nodiscard]] Ticket issue_ticket(int weight);

  const Environment& environment_;
  const std::weak_ptr<Link> link_;
  const Origin origin_;
  TokenBucket messages_;
  TokenBucket refusals_;
  bool caught_up_ = false;
  std::atomic<bool> as_host_ = false;
  std::atomic<bool> ready_is_exempt_ = false;  // Each is set anew with each seat.
  std::atomic<bool> resign_is_exempt_ = false;
  std::atomic<int> unanswered_ = 0;

  mutable std::mutex mutex_;
  std::optional<PlayerId> player_;
  v1::Player shown_;
  std::weak_ptr<RoomMailbox> run_room_;
  bool done_with_runs_ = false;
  std::weak_ptr<RoomMailbox> room_;
  std::uint64_t stay_ = 0;
  Priority priority_ = Priority::at_once;
  bool gone_ = false;
};

}  // namespace tilebout::server
