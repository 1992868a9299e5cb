#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/core/base/deadlines.hpp"
#include "server/core/organisers/tournament/live_tournament.hpp"

namespace tilebout::server::tournament {

// The tournaments that the lobby has in memory, by id, host, entrant and follower. It steps each
// when it is due, and forgets it after its end.
class Directory {
 public:
  // `organiser` is the one that engages players for them.
  Directory(LobbyContext& lobby, FollowedSeries& followed_series, const Organiser& organiser)
      : lobby_(lobby), followed_series_(followed_series), organiser_(organiser) {}

  // The tournament must not be damaged, nor be here already.
  LiveTournament& add(StoredTournament tournament);

  void wake();
  [[nodiscard]] std::optional<Instant> next_wake() const { return steps_.next(); }

  // Null if it is not here.
  [[nodiscard]] LiveTournament* find(const std::string& id) const;

  [[nodiscard]] std::vector<LiveTournament*> all() const;
  [[nodiscard]] std::vector<LiveTournament*> hosted_by(PlayerId host) const;
  [[nodiscard]] std::vector<LiveTournament*> entered_by(PlayerId player) const;

  void note_entry(PlayerId player, const std::string& id) { entered_[player].insert(id); }
  void forget_entry(PlayerId player, const std::string& id) { erase(entered_, player, id); }

  // Each ends the player's earlier following. `followed_by` is null if there is none.
  void follow(PlayerId player, LiveTournament& tournament);
  void unfollow(PlayerId player);
  [[nodiscard]] const std::string* followed_by(PlayerId player) const;

  [[nodiscard]] std::size_t size() const {
    return tournaments_.size() + hosted_.size() + entered_.size() + following_.size();
  }

 private:
  using ByPlayer = std::unordered_map<PlayerId, std::set<std::string>>;

  void step_soon(const std::string& id) { steps_.set(id, lobby_.now); }
  [[nodiscard]] TournamentCount count() const;
  static void erase(ByPlayer& index, PlayerId player, const std::string& id);
  [[nodiscard]] std::vector<LiveTournament*> look_up(const ByPlayer& index, PlayerId player) const;
  [[nodiscard]] bool is_in_an_event_besides(const std::string& id, PlayerId player) const;
  void forget(const StoredTournament& tournament);

  LobbyContext& lobby_;
  FollowedSeries& followed_series_;
  const Organiser& organiser_;
  std::map<std::string, std::shared_ptr<LiveTournament>> tournaments_;
  ByPlayer hosted_;
  ByPlayer entered_;
  std::unordered_map<PlayerId, std::string> following_;
  Deadlines<std::string> steps_;
};

}  // namespace tilebout::server::tournament
