#pragma once

#include <optional>
#include <set>

#include "server/core/organisers/tournament/pairings.hpp"

namespace tilebout::server::tournament {

// Tells followers and entrants how a tournament stands, as it is stored. A small one is told at
// once. A large one is told less often and a few players at a time, so that what it costs the lobby
// and each follower is bounded however fast its results come.
class Feed {
 public:
  Feed(const TournamentContext& context, const Pairings& pairings);

  // A new state is counted at once, so that no status has the end without the final standings.
  void on_changed();

  // Does what is due, and returns when more will be.
  [[nodiscard]] std::optional<Instant> step();

  // The follower is sent the tournament at once.
  void add_follower(PlayerId player);
  void remove_follower(PlayerId player);

  [[nodiscard]] Tally tally_of(Number entrant) const;
  [[nodiscard]] std::uint32_t unfinished() const { return view_.unfinished(); }
  [[nodiscard]] bool has_told_all() const { return !changed_ && !unsent_ && !is_telling(); }

 private:
  [[nodiscard]] v1::ServerMessage message() const;
  [[nodiscard]] bool is_telling() const { return untold_ > 0 || !awaiting_view_.empty(); }
  void recount();
  void begin_sending_view();
  void tell_a_few();

  const TournamentContext& context_;
  const Pairings& pairings_;
  LobbyContext& lobby_;
  Standings standings_;
  v1::Tournament view_;
  bool changed_ = false;  // Since those two were worked out.
  Instant recount_from_;

  std::set<PlayerId> followers_;
  bool unsent_ = false;
  Instant send_from_;
  std::optional<Announcement> being_sent_;
  std::set<PlayerId> awaiting_view_;

  // The entrants' statuses are looked at again in a circle, so that a recount during one sweep
  // makes nobody wait for longer.
  std::size_t untold_ = 0;
  std::size_t last_told_ = 0;
  Instant tell_from_;
};

}  // namespace tilebout::server::tournament
