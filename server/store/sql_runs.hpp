#pragma once

#include <cstdint>
#include <functional>

#include "server/store/sql.hpp"

namespace tilebout::server::sql {

// The rows of runs, in either database.
class SqlRuns final : public RunStore {
 public:
  // What claims need of the store that this is part of.
  class Journal {
   public:
    virtual ~Journal() = default;

    [[nodiscard]] virtual std::int64_t journal_owner() const = 0;
    [[nodiscard]] virtual std::int64_t newest_journal_row() const = 0;
    virtual void trim_journal() = 0;
  };

  // With no journal, nothing can be claimed or released.
  explicit SqlRuns(Connection& db, Journal* journal = nullptr) : db_(db), journal_(journal) {}

  std::optional<StoredRun> run(std::string_view id) override;
  std::string log(RunNumber run) override;
  std::vector<StoredRun> runs_of(const RunsQuery& query) override;
  std::vector<ListedBest> bests(const BestsQuery& query, int limit) override;
  std::int64_t count_ahead(const StoredBest& best) override;
  std::vector<ListedBest> bests_of(PlayerId player, std::string_view prefix) override;
  std::int64_t count_claimed() override;
  bool has_open_run_marked(std::int64_t opening_mark, bool only_claimed) override;

  std::optional<StoredRun> locked(RunNumber run) override;
  std::optional<StoredRun> in_slot(PlayerId player, std::string_view slot) override;
  std::vector<StoredRun> unclaimed_in(std::int64_t tournament, int limit) override;
  std::int64_t count_open_in(std::int64_t tournament) override;
  std::optional<StoredTournament> tournament_for(PlayerId player, std::string_view id) override;
  RunNumber add(const StoredRun& run) override;
  void update(const StoredRun& run, bool spare) override;
  void mark(RunNumber run, std::int64_t opening_mark) override;
  void keep_for_good(RunNumber run) override;
  void strike(RunNumber run) override;
  void delete_spare(PlayerId player, int kept) override;
  void hand_over(PlayerId from, PlayerId to) override;
  void add_part(RunNumber run, std::uint64_t offset, std::string_view log) override;
  void delete_parts(RunNumber run) override;
  void improve(const StoredBest& best) override;
  void delete_best(const StoredBest& best) override;
  bool claim(RunNumber run, ClaimKey key) override;
  std::optional<RunNumber> claimed_with(ClaimKey key) override;
  void note_saved(RunNumber run) override;
  void release(RunNumber run) override;

  [[nodiscard]] std::vector<StoredRun> claimed_by(std::int64_t owner);

  // Deletes up to that many of the player's runs, and returns whether that was all of them.
  bool delete_some_of(PlayerId player, int limit);

 private:
  void delete_run(RunNumber run);

  Connection& db_;
  Journal* journal_;
};

}  // namespace tilebout::server::sql
