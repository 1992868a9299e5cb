#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include "server/core/storage/node_registry.hpp"
#include "server/core/storage/store_reader.hpp"
#include "tests/support/memory_accounts.hpp"
#include "tests/support/memory_reviews.hpp"
#include "tests/support/memory_runs.hpp"

namespace tilebout::testing {

using server::Account;
using server::MatchNumber;
using server::NodeId;
using server::PlayerId;
using server::Rating;
using server::StoredMatch;
using server::WallTime;

// A database in memory, held to the real ones' behaviour by the tests on store_fixture.hpp.
class MemoryStore : public server::Store, public server::StoreReader {
 public:
  struct Player {
    Account account;
    std::string token_hash;
  };

  struct Match {
    StoredMatch stored;
    std::size_t journal_from = 0;
    WallTime ended_at;
    NodeId owner = 0;
    std::map<std::uint64_t, std::string> saved_parts;  // By the offset of the last.
  };

  struct Event {
    std::string kind;
    std::string state;
    bool open = true;
    std::map<std::uint32_t, MatchNumber> matches;
  };

  // One node's part in it. All nodes share one journal here.
  class Member final : public server::NodeRegistry {
   public:
    explicit Member(MemoryStore& store);

    [[nodiscard]] bool has_lease() const { return store_.membership.beats.contains(self_); }

    [[nodiscard]] NodeId self() const override { return self_; }
    void renew_lease() override;
    server::Membership membership() override { return store_.membership; }
    void evict(NodeId node, std::optional<std::uint64_t> beat) override;
    std::optional<server::OwnedMatch> claim(std::string_view id) override;
    std::vector<server::OwnedMatch> all_live_matches() override;

   private:
    MemoryStore& store_;
    NodeId self_;
  };

  void begin() override;
  void commit() override;
  void roll_back() noexcept override;

  std::optional<PlayerId> add_player(std::string_view name, std::string_view token_hash, bool bot,
                                     WallTime now) override;
  void take_back_player(std::string_view token_hash) override;
  void set_refuses_challenges(PlayerId player, bool refuses) override;
  std::optional<Rating> rating(PlayerId player, Mode mode) override;
  void save_rating(PlayerId player, Mode mode, const Rating& rating) override;
  int rated_matches_between(PlayerId a, PlayerId b, WallTime since) override;
  MatchNumber add_match(const server::stored::Opening& opening) override;
  void append_journal(std::string_view batch) override;
  void note_players(const StoredMatch& match) override;
  void save_parts(MatchNumber match, const server::stored::Batch& parts) override;
  server::journal::Log saved_log(MatchNumber match) override;
  void set_aside(const StoredMatch& match) override;
  void end_match(const StoredMatch& match, WallTime now) override;
  std::optional<v1::Result> result_of(MatchNumber match) override;
  std::vector<StoredMatch> live_matches() override;
  void read_journal(const JournalVisitor& visit) override;
  void save_crowd(const server::Crowd& counted) override;
  void save_challenge(const server::StoredChallenge& challenge) override;
  void drop_challenge(PlayerId host) override;
  std::vector<server::StoredChallenge> challenges() override;
  void place_match(const server::stored::Terms::Place& place, MatchNumber match) override;
  void close_event(std::string_view id, std::string_view state) override;
  std::vector<server::StoredEvent> open_events() override;
  server::StoredTournament add_tournament(const server::StoredTournament& added) override;
  void save_tournament(const server::TournamentChange& change) override;
  std::optional<server::StoredTournament> tournament(std::string_view id) override;
  std::vector<server::StoredTournament> unfinished_tournaments() override;
  MemoryAccounts& accounts() override { return accounts_; }
  MemoryRuns& runs() override { return runs_; }
  MemoryReviews& reviews() override { return reviews_; }
  std::vector<server::StoredRun> claimed_runs() override { return runs_.claimed_by(0); }
  std::string secret() override { return "not much of a secret"; }

  std::optional<Account> account_with_token(std::string_view token_hash) override;
  std::optional<Account> account_named(std::string_view name) override;
  server::Crowd crowd() override { return crowd_; }
  std::optional<StoredMatch> match(std::string_view id) override;
  std::optional<StoredMatch> live_match_of(PlayerId player) override;
  std::optional<server::StoredEvent> event(std::string_view id) override;
  std::vector<server::StoredTournament> tournaments(const server::TournamentQuery& query) override;
  std::vector<StoredMatch> live_before(MatchNumber before, int limit) override;
  std::vector<StoredMatch> played_before(PlayerId player, MatchNumber before, int limit) override;
  std::vector<Account> ladder(Mode mode, bool bots, std::optional<server::LadderPlace> after,
                              int limit, WallTime now) override;
  std::int64_t players_above(Mode mode, bool bots, const server::LadderPlace& place,
                             WallTime now) override;
  std::vector<server::Revocation> revocations_after(std::int64_t number) override;

  // For its runs. The account is null for a guest.
  void on_roll_back(std::function<void()> undo) { undo_.push_back(std::move(undo)); }
  [[nodiscard]] const Account* account_of(PlayerId player) const;
  [[nodiscard]] std::size_t newest_journal_row() const;

  NodeId committing_node = 0;

  // While this is set, each commit fails and changes nothing.
  bool broken = false;

  // The disk breaks once this many more commits have gone through.
  std::optional<int> commits_left;

  // While this is set, it says whether the one who is committing may.
  std::function<bool()> may_begin;

  // The next commit goes through, and still reports failure.
  bool lose_next_answer = false;

  // Storing these matches' results fails, and nothing else does.
  std::set<MatchNumber> refused_results;

  // While this is set, storing a change to a tournament fails, and nothing else does.
  bool refuses_tournaments = false;

  std::size_t log_bytes_written = 0;  // Other than to the journal's rows.
  int logs_read = 0;
  int crowds_written = 0;

  std::vector<Player> players;
  std::vector<Match> matches;
  std::map<std::string, Event, std::less<>> events;
  std::vector<server::StoredTournament> tournament_rows;
  std::vector<MatchNumber> endings;  // In the order of their commits.
  std::vector<server::Revocation> revocations;
  std::deque<std::string> journal;
  server::Membership membership;

 private:
  server::Membership& changed_membership();
  Match& changed_match(MatchNumber number);
  void note_event(const std::string& id);
  [[nodiscard]] std::vector<StoredMatch> newest(
      MatchNumber before, int limit, const std::function<bool(const StoredMatch&)>& wanted) const;
  [[nodiscard]] server::StoredTournament with_names(server::StoredTournament tournament) const;
  void trim_journal();

  std::map<PlayerId, server::StoredChallenge> challenges_;
  server::Crowd crowd_;
  std::map<PlayerId, MatchNumber> newest_matches_;
  MemoryAccounts accounts_{*this};
  MemoryRuns runs_{*this};
  MemoryReviews reviews_{[this](MemoryReviews::Undo undo) { on_roll_back(std::move(undo)); }};
  std::size_t trimmed_rows_ = 0;
  bool answer_lost_ = false;
  std::vector<std::function<void()>> undo_;
};

}  // namespace tilebout::testing
