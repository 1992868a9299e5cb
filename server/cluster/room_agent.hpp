#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "server/cluster/office.hpp"
#include "server/core/rooms.hpp"

namespace tilebout::server::cluster {

// Runs the rooms of the matches that this node owns, and stands in for their viewers and the lobby.
class RoomAgent {
 public:
  explicit RoomAgent(Office& office) : office_(office), rooms_(office.context) {}

  void on_commission(const Letter& letter);
  void on_absent(const Letter& letter);
  void on_call_off(const Letter& letter);
  void on_entry(NodeId from, const Letter& letter);
  void on_action(NodeId from, Letter& letter);
  void on_exit(NodeId from, const Letter& letter) { end_stay({from, letter.stay()}, false); }

  void touch_changed();
  void node_gone(NodeId node);

  // Stops every room, and opens no more.
  void halt(const Halt& halt);

  [[nodiscard]] std::size_t matches() const { return matches_.size(); }
  [[nodiscard]] std::size_t size() const { return matches_.size() + stays_.size(); }

 private:
  class FarOutlet;

  using StayKey = std::pair<NodeId, std::uint64_t>;

  struct Sitter {
    StayKey stay;
    std::uint64_t rank = 0;
  };

  struct Match {
    std::shared_ptr<RoomMailbox> room;  // Null while it is being claimed.
    std::map<NodeId, std::shared_ptr<Outlet>> outlets;
    BySeat<Sitter> seats;
    bool out_of_touch = false;
  };

  struct Stay {
    std::string match_id;
    Viewer viewer;
  };

  void open(const std::string& id, Opened opened, std::optional<OwnedMatch> claimed);
  void look_up_ending(const StoredMatch& match);
  void report(const std::string& id, post::Ending ending);
  void end_stay(StayKey key, bool blameless);
  [[nodiscard]] Match* with_room(const std::string& id);
  void check_touch(Match& match) const;
  Letter& to_lobby(const std::string& id);

  Office& office_;
  LocalRooms rooms_;
  std::shared_ptr<LobbyMailbox> lobby_;
  std::unordered_map<std::string, Match> matches_;
  std::map<StayKey, Stay> stays_;
  bool halted_ = false;
};

}  // namespace tilebout::server::cluster
