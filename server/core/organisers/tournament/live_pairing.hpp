#pragma once

#include <optional>

#include "server/core/lobby/series_standing.hpp"
#include "server/core/organisers/tournament/context.hpp"

namespace tilebout::server::tournament {

// Of the events that hold the matches of pairings.
inline constexpr std::string_view pairing_kind = "pairing";

// Takes one pairing from its making to its verdict: it waits for the two, opens their matches one
// after another, and forfeits whoever does not come.
//
// Its matches are an event, so no crash can open one twice, and a lobby that starts derives the
// same score. The verdict closes that event in the same transaction.
class LivePairing {
 public:
  LivePairing(TournamentContext& context, Number number, StoredEvent event, Instant opens_at);

  // Does what is due, and returns when more will be.
  [[nodiscard]] std::optional<Instant> step();

  void on_opened(const StoredMatch& match);
  void on_report(const Report& report);

  // The player leaves the series, and so loses it.
  void concede(PlayerId player);

  [[nodiscard]] const std::string& event_id() const { return event_.id; }
  [[nodiscard]] bool has_begun() const { return opening_ || !event_.matches.empty(); }
  [[nodiscard]] bool is_decided() const { return has_ended(row()); }

  // Whether its players may start nothing else.
  [[nodiscard]] bool engages() const { return called_; }

  // Sets what the player waits for.
  void describe(PlayerId player, v1::Entry& entry) const;
  void describe_wait(v1::Pairing& shown) const;

  // Nothing unless the pairing is a series that has begun. Its verdict is there once it is stored.
  [[nodiscard]] std::optional<v1::Series> series() const;
  void show_series() const;

  [[nodiscard]] Seat side_of(PlayerId player) const {
    return player == this->player(Seat::first) ? Seat::first : Seat::second;
  }

 private:
  [[nodiscard]] const PairingRow& row() const { return context_.record.draft().pairings[number_]; }
  [[nodiscard]] PlayerId player(Seat side) const {
    return context_.record.draft().entrants[entrant(side)].player;
  }
  [[nodiscard]] Number entrant(Seat side) const { return row().entrants(index_of(side)); }
  [[nodiscard]] bool can_be_seated(Seat side) const;
  [[nodiscard]] bool is_held(const StoredTournament& tournament) const;

  [[nodiscard]] bool takes_turn(int cost);
  void note_matches();
  void stop_match_if_ordered();
  void decide_if_due();
  void decide_as_played();
  void forfeit(BySeat<bool> losers, v1::SeriesEnd why);
  void decide(v1::PairingState state, v1::SeriesEnd end, std::optional<std::uint32_t> winner);
  void set_called(bool called);
  [[nodiscard]] std::optional<Instant> await_players();
  [[nodiscard]] std::optional<Instant> open_match();
  void tell_players() const;

  TournamentContext& context_;
  LobbyContext& lobby_;
  const Number number_;
  StoredEvent event_;
  SeriesStanding standing_;
  std::string verdict_;
  std::uint32_t next_place_ = 0;

  Instant opens_at_;   // Its next match, at the soonest.
  Instant opened_at_;  // Its last match.
  BySeat<std::optional<Instant>> away_since_;
  std::optional<Instant> forfeits_at_;
  std::optional<Instant> turn_at_;
  Instant kept_by_server_at_;  // When a side was last seen in a match that the server was aborting.
  bool called_ = false;
  bool opening_ = false;   // Its next match is being stored.
  bool stopping_ = false;  // Its live match has been told to end.
};

}  // namespace tilebout::server::tournament
