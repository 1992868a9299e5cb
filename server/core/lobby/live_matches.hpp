#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/core/lobby/deserted_matches.hpp"
#include "server/core/lobby/organiser.hpp"
#include "server/core/runtime/rooms.hpp"

namespace tilebout::server {

struct LiveMatch {
  std::string id;
  Plan plan;
  std::shared_ptr<RoomMailbox> room;  // Null until the opening is stored.
  BySeat<LastConnection> connections;
  std::optional<to_room::Withdraw> early_withdrawal;  // For the room, once there is one.
  BySeat<bool> renamed_early;                         // The same.
  bool called_off = false;                            // It counts against no limit any more.
};

// Knows who is in which match. Every match opens here, so no player ever has two.
class LiveMatches final : public MatchOpener {
 public:
  LiveMatches(LobbyContext& lobby, Rooms& rooms) : lobby_(lobby), rooms_(rooms) {}

  // Why no match can open just now. It may call off a deserted match to make room for the house.
  [[nodiscard]] RequestError refusal_to_open(bool against_house);
  void open(Plan plan, Ticket ticket) override;

  // The rules in the newest version that both players and all nodes know, at that version's pace. A
  // player who is not connected is taken to know the version that `rules` have.
  [[nodiscard]] Rules rules_between(PlayerId one, PlayerId another, Rules rules) const;

  // Takes up a match that an earlier lobby opened, or sets it aside if it is damaged.
  void restore(const StoredMatch& match);

  // For a restored event: afterwards its matches with no result are those that will be reported.
  void reconcile(StoredEvent& event) const;

  void finish(const to_lobby::MatchOver& over);

  // Seats the player's new connection, if they have a match.
  void on_arrival(const OnlinePlayer& player, Ticket ticket);
  void on_departure(const OnlinePlayer& player);

  // For a player who has a match.
  void withdraw(PlayerId player, bool even_in_play);

  // In the player's match, if there is one.
  void rename(PlayerId player, const std::string& name);

  // Aborts a live match, as soon as it has a room.
  void call_off(const std::string& id, std::string_view why);

  void halt(const Halt& halt) const;

  // Null if there is none. Valid until that match ends.
  [[nodiscard]] const LiveMatch* of(PlayerId player) const;
  [[nodiscard]] const LiveMatch* find(const std::string& id) const;

  [[nodiscard]] std::size_t size() const { return matches_.size(); }

 private:
  LiveMatch& add(const std::string& id, Plan plan);
  void on_stored(const StoredMatch& match);
  void on_not_stored(const stored::Opening& opening, WallTime at);
  void remove(const std::string& id, Report report);

  LobbyContext& lobby_;
  Rooms& rooms_;
  std::unordered_map<std::string, LiveMatch> matches_;
  std::unordered_map<PlayerId, LiveMatch*> by_player_;
  int house_matches_ = 0;
  DesertedMatches deserted_{lobby_};
};

}  // namespace tilebout::server
