#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/core/organisers/tournament/standings.hpp"
#include "server/core/runtime/actor_messages.hpp"

namespace tilebout::server::tournament {

// A tournament's rows twice over: as they are decided, and as they are stored.
//
// Decisions read and change the draft, and never wait for the database. All that is announced, and
// each match that opens, comes from the stored copy. One write is under way at a time, with all
// that has changed since the last, and it is tried until it is stored. So the database always holds
// a draft of some earlier moment, whole, and a lobby can carry on from that.
class Record {
 public:
  explicit Record(StoredTournament tournament);

  [[nodiscard]] const StoredTournament& draft() const { return draft_; }
  [[nodiscard]] const StoredTournament& stored() const { return stored_; }

  // In the draft.
  [[nodiscard]] std::optional<Number> number_of(PlayerId player) const;

  // Each changes the draft.
  stored::TournamentRow& change_row();
  void set_state(v1::TournamentState state);
  StoredEntrant& change_entrant(Number number);
  void set_entrant_state(Number number, v1::EntrantState state);
  Number add_entrant(const Account& account);
  PairingRow& change_pairing(Number number);
  Number add_pairing(PairingRow row);
  void close_event(const std::string& id, std::string state);

  // In both copies, since names are not stored. False if the player has no part in it.
  bool rename(PlayerId player, const std::string& name);

  // Keeps the ticket until all that is in the draft now is stored.
  void keep(Ticket ticket);

  // What to write next, or null. After a failure it is the same again.
  [[nodiscard]] std::shared_ptr<const TournamentChange> next_write();
  void on_stored();

  [[nodiscard]] bool is_all_stored() const { return !changed_ && !writing_; }

 private:
  StoredTournament draft_;
  StoredTournament stored_;
  std::unordered_map<PlayerId, Number> numbers_;

  bool changed_ = false;
  std::set<Number> changed_entrants_;
  std::set<Number> changed_pairings_;
  std::map<std::string, std::string> closed_events_;
  std::vector<Ticket> waiting_;

  std::shared_ptr<const TournamentChange> writing_;
  std::vector<Ticket> being_written_;
};

}  // namespace tilebout::server::tournament
