#pragma once

#include "server/store/sql_accounts.hpp"
#include "server/store/sql_reviews.hpp"
#include "server/store/sql_runs.hpp"

namespace tilebout::server::sql {

// All of a store but its transactions and its journal, in which the databases differ.
class SqlStore : public Store, protected SqlRuns::Journal {
 public:
  std::optional<PlayerId> add_player(std::string_view name, std::string_view token_hash, bool bot,
                                     WallTime now) final;
  void take_back_player(std::string_view token_hash) final;
  void set_refuses_challenges(PlayerId player, bool refuses) final;
  std::optional<Rating> rating(PlayerId player, Mode mode) final;
  void save_rating(PlayerId player, Mode mode, const Rating& rating) final;
  int rated_matches_between(PlayerId a, PlayerId b, WallTime since) final;
  MatchNumber add_match(const stored::Opening& opening) final;
  void note_players(const StoredMatch& match) final;
  journal::Log saved_log(MatchNumber match) final;
  void set_aside(const StoredMatch& match) final;
  void end_match(const StoredMatch& match, WallTime now) final;
  std::optional<v1::Result> result_of(MatchNumber match) final;
  void save_crowd(const Crowd& crowd) final;
  void save_challenge(const StoredChallenge& challenge) final;
  void drop_challenge(PlayerId host) final;
  std::vector<StoredChallenge> challenges() final;
  void place_match(const stored::Terms::Place& place, MatchNumber match) final;
  void close_event(std::string_view id, std::string_view state) final;
  std::vector<StoredEvent> open_events() final;
  StoredTournament add_tournament(const StoredTournament& tournament) final;
  void save_tournament(const TournamentChange& change) final;
  std::vector<StoredTournament> unfinished_tournaments() final;
  SqlAccounts& accounts() final { return accounts_ ? *accounts_ : accounts_.emplace(db()); }
  SqlRuns& runs() final {
    return runs_ ? *runs_ : runs_.emplace(db(), static_cast<Journal*>(this));
  }
  SqlReviews& reviews() final { return reviews_ ? *reviews_ : reviews_.emplace(db()); }
  std::vector<StoredRun> claimed_runs() final { return runs().claimed_by(journal_owner()); }
  std::string secret() final;

 private:
  [[nodiscard]] virtual Connection& db() = 0;

  // Unless the new match has ended, notes that it needs the journal from the newest row on.
  virtual void mark_live(MatchNumber match) = 0;

  void mark_ended(MatchNumber match);

  std::optional<SqlAccounts> accounts_;
  std::optional<SqlRuns> runs_;
  std::optional<SqlReviews> reviews_;
};

}  // namespace tilebout::server::sql
