#pragma once

#include "server/core/lobby/absentees.hpp"
#include "server/core/lobby/plan.hpp"

namespace tilebout::server {

struct LobbyContext;

// Bounds the unrated matches that have no player connected. One is called off as soon as its
// address or the house needs the room.
class DesertedMatches {
 public:
  explicit DesertedMatches(LobbyContext& lobby);

  // For a player who has a match.
  void note_departure(PlayerId player, const Origin& origin, const Plan& plan);
  void forget(PlayerId player);

  // False if no match of the house is deserted.
  [[nodiscard]] bool make_room_for_the_house() { return from_the_house_.make_room(); }

 private:
  [[nodiscard]] Absentees new_list();
  [[nodiscard]] bool is_deserted(PlayerId absentee) const;

  LobbyContext& lobby_;
  Absentees from_the_house_ = new_list();
  Absentees from_people_ = new_list();
};

}  // namespace tilebout::server
