#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/cluster/office.hpp"

namespace tilebout::server::cluster {

// The socket's side of each stay in a room, wherever that room is. It gives a client only the
// deltas that follow from its last snapshot, and keeps what the client asked until it is answered.
// So when a match moves to another node, the client sees a hold and a snapshot, and no more.
class Usher {
 public:
  using OnRated = std::function<void(const post::Rating&)>;

  explicit Usher(Office& office) : office_(office) {}

  // Returns the stay's number. `letter` is the lobby's admission.
  std::uint64_t admit(std::shared_ptr<Attendee> session, std::uint64_t rank, const Letter& letter,
                      OnRated on_rated);
  void dismiss(std::uint64_t stay);

  // The match in which the stay has a seat. Empty for a spectator, and once the stay has ended.
  [[nodiscard]] std::string_view playing_in(std::uint64_t stay) const;

  void on_located(const Letter& letter);
  void on_finished(const Letter& letter);
  void on_event(NodeId from, const Letter& letter);
  void on_word_from_room(NodeId from, Letter& letter);

  void touch_changed();
  void lobby_moved();

  [[nodiscard]] std::size_t size() const { return stays_.size() + matches_.size(); }

 private:
  struct Stay {
    std::shared_ptr<Attendee> session;
    std::shared_ptr<RoomMailbox> door;  // What the session takes for the room.
    std::string match_id;
    post::Admission admission;
    OnRated on_rated;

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
    std::set<std::uint64_t> stays;
  };

  void ask(std::uint64_t number, to_room::Request request);
  void enter(std::uint64_t number, NodeId owner);
  void pass_on(Stay& stay, v1::ServerMessage& news);

  Office& office_;
  std::uint64_t last_stay_ = 0;
  std::unordered_map<std::uint64_t, Stay> stays_;
  std::unordered_map<std::string, Match> matches_;
};

}  // namespace tilebout::server::cluster
