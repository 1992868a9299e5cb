#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/cluster/node_context.hpp"

namespace tilebout::server::cluster {

// The socket's side of each stay in a room, wherever that room is. When a match moves to another
// node, the client sees a hold and a snapshot, and no more.
//
// Invariants, and why they hold:
//   - A client's deltas follow from its last snapshot without a gap. A delta is passed on only if
//     it is the next in number, and a new owner's room begins with a snapshot.
//   - No request is lost. Each is kept until it is answered, and sent again to a new owner, which
//     rejects a move that it has already applied.
//   - A player who hears of a match's end is free. The end is taken from the lobby, not the room.
class RoomClient {
 public:
  // Called after a match's end has ended the stay. The rating is the new one, or null.
  using OnEnded = std::function<void(const pb::Rating*)>;

  explicit RoomClient(NodeContext& node) : node_(node) {}

  // Returns the stay's number. `message` is the lobby's admission.
  std::uint64_t admit(std::shared_ptr<SessionHandle> session, std::uint64_t rank,
                      const NodeMessage& message, OnEnded on_ended);
  void dismiss(std::uint64_t stay);

  // The match in which the stay has a seat. Empty for a spectator, and once the stay has ended.
  [[nodiscard]] std::string_view playing_in(std::uint64_t stay) const;

  void on_located(const NodeMessage& message);
  void on_finished(const NodeMessage& message);
  void on_event(NodeId from, const NodeMessage& message);
  void on_message_from_room(NodeId from, NodeMessage& message);

  void touch_changed();
  void lobby_moved();

  [[nodiscard]] std::size_t size() const { return stays_.size() + matches_.size(); }

 private:
  struct Match;

  struct Stay {
    std::shared_ptr<SessionHandle> session;
    std::shared_ptr<RoomMailbox> room_proxy;  // What the session takes for the room.
    std::string match_id;
    Match* match;  // Which lasts for as long as it has a stay.
    pb::Admission admission;
    OnEnded on_ended;

    std::vector<to_room::Request> moves;   // Not yet answered.
    std::deque<to_room::Request> actions;  // Likewise, all else.
    bool resigned = false;

    // What the client has been told.
    bool found = false;
    bool held = false;  // By us, and not by the room.
    std::optional<std::uint32_t> seq;
    BySeat<bool> away;

    void tell(const Announcement& announcement) const;
    void note_answer(std::uint32_t move_id);
  };

  struct Match {
    NodeId owner = 0;
    std::optional<Rules> rules;
    std::map<std::uint64_t, Stay*> stays;
  };

  void ask(std::uint64_t number, to_room::Request request);
  void enter(std::uint64_t number, NodeId owner);
  static void pass_on(Stay& stay, v1::ServerMessage& news);

  NodeContext& node_;
  std::uint64_t last_stay_ = 0;
  std::unordered_map<std::uint64_t, Stay> stays_;
  std::unordered_map<std::string, Match> matches_;
};

}  // namespace tilebout::server::cluster
